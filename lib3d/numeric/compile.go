package numeric

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A compiler adds one formula to a graph.
type compiler struct {
	*Formula
	graph *vm.Graph
	lets  map[string]float64
	done  map[*node]term // the middle of a < b < c is reached twice
	// firstAngle is the least value of theta.
	firstAngle float64
}

func (c *compiler) outputs() []vm.Reg {
	c.done, c.firstAngle = map[*node]term{}, -math.Pi
	if c.Uses("theta") {
		c.firstAngle = c.findFirstAngle()
		clear(c.done)
	}
	t := c.value(c.root)
	if c.kind == Complex {
		return []vm.Reg{t.re, c.imaginary(t)}
	}
	return []vm.Reg{t.re}
}

func (c *compiler) number(x float64) vm.Reg { return c.graph.Const(vm.Float(x)) }

func (c *compiler) op(op vm.Op, a, b vm.Reg) vm.Reg { return c.graph.Add(vm.Instr{Op: op, A: a, B: b}) }

func (c *compiler) apply2(f func(x, y float64) float64, a, b vm.Reg) vm.Reg {
	return c.graph.Add(vm.Apply2(f, a, b))
}

func (c *compiler) value(n *node) term {
	t, ok := c.done[n]
	if !ok {
		t = c.compute(n)
		c.done[n] = t
	}
	return t
}

func (c *compiler) compute(n *node) term {
	switch {
	case n.kind == numberToken:
		return term{re: c.number(n.value)}
	case n.kind == nameToken && n.args == nil:
		return c.name(n.token)
	case n.kind == nameToken:
		return c.call(n, canonical(n.text))
	case n.isCondition():
		return term{re: c.op(vm.IntToFloat, c.condition(n), 0)}
	case len(n.args) == 1:
		return c.negate(c.value(n.args[0]))
	}
	a, b := c.value(n.args[0]), c.value(n.args[1])
	switch n.text {
	case "+":
		return c.add(vm.FAdd, a, b)
	case "-":
		return c.add(vm.FSub, a, b)
	case "*":
		return c.multiply(a, b)
	case "/":
		return c.divide(a, b)
	}
	return c.raise(a, n.args[1])
}

// real returns the value of an argument that user cannot take as a complex number.
func (c *compiler) real(arg, user *node) vm.Reg {
	t := c.value(arg)
	if t.im != 0 {
		c.fail(user.token, "%v needs real numbers; use re, im, abs or arg", user.token)
	}
	return t.re
}

func (c *compiler) condition(n *node) vm.Reg {
	not := func(r vm.Reg) vm.Reg { return c.op(vm.Not, r, 0) }
	switch n.text {
	case "!":
		return not(c.condition(n.args[0]))
	case "&&":
		return c.op(vm.And, c.condition(n.args[0]), c.condition(n.args[1]))
	case "||":
		return c.op(vm.Or, c.condition(n.args[0]), c.condition(n.args[1]))
	}
	a, b := c.real(n.args[0], n), c.real(n.args[1], n)
	switch n.text {
	case "<":
		return c.op(vm.FLess, a, b)
	case "<=":
		return c.op(vm.FLessEq, a, b)
	case ">":
		return c.op(vm.FLess, b, a)
	case ">=":
		return c.op(vm.FLessEq, b, a)
	case "=":
		return c.op(vm.FEq, a, b)
	}
	return not(c.op(vm.FEq, a, b))
}

// name prefers the exact spelling, so that Let("R", 2) and r are two things.
func (c *compiler) name(t token) term {
	if x, ok := c.lets[t.text]; ok && !slices.Contains(c.variables, t.text) {
		return term{re: c.number(x)}
	}
	name := fold(t.text)
	if slices.Contains(c.variables, name) {
		if c.kind == Complex {
			return term{c.graph.Input(0), c.graph.Input(1)}
		}
		return term{re: c.variable(name)}
	}
	if _, isSet := c.lets[name]; isSet || !c.isKnown(name) {
		panic(c.unset(t, c.lets))
	}
	if name == "i" {
		return term{c.number(0), c.number(1)}
	}
	return term{re: c.builtIn(name)}
}

func (c *compiler) variable(name string) vm.Reg {
	if c.kind == Complex {
		return c.graph.Input(slices.Index([]string{"x", "y"}, name))
	}
	return c.graph.Input(slices.Index(c.variables, name))
}

func (c *compiler) builtIn(name string) vm.Reg {
	switch name {
	case "x", "y":
		if c.kind == Complex {
			return c.variable(name)
		}
		project := map[string]func(float64) float64{"x": math.Cos, "y": math.Sin}[name]
		return c.op(vm.FMul, c.variable("r"), c.graph.Add(vm.Apply1(project, c.variable("theta"))))
	case "r":
		return c.apply2(math.Hypot, c.variable("x"), c.variable("y"))
	case "theta":
		return c.angle(c.variable("y"), c.variable("x"))
	case "rho":
		return c.apply2(math.Hypot, c.builtIn("r"), c.variable("z"))
	case "phi":
		return c.apply2(math.Atan2, c.builtIn("r"), c.variable("z"))
	}
	return c.number(constants[name])
}

func (c *compiler) call(n *node, name string) term {
	if name == "if" {
		return c.choose(n)
	}
	a := c.value(n.args[0])
	switch {
	case unaries[name].real != nil:
		return c.unary(n, name)
	case name == "log":
		return c.unary(n, "ln")
	case reciprocals[name] != "":
		return c.divide(term{re: c.number(1)}, c.unary(n, reciprocals[name]))
	case name == "pow":
		return c.raise(a, n.args[1])
	case name == "abs" && a.im == 0:
		return term{re: c.op(vm.FAbs, a.re, 0)}
	case name == "abs":
		return term{re: c.apply2(math.Hypot, a.re, a.im)}
	case name == "re" || name == "conj" && a.im == 0:
		return term{re: a.re}
	case name == "im":
		return term{re: c.imaginary(a)}
	case name == "arg":
		return term{re: c.apply2(math.Atan2, c.imaginary(a), a.re)}
	case name == "conj":
		return term{a.re, c.op(vm.FNeg, a.im, 0)}
	}
	return term{re: c.reduce(n, name)}
}

// reduce does a function of several real arguments, from left to right.
func (c *compiler) reduce(n *node, name string) vm.Reg {
	result := c.real(n.args[0], n)
	for i, arg := range n.args[1:] {
		switch next := c.real(arg, n); {
		case name == "max" || name == "clamp" && i == 0:
			result = c.op(vm.FMax, result, next)
		case name == "min" || name == "clamp":
			result = c.op(vm.FMin, result, next)
		case name == "hypot":
			result = c.apply2(math.Hypot, result, next)
		default:
			result = c.apply2(binaries[name], result, next)
		}
	}
	return result
}

// choose does if(condition, a, b). Without b it is undefined where the condition fails.
func (c *compiler) choose(n *node) term {
	condition, a, b := c.condition(n.args[0]), c.value(n.args[1]), term{re: c.number(math.NaN())}
	if len(n.args) == 3 {
		b = c.value(n.args[2])
	}
	pick := func(a, b vm.Reg) vm.Reg { return c.graph.Add(vm.Instr{Op: vm.Select, A: a, B: b, C: condition}) }
	if a.im == 0 && b.im == 0 {
		return term{re: pick(a.re, b.re)}
	}
	return term{pick(a.re, b.re), pick(c.imaginary(a), c.imaginary(b))}
}

// leavesReals lists the functions that can take a real number to a complex one.
var leavesReals = []string{"sqrt", "ln", "log2", "log10", "asin", "acos", "acosh", "atanh"}

func (c *compiler) unary(n *node, name string) term {
	f, a := unaries[name], c.value(n.args[0])
	isComplex := a.im != 0 || c.kind == Complex && slices.Contains(leavesReals, name)
	switch {
	case isComplex && f.complex != nil:
		return c.applyComplex(vm.ComplexFunc(func(z, _ complex128) complex128 { return f.complex(z) }), f.complex, a, a)
	case name == "sqrt":
		return term{re: c.op(vm.FSqrt, a.re, 0)}
	}
	return term{re: c.graph.Add(vm.Apply1(f.real, c.real(n.args[0], n)))}
}
