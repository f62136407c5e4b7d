package symbolic

import (
	"math"
	"math/cmplx"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A pair is a complex number in a graph.
type pair struct {
	algebra
	re, im term
}

func (z pair) of(re, im term) pair { return pair{z.algebra, re, im} }

func (z pair) constant(x float64) pair { return z.of(z.number(x), z.number(0)) }

func (z pair) plus(w pair) pair { return z.of(z.add(z.re, w.re), z.add(z.im, w.im)) }

func (z pair) minus(w pair) pair { return z.of(z.sub(z.re, w.re), z.sub(z.im, w.im)) }

func (z pair) moved(by float64) pair { return z.plus(z.constant(by)) }

func (z pair) scaled(by float64) pair { return z.of(z.scale(by, z.re), z.scale(by, z.im)) }

func (z pair) timesI() pair { return z.of(z.neg(z.im), z.re) }

func (z pair) overI() pair { return z.of(z.im, z.neg(z.re)) }

func (z pair) times(w pair) pair {
	return z.of(z.sub(z.mul(z.re, w.re), z.mul(z.im, w.im)), z.add(z.mul(z.re, w.im), z.mul(z.im, w.re)))
}

func (z pair) norm() term { return z.add(z.square(z.re), z.square(z.im)) }

func (z pair) over(w pair) pair {
	top, norm := z.times(w.conj()), w.norm()
	return z.of(z.div(top.re, norm), z.div(top.im, norm))
}

func (z pair) conj() pair { return z.of(z.re, z.neg(z.im)) }

func (z pair) modulus() term { return z.call2(math.Hypot, z.re, z.im) }

func (z pair) phase() term { return z.call2(math.Atan2, z.im, z.re) }

// rect takes z's parts as a modulus and a phase.
func (z pair) rect() pair {
	return z.of(z.mul(z.re, z.call(math.Cos, z.im)), z.mul(z.re, z.call(math.Sin, z.im)))
}

func (z pair) exp() pair { return z.of(z.call(math.Exp, z.re), z.im).rect() }

func (z pair) log() pair { return z.of(z.scale(0.5, z.call(math.Log, z.norm())), z.phase()) }

func (z pair) toPower(p float64) pair {
	return z.of(z.power(z.modulus(), p), z.scale(p, z.phase())).rect()
}

func (z pair) pow(w pair) pair {
	if p, constant := z.value(w.re); constant && z.is(w.im, 0) {
		return z.toPower(p)
	}
	return w.times(z.log()).exp()
}

func (z pair) sinh() pair {
	return z.of(z.mul(z.call(math.Sinh, z.re), z.call(math.Cos, z.im)), z.mul(z.call(math.Cosh, z.re), z.call(math.Sin, z.im)))
}

func (z pair) cosh() pair {
	return z.of(z.mul(z.call(math.Cosh, z.re), z.call(math.Cos, z.im)), z.mul(z.call(math.Sinh, z.re), z.call(math.Sin, z.im)))
}

func (z pair) tanh() pair {
	z = z.scaled(2)
	bottom := z.add(z.call(math.Cosh, z.re), z.call(math.Cos, z.im))
	return z.of(z.div(z.call(math.Sinh, z.re), bottom), z.div(z.call(math.Sin, z.im), bottom))
}

func (z pair) sin() pair { return z.timesI().sinh().overI() }

func (z pair) tan() pair { return z.timesI().tanh().overI() }

// Kahan's forms of the inverse functions have no cuts but the functions' own.

func (z pair) asin() pair {
	a, b := z.constant(1).minus(z).toPower(0.5), z.moved(1).toPower(0.5)
	return z.of(z.call2(math.Atan2, z.re, a.times(b).re), z.call(math.Asinh, a.conj().times(b).im))
}

func (z pair) acos() pair { return z.constant(math.Pi / 2).minus(z.asin()) }

func (z pair) acosh() pair {
	a, b := z.moved(-1).toPower(0.5), z.moved(1).toPower(0.5)
	return z.of(z.call(math.Asinh, a.conj().times(b).re), z.scale(2, z.call2(math.Atan2, a.im, b.re)))
}

func (z pair) atanh() pair { return z.moved(1).log().minus(z.constant(1).minus(z).log()).scaled(0.5) }

// logGamma shifts by a fixed number of steps, and so reflects only far to the left, where no seam is likely to be in view.
func (z pair) logGamma() pair {
	const reflectedBelow = -8
	reflects, mirrored := z.op(vm.FLess, z.re, z.number(reflectedBelow)), z.constant(1).minus(z)
	w := z.of(z.choose(reflects, mirrored.re, z.re), z.choose(reflects, mirrored.im, z.im))
	divisor := z.constant(0)
	for range special.StirlingFrom - reflectedBelow {
		divisor, w = divisor.plus(w.log()), w.moved(1)
	}
	inverse, series := z.constant(1).over(w), z.constant(0)
	for k := len(special.Stirling) - 1; k >= 0; k-- {
		series = series.times(inverse.times(inverse)).moved(special.Stirling[k])
	}
	direct := w.moved(-0.5).times(w.log()).minus(w).plus(series.times(inverse)).minus(divisor).moved(math.Log(2*math.Pi) / 2)
	reflected := z.constant(math.Log(math.Pi)).minus(z.scaled(math.Pi).sin().log()).minus(direct)
	return z.of(z.choose(reflects, reflected.re, direct.re), z.choose(reflects, reflected.im, direct.im))
}

func complexSpellings() map[vm.Native]spelling {
	all := map[vm.Native]spelling{}
	one := func(f any, spell func(pair) pair) {
		all[vm.NativeOf(f)] = func(g algebra, args []term) []term {
			w := spell(pair{g, args[0], args[1]})
			return []term{w.re, w.im}
		}
	}
	two := func(f any, spell func(z, w pair) pair) {
		all[vm.NativeOf(f)] = func(g algebra, args []term) []term {
			w := spell(pair{g, args[0], args[1]}, pair{g, args[2], args[3]})
			return []term{w.re, w.im}
		}
	}
	two(vm.DivideComplex, pair.over)
	two(special.ComplexPower, pair.pow)
	one(cmplx.Conj, pair.conj)
	one(cmplx.Rect, pair.rect)
	one(cmplx.Polar, func(z pair) pair { return z.of(z.modulus(), z.phase()) })
	one(cmplx.Phase, func(z pair) pair { return z.of(z.phase(), 0) })
	one(cmplx.Exp, pair.exp)
	one(cmplx.Log, pair.log)
	one(cmplx.Log10, func(z pair) pair { return z.log().scaled(1 / math.Ln10) })
	one(special.ComplexLog2, func(z pair) pair { return z.log().scaled(1 / math.Ln2) })
	one(cmplx.Sqrt, func(z pair) pair { return z.toPower(0.5) })
	one(special.ComplexCbrt, func(z pair) pair { return z.toPower(1. / 3) })
	one(cmplx.Sin, pair.sin)
	one(cmplx.Cos, func(z pair) pair { return z.timesI().cosh() })
	one(cmplx.Tan, pair.tan)
	one(cmplx.Cot, func(z pair) pair { return z.constant(math.Pi / 2).minus(z).tan() })
	one(cmplx.Sinh, pair.sinh)
	one(cmplx.Cosh, pair.cosh)
	one(cmplx.Tanh, pair.tanh)
	one(cmplx.Asin, pair.asin)
	one(cmplx.Acos, pair.acos)
	one(cmplx.Atan, func(z pair) pair { return z.timesI().atanh().overI() })
	one(cmplx.Asinh, func(z pair) pair { return z.timesI().asin().overI() })
	one(cmplx.Acosh, pair.acosh)
	one(cmplx.Atanh, pair.atanh)
	one(special.ComplexSinc, func(z pair) pair { return z.sin().over(z) })
	one(special.ComplexGamma, func(z pair) pair { return z.logGamma().exp() })
	one(special.ComplexFactorial, func(z pair) pair { return z.moved(1).logGamma().exp() })
	return all
}
