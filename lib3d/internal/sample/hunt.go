package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Bounds are often too wide, so they never change a picture by themselves. They lead a hunt to a sample, and the sample does.

// A hunt looks along a line, or in a box, for the sample with the highest score. It halves what is left,
// and goes first into the half whose bound on the score is higher.
type hunt struct {
	*field
	pursuit
	whole   bool // bounds show that the function is continuous all along the line
	score   func(point) float64
	promise func(a, b geom.Point) prospect
	// The best sample has the record. Only what may beat that by the margin is looked for.
	best           point
	found          bool
	record, margin float64
	// patience is how many places it may look at, besides a few for each halving of the smallest. Something real keeps
	// its bound high all the way down. A bound that is merely loose falls soon, but leaves many halves to go back to.
	patience int
	deepest  int
	gaveUp   bool
	// singular counts the places that it has followed down to a pole or 0/0. More than a few are a line of them.
	singular int
}

// A pursuit says where and how hard a hunt looks.
type pursuit struct {
	line bool // or else a box
	// dogged says that it may draw on the scout's spare work until it finds something, since to give up would call for a note.
	dogged bool
	// thorough says that it may go on doing so until it has the best.
	thorough bool
}

// thinnest is the narrowest strip or slit that a mesh can have, as a part of the domain. Nearer to 0/0, values are rounding errors.
const thinnest = 1e-6

const mostSingular = 8

// A prospect is what bounds promise of the score between two places.
type prospect struct {
	most float64
	// finest is the size below which the places are not worth parting, as a part of the domain.
	finest float64
	// slack is how much of the bound's looseness is due to each variable, if that is known.
	slack geom.Point
}

// partsU reports whether a box of some size is best halved across u. That is by its longer side, since square boxes lead
// soonest to a ridge, unless one variable is far more to blame for its bounds.
func (p prospect) partsU(du, dv float64) bool {
	const far = 4
	if smallest(du, dv) > p.finest && largest(p.slack.X, p.slack.Y) > far*smallest(p.slack.X, p.slack.Y) {
		return p.slack.X > p.slack.Y
	}
	return du > dv
}

var hopeless = prospect{most: math.Inf(-1)}

// run hunts between two places, and reports whether anything beat the first record.
func (h *hunt) run(a, b geom.Point) bool {
	samples := h.samples // they are paid for by the scout's budget
	h.deepest = 0
	h.dive(geom.Rect{Min: a, Max: b}, h.promise(a, b), 1)
	if h.scout != nil {
		h.samples = samples
	}
	return h.found
}

func (h *hunt) dive(part geom.Rect, ahead prospect, depth int) {
	if !(ahead.most > h.record+h.margin) || h.ended || !h.persists(ahead, depth) {
		return
	}
	p := h.at(part.Center())
	if score := h.score(p); score > h.record {
		h.best, h.record, h.found = p, score, true
	}
	size := h.offset(part.Min, part.Max)
	du, dv := math.Abs(size.X), math.Abs(size.Y)
	if largest(du, dv) < ahead.finest {
		h.bottomOut(ahead)
		return
	}
	if !(ahead.most > h.record+h.margin) {
		return
	}
	first, second := geom.Rect{Min: part.Min, Max: p.uv}, geom.Rect{Min: p.uv, Max: part.Max}
	if !h.line {
		first, second = halvesOf(part, ahead.partsU(du, dv))
	}
	better, other := h.promised(first), h.promised(second)
	if other.most > better.most {
		first, second, better, other = second, first, other, better
	}
	h.dive(first, better, depth+1)
	h.dive(second, other, depth+1)
}

// persists spends some patience on one more place, and reports whether there was any.
func (h *hunt) persists(ahead prospect, depth int) bool {
	h.patience--
	if depth > h.deepest {
		h.patience, h.deepest = h.patience+3, depth
		if h.line && !h.placed && ahead.finest < thinnest && h.whole { // the boxes round a line hold much of a ridge that it meets at a slant
			h.patience += 24
		}
	}
	persists := (h.patience >= 0 || h.onSpare()) && h.singular <= mostSingular
	h.gaveUp = h.gaveUp || !persists
	return persists
}

// bottomOut takes account of a bound on height that has held up all the way down.
func (h *hunt) bottomOut(ahead prospect) {
	switch {
	case h.margin == 0:
	case ahead.finest == thinnest: // a pole or 0/0, beside which it tells nothing
		h.singular++
	default: // no looseness, but a limit at a rim or a jump that no sample attains
		h.record = largest(ahead.most, h.record)
	}
}

// onSpare reports whether the hunt is going on past its own patience.
func (h *hunt) onSpare() bool {
	wants := h.patience < 0 && h.dogged && (h.thorough || !h.found)
	if wants && h.scout.spare <= 0 {
		h.scout.missedSpare = true
		return false
	}
	return wants
}

// promised is promise, paid for by the right budget.
func (h *hunt) promised(part geom.Rect) prospect {
	if !h.onSpare() {
		return h.promise(part.Min, part.Max)
	}
	work := h.scout.work
	ahead := h.promise(part.Min, part.Max)
	h.scout.work, h.scout.spare = work, h.scout.spare-(work-h.scout.work)
	return ahead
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
	h.promise = func(a, b geom.Point) prospect {
		if s := f.scout.sight(a, b); defined && s.void || !defined && s.kept || f.scout.spent() {
			return hopeless
		}
		return prospect{most: 1, finest: 16 * f.grain}
	}
	return h
}
