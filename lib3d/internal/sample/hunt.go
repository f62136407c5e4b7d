package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// Bounds are often too wide, so they never change a picture by themselves. They lead a hunt to a sample, and the sample does.

// A hunt looks along a line, or in a box, for the sample with the highest score. It halves what is left,
// and goes first into the half whose bound on the score is higher.
type hunt struct {
	*field
	line  bool
	whole bool // bounds show that the function is continuous all along the line
	score func(point) float64
	// promise bounds the score between two places, and gives the size below which they are not worth parting, as a part of the domain.
	promise func(a, b geom.Point) (most, finest float64)
	// The best sample has the record. Only what may beat that by the margin is looked for.
	best           point
	found          bool
	record, margin float64
	// patience is how many places it may look at, besides a few for each halving of the smallest. Something real keeps
	// its bound high all the way down. A bound that is merely loose falls soon, but leaves many halves to go back to.
	patience int
	deepest  int
	gaveUp   bool
	// dogged says that it may draw on the scout's spare patience, since to give up would call for a note.
	dogged bool
	// singular counts the places that it has followed down to a pole or 0/0. More than a few are a line of them.
	singular int
}

// thinnest is the narrowest strip or slit that a mesh can have, as a part of the domain. Nearer to 0/0, values are rounding errors.
const thinnest = 1e-6

const mostSingular = 8

// run hunts between two places, and reports whether anything beat the first record.
func (h *hunt) run(a, b geom.Point) bool {
	samples := h.samples // they are paid for by the scout's budget
	most, finest := h.promise(a, b)
	h.deepest = 0
	h.dive(a, b, most, finest, 1)
	if h.scout != nil {
		h.samples = samples
	}
	return h.found
}

func (h *hunt) dive(a, b geom.Point, most, finest float64, depth int) {
	if !(most > h.record+h.margin) || h.ended {
		return
	}
	h.patience--
	if depth > h.deepest {
		h.patience, h.deepest = h.patience+3, depth
		if h.line && !h.placed && finest < thinnest && h.whole { // the boxes round a line hold much of a ridge that it meets at a slant
			h.patience += 24
		}
	}
	if h.patience < 0 && !h.onSpare() || h.singular > mostSingular {
		h.gaveUp = true
		return
	}
	centre := a.Lerp(b, 0.5)
	p := h.at(centre)
	if score := h.score(p); score > h.record {
		h.best, h.record, h.found = p, score, true
	}
	size := h.offset(a, b)
	du, dv := math.Abs(size.X), math.Abs(size.Y)
	if largest(du, dv) < finest && finest == thinnest && h.margin > 0 { // a pole or 0/0, beside which bounds on height tell nothing
		h.singular++
	} else if largest(du, dv) < finest && h.margin > 0 { // a bound that holds up so far is no looseness, but a limit that no sample attains
		h.record = largest(most, h.record)
	}
	if largest(du, dv) < finest || !(most > h.record+h.margin) {
		return
	}
	first, second := geom.Rect{Min: a, Max: centre}, geom.Rect{Min: centre, Max: b}
	if !h.line {
		first, second = halvesOf(geom.Rect{Min: a, Max: b}, du > dv)
	}
	most, finest = h.promised(first.Min, first.Max)
	other, otherFinest := h.promised(second.Min, second.Max)
	if other > most {
		first, second, most, other, finest, otherFinest = second, first, other, most, otherFinest, finest
	}
	h.dive(first.Min, first.Max, most, finest, depth+1)
	h.dive(second.Min, second.Max, other, otherFinest, depth+1)
}

// onSpare reports whether the hunt is going on past its own patience.
func (h *hunt) onSpare() bool { return h.patience < 0 && h.dogged && !h.found && h.scout.spare > 0 }

// promised is promise, paid for by the right budget.
func (h *hunt) promised(a, b geom.Point) (most, finest float64) {
	if !h.onSpare() {
		return h.promise(a, b)
	}
	work := h.scout.work
	most, finest = h.promise(a, b)
	h.scout.work, h.scout.spare = work, h.scout.spare-(work-h.scout.work)
	return most, finest
}

// crestHunt returns a hunt for the place that shows farthest along a heading, if that is past a height by more than a tolerance in the view.
func (f *field) crestHunt(h heading, height, tolerance float64) *hunt {
	limit, unit := h.sign*h.far(f.limits), f.scoutUnit(h.column)
	height = max(height, h.sign*heading{h.column, -h.sign}.far(f.limits))
	crest := &hunt{field: f, record: height + tolerance/unit, margin: flatness / 4 / unit, patience: 4}
	crest.score = func(p point) float64 { return smallest(h.height(p), limit) }
	crest.promise = func(a, b geom.Point) (float64, float64) {
		s := f.scout.sight(a, b)
		if !f.unseen(&s) && h.reach(&s) > crest.record+crest.margin {
			f.scout.sharpen(&s, a, b, 1)
		}
		if crest.onSpare() && h.reach(&s) > crest.record+crest.margin { // bounds are loose here, and these are less so
			f.scout.sharpen(&s, a, b, 2)
		}
		switch {
		case s.void || f.scout.spent() || crest.line && s.slopesAway(h.column):
			return math.Inf(-1), 0
		case !s.columns[h.column].Finite():
			return smallest(h.reach(&s), limit), thinnest
		}
		return smallest(h.reach(&s), limit), f.grain
	}
	return crest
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
func (f *field) crest(s *sighting, a, b geom.Point, line bool, box geom.Box, tolerance float64) (top summit, found, doubted bool) {
	for _, h := range f.headings() {
		if !f.mayPassAlong(h, s, box, tolerance) {
			continue
		}
		crest := f.crestHunt(h, h.sign*h.far(box), tolerance)
		crest.line, crest.whole, crest.dogged = line, s.whole, !line || f.Domain[1] == idle
		if crest.run(a, b) {
			return summit{point: crest.best, heading: h}, true, false
		}
		doubted = doubted || crest.gaveUp
	}
	return summit{}, false, doubted
}

// unlikeHunt returns a hunt for a place at which the function is defined, or for one at which it is not.
func (f *field) unlikeHunt(defined bool) *hunt {
	h := &hunt{field: f, patience: 24}
	h.score = func(p point) float64 {
		if p.defined() == defined {
			return 1
		}
		return 0
	}
	h.promise = func(a, b geom.Point) (float64, float64) {
		if s := f.scout.sight(a, b); defined && s.void || !defined && s.kept || f.scout.spent() {
			return 0, 0
		}
		return 1, 16 * f.grain
	}
	return h
}
