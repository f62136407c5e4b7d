package sample

import "slices"

// examine returns the stops between a and b, whose midpoint is m, as far as their values lead to them.
// Where bounds show that there are none, it does not search, but for a ridge that is too thin to divide down to.
func (v *survey) examine(a, m, b point) ([]stop, sighting) {
	if v.scout == nil || v.scout.spent() {
		return v.stops(nil, end{point: a}, m, end{point: b}, 2), sighting{}
	}
	s := v.scout.sight(a.uv, b.uv)
	if s.whole && a.defined() && m.defined() && b.defined() && (!v.adaptive() || v.holdsNoCrease(&s, a, m, b)) {
		return nil, s
	}
	before := v.samples
	stops := v.stops(nil, end{point: a}, m, end{point: b}, 2)
	v.samples -= (v.samples - before) * 2 / 3 // a traced function's samples cost little beside the vertices that they lead to
	return stops, s
}

// holdsNoCrease sharpens a whole sighting of a line, and reports whether it has no crease but at its ends, and no sign of a ridge.
// A cusp at an end, as of a root, bends the line as a ridge would, but bounds then show that it only climbs.
func (v *survey) holdsNoCrease(s *sighting, a, m, b point) bool {
	straight := v.placed || v.kink(a, m, b) < 2*flatness
	v.scout.sharpen(s, a.uv, b.uv, 1)
	if s.smooth() {
		return straight
	}
	way := min(64*v.grain/v.span(a, b), 0.25)
	inner := *s
	v.scout.sharpen(&inner, a.uv.Lerp(b.uv, way), b.uv.Lerp(a.uv, way), 1)
	return inner.smooth() && (straight || !v.complex && inner.slopesAway(0))
}

// hunts reports whether bounds are to find what the samples do not show.
func (v *survey) hunts() bool {
	return v.scout != nil && v.adaptive() && !v.banded && !v.overrun && !v.scout.spent() && !v.spent()
}

// complete adds to the stops between a and b those of which the samples gave no sign: thin ridges, slits and strips.
// The sighting is of the whole line.
func (v *survey) complete(stops []stop, a, b point, s *sighting) []stop {
	for pass := 0; pass < 3 && !s.void; pass++ {
		var all []stop
		from, broken := a, !a.defined()
		for k := 0; k <= len(stops); k++ {
			next := stop{point: b}
			if k < len(stops) {
				next = stops[k]
			}
			broken = broken || !next.defined()
			if next.defined() || k == len(stops) {
				all = append(all, v.overlooked(end{from, from.uv != a.uv}, end{next.point, next.uv != b.uv}, broken, s)...)
				from, broken = next.point, false
			}
			if k < len(stops) {
				all = append(all, next)
			}
		}
		if len(all) == len(stops) {
			break
		}
		stops = all
	}
	return stops
}

// overlooked returns the stops of something on a stretch that was taken to be plain, or else to be a gap.
func (v *survey) overlooked(a, b end, gap bool, line *sighting) []stop {
	length, inset := v.span(a.point, b.point), 2*thinnest // a break that is known is not to be found again
	if line.kept && line.columns[0].Finite() {
		inset = v.grain
	}
	if !line.whole {
		inset = max(inset, 8*v.grain)
	}
	if length < 4*inset {
		return nil
	}
	from, to := a.uv.Lerp(b.uv, inset/length), b.uv.Lerp(a.uv, inset/length)
	if !line.kept {
		h := v.unlikeHunt(gap)
		h.line = true
		if h.run(from, to) {
			return v.unlikeStops(a, v.at(from), h.best, v.at(to), b)
		}
	}
	if gap || v.plain {
		return nil
	}
	s := *line
	if a.limit || b.limit {
		s = v.scout.sight(from, to)
	}
	if !s.columns[0].Finite() && v.grid.nv > 1 { // beside a pole or 0/0 a hunt would only follow that. The triangles are still inspected
		return nil
	}
	top, found, doubted := v.crest(&s, from, to, pursuit{line: true, dogged: v.grid.nv == 1}, hull(a.point, a.point, b.point), 0.6*pixel)
	if doubted && v.grid.nv == 1 {
		v.doubtAt(from)
	}
	if !found || v.spurious(top.point) {
		return nil
	}
	if _, pulse := v.mend(top.point); s.whole || pulse { // a pulse that is too thin for its jumps to be told apart is a ridge
		return []stop{{point: top.point}}
	}
	before, after := v.rest(nil, a, end{point: top.point}, 2), v.rest(nil, end{point: top.point}, b, 2)
	return slices.Concat(before, []stop{{point: top.point}}, after)
}

// unlikeStops returns the stops of a strip or a slit at p, between two samples just within the ends of a stretch.
func (v *survey) unlikeStops(a end, before, p, after point, b end) []stop {
	if before.defined() == p.defined() || after.defined() == p.defined() {
		return nil
	}
	if p.defined() {
		if v.stranded(p) {
			v.hairlines = v.hairlines || v.hasWidth(p)
			return nil
		}
		return v.stops(nil, end{point: before}, p, end{point: after}, 1)
	}
	if _, removable := v.mend(p); removable {
		v.hairlines = v.hairlines || v.hasWidth(p)
		return nil
	}
	return v.hole(nil, a, before, p, after, b, 1)
}
