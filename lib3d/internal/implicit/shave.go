package implicit

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A shaver cuts slabs that are sure to be empty off a box.
type shaver struct {
	*gauge
	axes  int
	tries int // left for the slab in hand
	spent int
}

// Limits on the bounds taken, for one slab and for all. Past them a slab stays.
const (
	slabTries  = 600
	shaveTries = 60_000
)

// within returns a box that just holds what lies within some reach of the origin along the free axes.
// In the second box, those sides that come near the reach are o.Box's own.
func (h *shaver) within(o Options, reach float64) (found, clear geom.Box) {
	found = o.Box
	for side := range 6 {
		if o.Free[side/2] {
			found = withWall(found, side, float64(side%2*2-1)*reach)
		}
	}
	found = h.shave(h.trim(found, o.Box))
	clear = found
	for side := range 6 {
		if o.Free[side/2] && math.Abs(wall(found, side)) > reach/2 {
			clear = withWall(clear, side, wall(o.Box, side))
		}
	}
	return found, clear
}

// trim moves in each side of a box to that of a likely one, if nothing lies between.
func (h *shaver) trim(box, likely geom.Box) geom.Box {
	for side := range 2 * h.axes {
		at := wall(likely, side)
		if at != wall(box, side) && h.isEmpty(withWall(box, side^1, at), box) {
			box = withWall(box, side, at)
		}
	}
	return box
}

// shave goes round the sides for as long as that gains much. It returns an empty box if the whole is.
func (h *shaver) shave(box geom.Box) geom.Box {
	for gained := true; gained; {
		if box.Empty() || h.isEmpty(box, box) {
			return geom.EmptyBox()
		}
		gained = false
		for side := range 2 * h.axes {
			outer, inner := wall(box, side), wall(box, side^1)
			if math.Abs(inner-outer) < 1e-12+1e-5*math.Abs(outer) { // rounding would blur a smaller shape
				continue
			}
			const steps = 64
			empty, full := 0.0, float64(steps)
			for step := 1.0; full-empty > 1; step = (empty + full) / 2 {
				step = math.Floor(step)
				if h.isEmpty(withWall(box, side^1, outer+(inner-outer)*step/steps), box) {
					empty = step
				} else {
					full = step
				}
			}
			// Stopping short leaves room between the shape and the wall.
			box = withWall(box, side, outer+(inner-outer)*max(empty-0.25, 0)/steps)
			gained = gained || empty > steps/8
		}
	}
	return box
}

// isEmpty reports whether a slab of a box is sure to have none of the shape.
func (h *shaver) isEmpty(slab, box geom.Box) bool {
	if h.spent > shaveTries || h.ctx.Err() != nil {
		return false
	}
	h.tries = slabTries
	empty := h.proveEmpty(slab, box.Size(), signs{})
	h.spent += slabTries - h.tries
	return empty
}

func (h *shaver) proveEmpty(part geom.Box, whole geom.Vector, known signs) bool {
	h.tries--
	for k := range members(h.all() &^ (known.below | known.above)) {
		if h.probes[k].bounder == nil {
			continue
		}
		known = h.learn(known, k, h.probes[k].over(part, false).Value)
		if !h.mayFill(known) {
			return true
		}
	}
	shares, longest := part.Size().Div(whole), 0
	for axis := range h.axes {
		if shares.Component(axis) > shares.Component(longest) {
			longest = axis
		}
	}
	if h.tries <= 0 || shares.Component(longest) < 1.0/200 || h.inside.Holds(known.below) {
		return false
	}
	middle := part.Center().Component(longest)
	return h.proveEmpty(withWall(part, 2*longest+1, middle), whole, known) && h.proveEmpty(withWall(part, 2*longest, middle), whole, known)
}
