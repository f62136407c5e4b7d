package scale

import "math"

// Flat reports whether the axis spans no more than rounding error, as the values of sin² + cos² do.
func (a Axis) Flat() bool {
	magnitude := max(math.Abs(a.Lo), math.Abs(a.Hi))
	if a.Log {
		magnitude = max(magnitude, 1)
	}
	return a.Hi-a.Lo <= max(1e-13*magnitude, 1e-290)
}

// Opened returns a flat axis widened round its value, and any other as it is.
func (a Axis) Opened() Axis {
	if !a.Flat() {
		return a
	}
	middle, reach := a.Lo/2+a.Hi/2, 1.0
	if !a.Log && math.Abs(middle) > 1e-280 {
		reach = stepBelow(math.Abs(middle) * (1 + 1e-9)).times(1)
	}
	a.Lo, a.Hi = middle-reach, middle+reach
	return a
}

// Rounded moves each end out to the next tick if that is near, so that a range of ±0.98 shows ±1.
func (a Axis) Rounded() Axis {
	if a.Marks != Round && a.Marks != Whole {
		return a
	}
	s := linearStep(a.Lo, a.Hi, 7)
	if a.Log && s.power < 0 {
		s = step{1, 0}
	}
	first, last := s.multiples(a.Lo, a.Hi)
	near := 0.07 * (a.Hi - a.Lo)
	lo, hi := min(a.Lo, s.times(first)), max(a.Hi, s.times(last))
	if below := s.times(first - 1); lo-below < near {
		lo = below
	}
	if above := s.times(last + 1); above-hi < near {
		hi = above
	}
	a.Lo, a.Hi = lo, hi
	return a
}

// Steps returns the multiples of a round step of about the given width that cover lo to hi, each plus an offset.
func Steps(lo, hi, width, offset float64) (steps []float64) {
	s := stepBelow(width)
	for s.coarser().times(1) < 1.5*width {
		s = s.coarser()
	}
	first, last := s.multiples(lo, hi)
	if s.times(first) > lo {
		first--
	}
	if s.times(last) < hi {
		last++
	}
	for k := first; k <= last; k++ {
		steps = append(steps, s.times(k)+offset)
	}
	return steps
}
