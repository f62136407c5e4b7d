package native

import (
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// Arguments and results go in Go's own registers, so a call is set up in one way whoever the callee
// turns out to be. Arguments that do not fit go to their homes in the callee's frame. Such results go
// after the callee's registers, and Closure points there.

// assign returns a register for each value, or None.
func (g *generator) assign(kinds []vm.Kind) []asm.Reg {
	ints, floats := g.roles.Ints[:g.roles.IntArgs], g.roles.Floats[:g.roles.FloatArgs]
	regs := make([]asm.Reg, len(kinds))
	for i, kind := range kinds {
		bank := &ints
		if isFloat(kind) {
			bank = &floats
		}
		regs[i] = asm.None
		if len(*bank) > 0 {
			regs[i], *bank = (*bank)[0], (*bank)[1:]
		}
		g.used |= only(regs[i])
	}
	return regs
}

func (g *generator) registersFor(operands []operand) []asm.Reg {
	kinds := make([]vm.Kind, len(operands))
	for i, o := range operands {
		kinds[i] = o.kind
	}
	return g.assign(kinds)
}

// cellAt returns where a value lies in a run of cells.
func cellAt(i int, kind vm.Kind) int32 { return int32(i)*cellSize + halfOf(kind).offset() }

// pass puts values where a call or a return leaves them, with any others in the frame from an
// offset on. It reports whether there were others. Afterwards no register holds a variable.
func (g *generator) pass(values []operand, overflow int32, moves ...move) (overflowed bool) {
	for i, r := range g.registersFor(values) {
		if r != asm.None {
			moves = append(moves, move{r, values[i].variable})
			continue
		}
		g.fetch(g.roles.Scratch, values[i].variable)
		g.storeHalf(values[i].kind == vm.Pointer, g.roles.Scratch, g.inFrame(overflow+cellAt(i, values[i].kind)))
		overflowed = true
	}
	g.shuffle(moves)
	g.now = registers{}
	return overflowed
}

// saveLive sends home what is wanted after a call.
func (g *generator) saveLive(st *step) {
	for _, o := range st.in {
		o.next = o.after
	}
	g.spillAll()
}

func (g *generator) accept(values []operand) {
	for i, r := range g.registersFor(values) {
		g.give(r, values[i])
	}
}

func (g *generator) receive(st *step) {
	g.SaveReturn(g.inFrame(0))
	g.accept(st.out)
}

func (g *generator) leave(st *step) {
	area := offset(g.FrameSize())
	if g.pass(st.in, area) {
		g.LoadAddress(g.roles.Closure, g.inFrame(area))
	}
	g.Return(g.inFrame(0))
}

func (g *generator) callGo(st *step) {
	g.saveLive(st)
	g.pass(st.in, 0)
	g.pointTo(g.roles.Closure, st.target)
	g.callOut(st.source)
	g.widen(st.out)
	g.accept(st.out)
}

// widen extends the narrow results of a Go function, whose upper bits are arbitrary.
func (g *generator) widen(results []operand) {
	for i, r := range g.registersFor(results) {
		switch results[i].kind {
		case vm.Int8:
			g.Unary(asm.SignExtend8, r, r)
		case vm.Int16:
			g.Unary(asm.SignExtend16, r, r)
		case vm.Int32:
			g.Unary(asm.SignExtend32, r, r)
		case vm.Uint8:
			g.Binary(asm.And, r, r, asm.Imm(0xFF))
		case vm.Uint16:
			g.Binary(asm.And, r, r, asm.Imm(0xFFFF))
		case vm.Uint32:
			g.Unary(asm.ZeroExtend32, r, r)
		}
	}
}

// A caller writes one call of a func value that may be the vm's.
type caller struct {
	*generator
	site          *vm.Site
	source        *vm.Instr
	size          int32 // of the caller's frame
	args, results []operand
	// slow has the vm see to the call, and fromHomes fetches the results that it leaves.
	slow, fromHomes *asm.Piece
}

func (g *generator) call(st *step) {
	site := st.source.Site()
	c := &caller{g, site, st.source, offset(st.source.K), st.in[:len(site.Args)], st.out, g.NewCold(), g.NewCold()}
	g.saveLive(st)
	if closure := g.roles.Closure; len(st.in) > len(c.args) {
		g.pass(c.args, c.size+cellSize, move{closure, st.in[len(c.args)].variable})
	} else {
		g.pass(c.args, c.size+cellSize)
		g.pointTo(closure, unsafe.Pointer(site.Slot))
		g.Load(vm.Pointer, closure, asm.At(closure, 0))
	}
	var foreign, retry *asm.Piece
	if self := c.recursion(); self != nil {
		c.callSelf(self)
	} else {
		foreign, retry = g.NewCold(), g.Split()
		c.callAdmitted(foreign)
	}
	done := g.Split()
	if foreign != nil {
		g.fill(foreign, func() { c.callForeign(retry, done) })
	}
	g.fill(c.slow, func() { c.callSlowly(done) })
	g.fill(c.fromHomes, func() {
		c.eachResult(func(r asm.Reg, v *variable) { g.fetch(r, v) })
		g.Jump(done)
	})
	g.accept(st.out)
}

// recursion returns the func value that the call's slot holds, if that is this very function.
func (c *caller) recursion() unsafe.Pointer {
	if c.source.A != 0 {
		return nil
	}
	value := *c.site.Slot
	if closure := vm.ClosureOf(value); closure == nil || closure.Function() != c.Function || abi.Resolve(value) != value {
		return nil
	}
	return value
}

// callSelf need not ask whether the callee may run.
func (c *caller) callSelf(self unsafe.Pointer) {
	scratch := c.roles.Scratch
	c.kept = append(c.kept, self)
	c.pointTo(scratch, self)
	c.Branch(asm.Test{Cond: asm.NotEqual, A: c.roles.Closure, B: asm.In(scratch)}, c.slow)
	c.LoadAddress(scratch, c.inFrame(c.size+offset(c.Reach())))
	c.checkRoom()
	c.invoke(func() { c.CallPiece(c.blocks[0].label) })
}

// callAdmitted calls a closure that has machine code, and has been admitted under this stop flag.
func (c *caller) callAdmitted(foreign *asm.Piece) {
	closure, scratch, admission := c.roles.Closure, c.roles.Scratch, c.spare()
	c.Branch(asm.Test{Cond: asm.Equal, A: closure, B: asm.Imm(0)}, c.slow)
	c.Const(scratch, uint64(abi.CallbackCode))
	c.BranchOnMemory(asm.NotEqual, asm.At(closure, 0), asm.In(scratch), foreign)
	c.Load(vm.Pointer, admission, asm.At(closure, c.links.Function))
	c.Load(vm.Pointer, admission, asm.At(admission, c.links.Admission))
	c.Branch(asm.Test{Cond: asm.Equal, A: admission, B: asm.Imm(0)}, c.slow)
	c.Load(vm.Pointer, scratch, asm.At(admission, c.links.Stop))
	c.BranchOnMemory(asm.NotEqual, c.inGate(abi.GateStop), asm.In(scratch), c.slow)
	c.Load(vm.Word, scratch, asm.At(admission, c.links.Reach))
	c.LoadAddress(scratch, asm.Address{Base: c.roles.Frame, Index: scratch, Offset: c.size})
	c.checkRoom()
	c.Load(vm.Word, admission, asm.At(admission, c.links.Code))
	c.invoke(func() { c.Call(admission) })
}

// checkRoom takes the end of the callee's frame in Scratch. There is no room once stopped.
func (c *caller) checkRoom() {
	c.BranchOnMemory(asm.Below, c.inGate(abi.GateLimit), asm.In(c.roles.Scratch), c.slow)
	c.ifPreempted(c.slow)
}

// invoke makes the callee's frame as the vm would, around the instruction that call writes.
func (c *caller) invoke(call func()) {
	scratch, frame := c.roles.Scratch, c.roles.Frame
	c.pointTo(scratch, unsafe.Pointer(c.source))
	c.store(vm.Pointer, scratch, c.inFrame(c.size+pointerHalf.offset()))
	c.LoadAddress(frame, c.inFrame(c.size))
	call()
	c.LoadAddress(frame, c.inFrame(-c.size))
	for i, r := range c.registersFor(c.results) {
		if o := c.results[i]; r == asm.None && o.after != never {
			c.Load(vm.Word, scratch, asm.At(c.roles.Closure, cellAt(i, o.kind)))
			c.sendHome(scratch, o.variable)
		}
	}
}

// eachResult visits the live results that come in registers.
func (c *caller) eachResult(visit func(asm.Reg, *variable)) {
	for i, r := range c.registersFor(c.results) {
		if r != asm.None && c.results[i].after != never {
			visit(r, c.results[i].variable)
		}
	}
}

// callForeign looks through a slot, or else calls a function that is not the vm's.
func (c *caller) callForeign(retry, done *asm.Piece) {
	closure, scratch := c.roles.Closure, c.roles.Scratch
	c.Const(scratch, uint64(abi.Code(unsafe.Pointer(abi.NewSlot()))))
	c.BranchOnMemory(asm.Equal, asm.At(closure, 0), asm.In(scratch), c.cold(func() {
		c.Load(vm.Pointer, closure, asm.At(closure, int32(unsafe.Offsetof(abi.Slot{}.Target))))
		c.Jump(retry)
	}))
	if !fitsRegisters(c.site.Signature, c.roles) {
		c.Jump(c.slow)
		return
	}
	if c.site.Deferred { // the vm tells the callee, if the work has been stopped or is itself deferred
		c.Load(vm.Pointer, scratch, c.inGate(abi.GateStop))
		c.Load(vm.Uint8, scratch, asm.At(scratch, 0))
		c.Branch(asm.Test{Cond: asm.NotEqual, A: scratch, B: asm.Imm(0)}, c.slow)
		c.Load(vm.Pointer, scratch, c.inGate(abi.GateFrame))
		c.BranchOnMemory(asm.NotEqual, asm.At(scratch, c.links.FrameToDeferrer), asm.Imm(0), c.slow)
	}
	c.callOut(c.source)
	c.widen(c.results)
	c.ifStopped(c.cold(func() {
		c.eachResult(c.sendHome)
		c.help(c.links.Pause, c.source)
		c.Jump(c.fromHomes)
	}))
	c.Jump(done)
}

// callSlowly has the vm either make the whole call, or ready the callee and say where its code is.
func (c *caller) callSlowly(done *asm.Piece) {
	regs := c.registersFor(c.args)
	home := func(i int) asm.Address { return c.inFrame(int32(c.site.Args[i]) + halfOf(c.args[i].kind).offset()) }
	for i, r := range regs {
		if r == asm.None {
			r = c.roles.Scratch
			c.Load(vm.Word, r, c.inFrame(c.size+cellAt(1+i, c.args[i].kind)))
		}
		c.storeHalf(c.args[i].kind == vm.Pointer, r, home(i))
	}
	c.help(c.links.Prepare, c.source)
	c.Branch(asm.Test{Cond: asm.Equal, A: c.roles.Ints[0], B: asm.Imm(0)}, c.fromHomes)
	c.Move(c.roles.Closure, c.roles.Ints[0])
	c.Move(c.spare(), c.roles.Ints[1])
	c.followStack()
	for i, r := range regs {
		if r != asm.None {
			c.Load(vm.Word, r, home(i))
		}
	}
	c.invoke(func() { c.Call(c.spare()) })
	c.Jump(done)
}
