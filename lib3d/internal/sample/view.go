package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Tolerances, in parts of the axis box, whose side is about 400 pixels.
const (
	flatness  = 1e-3 // how far a mesh may lie from the function
	pixel     = 2.5e-3
	leastJump = 2e-4 // smaller steps are joined
	// phaseWeight is the size of a change of one radian in phase.
	phaseWeight = 0.05
)

// A view measures samples as they will look, in an axis box whose sides have length 1.
type view struct {
	unit   geom.Vector // what a data unit measures on each axis
	centre geom.Vector
	limits geom.Box // what is outside will be clipped
}

func unlimited() geom.Box {
	inf := geom.V(1, 1, 1).Scale(math.Inf(1))
	return geom.Box{Min: inf.Scale(-1), Max: inf}
}

// fit makes the view's box the given one. A side that is flat, but for rounding, is measured by its distance from zero.
func (v *view) fit(box geom.Box) {
	v.centre = box.Center()
	for axis := range 3 {
		size := max(box.Size().Component(axis), 1e-10*math.Abs(v.centre.Component(axis)))
		if !(size > 1e-300) {
			size = 1
		}
		v.unit = v.unit.WithComponent(axis, 1/size)
	}
}

func (v *view) size(d geom.Vector, phase geom.Point) float64 {
	size := largest(math.Abs(d.X*v.unit.X), largest(math.Abs(d.Y*v.unit.Y), math.Abs(d.Z*v.unit.Z)))
	return largest(size, phaseWeight*largest(math.Abs(phase.X), math.Abs(phase.Y)))
}

// largest is max without the cost of its care for NaN.
func largest(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// smallest is the same for min.
func smallest(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// gap returns how far apart two samples look.
func (v *view) gap(a, b point) float64 { return v.size(a.at.Sub(b.at), a.phase.Sub(b.phase)) }

// distance is gap without regard to phase.
func (v *view) distance(a, b point) float64 { return v.size(a.at.Sub(b.at), geom.Point{}) }

// kink returns the size of the second difference of three evenly spaced samples.
func (v *view) kink(a, m, b point) float64 {
	return v.size(a.at.Sub(m.at).Add(b.at.Sub(m.at)), a.phase.Add(b.phase).Sub(m.phase.Scale(2)))
}

// shown returns the nearest place to p that is within the limits.
func (v *view) shown(p geom.Vector) geom.Vector { return p.Max(v.limits.Min).Min(v.limits.Max) }

// hiddenBy returns a bit for each limit that p is beyond.
func (v *view) hiddenBy(p point) (bits uint8) {
	lo, hi := v.limits.Min, v.limits.Max
	for k, beyond := range [6]bool{p.at.X < lo.X, p.at.X > hi.X, p.at.Y < lo.Y, p.at.Y > hi.Y, p.at.Z < lo.Z, p.at.Z > hi.Z} {
		if beyond {
			bits |= 1 << k
		}
	}
	return bits
}

// excess returns how far the visible part of p lies outside box.
func (v *view) excess(p point, box geom.Box) float64 {
	if box.Contains(p.at) {
		return 0
	}
	return v.size(v.shown(p.at).Sub(v.shown(p.at.Max(box.Min).Min(box.Max))), geom.Point{})
}

// stray returns how far m looks from the straight line between a and b.
func (v *view) stray(a, m, b point) float64 {
	off := segmentDistance(m.at.Sub(a.at).Mul(v.unit), geom.Vector{}, b.at.Sub(a.at).Mul(v.unit))
	return largest(off, v.size(geom.Vector{}, a.phase.Lerp(b.phase, 0.5).Sub(m.phase)))
}

func hull(a, m, b point) geom.Box {
	return geom.Box{Min: a.at.Min(m.at).Min(b.at), Max: a.at.Max(m.at).Max(b.at)}
}

// bent reports whether the straight line from a to b would misrepresent the function, whose value halfway is m.
func (f *field) bent(a, m, b point) bool {
	if !m.defined() {
		return true
	}
	if f.complex && f.span(a, b) < 0.7*pixel { // a colour has no height, so nothing smaller shows
		a.phase, b.phase = m.phase, m.phase
	}
	if f.kink(a, m, b) < 2*flatness {
		return false
	}
	if f.hidesCrest(a, m, b) {
		return true
	}
	// Clipping finds the true place where a line leaves the box, so only the part before it matters.
	for range 8 {
		hiddenA, hiddenB := f.hiddenBy(a) != 0, f.hiddenBy(b) != 0
		switch {
		case f.hiddenBy(m) == 0 || !hiddenA && !hiddenB:
			return f.stray(a, m, b) > flatness
		case hiddenA && hiddenB:
			return false
		case hiddenA:
			a = m
		default:
			b = m
		}
		m = f.between(a, b, 0.5)
	}
	return false
}

// hidesCrest reports whether the function passes all three samples where their parabola turns.
// A narrow ridge can be near the line through them and still be cut short by it.
func (f *field) hidesCrest(a, m, b point) bool {
	for _, axis := range axisOf[:f.coordinates()] {
		p, q, r := a.at.Component(axis), m.at.Component(axis), b.at.Component(axis)
		t := (p - r) / (2 * (p - 2*q + r))
		if !(math.Abs(t) < 1) {
			continue
		}
		box, turn := hull(a, m, b), point{at: m.at.WithComponent(axis, q+(r-p)*t/4)}
		if f.excess(turn, box) > flatness && f.excess(f.between(a, b, (1+t)/2), box) > flatness {
			return true
		}
	}
	return false
}

// crossing returns the sample at which the function meets a wall on the way from in to out.
func (f *field) crossing(w wall, in, out point) point {
	unit := f.unit.Component(w.axis)
	squashed := func(p point) float64 { // bounded, so that the huge values beside a pole do not stall the search
		d := w.beyond(p.at) * unit
		return d / (1 + math.Abs(d))
	}
	p := root(in, out, squashed(in), squashed(out), 1e-9, func(a, b point, t float64) (point, float64) {
		p := f.between(a, b, t)
		return p, squashed(p)
	})
	if !p.defined() || math.Abs(squashed(p)) > flatness { // the function leaps over the wall
		p.at = in.at.Lerp(out.at, w.fraction(in.at, out.at))
		p.uv, p.phase = in.uv.Lerp(out.uv, w.fraction(in.at, out.at)), in.phase
	}
	p.at = w.onto(p.at)
	return p
}

// root finds where a measure of about size 1 is zero, between places at which it is at most zero and above zero,
// by the Illinois form of false position. NaN counts as above zero.
func root[P any](low, high P, below, above, tolerance float64, between func(low, high P, t float64) (P, float64)) P {
	best, lastSide := low, 0
	for step, miss := 0, -below; miss > tolerance && step < 48; step++ {
		t := below / (below - above)
		if step%4 == 3 || !finite(t) {
			t = 0.5
		}
		p, value := between(low, high, t)
		if math.Abs(value) < miss {
			best, miss = p, math.Abs(value)
		}
		if value <= 0 {
			if low, below = p, value; lastSide < 0 {
				above /= 2
			}
			lastSide = -1
		} else {
			if high, above = p, value; lastSide > 0 {
				below /= 2
			}
			lastSide = 1
		}
	}
	return best
}

// segmentDistance returns how far p is from the straight line between a and b.
func segmentDistance(p, a, b geom.Vector) float64 {
	along, to := b.Sub(a), p.Sub(a)
	t := 0.0
	if square := along.Dot(along); square > 0 {
		t = min(max(to.Dot(along)/square, 0), 1)
	}
	off := to.Sub(along.Scale(t))
	return math.Sqrt(off.Dot(off))
}
