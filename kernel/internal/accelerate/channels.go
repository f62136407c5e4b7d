package accelerate

import (
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) makeChannel(v *ssa.MakeChan) []vm.Reg {
	makeChannel := rt.MakeChannel(b.layout(elementOf(v.Type())).Type)
	return b.extern(vm.Anything, 1, b.value(v.Size), func(c []vm.Cell) { c[0].P = makeChannel(int(c[0].W)) })
}

func (b *body) send(v *ssa.Send) {
	lender, value := b.lend(v.X)
	b.Emit(vm.SweepBeforeWait)
	b.extern(vm.Anything, 0, slices.Concat(b.value(v.Chan), value), func(c []vm.Cell) { rt.Send(c[0].P, lender.address(new(room), c[1:])) })
}

func (b *body) receiveFrom(v *ssa.UnOp) []vm.Reg {
	t := elementOf(v.X.Type())
	layout, n := b.layout(t), b.width(t)
	var received []vm.Reg
	b.Emit(vm.SweepBeforeWait)
	switch {
	case n == 0:
		received = b.help(vm.Anything, rt.Receive, b.scalar(v.X), b.word(0))
	case fitsRoom(layout) && !abi.TypeOf(layout.Type).HasPointers():
		received = b.extern(vm.Anything, n+1, b.value(v.X), func(c []vm.Cell) {
			var into room
			c[n] = truth(rt.Receive(c[0].P, unsafe.Pointer(&into)))
			layout.Load(unsafe.Pointer(&into), c)
		})
	default: // the collector must see what comes
		into := b.allocate(t)[0]
		ok := b.helpBorrowing(rt.Receive, b.scalar(v.X), into)
		received = slices.Concat(b.load(t, into, true), ok)
	}
	if v.CommaOk {
		return received
	}
	return received[:n:n]
}

// selectCase gives the chosen case, whether a value came, and a value for each case that receives.
func (b *body) selectCase(v *ssa.Select) []vm.Reg {
	var args []vm.Reg // a channel and an address for each case
	var directions []abi.Direction
	for _, state := range v.States {
		if state.Send != nil {
			args = append(args, b.scalar(state.Chan), b.inMemory(state.Send))
			directions = append(directions, abi.Send)
		} else {
			args = append(args, b.scalar(state.Chan), b.allocate(elementOf(state.Chan.Type()))[0])
			directions = append(directions, abi.Receive)
		}
	}
	blocking := v.Blocking
	if blocking {
		b.Emit(vm.SweepBeforeWait)
	}
	results := b.borrowing(2, args, func(c []vm.Cell) {
		cases := make([]abi.Case, 0, 4)
		for i, direction := range directions {
			cases = append(cases, abi.Case{Direction: direction, Channel: c[2*i].P, Value: c[2*i+1].P})
		}
		chosen, ok := rt.Select(append(cases, abi.Case{}), blocking)
		c[0].W, c[1] = uint64(chosen), truth(ok)
	})
	for i, state := range v.States {
		if state.Send == nil {
			results = append(results, b.load(elementOf(state.Chan.Type()), args[2*i+1], true)...)
		}
	}
	return results
}
