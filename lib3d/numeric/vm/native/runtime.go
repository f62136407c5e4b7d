package native

import (
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// This file has the code that deals with Go: its collector, its scheduler, and the vm's helpers.

func (g *generator) pointTo(r asm.Reg, p unsafe.Pointer) { g.Const(r, uint64(uintptr(p))) }

func (g *generator) storeHalf(isPointer bool, from asm.Reg, to asm.Address) {
	if isPointer {
		g.store(vm.Pointer, from, to)
	} else {
		g.store(vm.Word, from, to)
	}
}

// store shows the collector both the old pointer and the new while it is marking, as compiled Go
// does. Frames are on the heap, so that goes for them too. It spoils no register.
func (g *generator) store(kind vm.Kind, from asm.Reg, to asm.Address) {
	if kind == vm.Pointer && g.giveUp == nil {
		marking, scratch := g.NewCold(), g.roles.Scratch
		g.BranchOnMemory(asm.NotEqual, g.inGate(abi.GateMarking), asm.Imm(0), marking)
		back := g.Split()
		g.Aside(marking, func() {
			g.Store(vm.Word, from, g.inGate(gateNew))
			g.Store(vm.Word, scratch, g.inGate(gateScratch))
			g.Load(vm.Word, scratch, to)
			g.CallPiece(g.barrier)
			g.Jump(back)
		})
	}
	g.Store(kind, from, to)
}

// The words of the gate's frame that the write barrier uses.
const (
	gateNew = abi.GateFree + iota*wordSize
	gateOld
	gateScratch
	gateBuffer
	gateReturn
	gateFloats
)

// writeBarrier takes the old pointer in Scratch. It must be written last, when it is known which
// floats it has to keep.
func (g *generator) writeBarrier() {
	scratch, buffer := g.roles.Scratch, g.roles.Barrier
	keep := func(access func(vm.Kind, asm.Reg, asm.Address)) {
		access(vm.Word, buffer, g.inGate(gateBuffer))
		for i, r := range g.roles.Floats {
			if g.used.has(r) {
				access(vm.Word, r, g.inGate(gateFloats+int32(i)*wordSize))
			}
		}
	}
	g.SaveReturn(g.inGate(gateReturn))
	g.Store(vm.Word, scratch, g.inGate(gateOld))
	keep(g.Store)
	g.Const(scratch, uint64(abi.WriteBarrier()))
	g.Call(scratch)
	for i, pointer := range [...]int32{gateNew, gateOld} {
		g.Load(vm.Word, scratch, g.inGate(pointer))
		g.Store(vm.Word, scratch, asm.At(buffer, int32(i)*wordSize))
	}
	keep(g.Load)
	g.Load(vm.Word, scratch, g.inGate(gateScratch))
	g.Return(g.inGate(gateReturn))
}

// throughGate calls the func value in Closure, which spoils every register but Frame.
func (g *generator) throughGate() {
	g.Const(g.roles.Scratch, uint64(abi.Gate()))
	g.Call(g.roles.Scratch)
}

// spare is free during a call: it is no argument.
func (g *generator) spare() asm.Reg { return g.roles.Ints[len(g.roles.Ints)-1] }

// noteFrame tells the machine where the innermost frame is, and leaves spare pointing at that field.
// It needs no barrier, since the machine points to the stack anyway.
func (g *generator) noteFrame() {
	g.Load(vm.Word, g.spare(), g.inGate(abi.GateFrame))
	g.Store(vm.Word, g.roles.Frame, asm.At(g.spare(), 0))
}

// followStack catches up with a helper that may have moved the machine's stack.
func (g *generator) followStack() {
	scratch := g.roles.Scratch
	g.Load(vm.Word, scratch, g.inGate(abi.GateFrame))
	g.Load(vm.Word, g.roles.Frame, asm.At(scratch, 0))
	g.Load(vm.Word, scratch, asm.At(scratch, g.links.FrameToLimit))
	g.Store(vm.Word, scratch, g.inGate(abi.GateLimit))
}

// callOut calls the Go function in Closure. It first tells the machine which instruction this is, for
// tracebacks, and because that is what keeps this code from being freed meanwhile.
func (g *generator) callOut(source *vm.Instr) {
	g.noteFrame()
	g.pointTo(g.roles.Scratch, unsafe.Pointer(source))
	g.store(vm.Pointer, g.roles.Scratch, asm.At(g.spare(), g.links.FrameToInstr))
	g.throughGate()
}

// help calls one of the vm's helpers for an instruction.
func (g *generator) help(helper unsafe.Pointer, source *vm.Instr) {
	g.pointTo(g.roles.Ints[1], unsafe.Pointer(source))
	g.callHelper(helper)
}

// pause lets the vm take an interrupt or sweep, and has the limit back from it.
func (g *generator) pause(source *vm.Instr) {
	g.help(g.links.Pause, source)
	g.followStack()
}

func (g *generator) callHelper(helper unsafe.Pointer) {
	machine := g.roles.Ints[0]
	g.Load(vm.Word, machine, g.inGate(abi.GateFrame))
	g.LoadAddress(machine, asm.At(machine, g.links.FrameToMachine))
	g.Move(g.roles.Ints[2], g.roles.Frame)
	g.pointTo(g.roles.Closure, helper)
	g.throughGate()
}

func (g *generator) fail(source *vm.Instr) {
	g.pointTo(g.roles.Ints[1], unsafe.Pointer(source))
	g.Jump(g.failure)
}

// ifPreempted branches if the scheduler or the collector is waiting for this goroutine. They say so
// by making its stack guard negative, and any call of Go then yields.
func (g *generator) ifPreempted(to *asm.Piece) {
	g.BranchOnMemory(asm.Less, asm.At(g.roles.Goroutine, abi.StackGuard), asm.Imm(0), to)
}

// ifStopped branches if the stop flag was set when Go last ran, or the collector had started or finished marking.
func (g *generator) ifStopped(to *asm.Piece) {
	g.BranchOnMemory(asm.Below, g.inGate(abi.GateLimit), asm.In(g.roles.Frame), to)
}

// poll starts a loop or follows a call. A loop without calls does not read the stop flag: the
// scheduler preempts it within some milliseconds, and the flag is read then.
func (g *generator) poll(st *step) {
	pause := g.NewCold()
	startsLoop := g.block.isHeader() && st == &g.block.steps[0]
	if startsLoop {
		g.ifPreempted(pause)
	}
	if !startsLoop || g.block.loop.calls {
		g.ifStopped(pause)
	}
	back := g.Split()
	g.fill(pause, func() {
		g.spillAll()
		g.pause(st.source)
		held := g.now
		g.now = registers{}
		if startsLoop {
			g.recheck(g.block)
		}
		for r, v := range held.each {
			g.fetch(r, v)
		}
		g.Jump(back)
	})
}

// start is what [abi.Enter] calls. It runs from the entry in Closure to the end of the function, and
// leaves the results after the frame's registers.
func (g *generator) start() {
	g.SaveReturn(g.inGate(abi.GateReturn))
	g.Call(g.roles.Closure)
	_, kinds := g.Signature().Kinds()
	for i, r := range g.assign(kinds) {
		if r != asm.None {
			g.storeHalf(kinds[i] == vm.Pointer, r, g.inFrame(offset(g.FrameSize())+cellAt(i, kinds[i])))
		}
	}
	g.noteFrame()
	g.Return(g.inGate(abi.GateReturn))
}

// resume takes over a call that the vm has brought to the start of b.
func (g *generator) resume(b *block) {
	g.SaveReturn(g.inFrame(0))
	g.now = registers{}
	g.recheck(b)
	g.cross(planCrossing(&g.now, b))
}
