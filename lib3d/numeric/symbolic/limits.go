package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Where a quotient is 0/0 along a line, its values nearby are rounding errors and its bounds are infinite. If both its parts
// are zero wherever some term u equals c, Taylor's theorem takes the factors u − c out of them: what is left of each is a mean
// of one of its derivatives between c and u. That form is good near the line, and the quotient as written is good away from it.

// Limits on the work, since each factor that is taken out costs a derivative.
const (
	mostOrder     = 4  // of the zero in a divisor
	mostForms     = 24 // in a whole function
	mostCancelled = 2  // lines that cross in one quotient
)

// Continued returns the plain form of some floats, in which quotients have their limits where they are 0/0, and reports whether there are any such.
func Continued(graph *vm.Graph, outputs []vm.Reg) ([]vm.Reg, bool) {
	return (&continuation{algebra: algebra{graph}}).of(outputs)
}

// ContinuedBounds returns the same functions in a form that is for [Bounds] and [Derivatives], and cannot be run.
func ContinuedBounds(graph *vm.Graph, outputs []vm.Reg) ([]vm.Reg, bool) {
	return (&continuation{algebra: algebra{graph}, forBounds: true}).of(outputs)
}

// mayBeIndeterminate reports whether some floats divide by a term that varies, or multiply one by its logarithm.
func (g algebra) mayBeIndeterminate(outputs []term) (may bool) {
	var r *rewriting
	r = g.rewriting(func(a term, t vm.Term) term {
		_, hasLog := g.byTimesLog(a)
		may = may || hasLog || applies(t, vm.DivideComplex) || t.Op == vm.FDiv && r.Term(t.Args[1]).Op != vm.Const
		r.all(t.Args)
		return a
	})
	r.all(outputs)
	return may
}

type continuation struct {
	algebra
	forBounds bool
	made      int // forms
}

func (c *continuation) of(outputs []term) ([]term, bool) {
	if !c.mayBeIndeterminate(outputs) {
		return nil, false
	}
	outputs, ok := c.plain(outputs, c.complexQuotient)
	if !ok {
		return nil, false
	}
	var r *rewriting
	r = c.rewriting(func(a term, t vm.Term) term {
		switch {
		case t.Args == nil || applies(t, either):
			return a
		case t.Op == vm.Select && c.isUndefined(t.Args[0]) && c.isSinc(t.Args[1], t.Args[2]):
			c.made++
			return r.of(t.Args[1])
		}
		return c.continued(c.With(a, r.all(t.Args)...))
	})
	continued := c.withTimesLogs(r.all(outputs))
	return continued, c.made > 0
}

// isSinc reports whether a term and the condition that leaves it undefined are what [algebra.quotient] makes of sin(kb)/b.
func (g algebra) isSinc(a, condition term) bool {
	factors, test := g.monomialOf(a).factors, g.Term(condition)
	if len(factors) != 1 || !applies(g.Term(factors[0].base), special.SincDerivative) || test.Op != vm.FEq || !g.is(test.Args[1], 0) {
		return false
	}
	return slices.Equal(g.monomialOf(g.Term(factors[0].base).Args[1]).factors, g.monomialOf(test.Args[0]).factors)
}

// fraction writes a product or a sum of quotients over one divisor, since x·cot(x) and 1/x − 1/sin(x) have limits too.
// The divisor is 0 if there is none that varies.
func (g algebra) fraction(y term) (top, bottom term) {
	t := g.Term(y)
	isQuotient := func(t vm.Term) bool { return t.Op == vm.FDiv && g.Term(t.Args[1]).Op != vm.Const }
	if isQuotient(t) {
		return t.Args[0], t.Args[1]
	}
	if t.Op != vm.FMul && t.Op != vm.FAdd && t.Op != vm.FSub {
		return 0, 0
	}
	p, q := g.Term(t.Args[0]), g.Term(t.Args[1])
	switch {
	case t.Op != vm.FMul && isQuotient(p) && isQuotient(q):
		return g.op(t.Op, g.mul(p.Args[0], q.Args[1]), g.mul(q.Args[0], p.Args[1])), g.mul(p.Args[1], q.Args[1])
	case t.Op == vm.FMul && isQuotient(p):
		return g.mul(p.Args[0], t.Args[1]), p.Args[1]
	case t.Op == vm.FMul && isQuotient(q):
		return g.mul(t.Args[0], q.Args[0]), q.Args[1]
	}
	return 0, 0
}

// A form is a quotient with the factors of one zero taken out of both its parts.
type form struct {
	top, bottom term
	offset      term // from the zero
	atZero      term // what bottom is there
	order       int
}

// continued returns a term with a form of its own beside each line on which it is 0/0.
// Taken has the offsets from the lines that have been dealt with on the way to it.
func (c *continuation) continued(y term, taken ...term) term {
	a, b := c.fraction(y)
	if b == 0 || len(taken) == mostCancelled || c.Term(a).Op == vm.Const {
		return y
	}
	for _, top := range [2]term{a, c.factored(a)} {
		if angular, ok := c.byAngle(top, b); ok {
			c.made++
			return c.withBoundsOf(y, angular)
		}
	}
	forms := c.cancel(a, c.monomialOf(b), taken)
	if forms == nil {
		forms = c.cancel(a, c.byLengths(c.monomialOf(b)), taken)
	}
	values := make([]term, len(forms))
	for k, f := range forms {
		values[k] = c.continued(c.op(vm.FDiv, f.top, f.bottom), append(slices.Clip(taken), f.offset)...)
		y = c.withBoundsOf(y, values[k])
	}
	if forms == nil || c.forBounds {
		return y
	}
	return c.bestValue(y, a, b, forms, values)
}

func (c *continuation) withBoundsOf(y, other term) term {
	if c.forBounds {
		return c.call2(either, y, other)
	}
	return y
}

// bestValue takes the nearest form only where rounding could account for its difference from a/b, so it never does harm.
func (c *continuation) bestValue(written, a, b term, forms []form, values []term) term {
	size := func(a term) term { return c.op(vm.FAbs, a, 0) }
	errors := c.rounding()
	near, nearest := c.number(math.NaN()), c.number(infinity)
	for k, f := range forms {
		// At another zero of b, either this one's factors do not account for b, or what is left of it has changed much.
		steady := c.op(vm.FLessEq, size(c.sub(f.bottom, f.atZero)), c.scale(0.25, size(f.atZero)))
		accounts := c.op(vm.FLessEq, size(c.mul(f.bottom, c.power(f.offset, float64(f.order)))), c.scale(2, c.add(size(b), errors.of(b))))
		closer := c.op(vm.And, c.op(vm.And, accounts, steady), c.op(vm.FLess, size(f.offset), nearest))
		near, nearest = c.choose(closer, values[k], near), c.choose(closer, size(f.offset), nearest)
	}
	slack := c.add(errors.of(a), c.mul(size(near), errors.of(b)))
	agrees := c.op(vm.FLessEq, size(c.sub(a, c.op(vm.FMul, near, b))), slack)
	return c.choose(agrees, near, written)
}

// cancel returns the forms for the zeros that a shares with a divisor, the highest order first.
func (c *continuation) cancel(a term, bottom monomial, taken []term) (forms []form) {
	var found []zero
	for _, own := range bottom.factors {
		var last zero
		for _, z := range c.zerosOf(own.base) {
			// Once one is found the others are the same zero in other words, unless a square has two.
			if last.pivot != 0 && (z.pivot != last.pivot || c.Term(last.at).Op != vm.Const && z.at != c.neg(last.at)) || c.made >= mostForms {
				continue
			}
			if slices.Contains(found, z) {
				last = z
			} else if f, ok := c.formAt(z, a, bottom, taken); ok {
				forms, found, last = append(forms, f), append(found, z), z
				c.made++
			}
		}
	}
	slices.SortStableFunc(forms, func(f, g form) int { return g.order - f.order })
	return forms
}

func (c *continuation) formAt(z zero, a term, bottom monomial, taken []term) (f form, ok bool) {
	// What is left of a mean is right only to the first order in its own offset.
	if slices.ContainsFunc(taken, func(offset term) bool { return c.orderAt(offset, z, 1) > 0 }) || c.orderAt(a, z, 1) == 0 {
		return form{}, false
	}
	f = form{bottom: c.number(bottom.coefficient), offset: c.sub(z.pivot, z.at)}
	for _, part := range bottom.factors {
		if order := c.orderAt(part.base, z, mostOrder+1); order > 0 {
			f.order += order * int(part.count)
			part.base = c.remainder(part.base, z, order)
		}
		f.bottom = c.mul(f.bottom, c.power(part.base, part.count))
	}
	if f.order == 0 || f.order > mostOrder || c.orderAt(a, z, f.order) < f.order {
		return form{}, false
	}
	f.top, f.atZero = c.remainder(a, z, f.order), c.replaced(f.bottom, z.pivot, z.at)
	return f, true
}

// remainder returns a/(pivot − at)ⁿ, for a term that has a zero of that order.
func (c *continuation) remainder(a term, z zero, order int) term {
	scale := 1.0
	for k := range order {
		a, scale = c.derivativesBy(z.pivot, a)[0], scale/float64(k+1)
	}
	return c.scale(scale, c.onTheWay(a, z, order))
}

// onTheWay returns a derivative of some order where Taylor's remainder takes it: between a zero and its pivot.
func (c *continuation) onTheWay(a term, z zero, order int) term {
	share := c.number(1 / float64(order+1)) // where the mean is centred
	if c.forBounds {
		share = c.call2(anyShare, c.Input(0), c.number(float64(a)))
	}
	return c.replaced(a, z.pivot, c.add(z.at, c.mul(share, c.sub(z.pivot, z.at))))
}
