package quad

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// findPeaks returns the places along each axis of narrow features, in the density and in the sides.
func (s *sweep) findPeaks(density *numeric.Func, onBoundary bool) (peaks, inSides [3][]float64) {
	const few = 3
	whole := newSearch(s.Region, density, s.work)
	whole.onBoundary = onBoundary
	e := inRegion[s.Dimensions]
	if onBoundary {
		e.most /= 4 // there is a search along each axis
	}
	peaks, complete := whole.peaks(e)
	s.blind = !complete && onBoundary && whole.height == 0 && whole.endless == nil
	if !complete && s.Dimensions > 1 {
		s.ridges = &search{Region: Region{Dimensions: 1}, values: whole.values, bounder: whole.bounder, work: s.work, faintest: 1e-9 * whole.height}
		for k, places := range peaks {
			peaks[k] = places[:min(len(places), few)]
		}
	}
	for _, side := range s.Sides {
		if !side.Bounded() {
			continue
		}
		found, _ := newSearch(Region{Dimensions: s.Dimensions, Min: s.Min, Max: s.Max}, side, s.work).peaks(inSide)
		for k, places := range found {
			inSides[k] = append(inSides[k], places[:min(len(places), few)]...)
		}
	}
	return peaks, inSides
}

// peaksOn returns those of a piece of the current line, in order.
func (s *sweep) peaksOn(p piece) []float64 {
	const mostVain = 16
	if l := &s.levels[0]; p.hi-p.lo < 1e-3*(l.hi-l.lo) || s.vain > mostVain {
		return nil
	}
	s.ridges.Min, s.ridges.Max = s.point, s.point
	margin := 1e-5 * (p.hi - p.lo) // in which the rule has nodes enough
	s.ridges.Min[0], s.ridges.Max[0] = p.lo+margin, p.hi-margin
	places, complete := s.ridges.peaks(onLine)
	if !complete && places[0] == nil {
		s.vain++
	}
	slices.Sort(places[0])
	return places[0]
}
