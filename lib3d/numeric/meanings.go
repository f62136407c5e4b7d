package numeric

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Two things mean in a formula what they mean in a textbook, and not what they do in Go: odd roots, and angles beyond ±π.

// raise returns a to the power that a node gives. A written fraction with an odd denominator takes the real root.
func (c *compiler) raise(a term, exponent *node) term {
	b := c.value(exponent)
	top, bottom, ok := c.fraction(exponent)
	if !ok || c.kind == Complex || math.Mod(bottom, 2) == 0 || math.Mod(top, bottom) == 0 {
		return c.power(a, b)
	}
	if math.Mod(top, 2) == 0 {
		return c.power(term{re: c.op(vm.FAbs, a.re, 0)}, b)
	}
	return term{re: c.apply2(special.OddPower, a.re, b.re)}
}

// fraction returns the whole numbers whose quotient n is written as, without their signs.
func (c *compiler) fraction(n *node) (top, bottom float64, ok bool) {
	switch {
	case n.kind == numberToken && (n.text == "⅓" || n.text == "⅔"):
		return math.Round(3 * n.value), 3, true
	case n.is("-") && len(n.args) == 1:
		return c.fraction(n.args[0])
	case !n.is("/"):
		return 0, 0, false
	}
	top, constantTop := c.constant(n.args[0])
	bottom, constantBottom := c.constant(n.args[1])
	return top, bottom, constantTop && constantBottom && math.Mod(top, 1) == 0 && math.Mod(bottom, 1) == 0
}

func (c *compiler) constant(n *node) (float64, bool) {
	t := c.value(n)
	cell, ok := c.graph.Constant(t.re)
	return cell.Float(), ok && t.im == 0
}

// angle returns theta, which runs one turn from the formula's first angle.
func (c *compiler) angle(y, x vm.Reg) vm.Reg {
	if c.firstAngle == -math.Pi {
		return c.apply2(math.Atan2, y, x)
	}
	// Turning the plane puts atan2's one jump at the first angle.
	middle := c.firstAngle + math.Pi
	sin, cos := math.Sincos(middle)
	if math.Abs(sin*cos) < 1e-15 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	turned := c.multiply(term{x, y}, term{c.number(cos), c.number(-sin)})
	theta := c.op(vm.FAdd, c.apply2(math.Atan2, turned.im, turned.re), c.number(middle))
	return c.op(vm.FMin, c.op(vm.FMax, theta, c.number(c.firstAngle)), c.number(c.firstAngle+2*math.Pi))
}

// findFirstAngle returns where theta starts: at −π, unless a condition or an equation sets it against an angle beyond ±π.
func (c *compiler) findFirstAngle() float64 {
	least, most, lower := math.Inf(1), math.Inf(-1), math.Inf(1)
	seen := map[*node]bool{}
	var visit func(n *node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n] = true
		isEquation := n == c.root && c.kind == Equation && n.is("-")
		for side, arg := range n.args {
			visit(arg)
			if len(n.args) != 2 || !n.isCondition() && !isEquation || !c.isTheta(arg) {
				continue
			}
			if angle, ok := c.constant(n.args[1-side]); ok && !math.IsNaN(angle-angle) {
				least, most = min(least, angle), max(most, angle)
				if side == 0 && (n.is(">") || n.is(">=")) || side == 1 && (n.is("<") || n.is("<=")) {
					lower = min(lower, angle)
				}
			}
		}
	}
	visit(c.root)
	switch {
	case least >= -math.Pi && most <= math.Pi:
		return -math.Pi
	case c.kind == Equation && least == most: // keep the jump away from the solution
		return least - math.Pi
	case least >= 0 && most <= 2*math.Pi:
		return 0
	case lower == least:
		return lower
	}
	return 2 * math.Pi * math.Floor(least/(2*math.Pi))
}

func (c *compiler) isTheta(n *node) bool {
	return n.kind == nameToken && n.args == nil && fold(n.text) == "theta"
}
