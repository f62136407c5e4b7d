package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// astray is how far a sample may look from the mesh.
const astray = 0.6 * pixel

// An inspection looks for a point of the function that the mesh in one triangle misses. It halves the triangle, without
// adding to the mesh, until bounds settle each part or it is as small as a pixel. What is left can hide only a crest.
type inspection struct {
	*mesher
	corners [3]point
	pieces  [][]point // convex, and each closed by a chord if the triangle is cut
	cut     bool
	clipped bool     // some of it is beyond the limits
	hull    geom.Box // of the pieces
	missed  summit   // its heading is zero unless it is a crest
	doubted bool
}

// A tip is a corner of a part of a triangle. Its sample is from just beside it, since a function may have other values on a line.
type tip struct {
	uv     geom.Point
	sample point
	error  float64
}

// miss returns a point of the function over t that does not show in the mesh.
func (m *mesher) miss(t triangle, o outline) (summit, bool) {
	if m.ended || !m.mayMiss(t, o) {
		return summit{}, false
	}
	n := m.inspection(o)
	a, b, c := n.corners[0], n.corners[1], n.corners[2]
	if m.scout == nil { // midpoints alone could keep step with a wave
		p := m.at(a.uv.Lerp(b.uv, 0.4142).Lerp(c.uv, 0.2929))
		return n.missed, n.departure(p) > pixel && n.note(summit{point: p})
	}
	samples := m.samples // they are paid for by the scout's budget
	found := n.inspect(tip{a.uv, a, 0}, tip{b.uv, b, 0}, tip{c.uv, c, 0})
	m.samples = samples
	if n.doubted && !found {
		m.doubtAt(a.uv)
	}
	return n.missed, found
}

func (m *mesher) inspection(o outline) *inspection {
	n := &m.inspected
	*n = inspection{mesher: m, cut: o.cut, hull: geom.EmptyBox(), pieces: n.pieces[:0]}
	for k, v := range o.corners {
		n.corners[k] = m.vertex(v)
	}
	if !o.cut {
		n.pieces = append(n.pieces, n.corners[:])
	} else {
		for _, chain := range m.pieces(o) {
			piece := make([]point, len(chain))
			for k, v := range chain {
				piece[k] = m.vertex(v)
			}
			n.pieces = append(n.pieces, piece)
		}
	}
	for _, piece := range n.pieces {
		for _, p := range piece {
			n.hull, n.clipped = n.hull.Extend(p.at), n.clipped || m.hiddenBy(p) != 0
		}
	}
	return n
}

func (n *inspection) inspect(a, b, c tip) bool {
	// What happens right on a side is for the edges to find.
	box, inset := geom.RectOf(a.uv, b.uv, c.uv), geom.P(n.Domain[0].size(), n.Domain[1].size()).Scale(16*n.grain)
	box = geom.Rect{Min: box.Min.Add(inset), Max: box.Max.Sub(inset)}
	if n.isTame(box.Min, box.Max, box.Size().Scale(0.5)) {
		return false
	}
	s, leeway := n.assess(box.Min, box.Max)
	if leeway == 0 || leeway+largest(a.error, largest(b.error, c.error)) <= pixel || n.ended {
		return false
	}
	weight := n.busy(&s, box.Size())
	length := func(from, to tip) float64 {
		d := n.offset(from.uv, to.uv)
		return math.Sqrt(d.X*d.X*weight.X + d.Y*d.Y*weight.Y)
	}
	for range 2 {
		if ab := length(a, b); ab < length(b, c) || ab < length(c, a) {
			a, b, c = b, c, a
		}
	}
	small := 1.2 * pixel * n.spanned
	if s.whole && leeway < 8*pixel && s.smooth() { // a few more halvings will settle it, which costs less than a hunt
		small /= 4
	} else if s.whole { // nothing but a crest could be in it
		small *= 2
	}
	if length(a, b) <= small {
		return n.hidesCrest(&s, box, a, b, c)
	}
	middle := tip{uv: a.uv.Lerp(b.uv, 0.5)}
	middle.sample = n.at(middle.uv.Lerp(c.uv.Lerp(a.uv, 0.2679), 0.003))
	middle.error = n.departure(middle.sample)
	if middle.error > astray {
		if n.note(summit{point: middle.sample}) {
			return true
		}
		middle.sample, middle.error = middle.sample.undefined(), 0
	}
	return n.inspect(c, a, middle) || n.inspect(b, c, middle)
}

// busy returns 0 for a variable along which the function is as good as straight in a box of some size, and 1 for any other.
func (n *inspection) busy(s *sighting, size geom.Point) geom.Point {
	if !s.whole {
		return geom.P(1, 1)
	}
	var weight [2]float64
	for column := range s.jets {
		for k, width := range [2]float64{size.X, size.Y} {
			if slope := s.jets[column].Slopes[k]; slope.MayBeUndefined() || !(slope.Width()*width*n.scoutUnit(column) < flatness) {
				weight[k] = 1
			}
		}
	}
	return geom.P(weight[0], weight[1])
}

// note keeps a miss, unless it is a value that the function has only on a line, or an accident of rounding.
func (n *inspection) note(missed summit) bool {
	if n.spurious(missed.point) || missed.defined() && n.cut && n.stranded(missed.point) {
		return false
	}
	n.missed = missed
	return true
}

// covers reports whether a place is in a convex polygon.
func (n *inspection) covers(polygon []point, uv geom.Point) bool {
	for k, p := range polygon {
		if n.offset(p.uv, polygon[(k+1)%len(polygon)].uv).Cross(n.offset(p.uv, uv)) < 0 {
			return false
		}
	}
	return true
}

// departure returns how far a sample looks from the mesh. For an undefined one, that is how far it is inside a rim.
func (n *inspection) departure(p point) float64 {
	if !p.defined() {
		k := slices.IndexFunc(n.pieces, func(piece []point) bool { return n.covers(piece, p.uv) })
		switch {
		case k < 0 || n.clipped:
			return 0
		case !n.cut:
			return math.Inf(1)
		}
		first, last := n.pieces[k][0].uv, n.pieces[k][len(n.pieces[k])-1].uv
		from, to := n.offset(p.uv, first), n.offset(p.uv, last)
		return segmentDistance(geom.Vector{}, geom.V(from.X, from.Y, 0), geom.V(to.X, to.Y, 0)) / n.spanned
	}
	if n.hiddenBy(p) != 0 && (n.clipped || len(n.pieces) == 0) {
		return 0
	}
	unit, nearest := n.scoutUnits(), math.Inf(1)
	for _, piece := range n.pieces {
		from := func(k int) geom.Vector { return piece[k].at.Sub(p.at).Mul(unit) }
		for k := 2; k < len(piece) && nearest > 0; k++ {
			nearest = smallest(originDistance(from(0), from(k-1), from(k)), nearest)
		}
	}
	if n.clipped { // clipping will put the far vertices back on the function
		return nearest / 3
	}
	return nearest
}

// originDistance returns how far a triangle is from the origin.
func originDistance(a, b, c geom.Vector) float64 {
	normal := b.Sub(a).Cross(c.Sub(a))
	if a.Cross(b).Dot(normal) > 0 && b.Cross(c).Dot(normal) > 0 && c.Cross(a).Dot(normal) > 0 {
		return math.Abs(a.Dot(normal)) / math.Sqrt(normal.Dot(normal))
	}
	var origin geom.Vector
	return smallest(segmentDistance(origin, a, b), smallest(segmentDistance(origin, b, c), segmentDistance(origin, c, a)))
}

// giveUp takes account of what a triangle that cannot be divided still misses. A crest in it gets a vertex of its own.
func (m *mesher) giveUp(t triangle, o outline) {
	const mostClimbs = 256
	if m.scout == nil || m.exhausted || slices.ContainsFunc(o.corners[:], func(v int32) bool { return m.tangled[v] }) {
		return
	}
	missed, found := m.miss(t, o)
	if found {
		m.followCrest(t, missed)
	}
	if found && !m.placed && missed.defined() && missed.sign == 0 { // so small a triangle of a graph can be wrong only in height
		missed.sign = math.Copysign(1, missed.at.Z-m.inspected.hull.Center().Z)
	}
	switch {
	case !found:
	case t.size() > m.finest:
		m.exhausted = true
	case missed.sign == 0:
		m.unresolved++
	default:
		if len(m.summits) < mostClimbs {
			base := missed.sign * missed.far(m.inspected.hull)
			top := m.climbFrom(missed.point, missed.heading, m.footing(missed.point, missed.heading, base))
			if top.peak && m.inspected.covers(m.inspected.corners[:], top.uv) {
				missed = top
			}
		}
		m.targets[m.grid.cellOf(t)] = append(m.targets[m.grid.cellOf(t)], missed)
	}
}
