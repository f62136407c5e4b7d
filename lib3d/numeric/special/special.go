// Package special has the functions of the formula language, and of their derivatives, that package math lacks.
// Each is a named function, since a kernel is read by which functions it applies.
package special

import (
	"math"
	"math/cmplx"
)

// Sign returns −1, 0 or 1.
func Sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// Step returns 0 below zero, and 1 from there on.
func Step(x float64) float64 { return min(Sign(x)+1, 1) }

// Frac returns how far x is above a whole number.
func Frac(x float64) float64 { return x - math.Floor(x) }

// Radians converts from degrees.
func Radians(x float64) float64 { return x * (math.Pi / 180) }

// Degrees converts from radians.
func Degrees(x float64) float64 { return x * (180 / math.Pi) }

// FloorMod has the sign of y, so that a pattern repeats across zero.
func FloorMod(x, y float64) float64 {
	m := math.Mod(x, y)
	if m != 0 && (m < 0) != (y < 0) {
		m += y
	}
	return m
}

// OddPower returns |x|^p with the sign of x.
func OddPower(x, p float64) float64 { return math.Copysign(math.Pow(math.Abs(x), p), x) }

// Direction returns x/hypot(x, y), which is the slope of hypot. At the origin it is 0, as the slope of |x| is taken to be.
func Direction(x, y float64) float64 {
	if x == 0 && y == 0 {
		return 0
	}
	return x / math.Hypot(x, y)
}

// BesselJ is the Bessel function of the first kind. It is NaN unless the order is whole and of modest size.
func BesselJ(order, x float64) float64 {
	const maxOrder = 1000 // the cost grows with the order
	if order != math.Trunc(order) || math.Abs(order) > maxOrder {
		return math.NaN()
	}
	return math.Jn(int(order), x)
}

// BesselY returns Yₙ(x), for a whole order.
func BesselY(order, x float64) float64 { return math.Yn(int(order), x) }

// Sinc returns sin(x)/x, and 1 at 0.
func Sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(x) / x
}

// SincDerivative returns the derivative of [Sinc] of a whole order.
func SincDerivative(order, x float64) float64 {
	n := int(order)
	if math.Abs(x) < max(2, order/2) { // the recurrence would lose its digits
		sum, power := 0.0, 1.0
		for k := 0; math.Abs(power) > 1e-18; k++ {
			sum += [4]float64{1, 0, -1, 0}[(n+k)%4] * power / float64(n+k+1)
			power *= x / float64(k+1)
		}
		return sum
	}
	sin, cos := math.Sincos(x)
	value := sin / x
	for k := 1; k <= n; k++ {
		value = ([4]float64{sin, cos, -sin, -cos}[k%4] - float64(k)*value) / x
	}
	return value
}

// ComplexSinc is [Sinc] for a complex number.
func ComplexSinc(z complex128) complex128 {
	if z == 0 {
		return 1
	}
	return cmplx.Sin(z) / z
}

// ComplexLog2 is the principal logarithm to base 2.
func ComplexLog2(z complex128) complex128 { return cmplx.Log(z) / math.Ln2 }

// ComplexCbrt is the principal cube root.
func ComplexCbrt(z complex128) complex128 { return cmplx.Pow(z, 1./3) }

// ComplexPower is cmplx.Pow, which panics on zero to an undefined power.
func ComplexPower(z, w complex128) complex128 {
	if math.IsNaN(real(w)) {
		return cmplx.NaN()
	}
	return cmplx.Pow(z, w)
}
