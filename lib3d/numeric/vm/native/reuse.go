package native

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// Inlined methods load the same fields and check the same bounds again and again. This pass remembers
// what the last few steps found. It forgets all at a call and at the start of a loop, so that the
// vm, which may take over at either, never needs a variable that the steps after no longer read.

// A formula is a step without its result.
type formula struct {
	do      action
	a, b    *variable
	op      asm.Op
	cond    asm.Cond
	kind    vm.Kind
	shift   uint8
	literal bool
	number  int32
}

// A fact says that a variable has the value of a formula or, with no variable, that a guard has passed.
type fact struct {
	formula
	holder *variable
}

// maxFacts is small, since keeping a value for long costs more than finding it again.
const maxFacts = 32

type facts []fact

func (f *function) reuseValues() {
	after := make([]facts, len(f.order)+1)
	for _, b := range f.order {
		var known facts
		if len(b.from) > 0 && !b.resumable {
			known = slices.Clone(after[b.from[0].rank]) // which is nil if that comes later
		}
		for _, from := range b.from {
			known.drop(func(k fact) bool { return !slices.Contains(after[from.rank], k) })
		}
		for i := range b.steps {
			known.improve(&b.steps[i])
			known.learn(&b.steps[i])
		}
		after[b.rank] = known
	}
}

func (known *facts) drop(isStale func(fact) bool) { *known = slices.DeleteFunc(*known, isStale) }

// about returns the formula, with a given action, that v holds.
func (known facts) about(v *variable, do action) (formula, bool) {
	for _, k := range known {
		if k.holder == v && k.do == do {
			return k.formula, true
		}
	}
	return formula{}, false
}

// formula makes a store the load that would give its value back.
func (st *step) formula() formula {
	f := formula{do: st.do, a: st.in[0].variable, op: st.op, cond: st.cond, kind: st.kind, shift: st.shift, literal: st.literal, number: st.number}
	if st.do == doStore {
		f.do = doLoad
	}
	if st.indexed || f.do != doLoad && len(st.in) > 1 {
		f.b = st.in[1].variable
	}
	return f
}

func (st *step) isRemembered() bool {
	switch st.do {
	case doLoad, doStore:
		return st.in[0].pinned == asm.None // a frame's cells are written in other ways too
	case doMove:
		return !st.in[0].isConstant() && st.in[0].home != 0
	}
	return st.do == doBinary || st.do == doUnary || st.do == doAddress || st.do == doSet || st.do == doGuard
}

func (known facts) improve(st *step) {
	if st.do == doNothing || st.do == doSettle {
		return // they mean those very variables
	}
	for i := range st.in {
		if copied, ok := known.about(st.in[i].variable, doMove); ok {
			st.in[i].variable = copied.a
		}
	}
	known.foldTest(st)
	if !st.isRemembered() || st.do == doStore || st.do == doMove {
		return
	}
	wanted := st.formula()
	switch i := slices.IndexFunc(known, func(k fact) bool { return k.formula == wanted }); {
	case i < 0:
	case st.do == doGuard:
		*st = step{do: doNothing, source: st.source}
	default:
		*st = step{do: doMove, in: []operand{{variable: known[i].holder, either: true}}, out: st.out, source: st.source}
	}
}

// foldTest has a step that asks whether a boolean is true make the comparison that gave it.
func (known facts) foldTest(st *step) {
	asks := (st.do == doBranch || st.do == doSelect || st.do == doSet) && st.literal && st.number == 0 && st.cond <= asm.NotEqual
	if !asks {
		return
	}
	set, ok := known.about(st.in[0].variable, doSet)
	if !ok || set.cond.IsFloat() && st.do == doSelect {
		return
	}
	if st.cond == asm.Equal {
		set.cond = set.cond.Not()
	}
	sides := []operand{{variable: set.a, kind: kindOf(set.cond.IsFloat())}}
	if !set.literal {
		sides = append(sides, operand{variable: set.b, kind: sides[0].kind})
	}
	st.in, st.cond, st.literal, st.number = append(sides, st.in[1:]...), set.cond, set.literal, set.number
}

func (known *facts) learn(st *step) {
	if st.do.isCall() {
		*known = nil
	}
	var news fact
	if st.isRemembered() {
		news.formula = st.formula()
		switch {
		case len(st.out) > 0:
			news.holder = st.out[0].variable
		case st.do == doStore:
			known.drop(func(k fact) bool { return k.do == doLoad && mayOverlap(k.formula, news.formula) })
			news.holder = st.in[len(st.in)-1].variable
		}
	}
	for _, o := range st.out {
		known.drop(func(k fact) bool { return k.holder == o.variable || k.a == o.variable || k.b == o.variable })
	}
	isLost := func(v *variable) bool { return v != nil && v.home == 0 && !v.isConstant() } // a temporary
	switch {
	case news.a == nil, isLost(news.holder), isLost(news.a), isLost(news.b):
	case len(st.out) > 0 && (news.holder == news.a || news.holder == news.b):
	case st.do == doStore && st.kind != vm.Word && st.kind != vm.Pointer: // which cuts the value down
	default:
		*known = append((*known)[max(0, len(*known)-maxFacts+1):], news)
	}
}

// mayOverlap knows only what Go's compiler does: a number is never stored over a pointer.
func mayOverlap(load, store formula) bool {
	if load.kind == vm.Pointer && store.kind != vm.Pointer {
		return false
	}
	samePlace := load.a == store.a && load.b == store.b && load.shift == store.shift
	apart := int64(load.number) - int64(store.number)
	return !samePlace || -wordSize < apart && apart < wordSize
}
