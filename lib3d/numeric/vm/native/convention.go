package native

import (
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

func (g *generator) compareStrings(st *step) {
	const room = 64 // for the callee's arguments, and then the frame register
	frame := g.inGate(asm.Reserved + room - wordSize)
	g.saveLive(st)
	g.pass(st.in, 0)
	g.Reserve(room)
	g.Store(vm.Word, g.roles.Frame, frame)
	g.Const(g.roles.Scratch, uint64(abi.CompareStrings()))
	g.Call(g.roles.Scratch)
	g.Load(vm.Word, g.roles.Frame, frame)
	g.Release(room)
	g.accept(st.out)
}

// widen extends narrow values that come from Go, whose upper bits are arbitrary.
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
