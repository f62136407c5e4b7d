package interval

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/special"
)

// Monotone returns f(a), for a continuous function that is defined from lo to hi and never turns.
func Monotone(f func(float64) float64, lo, hi float64, a Interval) Interval {
	a = a.restricted(lo, hi)
	return between(f(a.Lo), f(a.Hi), a.Doubts)
}

// Sqrt returns √a.
func Sqrt(a Interval) Interval {
	a = a.restricted(0, infinity)
	return Interval{math.Sqrt(a.Lo), math.Sqrt(a.Hi), a.Doubts}
}

// Sin returns sin a.
func Sin(a Interval) Interval { return wave(math.Sin, 0.25, a) }

// Cos returns cos a.
func Cos(a Interval) Interval { return wave(math.Cos, 0, a) }

// wave bounds a sinusoid whose crest is some part of a turn from zero.
func wave(f func(float64) float64, crest float64, a Interval) Interval {
	const farthest = 1e12 // beyond it, turns cannot be counted
	switch {
	case a.Empty():
		return a
	case !a.Finite():
		return Interval{-1, 1, a.Doubts | Undefined}
	case a.Lo == a.Hi:
		return Point(f(a.Lo)).Doubting(a.Doubts)
	case a.Width() >= 2*math.Pi || a.Magnitude() > farthest:
		return Interval{-1, 1, a.Doubts}
	}
	values := between(f(a.Lo), f(a.Hi), a.Doubts)
	from, to := a.Lo/(2*math.Pi)-crest, a.Hi/(2*math.Pi)-crest
	if math.Ceil(from) <= to {
		values.Hi = 1
	}
	if math.Ceil(from-0.5) <= to-0.5 {
		values.Lo = -1
	}
	return values
}

// Tan returns tan a.
func Tan(a Interval) Interval {
	if a.Empty() {
		return a
	}
	if !a.Finite() {
		return Anything(a.Doubts | Jump | Undefined)
	}
	lo, hi := math.Tan(a.Lo), math.Tan(a.Hi)
	if a.Width() >= 3 || lo > hi {
		return Anything(a.Doubts | Jump)
	}
	return Interval{lo, hi, a.Doubts}
}

// Hypot returns √(a² + b²).
func Hypot(a, b Interval) Interval {
	if a.Empty() && b.Finite() || b.Empty() && a.Finite() || a.Empty() && b.Empty() {
		return Nowhere()
	}
	if a.Empty() || b.Empty() { // Go lets an infinity outweigh a NaN
		return Interval{infinity, infinity, Undefined}
	}
	a, b = Abs(a), Abs(b)
	return Interval{math.Hypot(a.Lo, b.Lo), math.Hypot(a.Hi, b.Hi), a.Doubts | b.Doubts}
}

// corners returns the range of a function that takes its extremes at the corners of a box.
func corners(f func(x, y float64) float64, a, b Interval) Interval {
	doubts := a.Doubts | b.Doubts
	if b.Lo == b.Hi {
		return between(f(a.Lo, b.Lo), f(a.Hi, b.Lo), doubts)
	}
	return Hull(between(f(a.Lo, b.Lo), f(a.Hi, b.Lo), doubts), between(f(a.Lo, b.Hi), f(a.Hi, b.Hi), 0))
}

// Atan2 returns the angle of the points (x, y).
func Atan2(y, x Interval) Interval {
	doubts := x.Doubts | y.Doubts
	switch {
	case x.Empty() || y.Empty():
		return Nowhere()
	case !y.Has(0) || x.Lo > 0:
		return corners(math.Atan2, y, x)
	case y.Lo == 0 && !math.Signbit(y.Lo) && x.Hi < 0:
		return corners(math.Atan2, y, x)
	case y.Lo == 0 && !math.Signbit(y.Lo):
		return Interval{0, math.Pi, doubts | Jump}
	}
	return Interval{-math.Pi, math.Pi, doubts | Jump}
}

// Direction returns x/√(x² + y²).
func Direction(x, y Interval) Interval {
	switch {
	case x.Empty() || y.Empty():
		return Nowhere()
	case !x.Finite() || !y.Finite():
		return Interval{-1, 1, x.Doubts | y.Doubts | Jump | Undefined}
	case x.Has(0) && y.Has(0):
		return Interval{special.Sign(x.Lo), special.Sign(x.Hi), x.Doubts | y.Doubts | Jump}
	}
	// It rises with x, and is the farther from zero the smaller y is.
	y = Abs(y)
	beside := [2]float64{y.Lo, y.Lo}
	if x.Lo > 0 {
		beside[0] = y.Hi
	} else if x.Hi < 0 {
		beside[1] = y.Hi
	}
	return between(special.Direction(x.Lo, beside[0]), special.Direction(x.Hi, beside[1]), x.Doubts|y.Doubts)
}

// Pow returns a^b as math.Pow has it, so that a negative number has only whole powers.
// The function pow gives it for two numbers.
func Pow(pow func(x, y float64) float64, a, b Interval) Interval {
	if a.Empty() || b.Empty() {
		if b.Has(0) || a.Has(1) { // even of NaN
			return Interval{1, 1, Undefined}
		}
		return Nowhere()
	}
	if n := b.Lo; n == b.Hi && n == math.Trunc(n) && b.Finite() {
		return wholePower(pow, a, n).Doubting(b.Doubts)
	}
	if a.Lo < 0 && (math.Ceil(b.Lo) <= b.Hi || math.IsInf(a.Lo, -1)) {
		// Whole powers of negative numbers are specks with no area.
		most := corners(pow, Abs(a), b).Hi
		return Interval{-most, most, a.Doubts | b.Doubts | Undefined | Jump}
	}
	if a.Hi < 0 {
		return Nowhere()
	}
	a = Abs(a.restricted(0, infinity))
	power := corners(pow, a, b)
	if a.Lo == 0 && b.Lo <= 0 {
		power.Doubts |= Jump
	}
	return power
}

func wholePower(pow func(x, y float64) float64, a Interval, n float64) Interval {
	switch {
	case n == 0:
		return Of(1, 1)
	case n < 0:
		return Div(Of(1, 1), wholePower(pow, a, -n))
	case n/2 == math.Trunc(n/2):
		a = Abs(a)
	}
	return Interval{pow(a.Lo, n), pow(a.Hi, n), a.Doubts}
}

// OddPower returns |a|^p with the sign of a.
func OddPower(a Interval, p float64) Interval {
	if p <= 0 && a.Has(0) {
		return Anything(a.Doubts | Jump)
	}
	return between(special.OddPower(a.Lo, p), special.OddPower(a.Hi, p), a.Doubts)
}

// bowed bounds a function by its values at the ends, given bounds on its size and on that of its second derivative.
func bowed(f func(order, x float64) float64, order, size, bend float64, a Interval) Interval {
	if a.Empty() {
		return a
	}
	if !a.Finite() {
		return Interval{-size, size, a.Doubts | Undefined}
	}
	values, bow := between(f(order, a.Lo), f(order, a.Hi), a.Doubts), bend*a.Width()*a.Width()/8
	return Interval{values.Lo - bow, values.Hi + bow, a.Doubts}.Within(-size, size)
}

// Sinc returns a derivative of sin(a)/a, which is the mean of tⁿ times a sinusoid of a·t, for t from 0 to 1.
func Sinc(order float64, a Interval) Interval {
	far := 2 / Abs(a).Lo
	return bowed(special.SincDerivative, order, min(1/(order+1), far), min(1/(order+3), far), a)
}

// BesselJ returns Jₙ(a).
func BesselJ(order float64, a Interval) Interval {
	if math.IsNaN(special.BesselJ(order, 0)) {
		return Nowhere()
	}
	if a.Magnitude() <= math.Abs(order) && order != 0 { // its first turn but at zero lies beyond n
		values := between(special.BesselJ(order, a.Lo), special.BesselJ(order, a.Hi), a.Doubts)
		if a.Has(0) {
			return Hull(values, Of(0, 0))
		}
		return values
	}
	// Landau's bound holds for every order, and so for the derivatives, which are means of other orders.
	size := min(1, 0.7858/math.Cbrt(Abs(a).Lo))
	return bowed(special.BesselJ, order, size, size, a)
}

// BesselY returns Yₙ(a).
func BesselY(order float64, a Interval) Interval {
	a = a.restricted(0, infinity)
	if n := math.Abs(order); a.Hi > n+2 { // its first turn lies beyond that
		// The modulus of J and Y falls with a and rises with the order, so this bounds the second derivative too.
		size := math.Hypot(special.BesselJ(n+2, a.Lo), special.BesselY(n+2, a.Lo))
		if !(size < infinity) {
			return Anything(a.Doubts)
		}
		return bowed(special.BesselY, order, size, size, a)
	}
	return between(special.BesselY(order, a.Lo), special.BesselY(order, a.Hi), a.Doubts)
}

// hasGammaPole reports whether a holds a whole number that is not positive.
func hasGammaPole(a Interval) bool { return math.Ceil(a.Lo) <= min(a.Hi, 0) }

// convex bounds a convex function by its ends and its tangents there.
func convex(lo, hi, slopeLo, slopeHi float64, a Interval) Interval {
	values := between(lo, hi, a.Doubts)
	if slopeLo < 0 && slopeHi > 0 {
		values.Lo = max(lo+slopeLo*a.Width(), hi-slopeHi*a.Width())
	}
	return values
}

// LogGamma returns ln|Γ(a)|.
func LogGamma(a Interval) Interval {
	if a.Empty() {
		return a
	}
	slopeLo, slopeHi := special.Polygamma(0, a.Lo), special.Polygamma(0, a.Hi)
	if hasGammaPole(a) || math.IsNaN(slopeLo+slopeHi) || !a.Finite() {
		return Anything(a.Doubts | Jump)
	}
	return convex(special.LogGamma(a.Lo), special.LogGamma(a.Hi), slopeLo, slopeHi, a)
}

// Gamma returns Γ(a).
func Gamma(a Interval) Interval {
	if hasGammaPole(a) {
		return Anything(a.Doubts | Jump | Undefined)
	}
	size := Monotone(math.Exp, -infinity, infinity, LogGamma(a))
	if _, sign := math.Lgamma(a.Lo); sign < 0 {
		return Neg(size)
	}
	return size
}

// Polygamma returns a derivative of ln|Γ(a)|. Between poles those of odd order are positive.
func Polygamma(order float64, a Interval) Interval {
	if a.Empty() {
		return a
	}
	lo, hi := special.Polygamma(order, a.Lo), special.Polygamma(order, a.Hi)
	switch {
	case hasGammaPole(a) || math.IsNaN(lo+hi) || !a.Finite():
		return Anything(a.Doubts | Jump | Undefined)
	case int(order)%2 == 0:
		return between(lo, hi, a.Doubts)
	}
	return convex(lo, hi, special.Polygamma(order+1, a.Lo), special.Polygamma(order+1, a.Hi), a)
}
