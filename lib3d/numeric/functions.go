package numeric

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/special"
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
	"log2": {math.Log2, special.ComplexLog2}, "sqrt": {math.Sqrt, cmplx.Sqrt}, "cbrt": {math.Cbrt, special.ComplexCbrt},
	"sinc":  {special.Sinc, special.ComplexSinc},
	"gamma": {math.Gamma, special.ComplexGamma}, "factorial": {special.Factorial, special.ComplexFactorial},
	"expm1": {real: math.Expm1}, "log1p": {real: math.Log1p}, "exp2": {real: math.Exp2},
	"floor": {real: math.Floor}, "ceil": {real: math.Ceil}, "round": {real: math.Round}, "trunc": {real: math.Trunc},
	"erf": {real: math.Erf}, "erfc": {real: math.Erfc}, "lgamma": {real: special.LogGamma},
	"j0": {real: math.J0}, "j1": {real: math.J1},
	"frac": {real: special.Frac}, "sign": {real: special.Sign}, "step": {real: special.Step},
	"rad": {real: special.Radians}, "deg": {real: special.Degrees},
}

var reciprocals = map[string]string{"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}

var binaries = map[string]func(x, y float64) float64{"atan2": math.Atan2, "mod": special.FloorMod, "besselj": special.BesselJ}

const many = math.MaxInt

// expanded lists the least and most arguments of the functions that the compiler expands itself.
var expanded = map[string][2]int{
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
	return expanded[name][0], expanded[name][1]
}

func isFunction(name string) bool {
	least, _ := arity(name)
	return least > 0
}

// functionNames puts short names first, as the likelier ones.
func functionNames() []string {
	names := slices.Concat(slices.Sorted(maps.Keys(unaries)), slices.Sorted(maps.Keys(expanded)),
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
