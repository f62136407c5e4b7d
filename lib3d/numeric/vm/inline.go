package vm

import (
	"iter"
	"slices"
	"sort"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A call is inlined by copying the callee's finished code, so the callee may come from any cell. The
// builder mostly guesses what will be called: a guard in front of the copy compares, and makes the
// real call if the guess is wrong. So a function can be redefined while its callers run.

// The most instructions in a function that is inlined.
const (
	maxInlined        = 32
	maxInlinedInLoop  = 120
	maxInlinedLiteral = 400  // an iterator, or the body of a loop over one
	maxGrown          = 4000 // the size of a caller that takes no more
)

// inlining is the part of a Function that concerns inlining.
type inlining struct {
	// guess is what guards expect: the addresses of the function and of its one func value. They match
	// nothing once the function is outdated, so that the real call is made and fails.
	guess    struct{ function, value uintptr }
	inlined  []*Function // into this one, at any depth
	inner    []innerCall // position -1 is the first
	bound    []Kind      // of the bindings
	recovers bool        // it has a Deferrer instruction
}

// An innerCall is a position in an inlined function, and that of the call.
type innerCall struct {
	code    *Instr // the function's header
	pos, at int32
}

// callsAt lists the calls that a position of f is within, innermost first.
func (f *Function) callsAt(pos int32) iter.Seq2[Owner, int] {
	return func(yield func(Owner, int) bool) { f.yieldCalls(pos, yield) }
}

func (f *Function) yieldCalls(pos int32, yield func(Owner, int) bool) bool {
	if pos >= 0 {
		return yield(f.owner, int(pos))
	}
	inner := f.inner[^pos]
	return inner.code.function().yieldCalls(inner.pos, yield) && f.yieldCalls(inner.at, yield)
}

// outdated says why f must no longer run, and shuts off its copies of functions that must not.
func (f *Function) outdated() error {
	for _, g := range f.inlined {
		if g.owner.Outdated() != nil {
			g.retire()
		}
	}
	return f.owner.Outdated()
}

//go:norace
func (f *Function) retire() { f.guess.function, f.guess.value = 1, 1 }

// Call adds a call of the func value in a register, or else in the site's slot, which probably holds
// likely. It gives the site its results.
func (b *Builder) Call(site *Site, value Reg, likely *Function) []Reg {
	site.Results = b.NewRegs(site.Signature.results)
	b.call(site, value, likely)
	return slices.Clip(site.Results)
}

func (b *Builder) call(site *Site, value Reg, likely *Function) {
	call := site.Instr(Call)
	call.A = value
	if value != 0 {
		likely = b.likely(value)
	}
	if likely == nil || value == 0 && likely.bindings > 0 || len(likely.bound) != likely.bindings || !b.worthInlining(likely, site.Args) {
		b.Emit(call)
		return
	}
	if bindings, isKnown := b.made[value]; isKnown || site.Sure {
		b.inline(likely, slices.Concat(site.Args, bindings), site.Results, site.Deferred)
		return
	}
	wrong, done := b.NewLabel(), b.NewLabel()
	b.inline(likely, slices.Concat(site.Args, b.guard(likely, site.Slot, value, wrong)), site.Results, site.Deferred)
	b.Rarely(wrong, done, func() { b.Emit(call) })
	b.Place(done)
}

// guard jumps unless the callee is f, and returns its bindings.
func (b *Builder) guard(f *Function, slot *unsafe.Pointer, value Reg, wrong Label) (bindings []Reg) {
	word := func(base Reg, offset uintptr) Reg { return b.Value(Instr{Op: LoadWord, A: base, K: uint64(offset)}) }
	expect := func(x, y Reg) {
		b.Emit(Instr{Op: JumpIf, Unless: true, A: b.Value(Instr{Op: Eq, A: x, B: y}), To: wrong})
	}
	if h := b.hunches[value]; h != nil && h.slot != nil {
		b.Emit(Instr{Op: JumpIf, Unless: true, A: b.Value(Instr{Op: EqPtr, A: value, B: b.Const(Cell{P: h.through})}), To: wrong})
		slot, value = h.slot, 0
	}
	var found Reg
	guess := &f.guess.function
	if value == 0 {
		found, guess = word(b.Const(Cell{P: unsafe.Pointer(slot)}), 0), &f.guess.value
	} else {
		code := b.Const(Cell{W: uint64(abi.CallbackCode)})
		expect(word(value, 0), code)
		found = word(value, unsafe.Offsetof(Closure{}.function))
	}
	expect(found, word(b.Const(Cell{P: unsafe.Pointer(guess)}), 0))
	for i, kind := range f.bound {
		load := Instr{Op: LoadWord, NotNil: true, A: value, K: uint64(reg(1 + i))}
		if kind == Pointer {
			load.Op, load.K = LoadPtr, load.K+uint64(unsafe.Offsetof(Cell{}.P))
		}
		bindings = append(bindings, b.Value(load))
		b.hunches[bindings[i]] = b.hunches[value].bindings[i]
	}
	return bindings
}

func (b *Builder) worthInlining(f *Function, args []Reg) bool {
	limit := maxInlined
	switch {
	case b.cold || f.kept > 0 || f.recovers && b.Wrapper || len(b.code) > maxGrown || slices.Contains(b.entered, f):
		return false
	case f.bindings > 0 && b.InLoop || slices.ContainsFunc(args, func(r Reg) bool { return b.likely(r) != nil }):
		limit = maxInlinedLiteral
	case b.InLoop:
		limit = maxInlinedInLoop
	}
	return f.hotLength() <= limit
}

// hotLength counts the instructions before the cold ones, and a share of those.
func (f *Function) hotLength() int {
	hot := sort.Search(f.length, func(i int) bool { return f.Code()[i].cold })
	return hot + (f.length-hot)/4
}

// InlineDeferred adds a copy of f's code in place of a deferred call that is sure to be of f, if that is worth it.
// inputs has the arguments and then the bindings. The results are dropped.
func (b *Builder) InlineDeferred(f *Function, inputs []Reg) (done bool) {
	if f.kept > 0 || f.hotLength() > maxInlinedInLoop || len(b.code) > maxGrown {
		return false
	}
	b.inline(f, inputs, b.NewRegs(f.signature.results), true)
	return true
}
