package special

import (
	"math"
	"math/cmplx"
)

// Factorial returns Γ(x + 1).
func Factorial(x float64) float64 { return math.Gamma(x + 1) }

// LogGamma returns ln|Γ(x)|.
func LogGamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

// bernoulli has B₂, B₄ and so on.
var bernoulli = [...]float64{1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6}

// Polygamma returns the derivative of [LogGamma] whose order is one more than the given whole one.
func Polygamma(order, x float64) float64 {
	const farthest = -1e4 // each unit costs a step
	if !(x > farthest) || x <= 0 && x == math.Floor(x) {
		return math.NaN()
	}
	// All but the sign and a factor of n! is the sum of 1/(x + k)ⁿ⁺¹, whose tail is by Euler and Maclaurin.
	sum := 0.0
	for ; x < 10+2*order; x++ {
		sum += inversePower(x, int(order)+1)
	}
	if order == 0 {
		sum -= math.Log(x)
	} else {
		sum += inversePower(x, int(order)) / order
	}
	power := inversePower(x, int(order)+1)
	sum += power / 2
	factor := power * (order + 1) / (2 * x)
	for k, b := range bernoulli {
		sum += b * factor
		twice := float64(2 * (k + 1))
		factor *= (order + twice) * (order + twice + 1) / ((twice + 1) * (twice + 2) * x * x)
	}
	if int(order)%2 == 0 {
		sum = -sum
	}
	return sum * math.Gamma(order+1)
}

// inversePower returns 1/xⁿ, many times faster than math.Pow.
func inversePower(x float64, n int) float64 {
	power := 1.0
	for range n {
		power *= x
	}
	return 1 / power
}

// Stirling has the coefficients of 1/z, 1/z³ and so on in the series for ln Γ(z). From [StirlingFrom] on they give 14 digits.
var Stirling = [...]float64{1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188}

// StirlingFrom is the least real part at which [Stirling] serves.
const StirlingFrom = 12

// ComplexGamma uses Stirling's series, after moving z to where that serves.
func ComplexGamma(z complex128) complex128 {
	if real(z) < 0.5 {
		return math.Pi / (cmplx.Sin(math.Pi*z) * ComplexGamma(1-z))
	}
	divisor := complex(1, 0)
	for ; real(z) < StirlingFrom; z++ {
		divisor *= z
	}
	w, series := 1/(z*z), complex(0, 0)
	for k := len(Stirling) - 1; k >= 0; k-- {
		series = series*w + complex(Stirling[k], 0)
	}
	return cmplx.Exp((z-0.5)*cmplx.Log(z)-z+series/z) * complex(math.Sqrt(2*math.Pi), 0) / divisor
}

// ComplexFactorial returns Γ(z + 1).
func ComplexFactorial(z complex128) complex128 { return ComplexGamma(z + 1) }
