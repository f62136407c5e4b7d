package quad

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/list"
)

// widestPeak is the share of a range above which a feature is seen by the rule itself.
const widestPeak = 1.0 / 64

// narrowAmong returns, along each axis, the places of those points that lie on narrow features, the likeliest first.
// Each feature gives one place.
func (s *search) narrowAmong(points []Point) (places [3][]float64) {
	const mostMisses, reach = 600, 3
	for k := range s.Dimensions {
		var widths []float64
		taken := func(at, width float64) bool {
			for i, place := range places[k] {
				if math.Abs(at-place) <= reach*max(width, widths[i]) {
					return true
				}
			}
			return false
		}
		misses := 0
		for _, p := range points {
			if misses > mostMisses {
				break
			}
			if taken(p[k], 0) {
				continue
			}
			width := s.widthAt(p, k)
			for other := 0; s.onBoundary && width == 0 && other < s.Dimensions; other++ {
				width = s.widthAt(p, other) // a boundary may cross a ridge in any direction
			}
			if width > 0 && !taken(p[k], width) {
				places[k], widths = append(places[k], p[k]), append(widths, width)
			} else {
				misses++
			}
		}
	}
	return places
}

// widthAt returns about how wide a feature at a point is along an axis, or 0 if the function is smooth there.
// A smooth one stands off a chord nine times as far when the chord is three times as long, but a peak no further.
func (s *search) widthAt(p Point, axis int) (width float64) {
	middle, length := s.at(p), s.Max[axis]-s.Min[axis]
	sag := func(step float64) float64 {
		before, after := p, p
		before[axis] = max(p[axis]-step, s.Min[axis])
		after[axis] = min(p[axis]+step, s.Max[axis])
		return math.Abs(middle - s.at(before)/2 - s.at(after)/2)
	}
	room := min(p[axis]-s.Min[axis], s.Max[axis]-p[axis])
	if math.IsInf(middle, 0) {
		return 1e-15 * length
	}
	noise := 1e-10 * math.Abs(middle)
	for step := min(widestPeak*length, room/3); step > 1e-15*length; step /= 4 {
		near, far := sag(step), sag(3*step)
		switch {
		case near <= noise:
			return width
		case near > 0.42*far:
			width = step
		case width > 0:
			return width
		}
		if near > 1e4*noise {
			noise = 1e-4 * near
		}
	}
	return width
}

// outliers returns the points of a fine grid at which a function that has no bounds bends more than at their neighbours, the sharpest first.
func (s *search) outliers() []Point {
	steps := [...]int{1: 32_749, 2: 251, 3: 41}[s.Dimensions]
	strides := [4]int{1, steps, steps * steps, steps * steps * steps}
	pointAt := func(i int) (p Point) {
		for k := range s.Dimensions {
			p[k] = s.Min[k] + (float64(i/strides[k]%steps)+0.4817)/float64(steps)*(s.Max[k]-s.Min[k])
		}
		return p
	}
	values := make([]float64, strides[s.Dimensions])
	for i := 0; i < len(values) && !s.work.spent(); i++ {
		values[i] = s.at(pointAt(i))
	}
	bends := make([]float64, len(values))
	var tops []int
	for i := range values {
		for _, stride := range strides[:s.Dimensions] {
			if place := i / stride % steps; place < 2 || place >= steps-2 {
				continue
			}
			bend := func(i int) float64 { return math.Abs(values[i-stride] - 2*values[i] + values[i+stride]) }
			if own := bend(i); own >= max(bend(i-stride), bend(i+stride)) && own > 1e-10*math.Abs(values[i]) {
				bends[i] = max(bends[i], own)
			}
		}
		if bends[i] > 0 {
			tops = append(tops, i)
		}
	}
	slices.SortStableFunc(tops, func(a, b int) int { return cmp.Compare(bends[b], bends[a]) })
	return list.Map(tops, pointAt)
}
