package vm

import (
	"slices"
	"unsafe"
)

// A copier copies one function's code into a builder.
type copier struct {
	*Builder
	from      *Function
	results   []Reg
	renamed   []Reg         // by the callee's register
	constant  []bool        // by the callee's register: its one Const has been emitted already
	writes    []int         // by the callee's register, with the caller's of the inputs
	targets   map[int]Label // by the callee's index
	positions map[int32]int32
	at        int32
	end       Label
	deferred  bool // of the call
}

func (b *Builder) inline(f *Function, inputs, results []Reg, deferred bool) {
	c := copier{Builder: b, from: f, results: results, deferred: deferred, targets: map[int]Label{}, positions: map[int32]int32{}, at: b.pos, end: b.NewLabel()}
	for _, g := range append(slices.Clip(f.inlined), f) {
		if !slices.Contains(b.inlining.inlined, g) {
			b.inlining.inlined = append(b.inlining.inlined, g)
		}
	}
	inLoop, cold := b.InLoop, b.cold
	b.entered = append(b.entered, f)
	c.renameRegisters(inputs)
	loopStart, loopEnd := c.findTargets()
	code := f.Code()
	for i := 1; i < len(code); i++ {
		b.InLoop = inLoop || loopStart <= i && i <= loopEnd
		if wanted := cold || code[i].cold; wanted != b.cold {
			next := b.NewLabel() // the two will be laid apart
			b.Emit(Instr{Op: Jump, To: next})
			b.cold = wanted
			b.Place(next)
		}
		if l, ok := c.targets[i]; ok {
			b.Place(l)
		}
		c.copy(&code[i])
	}
	b.entered = b.entered[:len(b.entered)-1]
	b.InLoop, b.cold, b.pos = inLoop, cold, c.at
	b.Place(c.end)
}

// renameRegisters lets the copy read its inputs and constants where they are, if it never writes them.
func (c *copier) renameRegisters(inputs []Reg) {
	code, writes := c.from.Code(), make([]int, c.from.registers)
	for i := 1; i < len(code); i++ {
		in := code[i].general()
		in.eachDef(func(r *Reg) { writes[r.index()]++ })
	}
	c.renamed, c.constant = append([]Reg{0}, c.NewRegs(c.from.registers-1)...), make([]bool, c.from.registers)
	for i, input := range inputs {
		if writes[1+i] == 0 {
			c.renamed[1+i] = input
		} else {
			c.Emit(Instr{Op: Move, D: c.renamed[1+i], A: input})
		}
	}
	for i := range inputs {
		writes[1+i]++
	}
	c.writes = writes
	for _, in := range code {
		if r := in.D.index(); in.Op == Const && r > len(inputs) && writes[r] == 1 {
			c.renamed[r], c.constant[r] = c.Const(Cell{in.K, in.P}), true
		}
	}
}

// findTargets gives each target of a jump a label, and returns a span that covers the loops.
func (c *copier) findTargets() (loopStart, loopEnd int) {
	code := c.from.Code()
	loopStart = len(code)
	for i := range code {
		target, isJump := code[i].Target()
		if !isJump {
			continue
		}
		if _, ok := c.targets[target]; !ok {
			c.targets[target] = c.NewLabel()
		}
		if target <= i && !code[i].cold {
			loopStart, loopEnd = min(loopStart, target), i
		}
	}
	return loopStart, loopEnd
}

func (c *copier) copy(original *Instr) {
	in := original.general()
	if in.Op == Const && c.constant[in.D.index()] {
		return
	}
	c.pos = c.position(in.pos)
	if site := in.Site(); site != nil {
		site = site.clone()
		if c.from.owner.IsWrapper() { // no call of the wrapper is left to look at the stop flag
			site.Deferred = c.deferred
		}
		in.P = unsafe.Pointer(site)
	}
	rename := func(r *Reg) { *r = c.renamed[r.index()] }
	in.eachUse(rename)
	in.eachDef(rename)
	if target, isJump := original.Target(); isJump {
		in.To = c.targets[target]
	}
	switch {
	case in.Op == Return && len(in.site().Args) == len(c.results): // any other follows a panic
		for i, r := range in.site().Args {
			c.Emit(Instr{Op: Move, D: c.results[i], A: r})
		}
		c.Emit(Instr{Op: Jump, To: c.end})
	case in.Op == Deferrer: // the caller is no wrapper, so nothing deferred this call during a panic
		c.Emit(Instr{Op: Const, D: in.D})
	case in.Op == Call && in.A != 0:
		c.call(in.site(), in.A, nil)
	default:
		c.Emit(in)
		if in.Op == Extern && in.site().makes != nil && c.areSettled(original.site().Args) && c.areSettled(original.site().Results) {
			c.made[in.site().Results[0]] = slices.Clone(in.site().Args)
		}
	}
}

func (c *copier) areSettled(regs []Reg) bool {
	return !slices.ContainsFunc(regs, func(r Reg) bool { return c.writes[r.index()] > 1 })
}

func (c *copier) position(pos int32) int32 {
	if _, ok := c.positions[pos]; !ok {
		c.positions[pos] = ^int32(len(c.inlining.inner))
		c.inlining.inner = append(c.inlining.inner, innerCall{c.from.header, pos, c.at})
	}
	return c.positions[pos]
}

// general undoes [Instr.specialise].
func (in Instr) general() Instr {
	switch in.Op {
	case ReturnOne:
		in.Op, in.A = Return, 0
	case Call, CallSlot:
		in.Op, in.D, in.B = Call, 0, 0
	}
	return in
}
