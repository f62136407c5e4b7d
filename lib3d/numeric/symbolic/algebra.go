// Package symbolic reads a kernel as mathematics. It gives the kernel's derivatives as further terms, its bounds over
// a box, and a condition's separate inequalities.
//
// All start from the plain form of a kernel, which has the same values but for rounding and is made of few kinds of
// term: complex functions are written out in their parts, and repeated factors are powers. The rules table says, for each
// function that is left, how to bound it and how to differentiate it.
package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A term is a register of a graph.
type term = vm.Reg

// An algebra adds terms to a graph. Its arithmetic drops zeros and ones, so 0·a is 0 even where a is undefined.
type algebra struct{ *vm.Graph }

func (g algebra) number(x float64) term { return g.Const(vm.Float(x)) }

func (g algebra) value(a term) (float64, bool) {
	c, ok := g.Constant(a)
	return c.Float(), ok
}

func (g algebra) is(a term, x float64) bool {
	value, ok := g.value(a)
	return ok && value == x
}

func (g algebra) op(op vm.Op, a, b term) term { return g.Add(vm.Instr{Op: op, A: a, B: b}) }

func (g algebra) call(f func(float64) float64, a term) term { return g.Add(vm.Apply1(f, a)) }

func (g algebra) call2(f func(x, y float64) float64, a, b term) term {
	return g.Add(vm.Apply2(f, a, b))
}

// applies reports whether t applies a function.
func applies(t vm.Term, function any) bool { return t.Native == vm.NativeOf(function) }

func (g algebra) add(a, b term) term {
	switch {
	case g.is(a, 0):
		return b
	case g.is(b, 0):
		return a
	}
	return g.op(vm.FAdd, a, b)
}

func (g algebra) sub(a, b term) term {
	_, constant := g.value(a)
	switch {
	case g.is(b, 0):
		return a
	case g.is(a, 0):
		return g.neg(b)
	case a == b && !constant:
		return g.number(0)
	}
	return g.op(vm.FSub, a, b)
}

func (g algebra) neg(a term) term {
	if t := g.Term(a); t.Op == vm.FNeg {
		return t.Args[0]
	}
	if g.is(a, 0) {
		return a
	}
	return g.op(vm.FNeg, a, 0)
}

// vanishes reports whether a is zero, and b no constant that would make NaN of their product.
func (g algebra) vanishes(a, b term) bool {
	other, constant := g.value(b)
	return g.is(a, 0) && !(constant && math.IsNaN(0*other))
}

func (g algebra) mul(a, b term) term {
	switch {
	case g.vanishes(a, b) || g.vanishes(b, a):
		return g.number(0)
	case g.is(a, 1):
		return b
	case g.is(b, 1):
		return a
	}
	return g.product(a, b)
}

func (g algebra) scale(k float64, a term) term { return g.mul(g.number(k), a) }

func (g algebra) shift(k float64, a term) term { return g.add(a, g.number(k)) }

func (g algebra) div(a, b term) term {
	if g.is(a, 0) && !g.is(b, 0) || g.is(b, 1) {
		return a
	}
	return g.op(vm.FDiv, a, b)
}

func (g algebra) reciprocal(a term) term { return g.div(g.number(1), a) }

func (g algebra) sqrt(a term) term { return g.op(vm.FSqrt, a, 0) }

func (g algebra) square(a term) term { return g.product(a, a) }

func (g algebra) choose(condition, a, b term) term {
	known, constant := g.Constant(condition)
	switch {
	case a == b || constant && known.W != 0:
		return a
	case constant:
		return b
	}
	return g.Add(vm.Instr{Op: vm.Select, A: a, B: b, C: condition})
}

// maxWholePower is the highest power that is kept apart from a general one.
const maxWholePower = 1 << 10

// power returns a to a constant power.
func (g algebra) power(a term, n float64) term {
	switch t := g.Term(a); {
	case n == 0:
		return g.number(1)
	case n == 1:
		return a
	case n < 0 && n == math.Trunc(n):
		return g.reciprocal(g.power(a, -n))
	// Even powers undo these, whose creases would otherwise spoil the derivatives.
	case t.Op == vm.FAbs && math.Mod(n, 2) == 0:
		return g.power(t.Args[0], n)
	case applies(t, math.Hypot) && math.Mod(n, 2) == 0:
		return g.power(g.op(vm.FAdd, g.power(t.Args[0], 2), g.power(t.Args[1], 2)), n/2)
	case n == 2:
		return g.op(vm.FMul, a, a)
	}
	return g.call2(vm.Pow, a, g.number(n))
}

// A factor is a term to a whole power.
type factor struct {
	base  term
	count float64
}

// A monomial is a constant times some factors.
type monomial struct {
	coefficient float64
	factors     []factor
	repeats     bool // a factor has been met twice
	steps       int  // that it may still take apart
}

// gather multiplies m by a power of a.
func (g algebra) gather(m *monomial, a term, count float64) {
	t := g.Term(a)
	m.steps--
	switch {
	case t.Op == vm.Const:
		value, _ := g.value(a)
		m.coefficient *= math.Pow(value, count)
		return
	case m.steps < 0:
	case t.Op == vm.FNeg:
		m.coefficient *= math.Pow(-1, count)
		g.gather(m, t.Args[0], count)
		return
	case t.Op == vm.FMul && t.Args[0] == t.Args[1]:
		g.gather(m, t.Args[0], 2*count)
		return
	case t.Op == vm.FMul:
		g.gather(m, t.Args[0], count)
		g.gather(m, t.Args[1], count)
		return
	case applies(t, vm.Pow):
		if n, ok := g.value(t.Args[1]); ok && n > 1 && n*count <= maxWholePower && n == math.Trunc(n) {
			g.gather(m, t.Args[0], n*count)
			return
		}
	}
	if at := slices.IndexFunc(m.factors, func(f factor) bool { return f.base == a }); at >= 0 {
		m.factors[at].count += count
		m.repeats = true
		return
	}
	m.factors = append(m.factors, factor{a, count})
}

// product returns a·b, with a factor that they share as one power: bounds on (2x)·x cannot tell that it is never negative.
func (g algebra) product(a, b term) term {
	m := monomial{coefficient: 1, factors: make([]factor, 0, 8), steps: 24}
	g.gather(&m, a, 1)
	g.gather(&m, b, 1)
	if size := math.Abs(m.coefficient); !m.repeats || !(size > 1e-150 && size < 1e150) {
		return g.op(vm.FMul, a, b)
	}
	all := g.power(m.factors[0].base, m.factors[0].count)
	for _, f := range m.factors[1:] {
		all = g.op(vm.FMul, all, g.power(f.base, f.count))
	}
	if m.coefficient == 1 {
		return all
	}
	return g.op(vm.FMul, g.number(m.coefficient), all)
}

// A rewriting turns the terms of a graph into others, each once.
type rewriting struct {
	algebra
	done map[term]term
	rule func(a term, t vm.Term) term
}

func (g algebra) rewriting(rule func(a term, t vm.Term) term) *rewriting {
	return &rewriting{g, map[term]term{}, rule}
}

func (r *rewriting) of(a term) term {
	result, ok := r.done[a]
	if !ok {
		result = r.rule(a, r.Term(a))
		r.done[a] = result
	}
	return result
}

func (r *rewriting) all(terms []term) []term {
	results := make([]term, len(terms))
	for i, a := range terms {
		results[i] = r.of(a)
	}
	return results
}
