package accelerate

import (
	"reflect"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An unwinding says what the kept cells of a function with defer statements hold.
type unwinding struct {
	frame   int // the cell with the list of deferred calls, or -1
	calls   []keptCall
	results []*keptResult
}

// A keptCall is an open-coded defer. Its first cell is set while the call is pending, and the operands follow.
type keptCall struct {
	cell  int
	later func(operands []vm.Cell) func()
}

// A keptResult is where a result is, for returning it after a recovery: in the cells themselves, or at
// an address that one holds.
type keptResult struct {
	layout   *vm.Layout
	cell     int // -1 for a result that is always zero
	inMemory bool
}

// planResults finds the variables that the SSA builder would return after a recovery.
func (b *body) planResults() {
	b.defers.results = map[*ssa.Alloc]*keptResult{}
	for result := range b.fn.Signature.Results().Variables() {
		b.unwinding.results = append(b.unwinding.results, &keptResult{layout: b.layout(result.Type()), cell: -1})
	}
	if b.fn.Recover == nil {
		return
	}
	returned := b.fn.Recover.Instrs[len(b.fn.Recover.Instrs)-1].(*ssa.Return)
	for i, result := range returned.Results {
		if load, ok := result.(*ssa.UnOp); ok && b.width(load.Type()) > 0 {
			b.defers.results[load.X.(*ssa.Alloc)] = b.unwinding.results[i]
		}
	}
}

// declareResult hears of each new variable. Those of results come before any defer statement.
func (b *body) declareResult(variable *ssa.Alloc) {
	result := b.defers.results[variable]
	if result == nil {
		return
	}
	regs := b.values[variable]
	if local, ok := b.locals[variable]; ok {
		regs = local.choices[0]
	} else {
		result.inMemory = true
	}
	result.cell = b.NewKept(len(regs))
	b.keep(result.cell, regs...)
}

// keepResult hears of each store, and keeps up the copy of a result that lives in registers.
func (b *body) keepResult(address ssa.Value) {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		b.keepResult(address.X)
	case *ssa.IndexAddr:
		b.keepResult(address.X)
	case *ssa.Alloc:
		if result := b.defers.results[address]; result != nil && !result.inMemory {
			b.keep(result.cell, b.locals[address].choices[0]...)
		}
	}
}

// pending returns a frame with the calls that have been deferred and not made.
func (u *unwinding) pending(kept []vm.Cell) *rt.Frame {
	if u.frame >= 0 && kept[u.frame].P != nil {
		return (*rt.Frame)(kept[u.frame].P)
	}
	frame := new(rt.Frame)
	for _, call := range u.calls {
		if kept[call.cell].W != 0 {
			frame.Defer(call.later(kept[call.cell+1:]))
		}
	}
	return frame
}

// fill sets the results of a call that has recovered.
func (u *unwinding) fill(results, kept []vm.Cell) {
	for _, r := range u.results {
		n := len(r.layout.Leaves)
		switch {
		case r.cell < 0 && !r.layout.Boxed:
			clear(results[:n])
		case r.cell < 0:
			r.layout.Spread(reflect.Zero(r.layout.Type), results)
		case r.inMemory && !r.layout.Boxed:
			r.layout.Load(kept[r.cell].P, results)
		case r.inMemory:
			r.layout.Spread(reflect.NewAt(r.layout.Type, kept[r.cell].P).Elem(), results)
		default:
			copy(results, kept[r.cell:r.cell+n])
		}
		results = results[n:]
	}
}
