package numeric

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"
)

// A unary is a function of one argument. Without a complex form it takes only real numbers.
type unary struct {
	real    func(float64) float64
	complex func(complex128) complex128
}

var unaries = map[string]unary{
	"sin": {math.Sin, cmplx.Sin}, "cos": {math.Cos, cmplx.Cos}, "tan": {math.Tan, cmplx.Tan},
	"asin": {math.Asin, cmplx.Asin}, "acos": {math.Acos, cmplx.Acos}, "atan": {math.Atan, cmplx.Atan},
	"sinh": {math.Sinh, cmplx.Sinh}, "cosh": {math.Cosh, cmplx.Cosh}, "tanh": {math.Tanh, cmplx.Tanh},
	"asinh": {math.Asinh, cmplx.Asinh}, "acosh": {math.Acosh, cmplx.Acosh}, "atanh": {math.Atanh, cmplx.Atanh},
	"exp": {math.Exp, cmplx.Exp}, "ln": {math.Log, cmplx.Log}, "log10": {math.Log10, cmplx.Log10},
	"log2":  {math.Log2, func(z complex128) complex128 { return cmplx.Log(z) / math.Ln2 }},
	"sqrt":  {math.Sqrt, cmplx.Sqrt},
	"cbrt":  {math.Cbrt, func(z complex128) complex128 { return cmplx.Pow(z, 1./3) }},
	"sinc":  {sinc(math.Sin), sinc(cmplx.Sin)},
	"gamma": {math.Gamma, complexGamma},
	"factorial": {
		func(x float64) float64 { return math.Gamma(x + 1) },
		func(z complex128) complex128 { return complexGamma(z + 1) },
	},
	"expm1": {real: math.Expm1}, "log1p": {real: math.Log1p}, "exp2": {real: math.Exp2},
	"floor": {real: math.Floor}, "ceil": {real: math.Ceil}, "round": {real: math.Round}, "trunc": {real: math.Trunc},
	"erf": {real: math.Erf}, "erfc": {real: math.Erfc},
	"j0": {real: math.J0}, "j1": {real: math.J1},
	"lgamma": {real: func(x float64) float64 { y, _ := math.Lgamma(x); return y }},
	"frac":   {real: func(x float64) float64 { return x - math.Floor(x) }},
	"sign":   {real: sign},
	"step":   {real: func(x float64) float64 { return min(sign(x)+1, 1) }},
	"rad":    {real: func(x float64) float64 { return x * (math.Pi / 180) }},
	"deg":    {real: func(x float64) float64 { return x * (180 / math.Pi) }},
}

var reciprocals = map[string]string{"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}

var binaries = map[string]func(x, y float64) float64{"atan2": math.Atan2, "mod": floorMod, "besselj": besselJ}

const many = math.MaxInt

// special lists the least and most arguments of the functions that the compiler expands itself.
var special = map[string][2]int{
	"abs": {1, 1}, "re": {1, 1}, "im": {1, 1}, "arg": {1, 1}, "conj": {1, 1}, "log": {1, 1},
	"pow": {2, 2}, "min": {2, many}, "max": {2, many}, "hypot": {2, many}, "clamp": {3, 3}, "if": {2, 3},
}

var synonyms = map[string]string{
	"arcsin": "asin", "arccos": "acos", "arctan": "atan", "arctan2": "atan2",
	"arcsinh": "asinh", "arccosh": "acosh", "arctanh": "atanh", "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh",
	"cosec": "csc", "sgn": "sign", "heaviside": "step", "real": "re", "imag": "im", "phase": "arg",
}

func canonical(function string) string {
	if name, ok := synonyms[function]; ok {
		return name
	}
	return function
}

// arity returns the least and most arguments of a function, or zeros for another name.
func arity(name string) (least, most int) {
	switch name = canonical(name); {
	case unaries[name].real != nil || reciprocals[name] != "":
		return 1, 1
	case binaries[name] != nil:
		return 2, 2
	}
	return special[name][0], special[name][1]
}

func isFunction(name string) bool {
	least, _ := arity(name)
	return least > 0
}

// functionNames puts short names first, as the likelier ones.
func functionNames() []string {
	names := slices.Concat(slices.Sorted(maps.Keys(unaries)), slices.Sorted(maps.Keys(special)),
		slices.Sorted(maps.Keys(reciprocals)), slices.Sorted(maps.Keys(binaries)), slices.Sorted(maps.Keys(synonyms)))
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	return names
}

func (f *Formula) checkCall(call *node) {
	least, most := arity(call.text)
	switch got := len(call.args); {
	case least <= got && got <= most:
	case canonical(call.text) == "atan" && got == 2:
		f.fail(call.token, "%s takes 1 argument; for the angle of a point write atan2(y, x)", call.text)
	case call.text == "log":
		f.fail(call.token, "log takes 1 argument and is natural; for base b write log(x)/log(b)")
	case most == 1:
		f.fail(call.token, "%s takes 1 argument, not %d", call.text, got)
	case least == most:
		f.fail(call.token, "%s takes %d arguments, not %d", call.text, least, got)
	case got < least:
		f.fail(call.token, "%s takes at least %d arguments, not %d", call.text, least, got)
	default:
		f.fail(call.token, "%s takes at most %d arguments, not %d", call.text, most, got)
	}
}

func sinc[T float64 | complex128](sin func(T) T) func(T) T {
	return func(x T) T {
		if x == 0 {
			return 1
		}
		return sin(x) / x
	}
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// floorMod has the sign of y, so that a pattern repeats across zero.
func floorMod(x, y float64) float64 {
	m := math.Mod(x, y)
	if m != 0 && (m < 0) != (y < 0) {
		m += y
	}
	return m
}

func besselJ(order, x float64) float64 {
	const maxOrder = 1000 // the cost grows with the order
	if order != math.Trunc(order) || math.Abs(order) > maxOrder {
		return math.NaN()
	}
	return math.Jn(int(order), x)
}

// complexGamma uses Stirling's series, after moving z to where that is good to 14 digits.
func complexGamma(z complex128) complex128 {
	if real(z) < 0.5 {
		return math.Pi / (cmplx.Sin(math.Pi*z) * complexGamma(1-z))
	}
	divisor := complex(1, 0)
	for ; real(z) < 12; z++ {
		divisor *= z
	}
	w := 1 / (z * z)
	series := (1./12 + w*(-1./360+w*(1./1260+w*(-1./1680+w/1188)))) / z
	return cmplx.Exp((z-0.5)*cmplx.Log(z)-z+series) * complex(math.Sqrt(2*math.Pi), 0) / divisor
}
