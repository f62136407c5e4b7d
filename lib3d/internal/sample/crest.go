package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// crestHunt returns a hunt for the place that shows farthest along a heading, if that is past a height by more than a tolerance in the view.
func (f *field) crestHunt(h heading, height, tolerance float64) *hunt {
	limit, unit := h.sign*h.far(f.limits), f.scoutUnit(h.column)
	height = max(height, h.sign*heading{h.column, -h.sign}.far(f.limits))
	crest := &hunt{field: f, record: height + tolerance/unit, margin: flatness / 4 / unit, patience: 4}
	crest.score = func(p point) float64 { return smallest(h.height(p), limit) }
	crest.promise = func(a, b geom.Point) prospect {
		s := f.scout.sight(a, b)
		if !f.unseen(&s) && h.reach(&s) > crest.record+crest.margin {
			f.scout.sharpen(&s, a, b, 1)
		}
		if crest.onSpare() && h.reach(&s) > crest.record+crest.margin { // bounds are loose here, and these are less so
			f.scout.sharpen(&s, a, b, 2)
		}
		switch {
		case s.void || f.scout.spent() || crest.line && s.slopesAway(h.column):
			return hopeless
		case !crest.line && s.columns[h.column].Finite() && f.inRoundingZone(a, b, h):
			return hopeless
		case !s.columns[h.column].Finite():
			return prospect{most: smallest(h.reach(&s), limit), finest: thinnest}
		}
		return prospect{smallest(h.reach(&s), limit), f.grain, s.slack(h.column, b.Sub(a))}
	}
	return crest
}

// inRoundingZone reports whether a box is so thin, and so near to a pole or 0/0, that its values tell nothing.
func (f *field) inRoundingZone(a, b geom.Point, h heading) bool {
	if size := f.offset(a, b); size.Y == 0 || smallest(math.Abs(size.X), math.Abs(size.Y)) > thinnest/2 {
		return false
	}
	round := f.sightRound(a, b, thinnest/2)
	return math.IsInf(h.reach(&round), 1)
}

// slack returns how much the slopes of a column along each variable loosen its bounds over a box of some size, or zero if that is not known.
func (s *sighting) slack(column int, size geom.Point) geom.Point {
	if s.jets == nil {
		return geom.Point{}
	}
	slopes := &s.jets[column].Slopes
	if slack := geom.P(slopes[0].Width()*math.Abs(size.X), slopes[1].Width()*math.Abs(size.Y)); finite(slack.X + slack.Y) {
		return slack
	}
	return geom.Point{}
}

// slopesAway reports whether a sharpened sighting shows that a column turns along neither variable, so that there is no ridge.
// Bounds on its height could not show as much for a line that runs along a steep wall.
func (s *sighting) slopesAway(column int) bool {
	if s.jets == nil || !s.columns[column].Continuous() {
		return false
	}
	return !slices.ContainsFunc(s.jets[column].Slopes[:2], func(slope interval.Interval) bool {
		return slope.MayBeUndefined() || slope.Lo < 0 && slope.Hi > 0
	})
}

// reach returns how far along h the function may go in a sighting.
func (h heading) reach(s *sighting) float64 {
	if h.sign > 0 {
		return s.columns[h.column].Hi
	}
	return -s.columns[h.column].Lo
}

// mayPass reports whether, going by a sighting, the function may show beyond a box by more than a tolerance.
func (f *field) mayPass(s *sighting, box geom.Box, tolerance float64) bool {
	return slices.ContainsFunc(f.headings(), func(h heading) bool { return f.mayPassAlong(h, s, box, tolerance) })
}

func (f *field) mayPassAlong(h heading, s *sighting, box geom.Box, tolerance float64) bool {
	most, limit := h.reach(s), h.sign*h.far(f.limits)
	nearest := h.sign * heading{h.column, -h.sign}.far(f.limits)
	return !s.void && (smallest(most, limit)-largest(h.sign*h.far(box), nearest))*f.scoutUnit(h.column) > tolerance
}

// crest looks between two places, of which s is a sighting, for a point that shows beyond a box by more than a tolerance.
func (f *field) crest(s *sighting, a, b geom.Point, how pursuit, box geom.Box, tolerance float64) (top summit, found, doubted bool) {
	for _, h := range f.headings() {
		if !f.mayPassAlong(h, s, box, tolerance) {
			continue
		}
		crest := f.crestHunt(h, h.sign*h.far(box), tolerance)
		crest.pursuit, crest.whole = how, s.whole
		if crest.run(a, b) {
			return summit{point: crest.best, heading: h}, true, crest.gaveUp && how.thorough
		}
		doubted = doubted || crest.gaveUp
	}
	return summit{}, false, doubted
}
