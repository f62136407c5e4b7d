package vm

import "math/bits"

// maxCoalesced bounds the table of conflicts. A function with more keeps its moves.
const maxCoalesced = 4096

// A table is rows of bits, one for each register that takes part in a move.
type table struct {
	words []uint64
	width int
}

type bitset []uint64

func newTable(rows, columns int) table {
	width := (columns + 63) / 64
	return table{make([]uint64, rows*width), width}
}

func (t table) row(i int) bitset { return t.words[i*t.width : (i+1)*t.width] }

func (s bitset) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s bitset) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s bitset) remove(i int)   { s[i/64] &^= 1 << (i % 64) }

func (s bitset) addAll(other bitset) (grew bool) {
	for i, w := range other {
		grew = grew || w&^s[i] != 0
		s[i] |= w
	}
	return grew
}

func (s bitset) each(visit func(int)) {
	for i, w := range s {
		for ; w != 0; w &= w - 1 {
			visit(i*64 + bits.TrailingZeros64(w))
		}
	}
}

// A coalescer removes moves by giving both ends one register, where they never hold different
// values that are both needed.
type coalescer struct {
	*Builder
	ids       []int // by register; 0 stands for all that take part in no move
	members   []Reg // by id
	liveAt    table // by label
	conflicts table // by id
}

func (b *Builder) coalesce() {
	c := coalescer{Builder: b, ids: make([]int, b.registers), members: []Reg{0}}
	for i := range b.code {
		if in := &b.code[i]; in.Op == Move {
			c.enrol(in.D)
			c.enrol(in.A)
		}
	}
	if len(c.members) == 1 || len(c.members) > maxCoalesced {
		return
	}
	c.liveAt, c.conflicts = newTable(int(b.labels), len(c.members)), newTable(len(c.members), len(c.members))
	for c.sweep(false) {
	}
	c.sweep(true)
	for i := range b.code {
		if in := &b.code[i]; in.Op == Move && c.join(c.find(in.D), c.find(in.A)) {
			in.Op = nop
		}
	}
	b.dropNops()
	b.rename(c.find)
}

func (c *coalescer) enrol(r Reg) {
	if c.ids[r.index()] == 0 {
		c.ids[r.index()] = len(c.members)
		c.members = append(c.members, r)
	}
}

// sweep goes backwards through the code, and reports whether it learnt of more live registers.
// The final one notes conflicts, and drops moves that are overwritten before they are read.
func (c *coalescer) sweep(final bool) (grew bool) {
	live := newTable(1, len(c.members)).row(0)
	for i := len(c.code) - 1; i >= 0; i-- {
		in := &c.code[i]
		if in.Op.endsFlow() {
			clear(live)
		}
		if in.Op.isJump() {
			live.addAll(c.liveAt.row(int(in.To)))
		}
		switch {
		case in.Op == Move && !live.has(c.ids[in.D.index()]):
			if final {
				in.Op = nop
			}
			continue
		case in.Op == label:
			grew = c.liveAt.row(int(in.To)).addAll(live) || grew
		case in.Op == Move:
			live.remove(c.ids[in.A.index()])
		}
		if final {
			in.eachDef(func(r *Reg) { c.conflicts.row(c.ids[r.index()]).addAll(live) })
		}
		in.eachDef(func(r *Reg) { live.remove(c.ids[r.index()]) })
		in.eachUse(func(r *Reg) { live.add(c.ids[r.index()]) })
	}
	return grew
}

// find returns the register that now stands for r.
func (c *coalescer) find(r Reg) Reg {
	for id := c.ids[r.index()]; id != 0 && c.members[id] != r; id = c.ids[r.index()] {
		r = c.members[id]
	}
	return r
}

func (c *coalescer) join(a, b Reg) bool {
	keep, drop := min(a, b), max(a, b)
	if keep == drop {
		return true
	}
	if drop.index() < c.fixed || c.clash(keep, drop) || c.clash(drop, keep) {
		return false
	}
	c.conflicts.row(c.ids[keep.index()]).addAll(c.conflicts.row(c.ids[drop.index()]))
	c.members[c.ids[drop.index()]] = keep
	return true
}

// clash reports whether a is ever written while b is live.
func (c *coalescer) clash(a, b Reg) (found bool) {
	c.conflicts.row(c.ids[a.index()]).each(func(id int) { found = found || c.find(c.members[id]) == b })
	return found
}
