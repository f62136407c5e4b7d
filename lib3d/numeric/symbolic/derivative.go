package symbolic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Derivatives returns the partial derivatives of plain terms by one input, as plain terms. At a jump it gives the slope
// of the side that the point belongs to, and where a term is undefined its derivative may be anything.
func Derivatives(graph *vm.Graph, terms []vm.Reg, input int) []vm.Reg {
	return algebra{graph}.derivativesBy(graph.Input(input), terms...)
}

// derivativesBy takes one term for a variable, and holds still all that is not made of it.
func (g algebra) derivativesBy(variable term, terms ...term) []term {
	var d *rewriting
	d = g.rewriting(func(y term, t vm.Term) term {
		if y == variable {
			return g.number(1)
		}
		return derivative(d, y, t)
	})
	return d.all(terms)
}

// DefinedWith returns a, made undefined wherever b is.
func DefinedWith(graph *vm.Graph, a, b vm.Reg) vm.Reg {
	g := algebra{graph}
	return g.choose(g.op(vm.FEq, b, b), a, g.number(math.NaN()))
}

func derivative(d *rewriting, y term, t vm.Term) term {
	var args [3]term
	copy(args[:], t.Args)
	a, b := args[0], args[1]
	switch t.Op {
	case vm.FAdd:
		return d.add(d.of(a), d.of(b))
	case vm.FSub:
		return d.sub(d.of(a), d.of(b))
	case vm.FNeg:
		return d.neg(d.of(a))
	case vm.FMul:
		if a == b {
			return d.mul(d.scale(2, a), d.of(a))
		}
		return d.add(d.mul(d.of(a), b), d.mul(a, d.of(b)))
	case vm.FDiv:
		return d.div(d.sub(d.of(a), d.mul(y, d.of(b))), b)
	case vm.FSqrt:
		return d.div(d.scale(0.5, d.of(a)), y)
	case vm.FAbs:
		if applies(d.Term(a), math.Hypot) {
			return d.of(a)
		}
		return d.mul(d.call(special.Sign, a), d.of(a))
	case vm.FMin:
		return d.choose(d.op(vm.FLess, a, b), d.of(a), d.of(b))
	case vm.FMax:
		return d.choose(d.op(vm.FLess, a, b), d.of(b), d.of(a))
	case vm.Select:
		if d.isUndefined(a) {
			return d.choose(args[2], a, d.of(b))
		}
		if d.isUndefined(b) {
			return d.choose(args[2], d.of(a), b)
		}
		return d.choose(args[2], d.of(a), d.of(b))
	case vm.Math1, vm.Math2:
		if applies(t, either) {
			return d.call2(either, d.of(a), d.of(b))
		}
		sum := d.number(0)
		for i, slope := range rules()[t.Native].slopes {
			if slope != nil && !d.is(d.of(args[i]), 0) {
				sum = d.add(sum, d.mul(slope(d.algebra, y, a, b), d.of(args[i])))
			}
		}
		return sum
	}
	return d.number(0) // a constant, another input, or a whole number
}

func (g algebra) isUndefined(a term) bool {
	value, constant := g.value(a)
	return constant && math.IsNaN(value)
}
