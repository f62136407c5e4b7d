package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// mendReach is near enough to a point for its limit, and far enough for a difference of squares to keep its digits.
const mendReach = 3e-5

// mend returns the function's limit at p where it has one and p has not that value: at 0/0, and where
// rounding spoils the quotient next to it.
func (f *field) mend(p point) (point, bool) {
	if p.defined() && f.unbroken(p.uv, p.uv, mendReach/16) {
		return p, false
	}
	for _, swap := range [2]bool{false, true} { // one set of directions may run along a line of such points
		outer, spread, ok := f.ring(p, mendReach, swap)
		if !ok {
			break
		}
		inner, innerSpread, ok := f.ring(p, mendReach/16, swap)
		slack := leastJump * max(1, f.gap(outer, point{at: f.centre}))
		if ok && f.gap(outer, inner) <= slack && innerSpread <= max(slack, spread/8) {
			return f.point(p.uv, f.columnsOf(outer)), true
		}
	}
	return p, false
}

// spurious reports whether p is a value that the function has only on a line, or an accident of rounding.
func (f *field) spurious(p point) bool {
	_, mended := f.mend(p)
	return mended && !f.onPulse(p)
}

// onPulse reports whether p is on something with a width, however small, and bounds rule out 0/0 round it.
func (f *field) onPulse(p point) bool {
	if f.scout == nil || !p.defined() {
		return false
	}
	round := f.sightRound(p.uv, p.uv, mendReach/16)
	return !slices.ContainsFunc(round.columns[:f.coordinates()], func(values interval.Interval) bool { return !values.Finite() }) && f.hasWidth(p)
}

// hasWidth reports whether bounds show that the function is like p all over a tiny box beside it: defined and continuous, or undefined.
func (f *field) hasWidth(p point) bool {
	return slices.ContainsFunc(compass[:], func(direction geom.Point) bool {
		q, inside := f.near(p.uv, direction.Scale(4*f.grain))
		s := f.scout.sight(p.uv, q.uv)
		return inside && (s.whole && p.defined() || s.void && !p.defined())
	})
}

// ring returns the mean and the spread of samples round p. It reports false as soon as one is undefined,
// far from the others, or like p itself.
func (f *field) ring(p point, radius float64, swap bool) (mean point, spread float64, ok bool) {
	var first point
	count := 0.0
	for _, direction := range compass {
		if swap {
			direction = geom.P(direction.Y, direction.X)
		}
		q, inside := f.near(p.uv, direction.Scale(radius))
		if !inside {
			continue
		}
		if count++; count == 1 {
			first = q
		}
		if spread = max(spread, f.gap(first, q)); !q.defined() || spread > 20*flatness || p.defined() && f.gap(p, q) < 2*flatness {
			return mean, spread, false
		}
		mean.at, mean.phase = mean.at.Lerp(q.at, 1/count), mean.phase.Lerp(q.phase, 1/count)
	}
	return mean, spread, count > 0
}

// surrounded reports whether mend can look at uv from all sides.
func (f *field) surrounded(uv geom.Point) bool {
	at := f.shares(uv)
	return math.Abs(at.X-0.5) < 0.5-mendReach && (math.Abs(at.Y-0.5) < 0.5-mendReach || f.Domain[1] == idle)
}

// midpoint samples halfway from a to b, passing over a removable singularity.
func (f *field) midpoint(a, b point) point {
	m := f.between(a, b, 0.5)
	if !m.defined() && a.defined() && b.defined() {
		m, _ = f.mend(m)
	}
	return m
}

// mendGrid gives the nodes at removable singularities their limits, and reports whether there were any.
func (f *field) mendGrid(g *grid, blemishes []blemish) (mended bool) {
	tried := map[int]bool{}
	try := func(node int) {
		if !tried[node] && f.samples < refineBudget {
			tried[node] = true
			if p, ok := f.mend(g.node(node)); ok {
				g.set(node, f.columnsOf(p))
				mended = true
			}
		}
	}
	for _, b := range blemishes {
		if math.IsInf(b.size, 1) {
			g.around(b.node, func(neighbour int) {
				if !g.defined(neighbour) {
					try(neighbour)
				}
			})
		}
		if b.size*f.unitOf(b.column) > 8*flatness && g.standsOut(b) {
			try(b.node)
		}
	}
	return mended
}

// standsOut reports whether a blemish is far from the mean of its neighbours, in a row or a column, for its size.
func (g *grid) standsOut(b blemish) bool {
	i, j, values := b.node%g.nu, b.node/g.nu, g.data[b.column]
	out := func(stride int) bool {
		return !(math.Abs(values[b.node-stride]-2*values[b.node]+values[b.node+stride]) < min(b.size, math.MaxFloat64)/3.5)
	}
	return i == 0 || i == g.nu-1 || out(1) || g.nv > 1 && (j == 0 || j == g.nv-1 || out(g.nu))
}
