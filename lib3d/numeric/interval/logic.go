package interval

import "math"

// A truth is an interval too: [1, 1] if it holds throughout, [0, 0] if nowhere, and otherwise [0, 1] with a jump.

// truth returns the truth that is sure, or else only possible, or neither.
func truth(sure, possible bool, of Doubts) Interval {
	switch {
	case !possible:
		return Of(0, 0)
	case sure && of&Undefined == 0:
		return Of(1, 1)
	}
	return Interval{0, 1, of&^Undefined | Jump}
}

// Less returns the truth of a < b.
func Less(a, b Interval) Interval { return truth(a.Hi < b.Lo, a.Lo < b.Hi, a.Doubts|b.Doubts) }

// LessEq returns the truth of a ≤ b.
func LessEq(a, b Interval) Interval { return truth(a.Hi <= b.Lo, a.Lo <= b.Hi, a.Doubts|b.Doubts) }

// Equal returns the truth of a = b.
func Equal(a, b Interval) Interval {
	return truth(a.Lo == b.Hi && a.Hi == b.Lo, a.Lo <= b.Hi && b.Lo <= a.Hi, a.Doubts|b.Doubts)
}

// Defined returns the truth of a being a number.
func Defined(a Interval) Interval { return truth(true, !a.Empty(), a.Doubts&Undefined) }

// Not returns the opposite of a truth.
func Not(a Interval) Interval { return Interval{1 - a.Hi, 1 - a.Lo, a.Doubts} }

// Select returns a where a truth holds, and b elsewhere.
func Select(a, b, condition Interval) Interval {
	switch {
	case condition.Lo == 1:
		return a
	case condition.Hi == 0:
		return b
	case a.Empty() || b.Empty(): // a rim is no jump
		return Hull(a, b)
	}
	return Hull(a, b).Doubting(condition.Doubts)
}

// Stairs returns f(a), for a function that never falls and changes only by jumps.
func Stairs(f func(float64) float64, a Interval) Interval {
	lo, hi := f(a.Lo), f(a.Hi)
	if lo < hi {
		return Interval{lo, hi, a.Doubts | Jump}
	}
	return Interval{lo, hi, a.Doubts & Undefined}
}

// Copysign returns |a| with the sign of b. The signs of zero and of NaN may be either.
func Copysign(a, b Interval) Interval {
	a = Abs(a)
	switch {
	case b.Lo > 0 && !b.MayBeUndefined() || a.Empty():
		return a
	case b.Hi < 0 && !b.MayBeUndefined():
		return Neg(a)
	}
	return Interval{-a.Hi, a.Hi, a.Doubts | b.Doubts&^Undefined | Jump}
}

// Remainder returns a − b·round(a/b), for one of the ways of rounding to a whole number. The function exact gives it for two numbers.
func Remainder(exact func(x, y float64) float64, round func(float64) float64, a, b Interval) Interval {
	if a.Empty() || b.Empty() {
		return Nowhere()
	}
	doubts, most := a.Doubts|b.Doubts, b.Magnitude()
	if b.Has(0) || !a.Finite() || !b.Finite() {
		return Anything(doubts | Jump | Undefined)
	}
	quotient := Div(a, b)
	if turns := Stairs(round, quotient); turns.Lo == turns.Hi {
		rest := Sub(a, Mul(Point(turns.Lo), b))
		// The rounded quotient can miss a jump at an end.
		if slack := most / 1024; math.Abs(exact(a.Lo, b.Lo)-(a.Lo-turns.Lo*b.Lo)) < slack && math.Abs(exact(a.Hi, b.Hi)-(a.Hi-turns.Lo*b.Hi)) < slack {
			return rest
		}
	}
	whole := Interval{infinity, -infinity, doubts | Jump}
	for _, x := range [...]float64{a.Lo, a.Hi} { // the signs that it has towards each end
		for _, share := range [...]float64{0.25, 0.75} {
			side := math.Copysign(most, exact(math.Copysign(share*most, x), math.Copysign(most, b.Lo)))
			whole.Lo, whole.Hi = min(whole.Lo, side, 0), max(whole.Hi, side, 0)
		}
	}
	return whole
}
