package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// anyShare stands for every number from 0 to 1 at once. Its arguments only keep it from being a constant, or like another.
func anyShare(_, _ float64) float64 { return 0.5 }

// either stands for two forms of one function.
func either(a, _ float64) float64 { return a }

// boundEither returns the best bounds that two forms give. Rounding can spoil only the first, so the second prevails.
func boundEither(a, b span) span {
	switch {
	case b.Continuous() && (a.Empty() || a.Lo > b.Hi || a.Hi < b.Lo):
		return b
	case b.Continuous():
		return b.Within(a.Lo, a.Hi)
	case b.Finite() && a.Finite():
		return a.Within(b.Lo, b.Hi)
	case b.Finite() && !a.Empty():
		return b.Doubting(a.Doubts & interval.Undefined)
	}
	return a
}

// rounding gives, for plain terms, a bound on the error that rounding makes in each.
func (g algebra) rounding() *rewriting {
	var e *rewriting
	e = g.rewriting(func(y term, t vm.Term) term {
		if t.Args == nil {
			return g.number(0)
		}
		sum := g.scale(0x1p-52, g.op(vm.FAbs, y, 0))
		for k, arg := range t.Args[:min(len(t.Args), 2)] {
			if slope := g.slopeBy(y, arg); !g.is(slope, 0) && slices.Index(t.Args, arg) == k {
				part := g.mul(g.op(vm.FAbs, slope, 0), e.of(arg))
				sum = g.add(sum, g.choose(g.op(vm.FLess, part, g.number(infinity)), part, g.number(0)))
			}
		}
		return sum
	})
	return e
}

// slopeBy returns the derivative of a term by one of its own arguments.
func (g algebra) slopeBy(y, arg term) term {
	d := g.rewriting(func(a term, _ vm.Term) term { return g.number(0) })
	d.done[arg] = g.number(1)
	return derivative(d, y, g.Term(y))
}

// byLengths returns a product with each sum of squares as the square of a length, which is how (1 − cos r)/r² was written.
func (g algebra) byLengths(m monomial) monomial {
	for k, f := range m.factors {
		if length, ok := g.root(f.base); ok {
			m.factors[k] = factor{length, 2 * f.count}
		}
	}
	return m
}

// byAngle writes a quotient that has no limit by a term that takes all its values, so that its bounds are finite:
// uv/(u² + v²) is half the sine of twice the angle of (u, v), and |u|/u is the sign of u.
func (g algebra) byAngle(a, b term) (term, bool) {
	top, bottom := g.monomialOf(a), g.monomialOf(b)
	for k, f := range bottom.factors {
		angular, part, ok := g.angularPart(top, f.base)
		if !ok {
			continue
		}
		if rest, divisible := top.without(part); divisible {
			bottom.factors[k].count--
			return g.div(g.mul(g.termOf(rest), angular), g.termOf(bottom)), true
		}
	}
	return 0, false
}

// factored takes out of a sum or a difference the factors that both its parts have, as y(x − 1) for xy − y.
func (g algebra) factored(a term) term {
	t := g.Term(a)
	if t.Op != vm.FAdd && t.Op != vm.FSub {
		return a
	}
	p, q, shared := g.monomialOf(t.Args[0]), g.monomialOf(t.Args[1]), monomial{coefficient: 1}
	for _, f := range p.factors {
		if at := slices.IndexFunc(q.factors, func(other factor) bool { return other.base == f.base }); at >= 0 {
			shared.factors = append(shared.factors, factor{f.base, min(f.count, q.factors[at].count)})
		}
	}
	if shared.factors == nil {
		return a
	}
	p, _ = p.without(shared)
	q, _ = q.without(shared)
	return g.mul(g.termOf(shared), g.op(t.Op, g.termOf(p), g.termOf(q)))
}

// angularPart returns a bounded term that equals some part of top over a divisor, and that part.
func (g algebra) angularPart(top monomial, divisor term) (angular term, part monomial, ok bool) {
	t := g.Term(divisor)
	if t.Op == vm.FAbs {
		return g.call(special.Sign, t.Args[0]), g.monomialOf(t.Args[0]), true
	}
	for _, f := range top.factors {
		if size := g.Term(f.base); size.Op == vm.FAbs && size.Args[0] == divisor {
			return g.call(special.Sign, divisor), g.monomialOf(f.base), true
		}
	}
	if t.Op != vm.FAdd {
		return 0, monomial{}, false
	}
	u, isU := g.squareRoot(t.Args[0])
	v, isV := g.squareRoot(t.Args[1])
	if !isU || !isV {
		return 0, monomial{}, false
	}
	twice := g.scale(2, g.call2(math.Atan2, v, u))
	cosine := g.scale(0.5, g.call(math.Cos, twice))
	for _, pair := range [][2]term{{g.scale(0.5, g.call(math.Sin, twice)), g.mul(u, v)}, {g.shift(0.5, cosine), t.Args[0]}, {g.shift(0.5, g.neg(cosine)), t.Args[1]}} {
		if _, divisible := top.without(g.monomialOf(pair[1])); divisible {
			return pair[0], g.monomialOf(pair[1]), true
		}
	}
	return 0, monomial{}, false
}

// squareRoot returns a product whose square is a, if a varies and has only even powers.
func (g algebra) squareRoot(a term) (term, bool) {
	m := g.monomialOf(a)
	if !(m.coefficient > 0) || m.factors == nil || slices.ContainsFunc(m.factors, func(f factor) bool { return math.Mod(f.count, 2) != 0 }) {
		return 0, false
	}
	m.coefficient = math.Sqrt(m.coefficient)
	for k := range m.factors {
		m.factors[k].count /= 2
	}
	return g.termOf(m), true
}

// without returns m divided by another product, if it has all of that one's factors.
func (m monomial) without(part monomial) (monomial, bool) {
	m.coefficient, m.factors = m.coefficient/part.coefficient, slices.Clone(m.factors)
	for _, f := range part.factors {
		at := slices.IndexFunc(m.factors, func(own factor) bool { return own.base == f.base && own.count >= f.count })
		if at < 0 {
			return m, false
		}
		m.factors[at].count -= f.count
	}
	return m, true
}

func (g algebra) termOf(m monomial) term {
	all := g.number(m.coefficient)
	for _, f := range m.factors {
		all = g.mul(all, g.power(f.base, f.count))
	}
	return all
}
