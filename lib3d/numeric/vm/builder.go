package vm

import (
	"slices"
	"unsafe"
)

// A Label names a place in a function's code.
type Label int32

// A Builder collects the code of a function. It takes any number of registers and moves, and
// leaves it to Finish to make the code good.
type Builder struct {
	// InLoop says that the code being added runs many times a call.
	InLoop bool
	// Wrapper is what the owner's IsWrapper will say.
	Wrapper bool
	// Translator, if there is one, makes machine code of the function once it is hot.
	Translator *Translator

	signature *Signature
	fixed     int // registers that the caller sets, with the return address
	registers int
	labels    Label
	pos       int32
	prologue  []Instr
	code      []Instr
	hoisted   map[Cell]Reg
	constants map[Reg]uint64
	kept      int
	cold      bool
	repeated  []*Site // the allocations in loops
	single    []*Site // and the others

	inlining inlining
	hunches  map[Reg]*hunch
	made     map[Reg][]Reg // the bindings of func values that are known for certain
	entered  []*Function   // those being inlined
}

// NewBuilder starts a function whose bindings take the given number of registers.
func NewBuilder(signature *Signature, bindings int) *Builder {
	fixed := 1 + signature.params + bindings
	return &Builder{
		signature: signature, fixed: fixed, registers: fixed, code: make([]Instr, 0, 64),
		hoisted: map[Cell]Reg{}, constants: map[Reg]uint64{}, hunches: map[Reg]*hunch{}, made: map[Reg][]Reg{},
	}
}

// Bound says what the next binding holds. A closure is inlined only if this has been said of all.
func (b *Builder) Bound(kind Kind) { b.inlining.bound = append(b.inlining.bound, kind) }

// Inputs returns the registers of the parameters, then the bindings.
func (b *Builder) Inputs() []Reg { return firstRegs(b.fixed)[1:] }

// NewRegs returns n unused registers.
func (b *Builder) NewRegs(n int) []Reg {
	regs := make([]Reg, n)
	for i := range regs {
		regs[i] = b.newReg()
	}
	return regs
}

func (b *Builder) newReg() Reg {
	b.registers++
	return reg(b.registers - 1)
}

// NewZeroed returns n registers that are zero when the function starts.
func (b *Builder) NewZeroed(n int) []Reg {
	regs := b.NewRegs(n)
	for _, r := range regs {
		b.prologue = append(b.prologue, Instr{Op: Const, D: r})
	}
	return regs
}

// NewKept returns the index of the first of n cells for [Keep] to write. No instruction reads them:
// they are for [Owner.Leave] and [Stack.Calls]. When the function starts the first is zero, and the rest are anything.
func (b *Builder) NewKept(n int) int {
	first, zero := b.kept, b.NewZeroed(1)[0]
	b.prologue = append(b.prologue, Instr{Op: Keep, A: zero, K: uint64(first)})
	b.kept += n
	return first
}

// SetCold says whether the code that follows is laid out of the way. It may change only between a jump and a label.
func (b *Builder) SetCold(cold bool) { b.cold = cold }

// Rarely adds code that is laid out of the way. Only a jump to start leads to it, and it ends with one to then.
func (b *Builder) Rarely(start, then Label, emit func()) {
	past, outer := b.NewLabel(), b.cold
	b.Emit(Instr{Op: Jump, To: past})
	b.cold = true
	b.Place(start)
	emit()
	b.Emit(Instr{Op: Jump, To: then})
	b.cold = outer
	b.Place(past)
}

// NewLabel returns a label that is yet to be placed.
func (b *Builder) NewLabel() Label {
	b.labels++
	return b.labels - 1
}

// Place puts l before the next instruction.
func (b *Builder) Place(l Label) { b.Emit(Instr{Op: label, To: l}) }

// At sets the source position of the instructions that follow.
func (b *Builder) At(pos int) { b.pos = int32(pos) }

// Emit adds an instruction.
func (b *Builder) Emit(in Instr) {
	if in.Op.hasSite() {
		site := in.site()
		site.Args, site.Results = slices.Clone(site.Args), slices.Clone(site.Results)
	}
	in.pos, in.cold = b.pos, b.cold
	b.follow(&in)
	if in.Op == Extern && in.site().allocates != nil {
		b.noteAllocation(in.site())
	}
	b.inlining.recovers = b.inlining.recovers || in.Op == Deferrer
	b.code = append(b.code, in)
}

// Value adds an instruction with a new register for D, which nothing else may write.
func (b *Builder) Value(in Instr) Reg {
	in.D = b.newReg()
	b.Emit(in)
	return in.D
}

// Const returns a register that holds c, which nothing may write.
func (b *Builder) Const(c Cell) Reg {
	in := Instr{Op: Const, K: c.W, P: c.P}
	switch {
	case !b.InLoop:
		in.D = b.Value(in)
	case b.hoisted[c] != 0:
		return b.hoisted[c]
	default:
		in.D = b.newReg()
		b.hoisted[c] = in.D
		b.prologue = append(b.prologue, in)
	}
	b.constants[in.D] = c.W
	return in.D
}

// Finish returns the function.
func (b *Builder) Finish(owner Owner, effects Effects) *Function {
	b.layOut()
	b.threadJumps()
	b.decideBranches()
	b.dropUnused()
	b.reuseMemory()
	b.fuse()
	b.dropUnused()
	b.coalesce()
	clear(b.constants) // their registers may now be shared
	b.dropUnused()
	b.tidyJumps()
	b.fuse() // what only a move or a jump kept apart
	b.rotateLoops()
	b.tidyJumps()
	f := &Function{signature: b.signature, owner: owner, effects: effects}
	f.registers = b.renumber()
	b.assemble(f)
	return f
}

// layOut puts the prologue first and the cold code last.
func (b *Builder) layOut() {
	code := append(make([]Instr, 0, len(b.prologue)+len(b.code)), b.prologue...)
	for _, cold := range []bool{false, true} {
		for _, in := range b.code {
			if in.cold == cold {
				code = append(code, in)
			}
		}
	}
	b.code = code
}

// renumber closes the gaps between registers and returns how many are left.
func (b *Builder) renumber() int {
	count, renamed := b.fixed, make([]Reg, b.registers)
	b.rename(func(r Reg) Reg {
		if r.index() < b.fixed {
			return r
		}
		if renamed[r.index()] == 0 {
			renamed[r.index()] = reg(count)
			count++
		}
		return renamed[r.index()]
	})
	return count
}

func (b *Builder) rename(to func(Reg) Reg) {
	visit := func(r *Reg) { *r = to(*r) }
	for i := range b.code {
		b.code[i].eachUse(visit)
		b.code[i].eachDef(visit)
	}
}

// assemble lays out the code after a header that leads back to f.
func (b *Builder) assemble(f *Function) {
	code := append(make([]Instr, 0, len(b.code)+1), Instr{P: unsafe.Pointer(f)})
	places := make([]int, b.labels)
	for _, in := range b.code {
		if in.Op == label {
			places[in.To] = len(code)
		} else {
			in.index = int32(len(code))
			code = append(code, in)
		}
	}
	spare := b.signature.results
	for i := range code {
		switch in := &code[i]; {
		case in.Op.isJump():
			in.To = Label((places[in.To] - 1 - i) * int(unsafe.Sizeof(*in)))
		case in.Op == Keep:
			in.K = uint64(reg(f.registers + int(in.K)))
		case in.Op == Call || in.Op == Extern:
			in.K = uint64(reg(f.registers + b.kept))
			spare = max(spare, in.site().width())
		}
		if code[i].Op.hasSite() {
			code[i].specialise()
		}
	}
	f.header, f.length = &code[0], len(code)
	f.bindings, f.kept, f.inlining = b.fixed-1-b.signature.params, b.kept, b.inlining
	f.reach = uintptr(reg(f.registers + f.kept + spare + 1))
	f.translator = b.Translator
	f.open()
}

func (in *Instr) specialise() {
	switch site := in.site(); {
	case in.Op == Return && len(site.Args) == 1:
		in.Op, in.A = ReturnOne, site.Args[0]
	case in.Op == Call:
		if len(site.Results) == 1 {
			in.D = site.Results[0]
		}
		if in.A == 0 && len(site.Args) > 0 && !site.Fixed {
			in.Op, in.B = CallSlot, site.Args[0]
			site.last.Store(&noCallee)
		}
	}
}
