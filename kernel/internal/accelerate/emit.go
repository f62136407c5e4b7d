package accelerate

import (
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// These are the small steps that all instructions are made of.

func (b *body) move(to, from []vm.Reg) {
	for i := range to {
		b.Emit(vm.Instr{Op: vm.Move, D: to[i], A: from[i]})
	}
}

// copyOf returns new registers, which may be written again.
func (b *body) copyOf(regs []vm.Reg) []vm.Reg {
	copies := b.NewRegs(len(regs))
	b.move(copies, regs)
	return copies
}

func (b *body) op(op vm.Op, x, y vm.Reg) vm.Reg { return b.Value(vm.Instr{Op: op, A: x, B: y}) }

func (b *body) smaller(x, y vm.Reg) vm.Reg {
	return b.Value(vm.Instr{Op: vm.Select, A: x, B: y, C: b.op(vm.Less, x, y)})
}

func (b *body) word(w uint64) vm.Reg { return b.Const(vm.Cell{W: w}) }

// extern has native code compute some registers from others.
func (b *body) extern(reach vm.Reach, results int, args []vm.Reg, do func([]vm.Cell)) []vm.Reg {
	regs := b.NewRegs(results)
	b.Emit((&vm.Site{Args: args, Results: regs, Do: do, Reach: reach}).Instr(vm.Extern))
	return regs
}

// borrowing is extern for code that keeps and returns no pointer into the memory that it is given.
func (b *body) borrowing(results int, args []vm.Reg, do func([]vm.Cell)) []vm.Reg {
	regs := b.NewRegs(results)
	b.Emit((&vm.Site{Args: args, Results: regs, Do: do, Borrows: true}).Instr(vm.Extern))
	return regs
}

// help is extern for a function that takes and gives its values as Go does, which machine code calls faster.
func (b *body) help(reach vm.Reach, function any, args ...vm.Reg) []vm.Reg {
	site := b.Helper(function, args...)
	site.Reach = reach
	b.Emit(site.Instr(vm.Extern))
	return slices.Clone(site.Results)
}

// helpBorrowing is to help as borrowing is to extern.
func (b *body) helpBorrowing(function any, args ...vm.Reg) []vm.Reg {
	site := b.Helper(function, args...)
	site.Borrows = true
	b.Emit(site.Instr(vm.Extern))
	return slices.Clone(site.Results)
}

// descriptor returns a register that points to t's.
func (b *body) descriptor(t reflect.Type) vm.Reg { return b.pointer(unsafe.Pointer(abi.TypeOf(t))) }

func (b *body) pointer(p unsafe.Pointer) vm.Reg { return b.Const(vm.Cell{P: p}) }

func (b *body) isNil(pointer vm.Reg) vm.Reg { return b.op(vm.EqPtr, pointer, b.word(0)) }

// loadAt reads one register from an address that is not nil.
func (b *body) loadAt(kind vm.Kind, address vm.Reg, offset uintptr) vm.Reg {
	return b.Value(vm.Instr{Op: kind.Load(), Kind: kind, NotNil: true, A: address, K: uint64(offset)})
}

// advance returns the address of an element that is known to exist.
func (b *body) advance(base, index vm.Reg, size uintptr) vm.Reg {
	return b.Value(vm.Instr{Op: vm.Advance, A: base, B: index, C: b.word(1), K: uint64(size)})
}

func (b *body) jump(to vm.Label) { b.Emit(vm.Instr{Op: vm.Jump, To: to}) }

func (b *body) jumpIf(condition vm.Reg, to vm.Label) {
	b.Emit(vm.Instr{Op: vm.JumpIf, A: condition, To: to})
}

func (b *body) jumpUnless(condition vm.Reg, to vm.Label) {
	b.Emit(vm.Instr{Op: vm.JumpIf, Unless: true, A: condition, To: to})
}

// when adds code that runs if a condition holds.
func (b *body) when(condition vm.Reg, emit func()) {
	past := b.NewLabel()
	b.jumpUnless(condition, past)
	emit()
	b.Place(past)
}

// seldom is when for code that is best out of the way.
func (b *body) seldom(condition vm.Reg, emit func()) {
	start, past := b.NewLabel(), b.NewLabel()
	b.jumpIf(condition, start)
	b.Rarely(start, past, emit)
	b.Place(past)
}

// callRuntime calls a compiled function, which is any func or a reflect.Value, as if it had these shapes.
func (b *body) callRuntime(function any, in, out []reflect.Type, args []vm.Reg) []vm.Reg {
	return b.CallFixed(signatureOf(in, out), link.FuncWord(function), args)
}

func (b *body) shapesOf(values []ssa.Value) (shapes []reflect.Type) {
	for _, v := range values {
		shapes = append(shapes, b.layout(v.Type()).Type)
	}
	return shapes
}

// A room holds a small value for the runtime, which wants its address. The cells that it came from
// keep its pointers alive.
type room [8]uint64

func fitsRoom(layout *vm.Layout) bool {
	return !layout.Boxed && layout.Type.Size() <= unsafe.Sizeof(room{})
}

// inMemory returns the address of a copy of v, which must not be written.
func (b *body) inMemory(v ssa.Value) vm.Reg {
	if b.layout(v.Type()).Boxed {
		return b.scalar(v)
	}
	address := b.allocate(v.Type())[0]
	b.store(v.Type(), address, b.value(v))
	return address
}

// A lender puts a value where the runtime can read it by address, without allocating if it is small.
type lender struct{ small *vm.Layout }

// lend returns the registers from which the lender will find v.
func (b *body) lend(v ssa.Value) (lender, []vm.Reg) {
	if layout := b.layout(v.Type()); fitsRoom(layout) {
		return lender{layout}, b.value(v)
	}
	return lender{}, []vm.Reg{b.inMemory(v)}
}

func (l lender) address(r *room, cells []vm.Cell) unsafe.Pointer {
	if l.small == nil {
		return cells[0].P
	}
	l.small.Pack(unsafe.Pointer(r), cells)
	return unsafe.Pointer(r)
}
