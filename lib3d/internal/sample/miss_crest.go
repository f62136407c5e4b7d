package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// hidesCrest looks in the box round a small part of the triangle for a point that is beyond all its corners.
func (n *inspection) hidesCrest(s *sighting, box geom.Rect, corners ...tip) bool {
	known := geom.EmptyBox()
	if n.cut {
		known = n.hull
	}
	include := func(p point) {
		if p.defined() {
			known = known.Extend(p.at)
		}
	}
	for _, c := range corners {
		include(c.sample)
	}
	if n.doubted || !n.mayPass(s, known, astray) { // the next hunt would only give up too
		return false
	}
	if n.isPlainSlope(*s, box) {
		return false
	}
	for _, p := range n.cornersOf(box) {
		include(p)
	}
	if known.Empty() { // at most a speck
		return false
	}
	if cleared, ok := n.cleared[box]; ok && n.size(known.Union(cleared).Size().Sub(known.Size()), geom.Point{}) < flatness {
		return false
	}
	spare := n.scout.spare
	for k := range len(n.headings()) + 2 {
		top, found, doubted := n.crest(s, box.Min, box.Max, pursuit{dogged: true, thorough: k > 0}, known, astray)
		n.doubted = n.doubted || doubted && !n.reachesCut(known) && !n.holdsSlowPole(box)
		if !found {
			break
		}
		if n.covers(n.corners[:], top.uv) && n.departure(top.point) > astray && n.note(top) {
			return true
		}
		if s.whole && n.standsOut(top, known) {
			return false
		}
		include(top.point) // the mesh has it, or it is another triangle's, but it may have drawn the hunt from a higher one
	}
	if !n.doubted && n.scout.spare < spare {
		n.cleared[box] = known
	}
	return false
}

// isPlainSlope reports whether a rim is all that a small box may hold: up to it, each column is nearly straight, or only rises or
// falls along each variable. A hunt there would find the rim's own height, at length.
func (n *inspection) isPlainSlope(s sighting, box geom.Rect) bool {
	columns := s.columns[:n.coordinates()]
	if s.kept || slices.ContainsFunc(columns, func(values interval.Interval) bool { return values.MayJump() || !values.Finite() }) {
		return false
	}
	size := box.Size()
	for column, jet := range n.scout.slopes(box.Min, box.Max) {
		for k, width := range [2]float64{size.X, size.Y} {
			slope := jet.Slopes[k]
			if !(slope.Lo >= 0 || slope.Hi <= 0 || slope.Magnitude()*width*n.scoutUnit(column) < astray/2) {
				return false
			}
		}
	}
	return true
}

// reachesCut reports whether what is known of a small part goes past the cut of a pole, whose wall would hide a spike there.
func (n *inspection) reachesCut(known geom.Box) bool {
	return slices.ContainsFunc(n.fenced, func(h heading) bool { return h.sign*h.far(known) >= h.sign*h.far(n.limits) })
}

// standsOut reports whether a crest is a ridge or a needle of its own, well beyond what is known. Another within the same pixel would not show.
func (n *inspection) standsOut(top summit, known geom.Box) bool {
	return n.excess(top.point, known) > 2*astray
}
