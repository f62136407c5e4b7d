package scale

import (
	"math"
	"strconv"
)

// piParts are the fractions of π that make good steps, from the finest.
var piParts = [...]int64{24, 12, 8, 6, 4, 2, 1}

// piRuler ticks fractions or multiples of π. It has no ticks if the range is too short for two.
func piRuler(lo, hi float64, limit int) Ruler {
	lo, hi = lo/math.Pi, hi/math.Pi
	parts, s := int64(1), linearStep(lo, hi, limit)
	if s.power < 0 || s == (step{1, 0}) {
		s = step{1, 0}
		for _, parts = range piParts {
			if s.count(lo*float64(parts), hi*float64(parts)) <= limit {
				break
			}
		}
	}
	var r Ruler
	for k, last := s.multiples(lo*float64(parts), hi*float64(parts)); k <= last && s.power < 6; k++ {
		numerator := int64(s.times(k))
		r.Ticks = append(r.Ticks, Tick{math.Pi * float64(numerator) / float64(parts), fractionOfPi(numerator, parts)})
	}
	return r
}

// fractionOfPi writes a multiple of π in lowest terms, such as −3π/2.
func fractionOfPi(numerator, denominator int64) string {
	for _, factor := range [...]int64{2, 2, 2, 3} {
		if numerator%factor == 0 && denominator%factor == 0 {
			numerator /= factor
			denominator /= factor
		}
	}
	var label string
	switch numerator {
	case 0:
		return "0"
	case 1:
		label = "π"
	case -1:
		label = "−π"
	default:
		label = withMinus(strconv.FormatInt(numerator, 10)) + "π"
	}
	if denominator > 1 {
		label += "/" + strconv.FormatInt(denominator, 10)
	}
	return label
}
