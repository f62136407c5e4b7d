package native

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// Each block starts with the registers as one block before it left them, or with those that suit its
// loop. The other ways in get code that makes them agree.

// arrive chooses the registers at the start of b.
func (g *generator) arrive(b *block) registers {
	var best registers
	most := -1
	for _, from := range b.from {
		if from.rank >= b.rank {
			continue
		}
		if kept, count := inherit(from, b); count > most {
			best, most = kept, count
		}
	}
	if b.isHeader() {
		return g.suitLoop(b, &best)
	}
	for _, from := range b.from {
		for r, v := range best.each {
			if from.after.dirty.has(from.after.find(v)) {
				best.dirty |= only(r)
			}
		}
	}
	return best
}

// inherit returns those of one block's registers that are worth having in the next, and their number.
func inherit(from, to *block) (kept registers, count int) {
	for _, u := range to.live {
		r := from.after.find(u.variable)
		if r != asm.None && (u.distance < pastCall || len(to.from) == 1) {
			kept.hold(r, u.variable, from.after.dirty.has(r))
			count++
		}
	}
	return kept, count
}

// loopSpare is how many registers of each sort a loop leaves for its passing values.
const loopSpare = 2

// suitLoop fills the registers with what a loop uses: first what it changes, and constants last.
func (g *generator) suitLoop(header *block, before *registers) (chosen registers) {
	priority := func(u use) int {
		switch {
		case header.loop.written[u.variable]:
			return 0
		case !u.isConstant():
			return 1
		}
		return 2
	}
	wanted := slices.DeleteFunc(slices.Clone(header.live), func(u use) bool { return u.distance >= pastCall })
	slices.SortStableFunc(wanted, func(a, b use) int {
		return cmp.Or(priority(a)-priority(b), int(a.distance-b.distance))
	})
	for _, float := range [...]bool{false, true} {
		bank := g.bank(float)
		group := slices.DeleteFunc(slices.Clone(wanted), func(u use) bool { return (u.votes > 0) != float })
		group = group[:min(len(group), len(bank)-loopSpare)]
		var homeless []use
		for _, u := range group {
			if r := before.find(u.variable); r != asm.None && r.IsFloat() == float {
				chosen.hold(r, u.variable, header.loop.written[u.variable])
			} else {
				homeless = append(homeless, u)
			}
		}
		for _, u := range homeless {
			r := bank[slices.IndexFunc(bank, func(r asm.Reg) bool { return chosen.holds[r] == nil })]
			chosen.hold(r, u.variable, header.loop.written[u.variable])
		}
	}
	return chosen
}

// A crossing is the work on the way into a block.
type crossing struct {
	to     *block
	spills []asm.Reg
	moves  []move
}

func (c *crossing) isEmpty() bool { return len(c.spills)+len(c.moves) == 0 }

func planCrossing(now *registers, to *block) *crossing {
	c := &crossing{to: to}
	for _, u := range to.live {
		here, there := now.find(u.variable), to.before.find(u.variable)
		if now.dirty.has(here) && !to.before.dirty.has(there) {
			c.spills = append(c.spills, here)
		}
		if there != asm.None && there != here {
			c.moves = append(c.moves, move{there, u.variable})
		}
	}
	return c
}

// cross goes from g.now to a block.
func (g *generator) cross(c *crossing) {
	for _, r := range c.spills {
		g.sendHome(r, g.now.holds[r])
	}
	g.shuffle(c.moves)
	g.Jump(c.to.label)
}

// depart ends b, once the registers at the start of every block are known.
func (g *generator) depart(b *block) {
	g.Current, g.now = b.tail, b.after
	if b.taken != nil {
		g.branch(b.test, planCrossing(&g.now, b.taken), b.taken.rank <= b.rank)
	}
	if b.next != nil {
		g.cross(planCrossing(&g.now, b.next))
	}
}

func (g *generator) branch(t asm.Test, c *crossing, likely bool) {
	switch {
	case c.isEmpty():
		g.Branch(t, c.to.label)
	case likely:
		test, work := g.Current, g.Split()
		otherwise := g.Split()
		t.Cond = t.Cond.Not()
		g.Aside(test, func() { g.Branch(t, otherwise) })
		g.Aside(work, func() { g.cross(c) })
	default:
		g.Branch(t, g.cold(func() { g.cross(c) }))
	}
}
