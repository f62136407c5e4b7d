package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Factor is a float whose zeros are zeros of a product, wherever Rest is defined and Margin is at most zero.
// Across them the product rises with the factor if Rest is positive, unless it only touches zero.
type Factor struct{ Zero, Rest, Margin vm.Reg }

// mostFactors limits the work on a product of very many terms.
const mostFactors = 64

// Factors returns the factors of a plain float, without their powers.
func Factors(graph *vm.Graph, product vm.Reg) []Factor {
	f := factoring{splitter: newSplitter(graph, 4)}
	f.visit(product, f.number(1), f.number(-1))
	if len(f.found) == 0 && !f.positive || f.visits > 8*mostFactors || len(f.found) > mostFactors {
		return []Factor{{product, f.number(1), f.number(-1)}}
	}
	return f.found
}

type factoring struct {
	splitter
	found    []Factor
	visits   int
	positive bool // a factor has been left out for having no zeros
}

func (f *factoring) visit(a, rest, margin term) {
	f.visits++
	switch t := f.Term(a); {
	case t.Op == vm.Const || f.visits > 8*mostFactors:
	case applies(t, math.Exp): // it is zero only by underflow
		f.positive = true
	case t.Op == vm.FNeg:
		f.visit(t.Args[0], f.neg(rest), margin)
	case f.keepsZeros(t):
		f.visit(t.Args[0], rest, margin)
	case t.Op == vm.FMul:
		f.visit(t.Args[0], f.op(vm.FMul, rest, t.Args[1]), margin)
		f.visit(t.Args[1], f.op(vm.FMul, rest, t.Args[0]), margin)
	case t.Op == vm.FDiv && f.Term(t.Args[1]).Op == vm.Const:
		f.visit(t.Args[0], f.op(vm.FDiv, rest, t.Args[1]), margin)
	case t.Op == vm.FSub && f.is(t.Args[0], 0):
		f.visit(t.Args[1], f.neg(rest), margin)
	default:
		// A side of a min that is never negative encloses nothing, so its zeros are no border of the others'.
		if touching, others := f.touchingSide(a, searchDepth); touching != 0 {
			f.visit(others, rest, margin)
			f.visit(touching, rest, f.bothOf(margin, f.neg(others)))
		} else if !f.addLevels(a, rest, margin) {
			f.add(a, rest, margin)
		}
	}
}

// touchingSide returns a side of a min that is never negative, if it has one, and the least of the others.
func (g algebra) touchingSide(a term, depth int) (touching, others term) {
	t := g.Term(a)
	for i := 0; i < 2 && t.Op == vm.FMin && depth > 0; i++ {
		if g.neverNegative(t.Args[i], searchDepth) {
			return t.Args[i], t.Args[1-i]
		}
		if touching, others := g.touchingSide(t.Args[i], depth-1); touching != 0 {
			return touching, g.op(vm.FMin, others, t.Args[1-i])
		}
	}
	return 0, 0
}

func (g algebra) neverNegative(a term, depth int) bool {
	switch t := g.Term(a); {
	case t.Op == vm.FAdd || t.Op == vm.FMax:
		return depth > 0 && g.neverNegative(t.Args[0], depth-1) && g.neverNegative(t.Args[1], depth-1)
	default:
		return t.Op == vm.FAbs || t.Op == vm.FMul && t.Args[0] == t.Args[1] || applies(t, math.Hypot)
	}
}

// bothOf returns a margin that holds where two others do. The first may be the one that always holds.
func (g algebra) bothOf(a, b term) term {
	if g.is(a, -1) {
		return b
	}
	return g.op(vm.FMax, a, b)
}

// keepsZeros reports whether t is zero just where its first argument is.
func (f *factoring) keepsZeros(t vm.Term) bool {
	switch {
	case t.Op == vm.FSub || t.Op == vm.FAdd:
		return f.is(t.Args[1], 0)
	case t.Op == vm.FMul:
		return t.Args[0] == t.Args[1]
	case applies(t, vm.Pow) || applies(t, special.OddPower):
		power, constant := f.value(t.Args[1])
		return constant && power > 0
	}
	return t.Op == vm.FAbs || t.Op == vm.FSqrt || applies(t, math.Cbrt)
}

// add writes an angle as the half-plane on which it is zero, and squares a root away.
func (f *factoring) add(a, rest, margin term) {
	factor := Factor{a, rest, margin}
	// An angle that runs from some start is held within its turn by a max and a min of constants.
	varying := slices.DeleteFunc(f.of(a).terms(), func(b term) bool { return f.Term(b).Op == vm.Const })
	if len(varying) == 1 {
		if found, ok := f.angleOf(varying[0]); ok && math.Abs(found.c/found.k) <= math.Pi+rounding {
			left, behind := f.ray(found)
			factor = Factor{left, f.scale(found.k, rest), f.bothOf(margin, behind)}
		}
	}
	if r, ok := f.rootedOf(a, searchDepth); ok {
		level := f.level(r)
		factor = Factor{f.scale(math.Copysign(1, r.k), f.sub(r.under, f.square(level))), rest, f.bothOf(margin, f.neg(level))}
	}
	if !slices.ContainsFunc(f.found, func(other Factor) bool { return other.Zero == factor.Zero && other.Margin == factor.Margin }) {
		f.found = append(f.found, factor)
	}
}
