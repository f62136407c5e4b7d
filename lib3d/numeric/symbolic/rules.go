package symbolic

import (
	"math"
	"sync"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// span is short for an interval.
type span = interval.Interval

// A rule says how to bound and differentiate a function of one or two floats.
type rule struct {
	bound func(a, b span) span
	// slopes has the partial derivative by each argument. One that is nil is zero.
	slopes [2]slope
	// fixed is the argument that must be a constant, counted from 1.
	fixed int
}

// A slope gives a partial derivative of y = f(a, b).
type slope func(g algebra, y, a, b term) term

type ruleTable map[vm.Native]*rule

func (t ruleTable) unary(f func(float64) float64, bound func(span) span, derivative func(g algebra, y, a term) term) {
	r := &rule{bound: func(a, _ span) span { return bound(a) }}
	if derivative != nil {
		r.slopes[0] = func(g algebra, y, a, _ term) term { return derivative(g, y, a) }
	}
	t[vm.NativeOf(f)] = r
}

// monotone adds a function that never turns, and is defined from lo to hi.
func (t ruleTable) monotone(f func(float64) float64, lo, hi float64, derivative func(g algebra, y, a term) term) {
	t.unary(f, func(a span) span { return interval.Monotone(f, lo, hi, a) }, derivative)
}

// family adds a function of a constant order and a float.
func (t ruleTable) family(f func(order, x float64) float64, bound func(order float64, a span) span, derivative slope) {
	t[vm.NativeOf(f)] = &rule{func(order, a span) span { return bound(order.Lo, a) }, [2]slope{1: derivative}, 1}
}

var rules = sync.OnceValue(func() ruleTable {
	t := ruleTable{}
	t.addExponentials()
	t.addAngles()
	t.addSpecials()
	t.addPowers()
	t.addSteps()
	t[vm.NativeOf(either)] = &rule{bound: boundEither}
	t[vm.NativeOf(anyShare)] = &rule{bound: func(_, _ span) span { return interval.Of(0, 1) }}
	return t
})

var infinity = math.Inf(1)

func (t ruleTable) addExponentials() {
	t.monotone(math.Exp, -infinity, infinity, func(_ algebra, y, _ term) term { return y })
	t.monotone(math.Exp2, -infinity, infinity, func(g algebra, y, _ term) term { return g.scale(math.Ln2, y) })
	t.monotone(math.Expm1, -infinity, infinity, func(g algebra, _, a term) term { return g.call(math.Exp, a) })
	t.monotone(math.Log, 0, infinity, func(g algebra, _, a term) term { return g.reciprocal(a) })
	t.unary(timesLog, boundTimesLog, func(g algebra, _, a term) term { return g.shift(1, g.call(math.Log, a)) })
	t.monotone(math.Log2, 0, infinity, func(g algebra, _, a term) term { return g.div(g.number(1/math.Ln2), a) })
	t.monotone(math.Log10, 0, infinity, func(g algebra, _, a term) term { return g.div(g.number(1/math.Ln10), a) })
	t.monotone(math.Log1p, -1, infinity, func(g algebra, _, a term) term { return g.reciprocal(g.shift(1, a)) })
	t.monotone(math.Sinh, -infinity, infinity, func(g algebra, _, a term) term { return g.call(math.Cosh, a) })
	t.unary(math.Cosh, func(a span) span { return interval.Monotone(math.Cosh, 0, infinity, interval.Abs(a)) },
		func(g algebra, _, a term) term { return g.call(math.Sinh, a) })
	t.monotone(math.Tanh, -infinity, infinity, func(g algebra, y, _ term) term { return g.oneMinusSquare(y) })
	t.monotone(math.Asinh, -infinity, infinity, func(g algebra, _, a term) term { return g.power(g.shift(1, g.square(a)), -0.5) })
	t.monotone(math.Acosh, 1, infinity, func(g algebra, _, a term) term { return g.power(g.shift(-1, g.square(a)), -0.5) })
	t.monotone(math.Atanh, -1, 1, func(g algebra, _, a term) term { return g.reciprocal(g.oneMinusSquare(a)) })
}

func (g algebra) oneMinusSquare(a term) term { return g.sub(g.number(1), g.square(a)) }

func (t ruleTable) addAngles() {
	t.unary(math.Sin, interval.Sin, func(g algebra, _, a term) term { return g.call(math.Cos, a) })
	t.unary(math.Cos, interval.Cos, func(g algebra, _, a term) term { return g.neg(g.call(math.Sin, a)) })
	t.unary(math.Tan, interval.Tan, func(g algebra, y, _ term) term { return g.shift(1, g.square(y)) })
	t.monotone(math.Asin, -1, 1, func(g algebra, _, a term) term { return g.power(g.oneMinusSquare(a), -0.5) })
	t.monotone(math.Acos, -1, 1, func(g algebra, _, a term) term { return g.neg(g.power(g.oneMinusSquare(a), -0.5)) })
	t.monotone(math.Atan, -infinity, infinity, func(g algebra, _, a term) term { return g.reciprocal(g.shift(1, g.square(a))) })
	direction := func(g algebra, a, b term) term { return g.call2(special.Direction, a, b) }
	overLength := func(g algebra, top, a, b term) term { return g.div(top, g.call2(math.Hypot, a, b)) }
	t[vm.NativeOf(math.Hypot)] = &rule{bound: interval.Hypot, slopes: [2]slope{
		func(g algebra, _, a, b term) term { return direction(g, a, b) },
		func(g algebra, _, a, b term) term { return direction(g, b, a) },
	}}
	t[vm.NativeOf(special.Direction)] = &rule{bound: interval.Direction, slopes: [2]slope{
		func(g algebra, _, a, b term) term { return overLength(g, g.square(direction(g, b, a)), a, b) },
		func(g algebra, y, a, b term) term { return overLength(g, g.neg(g.mul(y, direction(g, b, a))), a, b) },
	}}
	t[vm.NativeOf(math.Atan2)] = &rule{bound: interval.Atan2, slopes: [2]slope{
		func(g algebra, _, y, x term) term { return overLength(g, direction(g, x, y), x, y) },
		func(g algebra, _, y, x term) term { return overLength(g, g.neg(direction(g, y, x)), x, y) },
	}}
}

func (t ruleTable) addSpecials() {
	bell := func(g algebra, a term) term { return g.scale(2/math.SqrtPi, g.call(math.Exp, g.neg(g.square(a)))) }
	digamma := func(g algebra, a term) term { return g.call2(special.Polygamma, g.number(0), a) }
	t.monotone(math.Erf, -infinity, infinity, func(g algebra, _, a term) term { return bell(g, a) })
	t.monotone(math.Erfc, -infinity, infinity, func(g algebra, _, a term) term { return g.neg(bell(g, a)) })
	t.monotone(math.Erfinv, -1, 1, func(g algebra, y, _ term) term { return g.reciprocal(bell(g, y)) })
	t.unary(math.Gamma, interval.Gamma, func(g algebra, y, a term) term { return g.mul(y, digamma(g, a)) })
	t.unary(special.LogGamma, interval.LogGamma, func(g algebra, _, a term) term { return digamma(g, a) })
	t.family(special.Polygamma, interval.Polygamma, func(g algebra, _, n, a term) term {
		return g.call2(special.Polygamma, g.shift(1, n), a)
	})
	t.family(special.SincDerivative, interval.Sinc, func(g algebra, _, n, a term) term {
		return g.call2(special.SincDerivative, g.shift(1, n), a)
	})
	bessel := func(f func(order, x float64) float64, bound func(order float64, a span) span) {
		t.family(f, bound, func(g algebra, _, n, a term) term {
			return g.scale(0.5, g.sub(g.call2(f, g.shift(-1, n), a), g.call2(f, g.shift(1, n), a)))
		})
	}
	bessel(special.BesselJ, interval.BesselJ)
	bessel(special.BesselY, interval.BesselY)
}

func (t ruleTable) addPowers() {
	t.monotone(math.Cbrt, -infinity, infinity, func(g algebra, y, _ term) term { return g.div(g.number(1./3), g.square(y)) })
	t[vm.NativeOf(vm.Pow)] = &rule{bound: func(a, b span) span { return interval.Pow(vm.Pow, a, b) }, slopes: [2]slope{
		func(g algebra, _, a, b term) term { return g.mul(b, g.anyPower(a, g.shift(-1, b))) },
		func(g algebra, y, a, _ term) term { return g.mul(y, g.call(math.Log, a)) },
	}}
	t[vm.NativeOf(special.OddPower)] = &rule{fixed: 2, bound: func(a, p span) span { return interval.OddPower(a, p.Lo) }, slopes: [2]slope{
		func(g algebra, _, a, p term) term { return g.mul(p, g.anyPower(g.op(vm.FAbs, a, 0), g.shift(-1, p))) },
	}}
}

func (t ruleTable) addSteps() {
	for _, f := range []func(float64) float64{math.Floor, math.Ceil, math.Trunc, math.Round, math.RoundToEven, special.Sign, special.Step} {
		t.unary(f, func(a span) span { return interval.Stairs(f, a) }, nil)
	}
	t[vm.NativeOf(math.Copysign)] = &rule{bound: interval.Copysign, slopes: [2]slope{
		func(g algebra, _, a, b term) term {
			return g.mul(g.call(special.Sign, a), g.call2(math.Copysign, g.number(1), b))
		},
	}}
	remainder := func(f func(x, y float64) float64, round func(float64) float64) {
		t[vm.NativeOf(f)] = &rule{bound: func(a, b span) span { return interval.Remainder(f, round, a, b) }, slopes: [2]slope{
			func(g algebra, _, _, _ term) term { return g.number(1) },
			func(g algebra, _, a, b term) term { return g.neg(g.call(round, g.div(a, b))) },
		}}
	}
	remainder(special.FloorMod, math.Floor)
	remainder(math.Mod, math.Trunc)
	remainder(math.Remainder, math.RoundToEven)
}
