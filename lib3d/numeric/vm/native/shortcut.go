package native

import (
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// A [vm.Shortcut] never lets Go run, so its frame can be on the goroutine's stack, unknown to the
// collector. Wherever other code would need Go, its body gives up, and returns 0 in Closure.

// maxShortFrame is enough to compare two structs of some twenty words. Where there is less stack left,
// the call goes the long way.
const maxShortFrame = 2048

func (g *generator) shortFrame() int32 { return offset(g.Reach()) }

// needsGo reports whether a shortcut always gives up at st.
func (g *generator) needsGo(st *step) bool {
	return st.source != nil && st.source.Op == vm.Shelved || st.do == doCallGo || st.do == doAssist || st.do == doCall && !g.resultsFit(st.source.Site().Signature)
}

func (g *generator) resultsFit(signature *vm.Signature) bool {
	_, results := signature.Kinds()
	return kindsFit(results, g.roles)
}

// A conduct says what a shortcut may do.
type conduct struct{ returns, writes, writesPointers, calls bool }

// judge refuses a function that could take long, or have to give up after a write.
func (g *generator) judge() (c conduct) {
	if !g.resultsFit(g.Signature()) || g.Reach() > maxShortFrame {
		panic(refusal("it is too large"))
	}
	reached, written := map[*block]bool{g.blocks[0]: true}, map[*block]bool{}
	for _, b := range g.order {
		for i := 0; i < len(b.steps) && reached[b]; i++ {
			st := &b.steps[i]
			switch mayGiveUp := g.needsGo(st) || st.do == doGuard || st.do == doExit || st.do == doAssume || st.do == doCall; {
			case mayGiveUp && written[b]:
				panic(refusal("it may fail after a write"))
			case g.needsGo(st):
				reached[b] = false
			case st.do == doStore && st.in[0].pinned == asm.None:
				written[b], c.writes = true, true
				c.writesPointers = c.writesPointers || st.kind == vm.Pointer
			}
			c.calls = c.calls || st.do == doCall
			c.returns = c.returns || st.do == doReturn
		}
		for to := range b.successors {
			if reached[b] && to.rank <= b.rank {
				panic(refusal("it loops"))
			}
			reached[to], written[to] = reached[to] || reached[b], written[to] || written[b]
		}
	}
	if !c.returns {
		panic(refusal("it always needs Go"))
	}
	return c
}

func (g *generator) shortcut() *object {
	c := g.judge()
	g.giveUp = g.cold(func() { g.leaveShortly(0) })
	g.failure = g.giveUp
	g.blocksAndEdges()
	o := new(object)
	if fitsRegisters(g.Signature(), g.roles) {
		o.start = g.cold(func() { g.fromGo(c) })
	}
	if !c.writes && !c.calls {
		o.call = g.blocks[0].label
	}
	return o
}

// shortly does the steps that differ in a shortcut, and reports whether st was one.
func (g *generator) shortly(st *step) bool {
	switch {
	case st.do == doPoll: // no loop is ever gone round
	case g.needsGo(st):
		g.Jump(g.giveUp)
		g.Split()
		g.saveLive(st)
		g.now = registers{}
		g.giveAtHome(st.out)
	case st.do == doReceive:
		g.enterShortly(st.out)
		g.accept(st.out)
	case st.do == doReturn:
		g.pass(st.in, 0)
		g.leaveShortly(1)
	case st.do == doCall:
		g.callShortly(st)
	default:
		return false
	}
	return true
}

// enterShortly also gives up if the goroutine has been asked to yield, since the guard is then huge.
// Go leaves room below the guard for the few words that are reserved without a check.
// Arguments that are not in registers come from where the caller has Frame pointing.
func (g *generator) enterShortly(params []operand) {
	g.LoadAddress(g.roles.Scratch, g.inGate(-g.shortFrame()))
	g.BranchOnMemory(asm.Above, asm.At(g.roles.Goroutine, abi.StackGuard), asm.In(g.roles.Scratch), g.cold(func() {
		g.Const(g.roles.Closure, 0)
		g.Leave()
	}))
	g.Reserve(g.shortFrame())
	for i, r := range g.registersFor(params) {
		if r == asm.None && params[i].after != never {
			g.Load(vm.Word, g.roles.Scratch, g.inFrame(params[i].home))
			g.Store(vm.Word, g.roles.Scratch, g.inGate(asm.Reserved+params[i].home))
		}
	}
	g.LoadAddress(g.roles.Frame, g.inGate(asm.Reserved))
}

func (g *generator) leaveShortly(status uint64) {
	g.Release(g.shortFrame())
	g.Const(g.roles.Closure, status)
	g.Leave()
}

// loadAdmitted loads the stop flag that this function was last admitted under.
func (g *generator) loadAdmitted(r asm.Reg) {
	g.pointTo(r, unsafe.Pointer(g.Function))
	g.Load(vm.Pointer, r, asm.At(r, g.links.Admitted))
}

// callShortly calls another shortcut, which writes nothing and calls no third.
func (g *generator) callShortly(st *step) {
	callee, scratch := g.spare(), g.roles.Scratch
	g.setUpCall(st)
	retry := g.Split()
	g.functionOf(g.giveUp, g.cold(func() {
		g.throughSlot(retry)
		g.Jump(g.giveUp)
	}))
	g.loadAdmitted(scratch)
	g.BranchOnMemory(asm.NotEqual, asm.At(callee, g.links.Admitted), asm.In(scratch), g.giveUp)
	g.Load(vm.Word, callee, asm.At(callee, g.links.Inner))
	g.ifZero(callee, g.giveUp)
	g.LoadAddress(g.roles.Frame, g.inFrame(offset(st.source.K)))
	g.Call(callee)
	g.ifZero(g.roles.Closure, g.giveUp)
	g.LoadAddress(g.roles.Frame, g.inGate(asm.Reserved))
	g.accept(st.out)
}

// fromGo calls the body, if the function has been admitted for this goroutine and that is not stopped.
// It keeps the arguments, in case they have to go the long way.
func (g *generator) fromGo(c conduct) {
	scratch, stop := g.roles.Scratch, g.spare()
	longWay := g.cold(func() {
		g.Const(scratch, uint64(abi.LongWay()))
		g.JumpTo(scratch)
	})
	labels := abi.LabelsOffset()
	if labels == 0 {
		panic(refusal("a goroutine's labels were not found"))
	}
	g.Load(vm.Pointer, stop, asm.At(g.roles.Goroutine, offset(labels)))
	g.ifZero(stop, longWay)
	g.loadAdmitted(scratch)
	g.ifZero(scratch, longWay)
	g.BranchOnMemory(asm.NotEqual, asm.At(stop, int32(unsafe.Offsetof(abi.Labelled{}.Stop))), asm.In(scratch), longWay)
	g.ifSet(scratch, longWay)
	if c.writesPointers {
		g.Const(scratch, uint64(abi.MarkingFlag()))
		g.ifSet(scratch, longWay)
	}
	params := g.blocks[0].steps[0].out
	regs := append(g.registersFor(params), g.roles.Closure)
	size := int32(len(regs)+1) / 2 * cellSize
	keep := func(access func(vm.Kind, asm.Reg, asm.Address)) {
		for i, r := range regs {
			access(vm.Word, r, g.inGate(asm.Reserved+int32(i)*wordSize))
		}
	}
	g.Reserve(size)
	keep(g.Store)
	g.widen(params)
	g.CallPiece(g.blocks[0].label)
	g.ifZero(g.roles.Closure, g.cold(func() {
		keep(g.Load)
		g.Release(size)
		g.Jump(longWay)
	}))
	g.Release(size)
	g.Leave()
}
