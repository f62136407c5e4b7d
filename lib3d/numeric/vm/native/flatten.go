package native

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// flattenBranches replaces a branch that only decides one integer by a selection, which cannot be
// mispredicted. As in Go's compiler, that is not done for an index: a load would have to wait for it.
// It reports whether it changed anything.
func (f *function) flattenBranches() (changed bool) {
	indexes := map[*variable]bool{}
	for _, b := range f.order {
		for _, st := range b.steps {
			if st.indexed {
				indexes[st.in[1].variable] = true
			}
		}
	}
	for _, b := range f.order {
		if b.taken == nil || b.steps[len(b.steps)-1].cond.IsFloat() {
			continue
		}
		then, afterThen := b.taken.asArm()
		otherwise, afterOtherwise := b.next.asArm()
		switch {
		case then != nil && afterThen == b.next:
			otherwise, afterOtherwise = nil, b.next
		case otherwise != nil && afterOtherwise == b.taken:
			then, afterThen = nil, b.taken
		}
		arms := slices.DeleteFunc([]*step{then, otherwise}, func(st *step) bool { return st == nil })
		if afterThen != afterOtherwise || len(arms) == 0 {
			continue
		}
		if d := arms[0].out[0].variable; d == arms[len(arms)-1].out[0].variable && !indexes[d] {
			b.flatten(d, then, otherwise)
			b.taken, b.next, changed = nil, afterThen, true
		}
	}
	return changed
}

// asArm returns the one cheap step of a block that has one way in and out, and the block after it.
// For any other block it returns nil and the block itself.
func (b *block) asArm() (*step, *block) {
	if len(b.from) != 1 || b.resumable || b.taken != nil || b.next == nil || len(b.steps) != 1 {
		return nil, b
	}
	st := &b.steps[0]
	isCheap := st.do == doMove || st.do == doBinary && st.op.TakesNumber() && st.op != asm.Mul
	isOther := func(o operand) bool { return o.isPointer || o.votes > 0 }
	if !isCheap || slices.ContainsFunc(st.in, isOther) || isOther(st.out[0]) {
		return nil, b
	}
	return st, b.next
}

// flatten does both arms, of which either may be nil, and turns the branch into a selection of d.
func (b *block) flatten(d *variable, then, otherwise *step) {
	selection := b.steps[len(b.steps)-1]
	b.steps = b.steps[:len(b.steps)-1]
	for _, arm := range [...]*step{then, otherwise} {
		value := d
		switch {
		case arm == nil:
		case arm.do == doMove:
			value = arm.in[0].variable
		default:
			value = temporary()
			arm.out[0].variable = value
			b.steps = append(b.steps, *arm)
		}
		selection.in = append(selection.in, operand{variable: value, kind: vm.Word})
	}
	selection.do, selection.out = doSelect, []operand{{variable: d, kind: vm.Word}}
	b.steps = append(b.steps, selection)
}
