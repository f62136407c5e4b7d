package accelerate

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/memory"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) allocate(t types.Type) []vm.Reg { return b.allocateAs(t, true) }

// allocateAs may leave rubbish in memory that need not be zeroed, because it is about to be filled.
func (b *body) allocateAs(t types.Type, zeroed bool) []vm.Reg {
	shape := b.layout(t).Type
	switch size := shape.Size(); {
	case size == 0:
		return []vm.Reg{b.pointer(rt.ElementsOf(shape).New())}
	case size < memory.Large:
		needsZero := b.Const(truth(zeroed || abi.TypeOf(shape).HasPointers()))
		return []vm.Reg{b.New(shape, zeroed, b.Helper(abi.Allocate, b.word(uint64(size)), b.descriptor(shape), needsZero))}
	}
	return []vm.Reg{b.New(shape, zeroed, b.Helper(rt.ElementsOf(shape).New))}
}

// knownIndex returns an index that is constant and within an array type.
func knownIndex(index ssa.Value, array types.Type) (int, bool) {
	c, ok := index.(*ssa.Const)
	if !ok || c.Uint64() >= uint64(lengthOf(array)) {
		return 0, false
	}
	return int(c.Int64()), true
}

func lengthOf(array types.Type) int { return int(array.Underlying().(*types.Array).Len()) }

// neverNil reports whether an address needs no check.
func neverNil(address ssa.Value) bool {
	switch address.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FieldAddr, *ssa.IndexAddr:
		return true
	}
	return false
}

// checked returns an address, having panicked if it is nil.
func (b *body) checked(address ssa.Value) vm.Reg {
	if neverNil(address) {
		return b.scalar(address)
	}
	return b.op(vm.Offset, b.scalar(address), 0)
}

func (b *body) dereference(address ssa.Value) []vm.Reg {
	if local, ok := b.locals[address]; ok {
		return b.read(local)
	}
	t := elementOf(address.Type())
	if layout := b.layout(t); layout.Boxed || len(layout.Leaves) == 0 {
		return b.load(t, b.checked(address), true)
	}
	return b.load(t, b.scalar(address), neverNil(address))
}

// load reads a value. The address of one that is boxed must not be nil.
func (b *body) load(t types.Type, address vm.Reg, notNil bool) (regs []vm.Reg) {
	layout := b.layout(t)
	if layout.Boxed {
		box := b.allocateAs(t, false)
		b.store(t, box[0], []vm.Reg{address})
		return box
	}
	for i, leaf := range layout.Leaves {
		op := leaf.Kind.Load()
		if kind := layout.Type.Kind(); kind == reflect.Slice || kind == reflect.String {
			if i == 0 {
				op = vm.LoadPair
			} else if i == 1 {
				regs = append(regs, regs[0])
				continue
			}
		}
		regs = append(regs, b.Value(vm.Instr{Op: op, Kind: leaf.Kind, NotNil: notNil || i > 0, A: address, K: uint64(leaf.Offset)}))
	}
	return slices.Clip(regs)
}

func (b *body) assign(address, v ssa.Value) {
	t := elementOf(address.Type())
	if b.isAlias(address) {
		b.values[address] = b.value(v)
	} else if local, ok := b.locals[address]; ok {
		b.write(local, b.value(v))
	} else if layout := b.layout(t); layout.Boxed || len(layout.Leaves) == 0 {
		b.store(t, b.checked(address), b.value(v))
	} else {
		b.store(t, b.scalar(address), b.value(v))
	}
}

func (b *body) store(t types.Type, address vm.Reg, regs []vm.Reg) {
	layout := b.layout(t)
	if layout.Boxed {
		b.copyElements(layout.Type, address, regs[0], b.word(1))
		return
	}
	for i, leaf := range layout.Leaves {
		b.Emit(vm.Instr{Op: leaf.Kind.Store(), Kind: leaf.Kind, D: regs[i], A: address, K: uint64(leaf.Offset)})
	}
}

// part returns the registers of a field or element of a value that is not boxed.
func (b *body) part(whole types.Type, regs []vm.Reg, index int) []vm.Reg {
	layout := b.layout(whole)
	from, to := layout.Span(extent(layout.Type, index))
	return regs[from:to:to]
}

// extent returns where a field of a struct or an element of an array lies.
func extent(t reflect.Type, index int) (offset, size uintptr) {
	if t.Kind() == reflect.Array {
		return uintptr(index) * t.Elem().Size(), t.Elem().Size()
	}
	field := t.Field(index)
	return field.Offset, field.Type.Size()
}

func (b *body) partAddress(whole types.Type, address vm.Reg, index int, notNil bool) vm.Reg {
	offset, size := extent(b.layout(whole).Type, index)
	if size == 0 {
		offset = 0 // stay within the object
	}
	return b.Value(vm.Instr{Op: vm.Offset, A: address, K: uint64(offset), NotNil: notNil})
}

func (b *body) fieldAddress(v *ssa.FieldAddr) []vm.Reg {
	whole := elementOf(v.X.Type())
	if local, ok := b.locals[v.X]; ok {
		b.locals[v] = b.localPart(whole, local, v.Field)
		return nil
	}
	return []vm.Reg{b.partAddress(whole, b.scalar(v.X), v.Field, neverNil(v.X))}
}

func (b *body) field(v *ssa.Field) []vm.Reg {
	if b.layout(v.X.Type()).Boxed {
		return b.load(v.Type(), b.partAddress(v.X.Type(), b.scalar(v.X), v.Field, true), true)
	}
	return b.part(v.X.Type(), b.value(v.X), v.Field)
}

func (b *body) elementAddress(v *ssa.IndexAddr) []vm.Reg {
	element := elementOf(v.Type())
	if _, ok := v.X.Type().Underlying().(*types.Slice); ok {
		x := b.value(v.X)
		return []vm.Reg{b.index(x[0], x[1], v.Index, b.layout(element).Type.Size())}
	}
	array := elementOf(v.X.Type())
	if local, ok := b.locals[v.X]; ok {
		b.locals[v] = b.localElement(array, local, v.Index)
		return nil
	}
	if i, known := knownIndex(v.Index, array); known {
		return []vm.Reg{b.partAddress(array, b.scalar(v.X), i, neverNil(v.X))}
	}
	return []vm.Reg{b.index(b.checked(v.X), b.word(uint64(lengthOf(array))), v.Index, b.layout(element).Type.Size())}
}

// index returns the address of an element, having checked that there is one.
func (b *body) index(base, length vm.Reg, index ssa.Value, size uintptr) vm.Reg {
	return b.Value(vm.Instr{Op: vm.Index, Unsigned: is(index.Type(), types.IsUnsigned), A: base, B: b.scalar(index), C: length, K: uint64(size)})
}

func (b *body) element(v *ssa.Index) []vm.Reg {
	whole, x, size := v.X.Type(), b.value(v.X), b.layout(v.Type()).Type.Size()
	if is(whole, types.IsString) {
		return b.load(v.Type(), b.index(x[0], x[1], v.Index, size), true)
	}
	if b.layout(whole).Boxed {
		return b.load(v.Type(), b.index(x[0], b.word(uint64(lengthOf(whole))), v.Index, size), true)
	}
	return b.read(b.localElement(whole, local{choices: [][]vm.Reg{x}}, v.Index))
}

func (b *body) copyElements(t reflect.Type, to, from, count vm.Reg) {
	if abi.TypeOf(t).HasPointers() {
		b.helpBorrowing((*abi.Type).Copy, b.descriptor(t), to, from, count)
	} else {
		b.helpBorrowing(abi.Move, to, from, b.op(vm.Mul, count, b.word(uint64(t.Size()))))
	}
}
