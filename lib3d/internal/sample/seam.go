package sample

import "math"

// The budget, in samples beyond the grid's own.
const (
	refineBudget = 400_000   // after so many, nothing more is divided
	searchBudget = 1_600_000 // after so many, and one for each node, only rims are still looked for
)

// The budget for bounds is some operations on intervals, or for a long function what some of its cheapest bounds take.
const (
	scoutBudget    = 200_000_000
	leastScoutings = 500_000
	spareWork      = 60_000_000 // beyond that, for hunts that would otherwise give up
)

// A stop is a place on a line at which something happens to the function. An undefined stop is a break:
// the stops on either side of it are the function's limits there. A defined stop on its own is a crease.
type stop struct {
	point
	jump bool // for a break: the function is finite on both sides, and both are in view
}

var breakStop = stop{point: point{}.undefined()}

func (p point) undefined() point {
	p.at.Z = math.NaN()
	return p
}

// An end is one end of a stretch to be searched.
type end struct {
	point
	limit bool // a break is known to lie just beyond it
}

func (v *survey) spent() bool { return v.samples > searchBudget+v.grid.nodes() }

// stops appends what happens between a and b, whose midpoint is m. Depth bounds the breaks that are told apart;
// what lies between more of them is left out.
func (v *survey) stops(stops []stop, a end, m point, b end, depth int) []stop {
	if a.defined() && m.defined() && b.defined() {
		return v.search(stops, a, m, b, depth)
	}
	switch {
	case a.defined() && b.defined():
		return v.hole(stops, a, a.point, m, b.point, b, depth)
	case a.defined() && m.defined():
		return v.toRim(stops, a, m, b.point, depth)
	case a.defined():
		return v.toRim(stops, a, a.point, m, depth)
	case b.defined() && m.defined():
		return v.fromRim(stops, a.point, m, b, depth)
	case b.defined():
		return v.fromRim(stops, m, b.point, b, depth)
	case m.defined():
		return v.toRim(append(v.fromRim(stops, a.point, m, end{point: m}, depth), stop{point: m}), end{point: m}, m, b.point, depth)
	}
	return stops
}

// rest appends the stops on what is left of a line beside a break.
func (v *survey) rest(stops []stop, a, b end, depth int) []stop {
	beside := func(e end) bool {
		return e.limit && (v.hiddenBy(e.point) != 0 || v.gap(e.point, point{at: v.centre}) > 100)
	}
	if v.plain || v.spent() || v.span(a.point, b.point) < 64*v.grain || beside(a) || beside(b) { // a pole would draw the search back to itself
		return stops
	}
	if depth == 0 {
		if v.kink(a.point, v.midpoint(a.point, b.point), b.point) > 16*flatness {
			stops = append(stops, breakStop)
		}
		return stops
	}
	return v.stops(stops, a, v.midpoint(a.point, b.point), b, depth-1)
}

// toRim appends the stops from a up to the rim between in and out, and the break there.
func (v *survey) toRim(stops []stop, a end, in, out point, depth int) []stop {
	rim := v.rim(in, out)
	return append(v.rest(stops, a, end{rim, true}, depth), stop{point: rim}, breakStop)
}

// fromRim appends the break at the rim between out and in, and the stops from there up to b.
func (v *survey) fromRim(stops []stop, out, in point, b end, depth int) []stop {
	rim := v.rim(in, out)
	return v.rest(append(stops, breakStop, stop{point: rim}), end{rim, true}, b, depth)
}

// hole appends the stops from a to b, given an undefined point between two defined ones.
func (v *survey) hole(stops []stop, a end, before, out, after point, b end, depth int) []stop {
	return v.fromRim(v.toRim(stops, a, before, out, depth), out, after, b, depth)
}

// rim returns the last defined point on the way from in to out.
func (v *survey) rim(in, out point) point {
	if v.plain && !math.IsNaN(out.at.X+out.at.Y+out.at.Z) { // a pole, and nothing will cut it
		return in
	}
	finest, change := v.grain, math.Inf(1)
	if v.spent() {
		finest = v.span(in, out) / 64
	}
	start, goal := in.uv, out.uv
	for step, length := 0, v.span(in, out); length > finest && (length > 1e-8 || change > 2e-6); step++ {
		t := 0.5
		if step == 6 && out.uv == goal { // rims often pass right through a node
			t = 1 - v.grain/2/length
		} else if step == 6 && in.uv == start {
			t = v.grain / 2 / length
		}
		if p := v.between(in, out, t); p.defined() {
			in, change, length = p, v.gap(in, p), length*(1-t)
		} else {
			out, length = p, length*t
		}
	}
	return in
}

// A window is three evenly spaced samples.
type window struct {
	a, m, b point
	kink    float64
}

func (v *survey) window(a, m, b point) window { return window{a, m, b, v.kink(a, m, b)} }

// zoom returns the half of w in which the function is least straight, or else a window whose middle is undefined.
func (v *survey) zoom(w window) window {
	p := v.midpoint(w.a, w.m)
	if !p.defined() {
		return window{a: w.a, m: p, b: w.m}
	}
	q := v.midpoint(w.m, w.b)
	if !q.defined() {
		return window{a: w.m, m: q, b: w.b}
	}
	best := v.window(p, w.m, q)
	if left := v.window(w.a, p, w.m); left.kink > best.kink {
		best = left
	}
	if right := v.window(w.m, q, w.b); right.kink > best.kink {
		best = right
	}
	return best
}

// lopsided reports whether nearly all of w's change is in one half, and returns that half's ends.
func (v *survey) lopsided(w window) (a, b point, ok bool) {
	left, right := v.gap(w.a, w.m), v.gap(w.m, w.b)
	if left > right {
		return w.a, w.m, right < left/32
	}
	return w.m, w.b, left < right/32
}

// straight reports whether w holds nothing to search for. Three samples in line are not proof: there may be equal jumps in both halves.
func (v *survey) straight(w window) bool {
	if w.kink >= leastJump || v.adaptive() && w.kink >= 1e-7 {
		return false
	}
	if !v.placed && math.Abs(w.a.at.Z-w.b.at.Z)*v.unit.Z < leastJump && w.a.phase == w.b.phase {
		return true
	}
	p := v.between(w.a, w.b, 0.19)
	return v.gap(p, point{at: w.a.at.Lerp(w.b.at, 0.19), phase: w.a.phase.Lerp(w.b.phase, 0.19)}) < leastJump
}

// search follows the largest second difference down to the grain. With each halving that of a smooth function
// shrinks to a quarter, that of a crease to about a half, that of a jump not at all, and that of a pole grows.
func (v *survey) search(stops []stop, a end, m point, b end, depth int) []stop {
	w := v.window(a.point, m, b.point)
	if v.plain || v.spent() || v.straight(w) {
		return stops
	}
	box, crest, crestHeight := hull(a.point, m, b.point), m, 0.0
	first, steady := w.kink, 0
	var spreads [16]float64 // of the latest windows
	step := 0
	for length := v.span(a.point, b.point); length > v.grain; length, step = length/2, step+1 {
		before := w.kink
		spreads[step%len(spreads)] = largest(v.gap(w.a, w.m), v.gap(w.m, w.b))
		if from, to, ok := v.lopsided(w); !ok {
			w, steady = v.zoom(w), 0
		} else if steady++; steady < 3 {
			w = v.zoom(w)
		} else {
			if steady == 6 && (from.uv == a.uv || to.uv == b.uv) { // jumps often pass right through a node
				from, to, length = v.hug(from, to, from.uv == a.uv, length)
			}
			// A plain jump needs only one sample a step, unless that shows it to be two.
			if half := v.window(from, v.midpoint(from, to), to); half.kink < before/2 {
				w, steady = v.zoom(half), 0
				length /= 2
			} else {
				w = half
			}
		}
		if !w.m.defined() {
			return v.hole(stops, a, w.a, w.m, w.b, b, depth)
		}
		for _, p := range [3]point{w.a, w.m, w.b} {
			if w.kink > leastJump && !box.Contains(p.at) {
				if height := v.excess(p, box); height > crestHeight {
					crest, crestHeight = p, height
				}
			}
		}
		hidden := v.hiddenBy(w.a)&v.hiddenBy(w.m)&v.hiddenBy(w.b) != 0
		small := w.kink < leastJump
		atLimit := a.limit && w.a.uv == a.uv || b.limit && w.b.uv == b.uv
		switch smooth := w.kink < 0.32*before; {
		case smooth && (hidden || w.kink < 8*flatness && crestHeight < flatness || small || !v.adaptive() && step == 0), small && !v.adaptive(), atLimit && w.kink < 0.3*first:
			if v.adaptive() && step >= 3 && crestHeight > flatness { // a ridge too narrow for the mesh is followed as a crease
				return v.crease(stops, crest, true)
			}
			return stops
		case length < 1e-6 && w.kink > first && v.hiddenBy(w.a) != 0 && v.hiddenBy(w.b) != 0: // a pole, and the rest of it is out of view
			return v.sever(stops, a, w, b, depth)
		case w.kink < 1e-7:
			return v.crease(stops, w.m, w.kink/length > 0.005)
		}
	}
	if spread := largest(v.gap(w.a, w.m), v.gap(w.m, w.b)); spread < leastJump || spread < 0.4*spreads[step%len(spreads)] {
		return v.crease(stops, w.m, true) // a cusp
	}
	return v.sever(stops, a, w, b, depth)
}

// hug narrows the stretch that holds a jump to the grain beside one end, if the jump is there.
func (v *survey) hug(a, b point, atStart bool, length float64) (point, point, float64) {
	t := v.grain / v.span(a, b)
	if t >= 1 {
		return a, b, length
	}
	if atStart {
		if p := v.between(a, b, t); p.defined() && v.gap(p, b) < v.gap(a, p)/32 {
			return a, p, 2 * v.grain * 0.99
		}
	} else if p := v.between(b, a, t); p.defined() && v.gap(p, a) < v.gap(b, p)/32 {
		return p, b, 2 * v.grain * 0.99
	}
	return a, b, length
}

func (v *survey) crease(stops []stop, p point, sharp bool) []stop {
	if sharp && v.adaptive() {
		p, _ = v.mend(p)
		stops = append(stops, stop{point: p})
	}
	return stops
}

// sever appends a break at w, unless the function has a limit there after all, and the stops on both sides of it.
func (v *survey) sever(stops []stop, a end, w window, b end, depth int) []stop {
	if v.unbroken(w.a.uv, w.b.uv, 4*v.grain) { // it is only steep
		return v.crease(stops, w.m, true)
	}
	jump := v.hiddenBy(w.a)|v.hiddenBy(w.b) == 0
	if v.complex && v.distance(w.a, w.b) < leastJump { // only the phase jumps, and the surface stays whole
		w.b.at, jump = w.a.at, false
	}
	if p, ok := v.mend(w.m.undefined()); ok && v.surrounded(p.uv) {
		return v.crease(stops, p, true)
	}
	stops = v.rest(stops, a, end{w.a, true}, depth)
	stops = append(stops, stop{point: w.a}, stop{breakStop.point, jump && v.distance(w.a, w.b) > leastJump}, stop{point: w.b})
	return v.rest(stops, end{w.b, true}, b, depth)
}
