package vm

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Go keeps a variable on its stack if no pointer to it outlives the call. Frames here move, so instead
// the memory goes on the machine's shelf, where the next turn of a loop or the next call finds it. That is
// decided after inlining, when it can be seen what callees do with the pointer. Cold code, such as the
// real call behind a guard, may do anything with it, and takes it off the shelf first.

// New adds the allocation of a t, which a helper makes. Unless zeroed, it may hold an earlier value.
func (b *Builder) New(t reflect.Type, zeroed bool, site *Site) Reg {
	site.Reach, site.allocates, site.zeroed = Allocates, t, zeroed
	b.Emit(site.Instr(Extern))
	return site.Results[0]
}

// noteAllocation puts those in loops first, since only so many are looked at.
func (b *Builder) noteAllocation(site *Site) {
	const largest = 64 << 10 // bytes, that are worth holding for another call
	switch {
	case b.cold:
	case b.InLoop:
		b.repeated = append(b.repeated, site)
	case site.allocates.Size() <= largest:
		b.single = append(b.single, site)
	}
}

func (b *Builder) reuseMemory() {
	const budget = 200_000 // instructions looked at, so that a huge function compiles in linear time
	sites := append(b.repeated, b.single...)
	for _, site := range sites[:min(len(sites), budget/len(b.code))] {
		at := slices.IndexFunc(b.code, func(in Instr) bool { return in.Site() == site })
		if at < 0 {
			continue
		}
		pointers := b.pointersInto(site.Results[0])
		if pointers != nil && !b.escapesHot(pointers) && !b.usedAfter(at, pointers) {
			b.reuse(at, pointers)
		}
	}
}

func (b *Builder) escapesHot(p pointers) bool {
	for i := range b.code {
		if !b.code[i].cold && p.escapeAt(&b.code[i]) {
			return true
		}
	}
	return false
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
	case in.Op == Call:
		args := in.site().Args
		for _, param := range in.site().Signature.in { // a callee copies a box that it keeps
			escapes = escapes || !param.Boxed && p.hasAny(args[:len(param.Leaves)])
			args = args[len(param.Leaves):]
		}
		return escapes || p[in.A] != 0
	case in.Op.hasSite() && !in.site().Borrows:
		return p.hasAny(in.Operands())
	}
	return false
}

func (p pointers) hasAny(regs []Reg) bool {
	return slices.ContainsFunc(regs, func(r Reg) bool { return p[r] != 0 })
}

// usedAfter reports whether a pointer from before the allocation at an index may be read after it.
// One that has been kept may be read at any time.
func (b *Builder) usedAfter(at int, p pointers) (used bool) {
	type visit struct {
		at  int
		old uint64 // the registers that have not been written since
	}
	places, seen := b.places(), make([]uint64, len(b.code))
	kept, repeats := false, false
	for queue := []visit{{at, math.MaxUint64}}; len(queue) > 0 && !used; queue = queue[1:] {
		for i, old := queue[0].at, queue[0].old; i < len(b.code); i++ {
			in := &b.code[i]
			repeats = repeats || i == at && seen[i] != 0
			if old&^seen[i] == 0 {
				break
			}
			seen[i] |= old
			kept = kept || in.Op == Keep && p[in.A] != 0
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
	return used || kept && repeats
}

func (b *Builder) reuse(at int, p pointers) {
	place := b.newReg() // only its cell of the shelf is used
	hot, cold := b.renewal(b.code[at], place)
	code := make([]Instr, 0, len(b.code)+len(hot)+len(cold))
	for i, in := range b.code {
		switch {
		case i == at:
			code = append(code, hot...)
		case in.cold && p.escapeAt(&in):
			code = append(code, Instr{Op: Shelve, B: place, cold: true, pos: in.pos}, in)
		default:
			code = append(code, in)
		}
	}
	b.code = append(code, cold...)
}

// renewal returns code that zeroes what is on the shelf, or else allocates.
func (b *Builder) renewal(allocation Instr, place Reg) (hot, cold []Instr) {
	const mostStores = 16
	memory, layout := allocation.site().Results[0], LayoutOf(allocation.site().allocates)
	t := abi.TypeOf(layout.Type)
	allocation.site().allocates, allocation.cold = nil, true
	zero, isNil, first, ready := b.newReg(), b.newReg(), b.NewLabel(), b.NewLabel()
	kind := uint64(uintptr(unsafe.Pointer(t))) // no descriptor is ever freed

	hot = []Instr{{Op: Shelved, D: memory, B: place, K: kind}, {Op: Const, D: zero}, {Op: EqPtr, D: isNil, A: memory, B: zero}, {Op: JumpIf, A: isNil, To: first}}
	switch {
	case !allocation.site().zeroed:
	case layout.Boxed || len(layout.Leaves) > mostStores:
		hot = append(hot, (&Site{Args: []Reg{memory}, Borrows: true, Do: func(c []Cell) { t.Clear(c[0].P, 1) }}).Instr(Extern))
	default:
		for _, leaf := range layout.Leaves {
			hot = append(hot, Instr{Op: leaf.Kind.Store(), Kind: leaf.Kind, D: zero, A: memory, K: uint64(leaf.Offset)})
		}
	}
	hot = append(hot, Instr{Op: label, To: ready})
	cold = []Instr{{Op: label, To: first}, allocation, {Op: Shelve, A: memory, B: place, K: kind}, {Op: Jump, To: ready}}
	for i := range hot {
		hot[i].pos = allocation.pos
	}
	for i := range cold {
		cold[i].pos, cold[i].cold = allocation.pos, true
	}
	return hot, cold
}
