package critical

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// ways returns so many directions, or both of those that one variable has.
func (s *search) ways(count int) []geom.Point {
	if s.variables == 1 {
		count = 2
	}
	ways := make([]geom.Point, count)
	for k := range ways {
		sin, cos := geom.SinCos(360 * float64(k) / float64(count))
		ways[k] = geom.P(cos, sin)
	}
	return ways
}

// climb closes in on a greatest or least value by values alone.
func (s *search) climb(p geom.Point, sign, step float64) geom.Point {
	ways, best := s.ways(24), sign*s.at(p)
	for moves := 0; step > 1e-14 && moves < 300; moves++ {
		from := p
		for _, way := range ways {
			if q := from.Add(way.Scale(step)); sign*s.at(q) > best {
				p, best = q, sign*s.at(q)
			}
		}
		if p == from {
			step /= 2
		}
	}
	return p
}

// circle returns the least and greatest rise from a point to a circle round it, and the least rise in size.
func (s *search) circle(p geom.Point, radius float64) (least, most, nearest float64) {
	here := s.at(p)
	least, most, nearest = math.Inf(1), math.Inf(-1), math.Inf(1)
	for _, way := range s.ways(360) {
		rise := s.at(p.Add(way.Scale(radius))) - here
		least, most, nearest = min(least, rise), max(most, rise), min(nearest, math.Abs(rise))
	}
	return least, most, nearest
}

// classify tells the kind of a point at which the gradient is zero if it is level, and that otherwise seemed an extreme.
func (s *search) classify(p geom.Point, level bool) (kind Kind, isolated, ok bool) {
	values, way := s.bends(p)
	clear := math.Abs(values[1]) > max(1e-7*math.Abs(values[0]), 1e-5*min(s.relief, math.Abs(s.at(p))+1e-3*s.relief))
	switch {
	case level && clear && values[0]*values[1] < 0:
		return Neither, true, true
	case level && clear && values[0] < 0:
		return Maximum, true, true
	case level && clear:
		return Minimum, true, true
	}
	const radius = 0.004
	least, most, nearest := s.circle(p, radius)
	noise := 1e-14 * math.Abs(s.at(p))
	if max(-least, most) <= noise {
		least, most, nearest = s.circle(p, 8*radius)
	}
	switch {
	case math.IsNaN(least) || math.IsInf(noise, 0) || !(geom.Rect{Max: geom.P(1, 1)}).Grow(1e-9).Contains(p):
		return Neither, false, false
	case s.relief > 0 && max(-least, most, math.Abs(s.at(p))) < 1e-150:
		return Neither, false, false // it has only underflowed, as a bell has far from its middle
	case max(-least, most) <= noise, level && s.continues(p, way, radius):
		return Neither, false, true
	}
	if !level {
		// A pole or a jump is no extreme, however near it the search has come.
		closeLeast, closeMost, _ := s.circle(p, 1e-9)
		if !(max(-closeLeast, closeMost) < 0.3*max(-least, most)) || max(-least, most) > 1e3*s.relief {
			return Neither, false, false
		}
		if least*most >= 0 && nearest <= 1e-3*max(-least, most) {
			return Neither, false, true
		}
	}
	switch {
	case most <= noise:
		return Maximum, true, true
	case least >= -noise:
		return Minimum, true, true
	}
	return Neither, true, level
}

// continues reports whether the gradient is zero at other points beside p, which then lies on a curve of them.
func (s *search) continues(p, steepest geom.Point, radius float64) bool {
	starts := s.ways(7)
	if s.variables == 2 {
		starts = append(starts, steepest.Perpendicular(), steepest.Perpendicular().Scale(-1))
	}
	return slices.ContainsFunc(starts, func(way geom.Point) bool {
		q, level := s.newton(p.Add(way.Scale(radius)))
		values, _ := s.bends(q)
		degenerate := s.variables == 1 && values[0] == 0 || s.variables == 2 && !(math.Abs(values[1]) > 1e-6*math.Abs(values[0]))
		return level && degenerate && q.Distance(p) > radius/3 && q.Distance(p) < 3*radius
	})
}
