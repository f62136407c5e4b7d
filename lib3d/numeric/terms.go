package numeric

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A term is a number in the graph. It is real if it has no im.
type term struct{ re, im vm.Reg }

func (c *compiler) imaginary(t term) vm.Reg {
	if t.im == 0 {
		return c.number(0)
	}
	return t.im
}

func (c *compiler) applyComplex(do func([]vm.Cell), function any, a, b term) term {
	parts := c.graph.Extern(do, vm.NativeOf(function), 2, a.re, c.imaginary(a), b.re, c.imaginary(b))
	if im, ok := c.graph.Constant(parts[1]); ok && im.Float() == 0 {
		return term{re: parts[0]}
	}
	return term{parts[0], parts[1]}
}

func (c *compiler) negate(a term) term {
	if a.im == 0 {
		return term{re: c.op(vm.FNeg, a.re, 0)}
	}
	// Subtracting leaves no negative zero, which would put sqrt(-z) across its branch cut.
	return c.add(vm.FSub, term{re: c.number(0)}, a)
}

func (c *compiler) add(op vm.Op, a, b term) term {
	if b.im == 0 {
		return term{c.op(op, a.re, b.re), a.im}
	}
	return term{c.op(op, a.re, b.re), c.op(op, c.imaginary(a), b.im)}
}

func (c *compiler) multiply(a, b term) term {
	mul := func(x, y vm.Reg) vm.Reg { return c.op(vm.FMul, x, y) }
	switch {
	case a.im == 0 && b.im == 0:
		return term{re: mul(a.re, b.re)}
	case a.im == 0:
		return term{mul(a.re, b.re), mul(a.re, b.im)}
	case b.im == 0:
		return c.multiply(b, a)
	}
	return term{c.op(vm.FSub, mul(a.re, b.re), mul(a.im, b.im)), c.op(vm.FAdd, mul(a.re, b.im), mul(a.im, b.re))}
}

func (c *compiler) divide(a, b term) term {
	switch {
	case b.im != 0:
		return c.applyComplex(vm.DivideComplex, vm.DivideComplex, a, b)
	case a.im != 0:
		return term{c.op(vm.FDiv, a.re, b.re), c.op(vm.FDiv, a.im, b.re)}
	}
	return term{re: c.op(vm.FDiv, a.re, b.re)}
}

func (c *compiler) power(a, b term) term {
	const maxMultiplied = 64
	exponent, isConstant := c.graph.Constant(b.re)
	n := exponent.Float()
	switch {
	case isConstant && b.im == 0 && n == math.Trunc(n) && n != 0 && math.Abs(n) <= maxMultiplied:
		return c.wholePower(a, int(n))
	case a == term{re: c.number(math.E)} && b.im == 0:
		return term{re: c.graph.Add(vm.Apply1(math.Exp, b.re))}
	case c.kind == Complex:
		return c.applyComplex(vm.ComplexFunc(special.ComplexPower), special.ComplexPower, a, b)
	}
	return term{re: c.apply2(math.Pow, a.re, b.re)}
}

func (c *compiler) wholePower(a term, n int) term {
	switch {
	case n < 0:
		return c.divide(term{re: c.number(1)}, c.wholePower(a, -n))
	case n == 1:
		return a
	case n%2 == 1:
		return c.multiply(a, c.wholePower(a, n-1))
	}
	return c.wholePower(c.multiply(a, a), n/2)
}
