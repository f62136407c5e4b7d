package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// An arc is a large square that a level curve crosses at most once, since the function only rises or falls along one variable.
// If it never turns along the other either, the curve keeps within the box round any two of its points.
// If it may, the curve runs gently from one side to the opposite, and is known to touch neither of the others.
type arc struct {
	square site
	steps  int32 // the squares of its size along each side of the domain
	box    geom.Rect
	turns  [2]bool
}

var squareCorners = [4]site{{0, 0}, {1, 0}, {1, 1}, {0, 1}}

// asArc reports whether a square, of which there is a sharpened sighting, needs no more halving.
func (c *isoline) asArc(square site, s *sighting) (a arc, ok bool) {
	if c.placed || c.steps > isolineSteps/4 || s.jets == nil || !s.smooth() {
		return a, false
	}
	lo, hi := c.place(square), c.place(site{square.i + 1, square.j + 1})
	a = arc{square: square, steps: c.steps, box: geom.Rect{Min: lo, Max: hi}}
	var least, most [2]float64 // of the change across the square
	for k, side := range [2]float64{hi.X - lo.X, hi.Y - lo.Y} {
		slope := s.jets[0].Slopes[k]
		a.turns[k], least[k], most[k] = slope.Lo < 0 && slope.Hi > 0, side*interval.Abs(slope).Lo, side*slope.Magnitude()
	}
	const steepest = 0.25 // for a curve that turns, or it could have a spike between two of its points
	ok = least[0]+least[1] > 0 && (!a.turns[0] || most[0] < steepest*least[1]) && (!a.turns[1] || most[1] < steepest*least[0])
	near := touching * s.columns[0].Width()
	for _, corner := range squareCorners { // a curve through one is for the small squares to judge
		ok = ok && math.Abs(c.value(c.place(site{square.i + corner.i, square.j + corner.j}))) > near
	}
	clears := func(from, to geom.Point) bool {
		values, _ := c.values(from, to, near)
		return values.Lo > near || values.Hi < -near
	}
	right, top := geom.P(hi.X, lo.Y), geom.P(lo.X, hi.Y)
	return a, ok && (!a.turns[0] || clears(lo, right) && clears(top, hi)) && (!a.turns[1] || clears(lo, top) && clears(right, hi))
}

// linkArc follows the curve across an arc, between the points that small squares beside it would find.
func (c *isoline) linkArc(n *net, a arc) {
	size := c.steps / a.steps
	below := func(s site) bool { return c.value(c.place(s)) < 0 }
	var ends []geom.Point
	for k, corner := range squareCorners {
		next := squareCorners[(k+1)%4]
		from, to := site{size * (a.square.i + corner.i), size * (a.square.j + corner.j)}, site{size * (a.square.i + next.i), size * (a.square.j + next.j)}
		first := below(from)
		if first == below(to) {
			continue
		}
		for length := size; length > 1; length /= 2 {
			if half := middle(from, to); below(half) == first {
				from = half
			} else {
				to = half
			}
		}
		if p := c.passage(side{site{min(from.i, to.i), min(from.j, to.j)}, from.i == to.i}); p.found {
			ends = append(ends, p.uv)
		}
	}
	if len(ends) == 2 {
		c.linkBetween(n, &a, ends[0], ends[1])
	}
}

// linkBetween halves a stretch of an arc until it is a pixel or two long.
func (c *isoline) linkBetween(n *net, in *arc, a, b geom.Point) {
	const longest = 4.0 / isolineSteps
	way, halfway := c.offset(a, b), a.Lerp(b, 0.5)
	wide, high := math.Abs(way.X), math.Abs(way.Y)
	if max(wide, high) <= longest || c.ended {
		n.add(geom.V(a.X, a.Y, 0), geom.V(b.X, b.Y, 0))
		return
	}
	box, upright := geom.Rect{Min: a, Max: b}, high > wide
	if in.turns != [2]bool{} {
		box, upright = in.box, in.turns[1]
	}
	one, other := knot{uv: geom.P(halfway.X, box.Min.Y)}, knot{uv: geom.P(halfway.X, box.Max.Y)}
	if upright {
		one.uv, other.uv = geom.P(box.Min.X, halfway.Y), geom.P(box.Max.X, halfway.Y)
	}
	if one.value, other.value = c.value(one.uv), c.value(other.uv); one.value < 0 != (other.value < 0) {
		halfway, _ = c.root(one, other)
	}
	c.linkBetween(n, in, a, halfway)
	c.linkBetween(n, in, halfway, b)
}
