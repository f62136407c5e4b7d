package implicit

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
)

// pixel is about a pixel's size, in cells.
const pixel = float64(pixelSide) / cellSide

// loneSolutions returns the lines and points of solutions that have no surface beside them, such as the axis of
// x² + z² = 0, and tubes that are thinner than a pixel. They lie in the cubes that stayed in doubt.
func (c *cutter) loneSolutions() (lines [][]geom.Vector, points []geom.Vector) {
	if c.doubts == nil || bits.OnesCount64(c.border) != 1 {
		return nil, nil
	}
	meshed, found := cloud{reach: 1.5 * pixel}, cloud{reach: pixel}
	added := make([]bool, len(c.vertices))
	for _, f := range c.facets {
		for _, v := range f.corners {
			if f.fine && !f.dropped && !added[v] {
				added[v] = true
				meshed.add(c.vertices[v].at)
			}
		}
	}
	for _, v := range c.vertices {
		if v.flags&leaping != 0 { // the surface is there, but was left out with a jump
			meshed.add(v.at)
		}
	}
	p, size := c.probes[bits.TrailingZeros64(c.border)], float64(c.doubtSide)/cellSide
	for i := 0; i < len(c.doubts) && (i%64 != 0 || c.ctx.Err() == nil); i++ {
		start := c.place(c.doubts[i].plus(c.doubtSide / 2))
		if found.isNear(start) || meshed.isNear(start) {
			continue
		}
		zero, ok := p.descend(start, size)
		if ok && !found.isNear(zero) && !meshed.isNear(zero) && c.keeps(zero) {
			found.add(zero)
		}
	}
	inData := func(p geom.Vector) geom.Vector { return c.tidied(p, pixel/16) }
	for _, chain := range chains(found.points) {
		if geom.BoxOf(chain...).Size().Length() < 3*pixel {
			points = append(points, inData(chain[len(chain)/2]))
			continue
		}
		for range 2 { // an end that has kept its distance from the surface goes on to meet it
			last := chain[len(chain)-1]
			if beyond := last.Add(direction(last.Sub(chain[len(chain)-2])).Scale(2 * pixel)); meshed.isNear(beyond) {
				chain = append(chain, beyond)
			}
			slices.Reverse(chain)
		}
		lines = append(lines, list.Map(chain, inData))
	}
	return lines, points
}

// keeps reports whether a point is in the box, and where the shape's conditions hold.
func (g *gauge) keeps(p geom.Vector) bool {
	var holding mask
	for k := range members(g.all() &^ g.border) {
		if g.probes[k].at(p) <= 0 {
			holding |= 1 << k
		}
	}
	return g.keep.Holds(holding)
}

// descend looks for a zero in the cube of some size about a point. Newton's step along the gradient closes in on one
// even where the field only touches zero, and leaps away from a floor that stays above it.
func (p *probe) descend(start geom.Vector, size float64) (zero geom.Vector, ok bool) {
	first := math.Abs(p.at(start))
	zero = start
	for range 200 {
		value, gradient := p.at(zero), p.gradientAt(zero)
		step := gradient.Scale(value / gradient.Dot(gradient))
		if value == 0 || step.Length() < 1e-3*size && math.Abs(value) < 0.01*first {
			return zero.Max(geom.Vector{}).Min(p.size()), zero.Distance(start) < 1.2*size
		}
		if !(math.Abs(p.at(zero.Sub(step))) < 0.9*math.Abs(value)) { // at a cusp it overshoots
			step = step.Scale(0.45)
		}
		zero = zero.Sub(step)
		if !(zero.Distance(start) < 4*size) {
			break
		}
	}
	return zero, false
}

// chains joins points that are about a pixel apart into polylines, by the shortest links first. No point gets more than two.
func chains(points []geom.Vector) (found [][]geom.Vector) {
	type link struct {
		a, b   int
		length float64
	}
	var links []link
	earlier := cloud{reach: 4 * pixel}
	for a, p := range points {
		for b := range earlier.near(p) {
			links = append(links, link{a, b, p.Distance(points[b])})
		}
		earlier.add(p)
	}
	slices.SortStableFunc(links, func(l, m link) int { return cmp.Compare(l.length, m.length) })
	// Each end of a chain knows the other, and how many points lie between.
	neighbours, otherEnd, counts := make([][]int, len(points)), make([]int, len(points)), make([]int, len(points))
	for a := range otherEnd {
		otherEnd[a], counts[a] = a, 1
	}
	for _, l := range links {
		if len(neighbours[l.a]) == 2 || len(neighbours[l.b]) == 2 || otherEnd[l.a] == l.b && counts[l.a] < 8 {
			continue
		}
		neighbours[l.a], neighbours[l.b] = append(neighbours[l.a], l.b), append(neighbours[l.b], l.a)
		first, last, count := otherEnd[l.a], otherEnd[l.b], counts[l.a]+counts[l.b]
		otherEnd[first], otherEnd[last] = last, first
		counts[first], counts[last] = count, count
	}
	seen := make([]bool, len(points))
	for _, closed := range []bool{false, true} { // an open chain must be walked from an end
		for first := range points {
			if seen[first] || closed != (len(neighbours[first]) == 2) {
				continue
			}
			var chain []geom.Vector
			for at, next := first, 0; next >= 0; {
				chain, seen[at] = append(chain, points[at]), true
				next = slices.IndexFunc(neighbours[at], func(b int) bool { return !seen[b] })
				if next >= 0 {
					at = neighbours[at][next]
				}
			}
			if closed {
				chain = append(chain, chain[0])
			}
			found = append(found, chain)
		}
	}
	return found
}

// A cloud finds the points that lie within some reach of another.
type cloud struct {
	reach  float64
	points []geom.Vector
	bins   map[[3]int32][]int // twice as wide as the reach
}

func (c *cloud) bin(p geom.Vector) [3]int32 {
	p = p.Scale(0.5 / c.reach)
	return [3]int32{int32(math.Floor(p.X)), int32(math.Floor(p.Y)), int32(math.Floor(p.Z))}
}

func (c *cloud) add(p geom.Vector) {
	if c.bins == nil {
		c.bins = map[[3]int32][]int{}
	}
	c.bins[c.bin(p)] = append(c.bins[c.bin(p)], len(c.points))
	c.points = append(c.points, p)
}

func (c *cloud) near(p geom.Vector) iter.Seq[int] {
	return func(yield func(int) bool) {
		first := c.bin(p.Sub(geom.V(c.reach, c.reach, c.reach)))
		for k := range int32(8) {
			for _, i := range c.bins[[3]int32{first[0] + k&1, first[1] + k>>1&1, first[2] + k>>2}] {
				if c.points[i].Distance(p) < c.reach && !yield(i) {
					return
				}
			}
		}
	}
}

func (c *cloud) isNear(p geom.Vector) bool {
	for range c.near(p) {
		return true
	}
	return false
}
