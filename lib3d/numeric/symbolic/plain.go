package symbolic

import (
	"math"
	"math/cmplx"
	"sync"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Plain returns the plain form of some floats of a graph. It reports false if they use a function that has no rule,
// or the bits of a float.
func Plain(graph *vm.Graph, outputs []vm.Reg) ([]vm.Reg, bool) {
	return algebra{graph}.plain(outputs, func(ratio term, _, _ pair) term { return ratio })
}

func (g algebra) plain(outputs []term, ofQuotient func(ratio term, a, b pair) term) ([]term, bool) {
	var r *rewriting
	moduli := map[[2]term]term{}
	r = g.rewriting(func(a term, t vm.Term) term {
		if t.Args == nil {
			return a
		}
		if applies(t, math.Hypot) || applies(t, cmplx.Abs) {
			return measurer{r, moduli, ofQuotient}.modulus(t.Args[0], t.Args[1])
		}
		args := r.all(t.Args)
		if spell := spellings()[t.Native]; spell != nil {
			if results := spell(g, args); t.Result < len(results) {
				return results[t.Result]
			}
		}
		return g.plainTerm(a, t.Op, args)
	})
	plain := r.all(outputs)
	_, ok := compile(g, plain)
	return plain, ok
}

func (g algebra) plainTerm(a term, op vm.Op, args []term) term {
	switch op {
	case vm.FMul:
		return g.withOddPower(g.product(args[0], args[1]))
	case vm.FDiv:
		return g.quotient(args[0], args[1])
	case vm.Round32:
		return args[0]
	case vm.Select:
		return g.choose(args[2], args[0], args[1])
	case vm.FSqrt:
		if length, ok := g.root(args[0]); ok {
			return g.op(vm.FAbs, length, 0)
		}
	}
	return g.With(a, args...)
}

// signOf returns what a is the sign of, or zero.
func (g algebra) signOf(a term) term {
	switch t := g.Term(a); {
	case applies(t, special.Sign):
		return t.Args[0]
	case applies(t, math.Copysign) && g.is(t.Args[0], 1):
		return t.Args[1]
	}
	return 0
}

// oddPower returns size with the sign of a as one term, if size is a positive power of |a|. Apart, their bounds
// would forget that the sign changes only where the size is zero.
func (g algebra) oddPower(size, a term) (term, bool) {
	t, p := g.Term(size), 0.5
	if applies(t, vm.Pow) && g.Term(t.Args[1]).Op == vm.Const {
		p, _ = g.value(t.Args[1])
	} else if t.Op != vm.FSqrt {
		return 0, false
	}
	if base := g.Term(t.Args[0]); base.Op != vm.FAbs || base.Args[0] != a || !(p > 0) {
		return 0, false
	}
	return g.call2(special.OddPower, a, g.number(p)), true
}

// withOddPower returns a product with any sign(a)·|a|^p in it as one factor.
func (g algebra) withOddPower(product term) term {
	m := g.monomialOf(product)
	for _, sign := range m.factors {
		for _, size := range m.factors {
			odd, ok := g.oddPower(size.base, g.signOf(sign.base))
			if !ok || sign.count != 1 || size.count != 1 {
				continue
			}
			for _, f := range m.factors {
				if f != sign && f != size {
					odd = g.op(vm.FMul, odd, g.power(f.base, f.count))
				}
			}
			return g.op(vm.FMul, g.number(m.coefficient), odd)
		}
	}
	return product
}

// root returns a term whose square is a, if a is a sum of squares. A length has bounded slopes, as a square root has not.
func (g algebra) root(a term) (term, bool) {
	switch t := g.Term(a); {
	case t.Op == vm.FMul && t.Args[0] == t.Args[1]:
		return t.Args[0], true
	case t.Op == vm.FAdd:
		x, isX := g.root(t.Args[0])
		if !isX {
			break
		}
		if y, isY := g.root(t.Args[1]); isY {
			return g.call2(math.Hypot, x, y), true
		}
	}
	return 0, false
}

// quotient returns a/b. It writes sin(kb)/b with sinc, whose bounds stay tight as b nears zero.
func (g algebra) quotient(a, b term) term {
	if t := g.Term(b); applies(t, math.Tan) { // the quotient is smooth at its poles
		return g.op(vm.FDiv, g.mul(a, g.call(math.Cos, t.Args[0])), g.call(math.Sin, t.Args[0]))
	}
	top, bottom := g.monomialOf(a), g.monomialOf(b)
	if len(top.factors) == 1 && top.factors[0].count == 1 && len(bottom.factors) == 1 {
		if sine := g.Term(top.factors[0].base); applies(sine, math.Sin) {
			if angle := g.monomialOf(sine.Args[0]); len(angle.factors) == 1 && angle.factors[0] == bottom.factors[0] {
				sinc := g.call2(special.SincDerivative, g.number(0), sine.Args[0])
				limit := g.scale(top.coefficient*angle.coefficient/bottom.coefficient, sinc)
				return g.choose(g.op(vm.FEq, b, g.number(0)), g.number(math.NaN()), limit)
			}
		}
	}
	return g.op(vm.FDiv, a, b)
}

func (g algebra) monomialOf(a term) monomial {
	m := monomial{coefficient: 1, steps: 8}
	g.gather(&m, a, 1)
	return m
}

// A spelling writes the results of a function in plainer terms. It gives none if it cannot.
type spelling func(g algebra, args []term) []term

// spellings has the functions that are written with others.
var spellings = sync.OnceValue(func() map[vm.Native]spelling {
	all := complexSpellings()
	several := func(f any, spell spelling) { all[vm.NativeOf(f)] = spell }
	one := func(f any, spell func(g algebra, a term) term) {
		several(f, func(g algebra, args []term) []term { return []term{spell(g, args[0])} })
	}
	two := func(f any, spell func(g algebra, a, b term) term) {
		several(f, func(g algebra, args []term) []term { return []term{spell(g, args[0], args[1])} })
	}
	one(math.Abs, func(g algebra, a term) term { return g.op(vm.FAbs, a, 0) })
	one(math.Sqrt, algebra.sqrt)
	one(special.Radians, func(g algebra, a term) term { return g.scale(math.Pi/180, a) })
	one(special.Degrees, func(g algebra, a term) term { return g.scale(180/math.Pi, a) })
	one(special.Frac, func(g algebra, a term) term { return g.call2(special.FloorMod, a, g.number(1)) })
	one(special.Factorial, func(g algebra, a term) term { return g.call(math.Gamma, g.shift(1, a)) })
	one(special.Sinc, func(g algebra, a term) term { return g.call2(special.SincDerivative, g.number(0), a) })
	one(math.J0, func(g algebra, a term) term { return g.call2(special.BesselJ, g.number(0), a) })
	one(math.J1, func(g algebra, a term) term { return g.call2(special.BesselJ, g.number(1), a) })
	one(math.Y0, func(g algebra, a term) term { return g.call2(special.BesselY, g.number(0), a) })
	one(math.Y1, func(g algebra, a term) term { return g.call2(special.BesselY, g.number(1), a) })
	one(math.Erfcinv, func(g algebra, a term) term { return g.call(math.Erfinv, g.sub(g.number(1), a)) })
	one(math.Lgamma, func(g algebra, a term) term { return g.call(special.LogGamma, a) })
	one(math.IsNaN, algebra.isNaN)
	one(math.Signbit, func(g algebra, a term) term {
		return g.op(vm.FLess, g.call2(math.Copysign, g.number(1), a), g.number(0))
	})
	two(math.Max, func(g algebra, a, b term) term { return g.op(vm.FMax, a, b) })
	two(math.Min, func(g algebra, a, b term) term { return g.op(vm.FMin, a, b) })
	two(math.Dim, func(g algebra, a, b term) term { return g.op(vm.FMax, g.op(vm.FSub, a, b), g.number(0)) })
	two(math.Jn, func(g algebra, n, a term) term { return g.call2(special.BesselJ, g.op(vm.IntToFloat, n, 0), a) })
	two(math.Yn, func(g algebra, n, a term) term { return g.call2(special.BesselY, g.op(vm.IntToFloat, n, 0), a) })
	two(math.Ldexp, func(g algebra, a, n term) term { return g.mul(a, g.call(math.Exp2, g.op(vm.IntToFloat, n, 0))) })
	two(cmplx.IsInf, algebra.eitherInfinite)
	two(cmplx.IsNaN, func(g algebra, a, b term) term {
		return g.op(vm.And, g.op(vm.Or, g.isNaN(a), g.isNaN(b)), g.op(vm.Not, g.eitherInfinite(a, b), 0))
	})
	two(math.IsInf, func(g algebra, a, sign term) term {
		signed := g.op(vm.FMul, a, g.op(vm.IntToFloat, sign, 0))
		size := g.choose(g.op(vm.Eq, sign, g.Const(vm.Cell{})), g.op(vm.FAbs, a, 0), signed)
		return g.op(vm.FEq, size, g.number(math.Inf(1)))
	})
	two(math.Copysign, func(g algebra, size, a term) term {
		if odd, ok := g.oddPower(size, a); ok {
			return odd
		}
		return g.call2(math.Copysign, size, a)
	})
	two(math.Pow, algebra.anyPower)
	two(vm.Pow, algebra.anyPower)
	several(math.FMA, func(g algebra, a []term) []term { return []term{g.op(vm.FAdd, g.product(a[0], a[1]), a[2])} })
	several(math.Sincos, func(g algebra, a []term) []term { return []term{g.call(math.Sin, a[0]), g.call(math.Cos, a[0])} })
	several(math.Modf, func(g algebra, a []term) []term {
		return []term{g.call(math.Trunc, a[0]), g.call2(math.Mod, a[0], g.number(1))}
	})
	return all
})

func (g algebra) isNaN(a term) term { return g.op(vm.Not, g.op(vm.FEq, a, a), 0) }

func (g algebra) eitherInfinite(a, b term) term {
	infinite := func(a term) term { return g.op(vm.FEq, g.op(vm.FAbs, a, 0), g.number(infinity)) }
	return g.op(vm.Or, infinite(a), infinite(b))
}

func (g algebra) anyPower(a, b term) term {
	if n, constant := g.value(b); constant {
		return g.power(a, n)
	}
	return g.call2(vm.Pow, a, b)
}
