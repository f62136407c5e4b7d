package native

import (
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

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

// setUpCall passes the arguments, and puts the func value in Closure.
func (g *generator) setUpCall(st *step) {
	site, closure := st.source.Site(), g.roles.Closure
	args, overflow := st.in[:len(site.Args)], offset(st.source.K)+cellSize
	g.saveLive(st)
	if st.source.A != 0 {
		g.pass(args, overflow, move{closure, st.in[len(args)].variable})
		return
	}
	g.pass(args, overflow)
	g.pointTo(closure, unsafe.Pointer(site.Slot))
	g.Load(vm.Pointer, closure, asm.At(closure, 0))
}

// throughSlot goes back to retry with the target of the func value in Closure, if that is a slot.
func (g *generator) throughSlot(retry *asm.Piece) {
	closure, scratch := g.roles.Closure, g.roles.Scratch
	g.Const(scratch, uint64(abi.Code(unsafe.Pointer(abi.NewSlot()))))
	g.BranchOnMemory(asm.Equal, asm.At(closure, 0), asm.In(scratch), g.cold(func() {
		g.Load(vm.Pointer, closure, asm.At(closure, int32(unsafe.Offsetof(abi.Slot{}.Target))))
		g.Jump(retry)
	}))
}

// functionOf loads the function of the closure in Closure into spare.
func (g *generator) functionOf(ifNil, ifForeign *asm.Piece) {
	closure, scratch := g.roles.Closure, g.roles.Scratch
	g.ifZero(closure, ifNil)
	g.Const(scratch, uint64(abi.CallbackCode))
	g.BranchOnMemory(asm.NotEqual, asm.At(closure, 0), asm.In(scratch), ifForeign)
	g.Load(vm.Pointer, g.spare(), asm.At(closure, g.links.Function))
}

func (g *generator) ifZero(r asm.Reg, to *asm.Piece) {
	g.Branch(asm.Test{Cond: asm.Equal, A: r, B: asm.Imm(0)}, to)
}

// ifSet branches if the byte that r points to is not 0, and spoils r.
func (g *generator) ifSet(r asm.Reg, to *asm.Piece) {
	g.Load(vm.Uint8, r, asm.At(r, 0))
	g.Branch(asm.Test{Cond: asm.NotEqual, A: r, B: asm.Imm(0)}, to)
}

func (g *generator) call(st *step) {
	site := st.source.Site()
	c := &caller{g, site, st.source, offset(st.source.K), st.in[:len(site.Args)], st.out, g.NewCold(), g.NewCold()}
	g.setUpCall(st)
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
	value := atomic.LoadPointer(c.site.Slot)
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
	scratch, admission := c.roles.Scratch, c.spare()
	c.functionOf(c.slow, foreign)
	c.Load(vm.Pointer, admission, asm.At(admission, c.links.Admission))
	c.ifZero(admission, c.slow)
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
	scratch := c.roles.Scratch
	c.throughSlot(retry)
	if !fitsRegisters(c.site.Signature, c.roles) {
		c.Jump(c.slow)
		return
	}
	if c.site.Deferred { // the vm tells the callee, if the work has been stopped or is itself deferred
		c.Load(vm.Pointer, scratch, c.inGate(abi.GateStop))
		c.ifSet(scratch, c.slow)
		c.Load(vm.Pointer, scratch, c.inGate(abi.GateFrame))
		c.BranchOnMemory(asm.NotEqual, asm.At(scratch, c.links.FrameToDeferrer), asm.Imm(0), c.slow)
	}
	c.callOut(c.source)
	c.widen(c.results)
	c.ifStopped(c.cold(func() {
		c.eachResult(c.sendHome)
		c.pause(c.source)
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
	c.followStack()
	c.ifZero(c.roles.Ints[0], c.fromHomes)
	c.Move(c.roles.Closure, c.roles.Ints[0])
	c.Move(c.spare(), c.roles.Ints[1])
	for i, r := range regs {
		if r != asm.None {
			c.Load(vm.Word, r, home(i))
		}
	}
	c.invoke(func() { c.Call(c.spare()) })
	c.Jump(done)
}
