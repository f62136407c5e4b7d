package accelerate

import (
	"iter"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An owner ties a function on the vm to the runtime of cells.
type owner struct {
	*rt.Function
	wrapped *abi.Slot
	places  []cell.Place // the first is the function's own
}

func (b *body) newOwner() *owner {
	o := &owner{Function: b.linker.Describe(b.fn), places: []cell.Place{b.linker.Unit.Place(b.fn.Pos())}}
	if b.loop != nil {
		o.Guards = nil // the function around it has passed them
	}
	if o.Wrapper {
		o.wrapped = b.wrapped()
	}
	return o
}

// locate numbers the position of the first of some instructions.
func (b *body) locate(rest []ssa.Instruction) int {
	if pos := flow.Position(rest); pos.IsValid() && pos != b.located {
		b.linker.Pos, b.located = pos, pos
		b.owner.places = append(b.owner.places, b.linker.Unit.Place(pos))
	}
	return len(b.owner.places) - 1
}

// wrapped returns the slot that a wrapper calls, or nil if it calls a method of an interface.
func (b *body) wrapped() *abi.Slot {
	for _, instruction := range b.fn.Blocks[0].Instrs {
		if call, ok := instruction.(*ssa.Call); ok && call.Call.StaticCallee() != nil {
			return b.linker.Slot(call.Call.StaticCallee())
		}
	}
	return nil
}

func (o *owner) Enter() *bool {
	stop, deferrer := rt.Enter()
	if deferrer != nil && o.passesRecoverOn() {
		rt.PassOn(deferrer)
	}
	return stop
}

func (*owner) Interrupt()     { rt.CurrentTask().Poll() }
func (*owner) Fail(err error) { rt.Fail(err) }

// passesRecoverOn reports whether a call leads, through wrappers only, out of the vm.
// The runtime hears of no call within it.
func (o *owner) passesRecoverOn() bool {
	if !o.Wrapper || o.wrapped == nil {
		return o.Wrapper
	}
	callee := vm.ClosureOf(o.wrapped.Target)
	return callee == nil || callee.Owner().(*owner).passesRecoverOn()
}

func (*owner) Panic(thrown any, calls iter.Seq2[vm.Owner, int]) {
	p := rt.AsPanic(thrown)
	for caller, place := range calls {
		o := caller.(*owner)
		o.Leave(o.places[place], p)
	}
	panic(p)
}
