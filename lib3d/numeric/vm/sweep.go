package vm

import (
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// The collector sees every cell of the stack, where in compiled Go it sees only the variables that are
// still wanted. Clearing each register as it dies would slow all code, so a machine sweeps its own stack:
// once in each of the collector's cycles, and where it is asked to.

var (
	// SweepNow is for a program that is about to ask for a collection.
	SweepNow = Instr{Op: Sweep, K: 1}
	// SweepBeforeWait is for one that may not run again for long. Code that is hot skips it.
	SweepBeforeWait = Instr{Op: Sweep}
)

func (m *machine) sweepAt(in *Instr) {
	const firstWaits = 8
	switch {
	case in.K == SweepNow.K:
		m.sweep()
	case m.waits < firstWaits:
		m.waits++
		m.sweep()
	}
}

func (m *machine) sweepEachCycle() {
	if marking := abi.Marking(); marking != m.sawMarking && m.stack != nil {
		m.sawMarking = marking
		if marking {
			m.sweep()
		}
	}
}

// sweep does not know whether the innermost instruction has run, and so keeps what it reads and writes.
func (m *machine) sweep() {
	m.clearShelf(0, len(m.stack))
	f := m.ip.function()
	unused := m.cellOf(m.fp) + f.registers + f.kept
	if m.ip.Op == Call || m.ip.Op == CallSlot { // machine code may have passed arguments already
		unused += 1 + len(m.ip.site().Args)
	}
	clear(m.stack[unused:])

	live := f.liveAfter(m.ip)
	f.eachPointerRead(m.ip, live, func(r Reg) { live.add(r.index()) })
	f.clearDead(m.fp, live)

	afterCalls := map[*Instr]bitset{}
	for ip, fp := m.fp.caller(); ip.index > 0; ip, fp = fp.caller() {
		if afterCalls[ip] == nil {
			afterCalls[ip] = ip.function().liveAfter(ip)
			for _, r := range ip.Results() {
				afterCalls[ip].remove(r.index())
			}
		}
		ip.function().clearDead(fp, afterCalls[ip])
	}
}

func (f *Function) clearDead(fp frame, live bitset) {
	cells := unsafe.Slice(fp.cell(0), f.registers)
	for i := 1; i < len(cells); i++ {
		if cells[i].P != nil && !live.has(i) {
			cells[i].P = nil
		}
	}
}

// A liveness has, for each target of a function's jumps, the registers whose pointers may be read from there on.
type liveness map[int]bitset

func (f *Function) newBitset() bitset { return newTable(1, f.registers).row(0) }

func (f *Function) liveness() liveness {
	if known := f.live.Load(); known != nil {
		return *known
	}
	code, atTargets := f.Code(), liveness{}
	for i := range code {
		if target, isJump := code[i].Target(); isJump {
			atTargets[target] = f.newBitset()
		}
	}
	for news := true; news; {
		news = false
		live := f.newBitset()
		for i := len(code) - 1; i > 0; i-- {
			atTargets.leave(&code[i], live)
			f.stepBack(&code[i], live)
			if atTargets[i] != nil {
				news = atTargets[i].addAll(live) || news
			}
		}
	}
	f.live.Store(&atTargets)
	return atTargets
}

// liveAfter returns the registers whose pointers may be read once an instruction has run.
func (f *Function) liveAfter(in *Instr) bitset {
	atTargets, live, rest := f.liveness(), f.newBitset(), f.Code()[in.index+1:]
	end := slices.IndexFunc(rest, func(next Instr) bool { return atTargets[next.Index()] != nil })
	if end >= 0 {
		live.addAll(atTargets[rest[end].Index()])
		rest = rest[:end]
	}
	for i := len(rest) - 1; i >= 0; i-- {
		atTargets.leave(&rest[i], live)
		f.stepBack(&rest[i], live)
	}
	atTargets.leave(in, live)
	return live
}

// leave turns what is live at the next instruction into what is live wherever in may lead.
func (l liveness) leave(in *Instr, live bitset) {
	if in.Op.endsFlow() || in.Op == ReturnOne {
		clear(live)
	}
	if target, isJump := in.Target(); isJump {
		live.addAll(l[target])
	}
}

// stepBack turns what is live after an instruction into what is live before it.
func (f *Function) stepBack(in *Instr, live bitset) {
	read := make([]Reg, 0, 8)
	f.eachPointerRead(in, live, func(r Reg) { read = append(read, r) })
	if in.Op != Put {
		for _, r := range in.Results() {
			live.remove(r.index())
		}
	}
	for _, r := range read {
		live.add(r.index())
	}
}

// eachPointerRead visits the registers whose pointers in needs, given those that are live after it.
func (f *Function) eachPointerRead(in *Instr, live bitset, visit func(Reg)) {
	among := func(regs []Reg, layouts []*Layout) {
		for i, kind := range kindsOf(layouts) {
			if kind == Pointer && i < len(regs) {
				visit(regs[i])
			}
		}
	}
	switch op, site := in.Op, in.Site(); {
	case op == Move && !live.has(in.D.index()):
	case op == Return || op == ReturnOne:
		among(site.Args, f.signature.out)
	case site != nil && site.Signature != nil:
		visit(in.A)
		among(site.Args, site.Signature.in)
	case site != nil || op == EqPtr || op == Throw || op == StorePtr:
		for _, r := range in.Operands() {
			visit(r)
		}
	case op == Move || op == Advance || op >= Offset && op <= LoadPairElem || op.isStore() || op == Keep || op == Shelve:
		visit(in.A)
	}
}
