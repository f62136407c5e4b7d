package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A switch is a comparison or a sign: a term that jumps where two others are level. What is made of it need not jump.
// sign(a)·|a|^p does not, nor does if(x < 1, x², x), though no box about the place is small enough to show it.
// Setting the two terms equal, and the switch each way in turn, shows it over the reals.

// A level is where a equals b. Only b may be a constant.
type level struct{ a, b term }

// Limits on the work of healing. Past them a switch counts as a jump.
const (
	mostLevels  = 30 // the bits left in a doubt
	healingWork = 60_000
)

// levelOf returns the level at which a term switches, and whether the term compares b with a.
func (g algebra) levelOf(t vm.Term) (l level, reversed, ok bool) {
	switch {
	case comparisons[t.Op] != nil && t.Args[0] != t.Args[1]:
		a, b := t.Args[0], t.Args[1]
		if g.Term(b).Op != vm.Const && (g.Term(a).Op == vm.Const || a < b) {
			return level{b, a}, true, true
		}
		return level{a, b}, false, true
	case applies(t, special.Sign) || applies(t, special.Step):
		return level{t.Args[0], g.number(0)}, false, true
	case applies(t, math.Copysign):
		return level{t.Args[1], g.number(0)}, false, true
	}
	return level{}, false, false
}

// heal marks the switches, and finds which outputs are continuous across each.
func (c *compiler) heal(outputs []term) {
	c.healed = make([]interval.Doubts, len(outputs))
	var levels []level
	for i, a := range c.terms {
		l, _, ok := c.levelOf(c.Term(a))
		at := slices.Index(levels, l)
		if ok && at < 0 && len(levels) < min(mostLevels, healingWork/len(c.terms)) {
			at, levels = len(levels), append(levels, l)
		}
		if ok && at >= 0 {
			c.steps[i].mark = interval.Jump << (1 + at)
		}
	}
	for at, l := range levels {
		below, on, above := c.beside(l, -1, outputs), c.beside(l, 0, outputs), c.beside(l, 1, outputs)
		for k := range outputs {
			if c.same(below[k], on[k]) && c.same(on[k], above[k]) {
				c.healed[k] |= interval.Jump << (1 + at)
			}
		}
	}
}

func (g algebra) same(a, b term) bool {
	x, constantA := g.value(a)
	y, constantB := g.value(b)
	if constantA && constantB {
		return math.Abs(x-y) <= 1e-14*math.Abs(x)
	}
	return a == b
}

// beside returns the limits of some terms as a level is neared from one side, or their values on it if the side is 0.
func (g algebra) beside(l level, side float64, terms []term) []term {
	var r *rewriting
	r = g.rewriting(func(a term, t vm.Term) term {
		if a == l.a {
			return r.of(l.b)
		}
		if t.Args == nil {
			return a
		}
		args := r.all(t.Args)
		if own, reversed, ok := g.levelOf(t); ok && own == l {
			first, last := 0, len(args)-1
			if reversed {
				first, last = last, first
			}
			if comparisons[t.Op] != nil {
				args[first], args[last] = g.number(side), g.number(0)
			} else {
				args[last] = g.number(side)
			}
		}
		return g.simplified(a, t.Op, args)
	})
	return r.all(terms)
}

// simplified returns a with other arguments, and without its zeros and ones.
func (g algebra) simplified(a term, op vm.Op, args []term) term {
	switch op {
	case vm.FAdd:
		return g.add(args[0], args[1])
	case vm.FSub:
		return g.sub(args[0], args[1])
	case vm.FMul:
		return g.mul(args[0], args[1])
	case vm.FDiv:
		return g.div(args[0], args[1])
	case vm.Select:
		return g.choose(args[2], args[0], args[1])
	}
	return g.With(a, args...)
}
