package native

import (
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// A generator gives steps their registers and encodes them, in one pass over the blocks.
type generator struct {
	*function
	*asm.Buffer
	asm.Encoder
	roles *asm.Roles
	links *vm.Linkage

	block *block
	step  *step
	now   registers
	used  regSet // anywhere in the function

	// The function's one copy of each of these.
	barrier, failure, abandon *asm.Piece
	// giveUp is set if the code is a shortcut.
	giveUp *asm.Piece
	// kept lists what the code points to and the function does not.
	kept []any
}

func (g *generator) inFrame(offset int32) asm.Address { return asm.At(g.roles.Frame, offset) }
func (g *generator) inGate(offset int32) asm.Address  { return asm.At(g.roles.Stack, offset) }

// cold writes code out of the way, and returns its label. That code has its own view of the registers.
func (g *generator) cold(write func()) *asm.Piece { return g.fill(g.NewCold(), write) }

func (g *generator) fill(p *asm.Piece, write func()) *asm.Piece {
	now := g.now
	g.Aside(p, write)
	g.now = now
	return p
}

func (g *generator) blocksAndEdges() {
	for _, b := range g.blocks {
		b.label = g.NewHot()
		b.label.Aligned = b.isHeader() && !b.loop.calls
	}
	for _, b := range g.order {
		b.before = g.arrive(b)
		g.block, g.Current, g.now = b, b.label, b.before
		for _, u := range b.live {
			u.next = u.distance
		}
		for i := range b.steps {
			g.step = &b.steps[i]
			g.generate(g.step)
		}
		b.after, b.tail = g.now, g.Current
	}
	for _, b := range g.order {
		g.depart(b)
	}
}

func (g *generator) generate(st *step) {
	if g.giveUp != nil && g.shortly(st) {
		return
	}
	switch st.do {
	case doNothing:
		g.release(st.in)
	case doMove:
		g.move(st)
	case doGuard:
		g.guard(st)
	case doAssume:
		g.check(g.assumptions[st.number], g.abandoning(st.source))
	case doPoll:
		g.poll(st)
	case doSettle:
		for _, o := range st.in {
			g.spill(g.now.find(o.variable))
		}
		g.release(st.in)
	case doForget:
		g.giveAtHome(st.out)
	case doReceive:
		g.receive(st)
	case doReturn:
		g.leave(st)
	case doCompare:
		g.compareStrings(st)
	case doCallGo:
		g.callGo(st)
	case doCall:
		g.call(st)
	case doAssist:
		g.spillAll()
		if st.source.Op == vm.Throw {
			g.help(g.links.HandBack, st.source)
			g.Return(g.inGate(abi.GateReturn))
			g.Split()
		} else {
			g.help(g.links.Step, st.source)
		}
		g.now = registers{}
		g.giveAtHome(st.out)
	default:
		g.compute(st)
	}
}

func (g *generator) giveAtHome(results []operand) {
	for _, o := range results {
		g.give(asm.None, o)
	}
}

// move does not load its operand into a register of its own.
func (g *generator) move(st *step) {
	source := st.in[0].variable
	if source == st.out[0].variable {
		source.next = st.out[0].after
		return
	}
	from := g.now.find(source)
	g.release(st.in)
	d := g.write(st.out[0], from)
	if from != asm.None {
		g.Move(d, from)
	} else {
		g.fetch(d, source)
	}
}

func (st *step) second(in []asm.Reg) asm.Operand {
	if st.literal {
		return asm.Imm(st.number)
	}
	return asm.In(in[1])
}

func (st *step) test(in []asm.Reg) asm.Test {
	return asm.Test{Cond: st.cond, A: in[0], B: st.second(in)}
}

func (st *step) address(in []asm.Reg) asm.Address {
	if st.indexed {
		return asm.Address{Base: in[0], Index: in[1], Shift: st.shift, Offset: st.number}
	}
	return asm.At(in[0], st.number)
}

// compute does a step that needs all its operands in registers.
func (g *generator) compute(st *step) {
	in := g.read(st.in)
	g.release(st.in)
	d, last := asm.None, in[len(in)-1]
	if len(st.out) > 0 {
		hint := in[0]
		if g.now.holds[hint] != nil {
			hint = last
		}
		d = g.write(st.out[0], hint)
	}
	switch st.do {
	case doBinary:
		g.Binary(st.op, d, in[0], st.second(in))
	case doUnary:
		g.Unary(st.op, d, in[0])
	case doSet:
		g.Set(d, st.test(in))
	case doSelect:
		g.Select(d, st.test(in), in[len(in)-2], last)
	case doAddress:
		g.LoadAddress(d, st.address(in))
	case doLoad:
		g.Load(st.kind, d, st.address(in))
	case doStore:
		g.store(st.kind, last, st.address(in))
	case doExit:
		g.Branch(st.test(in), g.abandoning(st.source))
	case doBranch:
		g.block.test = st.test(in)
	}
}

// guard leaves a length at home if it is there, since registers are scarce and comparing is all it is for.
func (g *generator) guard(st *step) {
	operands := st.in
	atHome := len(operands) == 2 && !operands[1].isConstant() && g.now.find(operands[1].variable) == asm.None
	if atHome {
		operands = operands[:1]
	}
	in := g.read(operands)
	failure := g.cold(func() {
		if atHome {
			g.fetch(g.roles.Scratch, st.in[1].variable)
		} else if st.blamed[1] != 0 && st.literal {
			g.Const(g.roles.Scratch, uint64(st.number))
		}
		for i, r := range st.blamed {
			switch {
			case r == 0:
			case i < len(in):
				g.Store(vm.Word, in[i], g.inFrame(int32(r)))
			default:
				g.Store(vm.Word, g.roles.Scratch, g.inFrame(int32(r)))
			}
		}
		g.fail(st.source)
	})
	if atHome {
		g.BranchOnMemory(st.cond.Swapped(), g.inFrame(st.in[1].home), asm.In(in[0]), failure)
	} else {
		g.Branch(st.test(in), failure)
	}
	g.release(st.in)
}

// spillAll leaves every live variable at home.
func (g *generator) spillAll() {
	for r, v := range g.now.each {
		if v.next != never {
			g.spill(r)
		}
	}
}
