package sample

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// Zeros returns the curves g(x, y) = 0, in the plane z = 0, and the lone points. It finds where g only touches zero,
// and takes no pole or jump across zero for a curve. A closed curve ends with its first point.
func Zeros(ctx context.Context, g *numeric.Func, o Options) (*Curves, error) {
	o.Log[2], o.Limits = false, [3]Range{}
	s, err := newSource(source{Options: o, function: g}, 2)
	if err != nil {
		return nil, err
	}
	f := newField(ctx, s)
	return f.levelCurves(0), f.failure()
}

// A level curve is followed through the squares, smaller than pixels, in which the function may have its level.
// But for arcs, all are of one size, so that neighbours agree on the points that they share.
const (
	isolineSteps = 1 << 10
	// guessSteps divides the domain finely enough for samples to stand in for bounds.
	guessSteps  = 1 << 7
	mostSquares = 300_000
)

// An isoline is the search for the places where the first column has a level.
type isoline struct {
	*field
	level float64
	steps int32 // along each side of the domain
	knots map[site]knot
	sides map[side]passage
	arcs  []arc
}

// levelCurves returns the curves on which the first column has a level.
func (f *field) levelCurves(level float64) *Curves {
	c := &isoline{field: f, level: level}
	squares, complete := c.candidates()
	c.knots, c.sides = make(map[site]knot, 2*len(squares)), make(map[side]passage, 3*len(squares))
	found := new(Curves)
	if !complete {
		found.Notes = []string{BudgetNote}
	}
	n := newNet(3 * len(squares))
	for _, a := range c.arcs {
		c.linkArc(n, a)
	}
	var bare []site
	for k := 0; k < len(squares) && !c.ended; k++ {
		if !c.link(n, squares[k]) {
			bare = append(bare, squares[k])
		}
	}
	for _, line := range n.lines() {
		found.Pieces = append(found.Pieces, list.Map(c.thinned(line), c.onLevel))
	}
	found.Dots = list.Map(c.lonePoints(bare), c.onLevel)
	return found
}

// onLevel returns the point, in the user's units, whose u and v are the x and y of a place.
func (c *isoline) onLevel(place geom.Vector) geom.Vector {
	if c.placed {
		place = c.at(geom.P(place.X, place.Y)).at
	}
	return c.inData(place.WithComponent(2, c.level))
}

// place returns the corner of a square. The inner lines are shifted off the round numbers, along which curves like to run.
func (c *isoline) place(s site) geom.Point {
	along := func(r Range, i int32, shift float64) float64 {
		if i == 0 || i == c.steps {
			return r.at(int(i), int(c.steps))
		}
		return lerp(r.Min, r.Max, float64(i)/float64(c.steps)+shift/isolineSteps)
	}
	return geom.P(along(c.Domain[0], s.i, 0.2137), along(c.Domain[1], s.j, -0.3571))
}

// candidates sets the arcs aside. It returns the other squares that a curve may enter, and whether they are as small as they should be.
func (c *isoline) candidates() (squares []site, complete bool) {
	squares = []site{{}}
	for c.steps = 1; c.steps < isolineSteps; {
		if len(squares) > mostSquares/3 || c.scout != nil && c.scout.spent() {
			return squares, false
		}
		c.steps *= 2
		next := make([]site, 0, 3*len(squares))
		for _, s := range squares {
			for k := range int32(4) {
				quarter := site{2*s.i + k%2, 2*s.j + k/2}
				if c.scout == nil && c.steps < guessSteps || c.mayCross(quarter) {
					next = append(next, quarter)
				}
			}
		}
		squares = next
	}
	return squares, true
}

func (c *isoline) mayCross(square site) bool {
	values, seen := c.values(c.place(square), c.place(site{square.i + 1, square.j + 1}), 0)
	if crossed := values.Has(0) && values.Lo < values.Hi; !crossed || c.interrupted() {
		return false
	}
	a, isArc := c.asArc(square, &seen)
	if isArc {
		c.arcs = append(c.arcs, a)
	}
	return !isArc
}

// values bounds the function less the level between two places, and takes more care if that comes within some distance of zero.
// Without bounds it guesses: as far again beyond a few samples as they are apart.
func (c *isoline) values(a, b geom.Point, near float64) (interval.Interval, sighting) {
	if c.scout == nil {
		return c.guess(a, b), sighting{}
	}
	s := c.scout.sight(a, b)
	if s.void {
		return interval.Nowhere(), s
	}
	if values := s.columns[0]; values.Lo <= c.level+near && values.Hi >= c.level-near {
		c.scout.sharpen(&s, a, b, 1)
	}
	return interval.Sub(s.columns[0], interval.Point(c.level)), s
}

func (c *isoline) guess(a, b geom.Point) interval.Interval {
	values := interval.Point(c.value(a))
	for _, uv := range [...]geom.Point{b, geom.P(a.X, b.Y), geom.P(b.X, a.Y), a.Lerp(b, 0.5)} {
		values = interval.Hull(values, interval.Point(c.value(uv)))
	}
	if values.MayBeUndefined() && !values.Empty() {
		return interval.Anything(interval.Undefined)
	}
	return interval.Of(values.Lo-values.Width(), values.Hi+values.Width())
}

func (c *isoline) value(uv geom.Point) float64 { return c.above(c.at(uv)) }

// above returns how far p is above the level, or NaN.
func (c *isoline) above(p point) float64 {
	if !p.defined() {
		return math.NaN()
	}
	return p.at.Z - c.level
}

// link joins the points on the sides of a square, and reports whether it has any. Three or more meet in their middle.
func (c *isoline) link(n *net, square site) bool {
	passages := c.passages(square)
	if len(passages) > 2 { // a curve that grazes a side does not branch there
		passages = slices.DeleteFunc(passages, func(p passage) bool { return p.double && len(c.passages(p.beyond(square))) < 2 })
	}
	var middle geom.Vector
	for k, p := range passages {
		middle = middle.Lerp(p.place(), 1/float64(k+1))
	}
	switch {
	case len(passages) == 2:
		n.add(passages[0].place(), passages[1].place())
	case len(passages) > 2:
		for _, p := range passages {
			n.add(p.place(), middle)
		}
	}
	return len(passages) > 1
}

// passages returns the distinct points on the sides of a square.
func (c *isoline) passages(square site) []passage {
	if min(square.i, square.j) < 0 || max(square.i, square.j) >= c.steps {
		return nil
	}
	all := make([]passage, 0, 4)
	for _, s := range [4]side{{square, false}, {square, true}, {site{square.i, square.j + 1}, false}, {site{square.i + 1, square.j}, true}} {
		if p := c.passage(s); p.found && !slices.ContainsFunc(all, func(q passage) bool { return q.uv == p.uv }) {
			all = append(all, p)
		}
	}
	return all
}

func (c *isoline) passage(s side) passage {
	p, known := c.sides[s]
	if !known {
		p = c.cross(s)
		c.sides[s] = p
	}
	return p
}

// lonePoints returns the zeros in squares that no curve passes through or beside.
func (c *isoline) lonePoints(squares []site) (points []geom.Vector) {
	taken := map[site]bool{}
	for _, square := range squares {
		crowded := false
		for k := range int32(9) {
			near := site{square.i + k%3 - 1, square.j + k/3 - 1}
			crowded = crowded || taken[near] || len(c.passages(near)) > 1
		}
		if crowded || c.ended {
			continue
		}
		corner := c.knot(square)
		uv, found := corner.uv, corner.on
		if !found && !corner.flat && finite(corner.value) && c.scout != nil {
			uv, found = c.dip(corner, c.knot(site{square.i + 1, square.j + 1}), false)
		}
		if found {
			points, taken[square] = append(points, geom.V(uv.X, uv.Y, 0)), true
		}
	}
	return points
}

// thinned drops the points of a line that are as good as on the chord between those that it keeps.
func (c *isoline) thinned(line []geom.Vector) []geom.Vector {
	const tolerance, longest = flatness / 32, 16
	uv := func(k int) geom.Point { return geom.P(line[k].X, line[k].Y) }
	straight := func(from, to int) bool {
		chord := c.offset(uv(from), uv(to))
		for k := from + 1; k < to; k++ {
			off := c.offset(uv(from), uv(k))
			if math.Abs(chord.Cross(off)) >= tolerance*chord.Length() || off.Dot(chord) < 0 || off.Dot(chord) > chord.Dot(chord) {
				return false
			}
		}
		return to-from <= longest && !c.placed
	}
	kept := []geom.Vector{line[0]}
	for from, to := 0, 1; to < len(line); to++ {
		if to+1 == len(line) || !straight(from, to+1) {
			kept, from = append(kept, line[to]), to
		}
	}
	return kept
}
