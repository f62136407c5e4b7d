package vm

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Go keeps a variable on its stack if no pointer to it outlives the call. Frames here move, so instead
// a loop uses one allocation for all its turns, if nothing refers to the last turn's any more. That is
// decided after inlining, when it can be seen what callees do with the pointer. Cold code, such as the
// real call behind a guard, may do anything with it: the next turn then allocates anew.

// New adds the allocation of a zero t, which allocate makes.
func (b *Builder) New(t reflect.Type, allocate func() unsafe.Pointer) Reg {
	site := &Site{Results: b.NewRegs(1), Reach: Allocates, allocates: t, Do: func(c []Cell) { c[0].P = allocate() }}
	b.Emit(site.Instr(Extern))
	return site.Results[0]
}

func (b *Builder) reuseMemory() {
	const budget = 200_000 // instructions looked at, so that a huge function compiles in linear time
	for _, site := range b.repeated[:min(len(b.repeated), budget/len(b.code))] {
		at := slices.IndexFunc(b.code, func(in Instr) bool { return in.Site() == site })
		if at < 0 {
			continue
		}
		pointers := b.pointersInto(site.Results[0])
		escapesHot := func(in Instr) bool { return !in.cold && pointers.escapeAt(&in) }
		if pointers != nil && !slices.ContainsFunc(b.code, escapesHot) && !b.usedAfter(at, pointers) {
			b.reuse(at, pointers)
		}
	}
}

// pointers has a bit for each register that may point into one allocation.
type pointers map[Reg]uint64

// pointersInto returns nil if there are too many.
func (b *Builder) pointersInto(first Reg) pointers {
	found := pointers{first: 1}
	for known := 0; known < len(found); {
		known = len(found)
		for i := range b.code {
			in := &b.code[i]
			derives := in.Op == Move || in.Op == Offset || in.Op == Index || in.Op == Advance
			if !derives || found[in.A] == 0 || found[in.D] != 0 {
				continue
			}
			if len(found) == 64 {
				return nil
			}
			found[in.D] = 1 << len(found)
		}
	}
	return found
}

// escapeAt reports whether an instruction may put one of the pointers where it cannot be followed.
func (p pointers) escapeAt(in *Instr) (escapes bool) {
	switch {
	case in.Op == StorePtr:
		return p[in.D] != 0
	case in.Op == Keep, in.Op.hasSite() && !in.site().Borrows:
		in.eachUse(func(r *Reg) { escapes = escapes || p[*r] != 0 })
	}
	return escapes
}

// usedAfter reports whether a pointer from before the allocation at an index may be read after it.
func (b *Builder) usedAfter(at int, p pointers) (used bool) {
	type visit struct {
		at  int
		old uint64 // the registers that have not been written since
	}
	places, seen := b.places(), make([]uint64, len(b.code))
	for queue := []visit{{at, math.MaxUint64}}; len(queue) > 0 && !used; queue = queue[1:] {
		for i, old := queue[0].at, queue[0].old; i < len(b.code) && old&^seen[i] != 0; i++ {
			in := &b.code[i]
			seen[i] |= old
			in.eachUse(func(r *Reg) { used = used || old&p[*r] != 0 })
			in.eachDef(func(r *Reg) { old &^= p[*r] })
			if in.Op.isJump() {
				queue = append(queue, visit{places[in.To], old})
			}
			if in.Op.endsFlow() {
				break
			}
		}
	}
	return used
}

func (b *Builder) reuse(at int, p pointers) {
	allocation, spare := b.code[at], b.newReg()
	hot, cold := b.renewal(allocation, spare)
	code := []Instr{{Op: Const, D: spare}}
	for i, in := range b.code {
		switch {
		case i == at:
			code = append(code, hot...)
		case p.escapeAt(&in):
			code = append(code, Instr{Op: Const, D: spare, cold: true}, in)
		default:
			code = append(code, in)
		}
	}
	b.code = append(code, cold...)
}

// renewal returns code that zeroes what spare points to, or allocates if it is nil.
func (b *Builder) renewal(allocation Instr, spare Reg) (hot, cold []Instr) {
	const mostStores = 16
	site, layout := allocation.site(), LayoutOf(allocation.site().allocates)
	result := Instr{Op: Move, D: site.Results[0], A: spare}
	site.Results[0], site.allocates = spare, nil
	if layout.Boxed || len(layout.Leaves) > mostStores {
		t, allocate := abi.TypeOf(layout.Type), site.Do
		site.Args, site.renews = []Reg{spare}, true
		site.Do = func(c []Cell) {
			if c[0].P == nil {
				allocate(c)
			} else {
				t.Clear(c[0].P, 1)
			}
		}
		return []Instr{allocation, result}, nil
	}
	zero, isNil, first, ready := b.newReg(), b.newReg(), b.NewLabel(), b.NewLabel()
	hot = []Instr{{Op: Const, D: zero}, {Op: EqPtr, D: isNil, A: spare, B: zero}, {Op: JumpIf, A: isNil, To: first}}
	for _, leaf := range layout.Leaves {
		hot = append(hot, Instr{Op: leaf.Kind.Store(), Kind: leaf.Kind, D: zero, A: spare, K: uint64(leaf.Offset)})
	}
	allocation.cold = true
	cold = []Instr{{Op: label, To: first, cold: true}, allocation, {Op: Jump, To: ready, cold: true, pos: allocation.pos}}
	return append(hot, Instr{Op: label, To: ready}, result), cold
}
