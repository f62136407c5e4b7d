package scale

import (
	"math"
	"slices"
)

// Levels returns about n round values strictly inside the axis, for level curves.
// Rounder values win over the exact count by up to slack times n.
func (a Axis) Levels(n int, slack float64) []float64 {
	margin := (a.Hi - a.Lo) * 1e-6
	lo, hi := a.Lo+margin, a.Hi-margin
	if a.Log {
		return logLevels(lo, hi, n, slack)
	}
	return linearLevels(lo, hi, n, slack)
}

func linearLevels(lo, hi float64, n int, slack float64) (levels []float64) {
	// Each step's two digits, and how far from round it is.
	candidates := [...]struct {
		digits int
		odd    float64
	}{{10, 0}, {15, 1}, {20, 0}, {25, 0.6}, {30, 1}, {40, 0.8}, {50, 0}, {60, 1}, {75, 1.2}, {80, 1}}
	best, bestCost := step{}, math.Inf(1)
	finest := stepBelow((hi-lo)/float64(2*n)).power - 1
	for power := finest; power <= finest+2; power++ {
		for _, c := range candidates {
			s := step{c.digits, power}
			count := s.count(lo, hi)
			if cost := math.Abs(float64(count-n)) + slack*c.odd*float64(n); count > 0 && cost < bestCost {
				best, bestCost = s, cost
			}
		}
	}
	for k, last := best.multiples(lo, hi); k <= last; k++ {
		levels = append(levels, best.times(k))
	}
	return levels
}

// logLevels returns the logarithms of round values: whole decades, or several steps in each.
func logLevels(lo, hi float64, n int, slack float64) (levels []float64) {
	perDecade := float64(n) / (hi - lo)
	switch {
	case hi-lo < 1:
		for _, v := range linearLevels(math.Pow(10, lo), math.Pow(10, hi), n, slack) {
			levels = append(levels, math.Log10(v))
		}
		return levels
	case perDecade < 1.4:
		return linearLevels(lo, hi, min(n, step{1, 0}.count(lo, hi)), 10)
	}
	// Evenly spaced values, rounded to as few digits as keep them apart.
	steps := math.Round(perDecade)
	precision := math.Pow(10, max(0, math.Ceil(math.Log10(steps/4))))
	for k := math.Ceil(lo*steps) - 1; k <= hi*steps+1; k++ {
		decade := math.Floor(k / steps)
		digits := math.Round(math.Pow(10, k/steps-decade)*precision) / precision
		if level := decade + math.Log10(digits); level > lo && level < hi {
			levels = append(levels, level)
		}
	}
	return slices.Compact(levels)
}
