package native

import (
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// The vm checks before each inlined call that it has the right callee, and otherwise makes a real call
// and comes back. Machine code guesses that it has, and if not hands over to the vm for good. With
// no way back in, the code around is straight and free of calls.
//
// For a named function the check is that two words in memory are equal, and only a redefinition
// changes them. Such an assumption is trusted until the next call, or until the goroutine yields.

// An assumption is the addresses of two words.
type assumption [2]uint64

//go:norace
func (a assumption) holds() bool {
	words := (*[2]*uint64)(unsafe.Pointer(&a))
	return *words[0] == *words[1]
}

// assumptionOf returns what a jump assumes if it is not taken, or else nil.
func (s *selector) assumptionOf(jump *vm.Instr) *assumption {
	if jump.Op != vm.JumpEq || !jump.Unless {
		return nil
	}
	var a assumption
	for i, r := range [...]vm.Reg{jump.A, jump.B} {
		load := s.producer(r)
		base := s.pointer(load.A)
		if load.Op != vm.LoadWord || base.state != constant || base.bits == 0 {
			return nil
		}
		a[i] = base.bits + load.K
	}
	return &a
}

// isRealCall reports whether b is where a failed check leads.
func (b *block) isRealCall() bool {
	return slices.ContainsFunc(b.steps, func(st step) bool { return st.do == doCall && st.source.Cold() })
}

// guess cuts the ways to the real calls. Each time that a translation is abandoned, the next guesses less.
func (f *function) guess(abandoned int) {
	guessed := func(b *block) bool {
		switch {
		case b.taken == nil || !b.taken.isRealCall():
			return false
		case b.assumes != nil:
			return abandoned < 2 && b.assumes.holds()
		}
		return abandoned == 0
	}
	cut := slices.DeleteFunc(slices.Clone(f.order), func(b *block) bool { return !guessed(b) })
	if len(cut) == 0 {
		return
	}
	f.findLive()
	for _, b := range cut {
		exit := &b.steps[len(b.steps)-1]
		exit.do, exit.source = doExit, &f.code[b.taken.start]
		if b.assumes != nil {
			*exit = f.assume(*b.assumes, exit.source)
		}
		// All that the vm would need there stays live, even if the check is dropped: the vm may
		// come to it from an earlier one.
		needs := step{do: doNothing, source: exit.source}
		for _, u := range b.taken.live {
			if !u.isConstant() {
				needs.in = append(needs.in, operand{variable: u.variable, either: true})
			}
		}
		b.steps, b.taken = append(b.steps, needs), nil
	}
	f.rankBlocks()
	f.hoistAssumptions()
}

func (f *function) assume(a assumption, otherwise *vm.Instr) step {
	if !slices.Contains(f.assumptions, a) {
		f.assumptions = append(f.assumptions, a)
	}
	return step{do: doAssume, number: int32(slices.Index(f.assumptions, a)), source: otherwise}
}

// hoistAssumptions checks, before each loop without calls, what the loop assumes. That makes the checks
// within it needless.
func (f *function) hoistAssumptions() {
	f.findLoops()
	for _, header := range f.order {
		if !header.isHeader() || header.loop.calls || len(header.loop.assumes) == 0 {
			continue
		}
		before := &block{start: header.start, next: header, last: &f.code[header.start]}
		for _, number := range header.loop.assumes {
			before.steps = append(before.steps, f.assume(f.assumptions[number], before.last))
		}
		for _, from := range header.from {
			for _, edge := range [...]**block{&from.next, &from.taken} {
				if *edge == header && from.rank < header.rank {
					*edge = before
				}
			}
		}
		f.blocks = slices.Insert(f.blocks, slices.Index(f.blocks, header), before)
	}
	f.rankBlocks()
}

// abandoning returns code that leaves every live variable at home, and has the vm go on from an instruction.
func (g *generator) abandoning(from *vm.Instr) *asm.Piece {
	if g.giveUp != nil {
		return g.giveUp
	}
	return g.cold(func() {
		g.spillAll()
		g.pointTo(g.roles.Ints[1], unsafe.Pointer(from))
		g.Jump(g.abandon)
	})
}

func (g *generator) check(a assumption, otherwise *asm.Piece) {
	base, word := g.roles.Scratch, g.roles.Closure
	g.Const(base, a[0])
	g.Load(vm.Word, word, asm.At(base, 0))
	distance := a[1] - a[0]
	if !isSmall(distance) {
		g.Const(base, a[1])
		distance = 0
	}
	g.BranchOnMemory(asm.NotEqual, asm.At(base, int32(distance)), asm.In(word), otherwise)
}

// recheck sees to what b trusts, when coming to its start from Go.
func (g *generator) recheck(b *block) {
	if len(b.trusts) > 0 {
		otherwise := g.abandoning(&g.code[b.start])
		for _, a := range b.trusts {
			g.check(a, otherwise)
		}
	}
}
