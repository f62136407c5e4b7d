package native

import (
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// A selector turns the vm's instructions into steps.
type selector struct {
	*function
	roles          *asm.Roles
	frame, closure *variable
	numbers        map[number]*variable
	anchors        []uint64

	block  *block
	source *vm.Instr
	// The index of the last instruction to write each register, and of the first that may be
	// folded into a later one: that is in the same block, with no call in between.
	writers  map[vm.Reg]int
	foldable int
}

type number struct {
	bits  uint64
	float bool
}

func (f *function) selectSteps(roles *asm.Roles) {
	s := &selector{function: f, roles: roles, numbers: map[number]*variable{}, writers: map[vm.Reg]int{}}
	s.frame, s.closure = &variable{pinned: roles.Frame}, &variable{pinned: roles.Closure}
	starts := f.cutBlocks()
	s.block = f.blocks[0]
	s.receive()
	for i := 1; i < len(f.code); i++ {
		if b := starts[i]; b != nil {
			s.block, s.foldable = b, i
		}
		s.source = &f.code[i]
		s.instruction(s.source)
		for result, r := range s.source.Results() {
			s.writers[r] = i
			s.clearUnwritten(result, r)
		}
	}
}

// clearUnwritten keeps the rubbish in a processor's register from ever being stored as a pointer.
// Nearly all these moves are dead.
func (s *selector) clearUnwritten(result int, r vm.Reg) {
	for _, h := range bothHalves {
		if s.source.Op != vm.Put && s.written(s.source, result, h).state == unwritten {
			s.move(s.half(r, h), s.number(0))
		}
	}
}

func (s *selector) add(st step) {
	st.source = s.source
	s.block.steps = append(s.block.steps, st)
	if st.do.isCall() {
		s.foldable = s.source.Index() + 1
	}
}

// producer returns the instruction that gave r its value, if its operands still have theirs.
func (s *selector) producer(r vm.Reg) *vm.Instr {
	i := s.writers[r]
	in := &s.code[i]
	if i < s.foldable || s.writers[in.A] >= i || s.writers[in.B] >= i || s.writers[in.C] >= i {
		return new(vm.Instr)
	}
	return in
}

func (s *selector) word(r vm.Reg) *variable    { return s.half(r, wordHalf) }
func (s *selector) pointer(r vm.Reg) *variable { return s.half(r, pointerHalf) }

func temporary() *variable { return &variable{pinned: asm.None, last: asm.None} }

func (s *selector) number(bits uint64) *variable { return s.shared(number{bits, false}) }

// shared returns the one variable for a number, so that a loop keeps it in one register.
func (s *selector) shared(n number) *variable {
	if s.numbers[n] == nil {
		s.numbers[n] = temporary()
		s.numbers[n].knowledge = knowledge{constant, n.bits}
	}
	return s.numbers[n]
}

// as returns v as an operand that must be in a register for a kind.
func (s *selector) as(kind vm.Kind, v *variable) operand {
	if v.isConstant() {
		v = s.shared(number{v.bits, isFloat(kind)})
	}
	if isFloat(kind) {
		v.votes++
	} else {
		v.votes--
	}
	return operand{variable: v, kind: kind}
}

func (s *selector) all(kind vm.Kind, variables ...*variable) []operand {
	operands := make([]operand, len(variables))
	for i, v := range variables {
		operands[i] = s.as(kind, v)
	}
	return operands
}

// whole returns v as an operand that may be in any register, unless it is a pointer.
func (s *selector) whole(v *variable) operand {
	if v.isConstant() || v.isPointer {
		return s.as(vm.Word, v)
	}
	return operand{variable: v, either: true}
}

func (s *selector) move(d, from *variable) {
	if !d.isConstant() && d != from {
		s.add(step{do: doMove, in: []operand{s.whole(from)}, out: []operand{s.whole(d)}})
	}
}

func (s *selector) instruction(in *vm.Instr) {
	if _, isJump := in.Target(); isJump {
		s.jump(in)
		return
	}
	switch in.Op {
	case vm.Move:
		s.move(s.word(in.D), s.word(in.A))
		s.move(s.pointer(in.D), s.pointer(in.A))
	case vm.Const:
		s.move(s.word(in.D), s.number(in.K))
		s.move(s.pointer(in.D), s.number(uint64(uintptr(in.P))))
	case vm.Select:
		s.choose(s.word(in.D), s.truth(in.C), s.word(in.A), s.word(in.B))
	case vm.Check:
		s.guard(test{asm.Above, s.word(in.A), s.word(in.B)}, in.A, in.B)
	case vm.Keep:
		s.storeCell(in.A, s.inFrame(offset(in.K)))
	case vm.Shelved:
		s.shelved(in)
	case vm.Sweep:
		if in.K == vm.SweepNow.K {
			s.assist(in)
		}
	case vm.Pick:
		s.pick(in)
	case vm.Put:
		s.put(in)
	default:
		if !s.arithmetic(in) && !s.memory(in) && !s.call(in) {
			s.assist(in)
		}
	}
}

// A test is a condition on two variables.
type test struct {
	cond asm.Cond
	a, b *variable
}

var comparisons = map[vm.Op]asm.Cond{
	vm.Eq: asm.Equal, vm.EqPtr: asm.Equal, vm.Less: asm.Less, vm.LessU: asm.Below,
	vm.FEq: asm.FEqual, vm.FLess: asm.FLess, vm.FLessEq: asm.FLessEq,
	vm.JumpEq: asm.Equal, vm.JumpEqK: asm.Equal, vm.JumpLess: asm.Less, vm.JumpLessK: asm.Less,
	vm.JumpFLess: asm.FLess, vm.JumpFLessEq: asm.FLessEq,
}

// comparison returns the test that in makes, if it makes one.
func (s *selector) comparison(in *vm.Instr) (test, bool) {
	cond, ok := comparisons[in.Op]
	switch in.Op {
	case vm.EqPtr:
		return test{cond, s.pointer(in.A), s.pointer(in.B)}, true
	case vm.Not:
		return test{asm.Equal, s.word(in.A), s.number(0)}, true
	case vm.JumpEqK, vm.JumpLessK:
		return test{cond, s.word(in.A), s.number(in.K)}, true
	}
	return test{cond, s.word(in.A), s.word(in.B)}, ok
}

// truth returns the test that a boolean is true.
func (s *selector) truth(r vm.Reg) test { return test{asm.NotEqual, s.word(r), s.number(0)} }

// testing returns a step that makes a test, with a constant second if it has one.
func (s *selector) testing(do action, t test) (st step, swapped bool) {
	if t.cond.IsFloat() {
		return step{do: do, cond: t.cond, in: s.all(vm.Float64, t.a, t.b)}, false
	}
	swapped = t.a.isConstant()
	if swapped {
		t = test{t.cond.Swapped(), t.b, t.a}
	}
	if t.b.isConstant() && isSmall(t.b.bits) {
		return step{do: do, cond: t.cond, in: s.all(vm.Word, t.a), literal: true, number: int32(t.b.bits)}, swapped
	}
	return step{do: do, cond: t.cond, in: s.all(vm.Word, t.a, t.b)}, swapped
}

func (s *selector) set(d *variable, t test) {
	st, _ := s.testing(doSet, t)
	st.out = s.all(vm.Word, d)
	s.add(st)
}

func (s *selector) choose(d *variable, t test, then, otherwise *variable) *variable {
	st, _ := s.testing(doSelect, t)
	st.in, st.out = append(st.in, s.all(vm.Word, then, otherwise)...), s.all(vm.Word, d)
	s.add(st)
	return d
}

// guard panics if t holds. The message may quote two registers, which are the sides of t.
func (s *selector) guard(t test, a, b vm.Reg) {
	if t.a.isConstant() && t.b.isConstant() && (t.a.bits < t.b.bits || t.a.bits != t.b.bits && t.cond == asm.Equal) {
		return // every guard is Equal, Above or AboveEq
	}
	st, swapped := s.testing(doGuard, t)
	st.blamed = [2]vm.Reg{a, b}
	if swapped {
		st.blamed = [2]vm.Reg{b, a}
	}
	s.add(st)
}

func (s *selector) jump(in *vm.Instr) {
	t, compares := s.comparison(in)
	switch {
	case in.Op == vm.Jump:
		return
	case in.Op == vm.JumpIf:
		t = s.truth(in.A)
	case !compares:
		panic(refusal("it has an unknown kind of jump"))
	case in.Op == vm.JumpEqK && in.K == 0:
		t.a = s.zeroIfZero(in.A)
	}
	if in.Unless {
		t.cond = t.cond.Not()
	}
	st, _ := s.testing(doBranch, t)
	s.add(st)
	s.block.assumes = s.assumptionOf(in)
}
