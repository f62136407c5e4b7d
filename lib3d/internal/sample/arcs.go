package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// An arc is a large square in which the function never turns along either variable. A level curve crosses it at most once,
// and keeps within the box round any two of its points.
type arc struct {
	square site
	steps  int32 // the squares of its size along each side of the domain
}

var squareCorners = [4]site{{0, 0}, {1, 0}, {1, 1}, {0, 1}}

// isArc reports whether a square, of which there is a sharpened sighting, needs no more halving.
func (c *isoline) isArc(square site, s *sighting) bool {
	if c.placed || c.steps > isolineSteps/4 || s.jets == nil || !s.smooth() {
		return false
	}
	steady := false
	for _, slope := range s.jets[0].Slopes[:2] {
		if !slope.Finite() || slope.Lo < 0 && slope.Hi > 0 {
			return false
		}
		steady = steady || !slope.Has(0)
	}
	for _, corner := range squareCorners { // a curve through one is for the small squares to judge
		steady = steady && math.Abs(c.value(c.place(site{square.i + corner.i, square.j + corner.j}))) > touching*s.columns[0].Width()
	}
	return steady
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
		c.linkBetween(n, ends[0], ends[1])
	}
}

// linkBetween halves a stretch of an arc until it is a pixel or two long.
func (c *isoline) linkBetween(n *net, a, b geom.Point) {
	const longest = 4.0 / isolineSteps
	way, halfway := c.offset(a, b), a.Lerp(b, 0.5)
	wide, high := math.Abs(way.X), math.Abs(way.Y)
	if max(wide, high) <= longest || c.ended {
		n.add(geom.V(a.X, a.Y, 0), geom.V(b.X, b.Y, 0))
		return
	}
	one, other := knot{uv: geom.P(halfway.X, a.Y)}, knot{uv: geom.P(halfway.X, b.Y)}
	if high > wide {
		one.uv, other.uv = geom.P(a.X, halfway.Y), geom.P(b.X, halfway.Y)
	}
	if one.value, other.value = c.value(one.uv), c.value(other.uv); one.value < 0 != (other.value < 0) {
		halfway, _ = c.root(one, other)
	}
	c.linkBetween(n, a, halfway)
	c.linkBetween(n, halfway, b)
}
