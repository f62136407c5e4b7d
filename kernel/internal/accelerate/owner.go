package accelerate

import (
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An owner ties a function on the vm to the runtime of cells.
type owner struct {
	*rt.Function
	places    []cell.Place // the first is the function's own
	unwinding *unwinding
	isLoop    bool
	origin    *link.Origin
	probes    *probes // nil unless a debugger is attached
}

func (b *body) newOwner() *owner {
	o := &owner{Function: b.linker.Describe(b.fn), places: []cell.Place{b.linker.Unit.Place(b.fn.Pos())}}
	if b.loop != nil {
		o.isLoop = true
		o.Guards = nil // the function around it has passed them
	}
	o.unwinding, b.Wrapper = b.unwinding, o.Wrapper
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

func (*owner) Enter() (*bool, unsafe.Pointer) {
	stop, deferrer := rt.Enter()
	return stop, unsafe.Pointer(deferrer)
}

func (o *owner) IsWrapper() bool              { return o.Wrapper }
func (*owner) PassOn(deferrer unsafe.Pointer) { rt.PassOn((*rt.Frame)(deferrer)) }

func init() { vm.Tracking = &rt.Tracking }

func (*owner) Track(stack vm.Stack, run func()) {
	rt.Track(func(yield func(rt.Call) bool) {
		for call := range stack.Calls {
			o, ok := call.Owner.(*owner)
			if ok && !yield(rt.Call{Function: o.Function, Place: o.places[call.Position], IsLoop: o.isLoop, Frame: o.probes.reader(call.Kept)}) {
				return
			}
		}
	}, run)
}

func (*owner) CleanUp(call func()) {
	var frame rt.Frame
	frame.Defer(call)
	frame.RunDeferred()
}

func (o *owner) Leave(thrown any, position int, kept, results []vm.Cell) any {
	exiting := thrown == nil
	if exiting {
		thrown = rt.Exiting()
	}
	var p *rt.Panic
	if o.unwinding == nil {
		p = o.Function.Leave(o.places[position], thrown)
	} else {
		p = o.unwinding.pending(kept).Unwind(o.Function, o.places[position], thrown)
	}
	switch {
	case p == nil:
		o.unwinding.fill(results, kept)
		return nil
	case exiting && p.Kind == rt.Goexit:
		return nil
	}
	return p
}

func (*owner) Interrupt()         { rt.CurrentTask().Poll() }
func (*owner) Fail(err error)     { rt.FailEntry(err) }
func (*owner) Rethrow(thrown any) { rt.Rethrow(rt.AsPanic(thrown)) }
