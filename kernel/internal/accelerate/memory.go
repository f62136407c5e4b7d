package accelerate

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) alloc(v *ssa.Alloc) []vm.Reg {
	t := elementOf(v.Type())
	if b.layout(t).Boxed || !b.staysLocal(v) {
		return b.allocate(t)
	}
	b.locals[v] = b.copyOf(b.zero(t))
	return nil
}

func (b *body) allocate(t types.Type) []vm.Reg {
	block := blockOf(b.layout(t).Type)
	return b.extern(vm.Allocates, 1, nil, func(c []vm.Cell) { c[0].P = block.allocate(1) })
}

// staysLocal reports whether an address is only ever used to read or write parts known by now.
func (b *body) staysLocal(address ssa.Value) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(user ssa.Instruction) bool {
		if !b.contains(user.Block()) {
			return true
		}
		switch user := user.(type) {
		case *ssa.DebugRef:
			return false
		case *ssa.UnOp:
			return user.Op != token.MUL
		case *ssa.Store:
			return user.Val == address
		case *ssa.FieldAddr:
			return !b.staysLocal(user)
		case *ssa.IndexAddr:
			_, known := knownIndex(user.Index, elementOf(address.Type()))
			return !known || !b.staysLocal(user)
		case *ssa.Slice:
			return !isAppended(user)
		}
		return true
	})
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
		return b.copyOf(local)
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
		box := b.allocate(t)
		b.store(t, box[0], []vm.Reg{address})
		return box
	}
	for i, leaf := range layout.Leaves {
		op := accessOp(leaf.Kind, vm.LoadWord, vm.LoadPtr, vm.LoadSmall)
		regs = append(regs, b.Value(vm.Instr{Op: op, Kind: leaf.Kind, NotNil: notNil || i > 0, A: address, K: uint64(leaf.Offset)}))
	}
	return slices.Clip(regs)
}

func accessOp(kind vm.Kind, word, pointer, small vm.Op) vm.Op {
	switch kind {
	case vm.Word, vm.Float64:
		return word
	case vm.Pointer:
		return pointer
	}
	return small
}

func (b *body) assign(address, v ssa.Value) {
	t := elementOf(address.Type())
	if local, ok := b.locals[address]; ok {
		b.move(local, b.value(v))
	} else if layout := b.layout(t); layout.Boxed || len(layout.Leaves) == 0 {
		b.store(t, b.checked(address), b.value(v))
	} else {
		b.store(t, b.scalar(address), b.value(v))
	}
}

func (b *body) store(t types.Type, address vm.Reg, regs []vm.Reg) {
	layout := b.layout(t)
	if layout.Boxed {
		block := blockOf(layout.Type)
		b.extern(vm.Anything, 0, []vm.Reg{address, regs[0]}, func(c []vm.Cell) { block.copy(c[0].P, c[1].P, 1) })
		return
	}
	for i, leaf := range layout.Leaves {
		op := accessOp(leaf.Kind, vm.StoreWord, vm.StorePtr, vm.StoreSmall)
		b.Emit(vm.Instr{Op: op, Kind: leaf.Kind, D: regs[i], A: address, K: uint64(leaf.Offset)})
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
		b.locals[v] = b.part(whole, local, v.Field)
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
	i, known := knownIndex(v.Index, array)
	if local, ok := b.locals[v.X]; ok {
		b.locals[v] = b.part(array, local, i)
		return nil
	}
	if known {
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
	length := b.word(uint64(lengthOf(whole)))
	if b.layout(whole).Boxed {
		return b.load(v.Type(), b.index(x[0], length, v.Index, size), true)
	}
	if i, known := knownIndex(v.Index, whole); known {
		return b.part(whole, x, i)
	}
	b.index(b.word(0), length, v.Index, 0)
	n, reach := b.width(v.Type()), vm.Total
	if blockOf(b.layout(whole).Type).hasPointers {
		reach = vm.Allocates
	}
	return b.extern(reach, n, append([]vm.Reg{b.scalar(v.Index)}, x...), func(c []vm.Cell) { copy(c[:n], c[1+int(c[0].W)*n:]) })
}

// A block handles runs of values of one type in memory.
type block struct {
	element     reflect.Type
	size        int
	hasPointers bool
}

func blockOf(t reflect.Type) *block { return &block{t, int(t.Size()), hasPointers(t)} }

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

func (k *block) allocate(n int) unsafe.Pointer {
	switch {
	case !k.hasPointers:
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, (n*k.size+7)/8)))
	case n == 1:
		return reflect.New(k.element).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(k.element), n, n).UnsafePointer()
}

func (k *block) bytes(p unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(p), n*k.size) }

func (k *block) copy(to, from unsafe.Pointer, n int) {
	if k.hasPointers {
		reflect.Copy(reflect.SliceAt(k.element, to, n), reflect.SliceAt(k.element, from, n))
	} else {
		copy(k.bytes(to, n), k.bytes(from, n))
	}
}

func (k *block) clear(p unsafe.Pointer, n int) {
	if k.hasPointers {
		reflect.SliceAt(k.element, p, n).Clear()
	} else {
		clear(k.bytes(p, n))
	}
}
