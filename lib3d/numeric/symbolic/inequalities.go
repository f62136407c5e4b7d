package symbolic

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Truth returns the truth of a float that is 1 or 0.
func Truth(graph *vm.Graph, condition vm.Reg) vm.Reg {
	g := algebra{graph}
	if t := g.Term(condition); t.Op == vm.IntToFloat {
		return t.Args[0]
	}
	return g.op(vm.FLess, g.number(0), g.op(vm.FAbs, condition, 0))
}

// Inequalities returns floats that are all at most zero where a truth holds. Elsewhere, but on the border, one is positive or NaN.
func Inequalities(graph *vm.Graph, truth vm.Reg) []vm.Reg {
	m := margins{algebra{graph}, map[claim][]term{}}
	return m.of(truth, true)
}

// A claim is that a truth holds, or that it fails.
type claim struct {
	truth term
	holds bool
}

type margins struct {
	algebra
	done map[claim][]term
}

func (m margins) of(truth term, holds bool) []term {
	all, ok := m.done[claim{truth, holds}]
	if !ok {
		all = m.split(truth, holds)
		m.done[claim{truth, holds}] = all
	}
	return all
}

func (m margins) split(truth term, holds bool) []term {
	t := m.Term(truth)
	switch {
	case t.Op == vm.Const:
		if known, _ := m.Constant(truth); (known.W != 0) == holds {
			return nil
		}
		return []term{m.number(1)}
	case t.Op == vm.Not:
		return m.of(t.Args[0], !holds)
	case t.Op == vm.And && holds || t.Op == vm.Or && !holds:
		return both(m.of(t.Args[0], holds), m.of(t.Args[1], holds))
	case t.Op == vm.And || t.Op == vm.Or:
		return m.either(m.of(t.Args[0], holds), m.of(t.Args[1], holds))
	case t.Op == vm.Select:
		return m.branches(t.Args[2], m.of(t.Args[0], holds), m.of(t.Args[1], holds))
	case (t.Op == vm.FLess || t.Op == vm.FLessEq) && holds:
		return []term{m.sub(t.Args[0], t.Args[1])}
	case t.Op == vm.FLess || t.Op == vm.FLessEq: // a comparison with NaN fails
		return []term{m.orElse(m.sub(t.Args[1], t.Args[0]), m.number(-1))}
	case t.Op == vm.FEq && holds:
		return []term{m.op(vm.FAbs, m.op(vm.FSub, t.Args[0], t.Args[1]), 0)}
	case holds:
		return []term{m.choose(truth, m.number(-1), m.number(1))}
	}
	return []term{m.choose(truth, m.number(1), m.number(-1))}
}

// branches gives the margins of a branch, which is how Go code spells && and ||.
func (m margins) branches(condition term, ifTrue, ifFalse []term) []term {
	never := []term{m.number(1)}
	switch {
	case slices.Equal(ifFalse, never):
		return both(m.of(condition, true), ifTrue)
	case slices.Equal(ifTrue, never):
		return both(m.of(condition, false), ifFalse)
	}
	// What both ways need is needed anyway.
	shared := slices.DeleteFunc(slices.Clone(ifTrue), func(a term) bool { return !slices.Contains(ifFalse, a) })
	isShared := func(a term) bool { return slices.Contains(shared, a) }
	ifTrue, ifFalse = slices.DeleteFunc(slices.Clone(ifTrue), isShared), slices.DeleteFunc(slices.Clone(ifFalse), isShared)
	switch {
	case len(ifTrue) == 0:
		return both(shared, m.either(m.of(condition, true), ifFalse))
	case len(ifFalse) == 0:
		return both(shared, m.either(m.of(condition, false), ifTrue))
	}
	// Joining each with its side of the condition would leave a wall of zeros between the two.
	return both(shared, []term{m.choose(condition, m.worst(ifTrue), m.worst(ifFalse))})
}

func both(a, b []term) []term {
	all := slices.Clone(a)
	for _, margin := range b {
		if !slices.Contains(all, margin) {
			all = append(all, margin)
		}
	}
	return all
}

func (m margins) either(a, b []term) []term {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	x, y := m.worst(a), m.worst(b)
	return []term{m.op(vm.FMin, m.orElse(x, y), m.orElse(y, x))}
}

func (m margins) worst(all []term) term {
	worst := all[0]
	for _, margin := range all[1:] {
		worst = m.op(vm.FMax, worst, margin)
	}
	return worst
}

// orElse returns a where that is defined, and b elsewhere.
func (g algebra) orElse(a, b term) term { return g.choose(g.op(vm.FEq, a, a), a, b) }
