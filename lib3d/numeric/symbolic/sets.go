package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Logic joins margins by "and" and "or". A margin is a float that holds where it is at most zero.
// The zero Logic always holds.
type Logic struct {
	Margins uint64 // a bit for each
	Parts   []Logic
	Either  bool // one margin or part is enough
}

// Holds reports whether l holds, given the set of margins that do.
func (l *Logic) Holds(margins uint64) bool {
	if l.Either && l.Margins&margins != 0 || !l.Either && l.Margins&^margins != 0 {
		return l.Either
	}
	for i := range l.Parts {
		if l.Parts[i].Holds(margins) == l.Either {
			return l.Either
		}
	}
	return !l.Either
}

// Shifted returns l with its margins numbered from first.
func (l Logic) Shifted(first int) Logic {
	l.Margins <<= first
	l.Parts = slices.Clone(l.Parts)
	for i, part := range l.Parts {
		l.Parts[i] = part.Shifted(first)
	}
	return l
}

// Split returns the place where all the given floats are at most zero as a logic of at most so many margins.
// It takes max, min and abs apart, so the margins have fewer creases. Unless they must have no zeros but those of the floats,
// it also writes a range of angles with half-planes, and squares roots away.
func Split(graph *vm.Graph, all []vm.Reg, most int, sameZeros bool) ([]vm.Reg, Logic) {
	s := newSplitter(graph, most)
	if !sameZeros {
		s.total = map[term]bool{}
	}
	whole := &extreme{}
	for _, a := range all {
		e := s.of(a)
		if !sameZeros {
			e = e.mapped(s.wedge).mapped(s.squared)
		}
		whole.parts = append(whole.parts, e)
	}
	whole = s.decided(whole)
	// Planes come first: what is cut along them stays exactly in them.
	var planes, rest []term
	for _, a := range whole.terms() {
		if s.isLinear(a, 8) {
			planes = both(planes, []term{a})
		} else {
			rest = both(rest, []term{a})
		}
	}
	if found := append(planes, rest...); len(found) <= most {
		return found, logicOf(whole, found)
	}
	if len(all) > most {
		all = append(all[:most-1:most-1], margins{algebra: s.algebra}.worst(all[most-1:]))
	}
	return all, Logic{Margins: 1<<len(all) - 1}
}

// An extreme is one term, or else the greatest or the least of its parts.
type extreme struct {
	term  term
	parts []*extreme
	least bool
}

func leaf(a term) *extreme { return &extreme{term: a} }

func extremeOf(least bool, a, b *extreme) *extreme {
	return &extreme{parts: []*extreme{a, b}, least: least}
}

func (e *extreme) terms() []term {
	if e.term != 0 {
		return []term{e.term}
	}
	var all []term
	for _, part := range e.parts {
		all = append(all, part.terms()...)
	}
	return all
}

// mapped replaces each term by a rising function of it.
func (e *extreme) mapped(f func(term) *extreme) *extreme { return e.turned(false, f) }

// turned is mapped for a function that may be a falling one.
func (e *extreme) turned(falling bool, f func(term) *extreme) *extreme {
	if e.term != 0 {
		return f(e.term)
	}
	out := &extreme{least: e.least != falling}
	for _, part := range e.parts {
		out.parts = append(out.parts, part.turned(falling, f))
	}
	return out
}

type splitter struct {
	algebra
	most int
	done map[term]*extreme
	// total says which terms are defined everywhere. If it is nil, the caller sees to where they are not.
	total map[term]bool
}

func newSplitter(graph *vm.Graph, most int) splitter {
	return splitter{algebra: algebra{graph}, most: most, done: map[term]*extreme{}}
}

// of returns an extreme with the value of a.
func (s splitter) of(a term) *extreme {
	if s.done[a] == nil {
		s.done[a] = leaf(a)
		if e := s.split(a, s.Term(a)); e != nil && e.term == 0 && len(e.terms()) <= s.most {
			s.done[a] = e
		}
	}
	return s.done[a]
}

func (s splitter) split(a term, t vm.Term) *extreme {
	switch t.Op {
	case vm.FMax, vm.FMin:
		// One side of an "or" may be undefined, but not one of a min or a max.
		if left := s.alternative(t.Args[0]); left != t.Args[0] || s.total == nil || s.isTotal(a) {
			return extremeOf(t.Op == vm.FMin, s.of(left), s.of(s.alternative(t.Args[1])))
		}
	case vm.FNeg:
		return s.negated(t.Args[0])
	case vm.FAbs:
		if !applies(s.Term(t.Args[0]), math.Hypot) {
			return extremeOf(false, s.of(t.Args[0]), s.negated(t.Args[0]))
		}
	case vm.FAdd, vm.FSub:
		return s.of(t.Args[0]).mapped(func(left term) *extreme {
			return s.of(t.Args[1]).turned(t.Op == vm.FSub, func(right term) *extreme { return leaf(s.op(t.Op, left, right)) })
		})
	case vm.FMul, vm.FDiv:
		if inner, k, ok := s.multiple(t); ok {
			return s.of(inner).turned(k < 0, func(b term) *extreme { return leaf(s.scale(k, b)) })
		}
	case vm.Select:
		return s.branch(a, t)
	}
	return nil
}

// isTotal reports whether a is made only of operations that are defined everywhere.
func (s splitter) isTotal(a term) bool {
	total, known := s.total[a]
	if known {
		return total
	}
	switch t := s.Term(a); t.Op {
	case vm.FSqrt, vm.Extern:
	case vm.Const:
		total = !s.isUndefined(a)
	case vm.Math1, vm.Math2:
		power, constant := s.value(t.Args[len(t.Args)-1])
		total = applies(t, vm.Pow) && constant && power == math.Trunc(power) ||
			slices.ContainsFunc([]any{math.Hypot, math.Atan2, math.Sin, math.Cos, math.Exp}, func(f any) bool { return applies(t, f) })
	default:
		total = true
	}
	total = total && !slices.ContainsFunc(s.Term(a).Args, func(arg term) bool { return !s.isTotal(arg) })
	s.total[a] = total
	return total
}

func (s splitter) negated(a term) *extreme {
	return s.of(a).turned(true, func(b term) *extreme { return leaf(s.neg(b)) })
}

// multiple reads a product or a quotient as a term times a constant.
func (g algebra) multiple(t vm.Term) (inner term, k float64, ok bool) {
	if k, ok := g.value(t.Args[1]); ok && t.Op == vm.FDiv {
		return t.Args[0], 1 / k, true
	} else if ok {
		return t.Args[0], k, true
	}
	k, ok = g.value(t.Args[0])
	return t.Args[1], k, ok && t.Op == vm.FMul
}

// fallback reads a as the result of orElse.
func (g algebra) fallback(a term) (defined, otherwise term, ok bool) {
	t := g.Term(a)
	if t.Op != vm.Select {
		return 0, 0, false
	}
	test := g.Term(t.Args[2])
	return t.Args[0], t.Args[1], test.Op == vm.FEq && test.Args[0] == t.Args[0] && test.Args[1] == t.Args[0]
}

// alternative returns one side of an "or" without the other, which stands in where it is undefined.
func (s splitter) alternative(a term) term {
	if defined, otherwise, ok := s.fallback(a); ok && s.Term(otherwise).Op != vm.Const {
		return defined
	}
	return a
}

// branch splits what Go code spells with if: max, min and abs.
func (s splitter) branch(a term, t vm.Term) *extreme {
	if defined, otherwise, ok := s.fallback(a); ok {
		return s.of(defined).mapped(func(b term) *extreme { return leaf(s.orElse(b, otherwise)) })
	}
	yes, no, test := t.Args[0], t.Args[1], s.Term(t.Args[2])
	if test.Op != vm.FLess && test.Op != vm.FLessEq {
		return nil
	}
	small, large := test.Args[0], test.Args[1]
	if s.is(large, 0) {
		large = s.neg(small)
	} else if s.is(small, 0) {
		small = s.neg(large)
	}
	for _, sides := range [][]term{test.Args, {small, large}} {
		if yes == sides[0] && no == sides[1] || yes == sides[1] && no == sides[0] {
			return extremeOf(yes == sides[0], s.of(yes), s.of(no))
		}
	}
	return nil
}

// decided returns e without its constants. What is left with no parts always holds if it is a greatest, and never if a least.
func (s splitter) decided(e *extreme) *extreme {
	if e.term != 0 {
		if value, constant := s.value(e.term); constant {
			return &extreme{least: !(value <= rounding)}
		}
		return e
	}
	out := &extreme{least: e.least}
	for _, part := range e.parts {
		switch part = s.decided(part); {
		case part.term != 0 || len(part.parts) > 0:
			out.parts = append(out.parts, part)
		case part.least != e.least:
			return part
		}
	}
	return out
}

// isLinear looks no deeper into a than some depth.
func (g algebra) isLinear(a term, depth int) bool {
	switch t := g.Term(a); t.Op {
	case vm.FAdd, vm.FSub, vm.FNeg:
		return depth > 0 && !slices.ContainsFunc(t.Args, func(arg term) bool { return !g.isLinear(arg, depth-1) })
	case vm.FMul, vm.FDiv:
		inner, _, ok := g.multiple(t)
		return ok && depth > 0 && g.isLinear(inner, depth-1)
	default:
		return t.Args == nil
	}
}

// logicOf numbers the terms of e by their places among some margins.
func logicOf(e *extreme, margins []term) Logic {
	l := Logic{Either: e.least}
	for _, part := range e.parts {
		if part.term != 0 {
			l.Margins |= 1 << slices.Index(margins, part.term)
		} else if inner := logicOf(part, margins); inner.Either == l.Either {
			l.Margins |= inner.Margins
			l.Parts = append(l.Parts, inner.Parts...)
		} else {
			l.Parts = append(l.Parts, inner)
		}
	}
	return l
}
