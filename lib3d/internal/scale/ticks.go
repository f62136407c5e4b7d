package scale

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Tick is a round value on an axis. At is in plot coordinates.
type Tick struct {
	At    float64
	Label string
}

// A Ruler is an axis's ticks. Their labels leave out a factor of 10^Power, which the caption states.
type Ruler struct {
	Ticks []Tick
	Power int
	// Context is what else the labels leave out, such as the year.
	Context string
	// Minor are the places of ticks with no labels.
	Minor []float64
}

// Caption returns an axis's name, followed by what the labels leave out.
func (r Ruler) Caption(name string) string {
	rest := r.Context
	if r.Power != 0 {
		rest = fmt.Sprintf("×10^{%s}", withMinus(strconv.Itoa(r.Power)))
	}
	if name == "" || rest == "" {
		return name + rest
	}
	return name + " (" + rest + ")"
}

// Ruler returns the finest round ticks that number at most limit. If that would leave fewer than two,
// it returns the coarsest that number two or more.
func (a Axis) Ruler(limit int) Ruler {
	limit = max(limit, 2)
	if r := a.markedRuler(limit); len(r.Ticks) >= 2 || a.Marks == Named && len(r.Ticks) > 0 {
		return r
	}
	if !a.Log {
		s, one := linearStep(a.Lo, a.Hi, limit), step{1, 0}
		if a.Marks == Whole && s.power < 0 && one.count(a.Lo, a.Hi) > 0 {
			s = one
		}
		return s.ruler(a.Lo, a.Hi)
	}
	if r := logRuler(a.Lo, a.Hi, limit); len(r.Ticks) >= 2 {
		r.Minor = minorLogTicks(a.Lo, a.Hi)
		return r
	}
	lo, hi := math.Pow(10, a.Lo), math.Pow(10, a.Hi)
	r := linearStep(lo, hi, limit).ruler(lo, hi)
	for i, t := range r.Ticks {
		r.Ticks[i].At = math.Log10(t.At)
	}
	return r
}

// markedRuler returns the ticks of the axis's own marks, if they suit its range.
func (a Axis) markedRuler(limit int) (r Ruler) {
	if a.Log {
		return r
	}
	switch a.Marks {
	case OfPi:
		return piRuler(a.Lo, a.Hi, limit)
	case Dates, Times:
		return timeRuler(a.Lo, a.Hi, limit, a.Marks == Dates)
	case Named:
		for i, name := range *a.Names {
			if at := float64(i); a.Lo <= at && at <= a.Hi {
				r.Ticks = append(r.Ticks, Tick{at, name})
			}
		}
	}
	return r
}

// A step is digit × 10^power, where digit is 1, 2 or 5 for ticks.
type step struct{ digit, power int }

func stepBelow(size float64) step { return step{1, int(math.Floor(math.Log10(size)))} }

func (s step) coarser() step {
	switch s.digit {
	case 1:
		return step{2, s.power}
	case 2:
		return step{5, s.power}
	}
	return step{1, s.power + 1}
}

// times divides by a power of ten, because 3 × 0.1 is not the float nearest to 0.3 and 3 / 10 is.
func (s step) times(k int64) float64 {
	if s.power < 0 && s.power > -300 {
		return float64(k*int64(s.digit)) / math.Pow10(-s.power)
	}
	return float64(k*int64(s.digit)) * math.Pow10(s.power)
}

// multiples returns the first and last k for which k steps lie in [lo, hi], allowing for rounding.
func (s step) multiples(lo, hi float64) (first, last int64) {
	size, slack := s.times(1), (hi-lo)*1e-7
	return int64(math.Ceil((lo - slack) / size)), int64(math.Floor((hi + slack) / size))
}

func (s step) count(lo, hi float64) int {
	first, last := s.multiples(lo, hi)
	return int(last - first + 1)
}

func linearStep(lo, hi float64, limit int) step {
	s := stepBelow((hi - lo) / float64(limit+1))
	for s.count(lo, hi) > limit && s.coarser().count(lo, hi) >= 2 {
		s = s.coarser()
	}
	return s
}

func (s step) ruler(lo, hi float64) Ruler {
	var r Ruler
	first, last := s.multiples(lo, hi)
	largest := math.Max(math.Abs(s.times(first)), math.Abs(s.times(last)))
	if magnitude := int(math.Floor(math.Log10(cmp.Or(largest, 1)) + 1e-9)); magnitude < -3 || magnitude > 4 && s.power > 3 {
		r.Power = magnitude
	}
	shown := step{s.digit, s.power - r.Power}
	for k := first; k <= last; k++ {
		label := strconv.FormatFloat(shown.times(k), 'f', max(0, -shown.power), 64)
		if k == 0 {
			label = "0"
		}
		r.Ticks = append(r.Ticks, Tick{s.times(k), withMinus(label)})
	}
	return r
}

// logRuler ticks whole decades, evenly spaced, and adds 2 and 5 where there are only a few.
func logRuler(lo, hi float64, limit int) Ruler {
	var r Ruler
	decades := step{1, 0}
	if decades.count(lo, hi) < 3 {
		for s := (step{1, int(math.Floor(lo))}); float64(s.power) <= hi; s = s.coarser() {
			if at := math.Log10(s.times(1)); at >= lo-1e-9 && at <= hi+1e-9 {
				r.Ticks = append(r.Ticks, Tick{at, Number(s.times(1))})
			}
		}
		if len(r.Ticks) <= limit && len(r.Ticks) > 2 {
			return r
		}
		r.Ticks = nil
	}
	for decades.count(lo, hi) > limit && decades.coarser().count(lo, hi) >= 2 {
		decades = decades.coarser()
	}
	for k, last := decades.multiples(lo, hi); k <= last; k++ {
		power := decades.times(k)
		r.Ticks = append(r.Ticks, Tick{power, "10^{" + withMinus(strconv.Itoa(int(power))) + "}"})
	}
	return r
}

// minorLogTicks returns the multiples of each power of ten, by which the eye knows a log axis, if there is room for them.
func minorLogTicks(lo, hi float64) (minor []float64) {
	const mostDecades = 12
	if hi-lo > mostDecades {
		return nil
	}
	for decade := math.Floor(lo); decade <= hi; decade++ {
		for digit := 1.0; digit <= 9; digit++ {
			if at := decade + math.Log10(digit); lo <= at && at <= hi {
				minor = append(minor, at)
			}
		}
	}
	return minor
}

// Number writes v for a label, to six significant digits.
func Number(v float64) string {
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(v+0, 'g', 6, 64), "e")
	if !scientific {
		return withMinus(digits)
	}
	power, _ := strconv.Atoi(exponent)
	return withMinus(fmt.Sprintf("%s×10^{%d}", digits, power))
}

func withMinus(s string) string { return strings.ReplaceAll(s, "-", "−") }
