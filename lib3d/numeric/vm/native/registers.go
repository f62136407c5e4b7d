package native

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// A regSet has a bit for each of the processor's registers.
type regSet uint64

func only(r asm.Reg) regSet         { return 1 << r }
func (s regSet) has(r asm.Reg) bool { return s&only(r) != 0 }

// registers says what the processor holds at one point. A live variable that is in no register, or
// in one that is not dirty, is at home.
type registers struct {
	holds [asm.Regs]*variable
	dirty regSet
}

func (s *registers) find(v *variable) asm.Reg {
	if v.last != asm.None && s.holds[v.last] == v {
		return v.last
	}
	if i := slices.Index(s.holds[:], v); i >= 0 {
		return asm.Reg(i)
	}
	return v.pinned
}

func (s *registers) free(r asm.Reg) {
	if r != asm.None {
		s.holds[r] = nil
		s.dirty &^= only(r)
	}
}

func (s *registers) hold(r asm.Reg, v *variable, dirty bool) {
	s.free(s.find(v))
	s.free(r)
	s.holds[r], v.last = v, r
	if dirty {
		s.dirty |= only(r)
	}
}

// each visits the registers that are in use.
func (s *registers) each(visit func(asm.Reg, *variable) bool) {
	for r, v := range &s.holds {
		if v != nil && !visit(asm.Reg(r), v) {
			return
		}
	}
}

func (g *generator) bank(float bool) []asm.Reg {
	if float {
		return g.roles.Floats
	}
	return g.roles.Ints
}

// take empties a register for v, though none that is locked. It likes best the one that v had
// before, since that saves a move at the end of a loop, and then the hint.
func (g *generator) take(v *variable, float bool, hint asm.Reg, locked regSet) asm.Reg {
	best, bestScore := asm.None, int64(-1)
	for _, r := range g.bank(float) {
		const empty = 1 << 40
		score := int64(empty)
		switch held := g.now.holds[r]; {
		case locked.has(r):
			continue
		case held != nil:
			score = g.dispensability(r, held)
		case r == v.last:
			score += 3
		case r == hint:
			score += 2
		case g.block.loop == nil || g.block.loop.header.before.holds[r] == nil:
			score++
		}
		if score > bestScore {
			best, bestScore = r, score
		}
	}
	g.spill(best)
	g.now.free(best)
	g.used |= only(best)
	return best
}

// dispensability is greater for a variable that is wanted later, or is cheaper to bring back.
func (g *generator) dispensability(r asm.Reg, v *variable) int64 {
	distance := int64(v.next-g.step.position) + 1
	switch {
	case v.isConstant() && !r.IsFloat():
		return 4 * distance
	case v.home == 0 && !v.isConstant():
		return 0
	case !g.now.dirty.has(r):
		return 2 * distance
	}
	return distance
}

// spill sees to it that what r holds is at home too.
func (g *generator) spill(r asm.Reg) {
	if g.now.dirty.has(r) {
		g.sendHome(r, g.now.holds[r])
		g.now.dirty &^= only(r)
	}
}

func (g *generator) sendHome(r asm.Reg, v *variable) {
	if v.home == 0 {
		panic("a temporary has lost its register")
	}
	g.storeHalf(v.isPointer, r, g.inFrame(v.home))
}

// fetch copies v to a register, from wherever it is.
func (g *generator) fetch(to asm.Reg, v *variable) {
	switch from := g.now.find(v); {
	case from != asm.None:
		g.Move(to, from)
	case v.isConstant():
		g.Const(to, v.bits)
	case v.home == 0:
		panic("a temporary is read before it is written")
	default:
		g.Load(vm.Word, to, g.inFrame(v.home))
	}
}

func (o operand) wantsFloat() bool { return o.either && o.votes > 0 || isFloat(o.kind) }

// read brings operands into registers of the right sort, and returns those.
func (g *generator) read(operands []operand) (regs []asm.Reg) {
	var locked regSet
	for _, o := range operands {
		locked |= only(g.now.find(o.variable))
	}
	for _, o := range operands {
		r := g.now.find(o.variable)
		if r == asm.None || !o.either && r.IsFloat() != isFloat(o.kind) {
			dirty := g.now.dirty.has(r)
			r = g.take(o.variable, o.wantsFloat(), asm.None, locked)
			g.fetch(r, o.variable)
			g.now.hold(r, o.variable, dirty)
			locked |= only(r)
		}
		regs = append(regs, r)
	}
	return regs
}

// release notes that operands have been read, and frees the registers of those that are now dead.
func (g *generator) release(operands []operand) {
	for _, o := range operands {
		o.next = o.after
		if o.after == never && o.pinned == asm.None {
			g.now.free(g.now.find(o.variable))
		}
	}
}

// write returns the register for a result. It may be that of an operand, even of one that lives on.
func (g *generator) write(o operand, hint asm.Reg) asm.Reg {
	float := o.wantsFloat()
	if o.either && o.votes == 0 && hint != asm.None && g.step.do == doMove {
		float = hint.IsFloat()
	}
	r := g.take(o.variable, float, hint, 0)
	g.give(r, o)
	return r
}

// give notes that a result is in r or, if that is None, at home.
func (g *generator) give(r asm.Reg, o operand) {
	o.next = o.after
	if o.after == never {
		return
	}
	if r == asm.None {
		g.now.free(g.now.find(o.variable))
		return
	}
	g.now.hold(r, o.variable, true)
}

// A move is part of a shuffle.
type move struct {
	to asm.Reg
	v  *variable
}

// shuffle fills registers all at once. Afterwards g.now is out of date.
func (g *generator) shuffle(moves []move) {
	type pair struct{ to, from asm.Reg }
	var pending []pair
	var absent []move
	for _, m := range moves {
		g.used |= only(m.to)
		if from := g.now.find(m.v); from == asm.None {
			absent = append(absent, m)
		} else if from != m.to {
			pending = append(pending, pair{m.to, from})
		}
	}
	isRead := func(r asm.Reg) bool { return slices.ContainsFunc(pending, func(p pair) bool { return p.from == r }) }
	for len(pending) > 0 {
		if i := slices.IndexFunc(pending, func(p pair) bool { return !isRead(p.to) }); i >= 0 {
			g.Move(pending[i].to, pending[i].from)
			pending = slices.Delete(pending, i, i+1)
			continue
		}
		// Only cycles are left.
		first, scratch := &pending[0], g.roles.Scratch
		if first.from.IsFloat() {
			scratch = g.roles.FloatScratch
		}
		g.Move(scratch, first.from)
		first.from = scratch
	}
	for _, m := range absent {
		g.fetch(m.to, m.v)
	}
}
