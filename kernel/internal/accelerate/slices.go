package accelerate

import (
	"go/types"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) elements(slice types.Type) *block { return blockOf(b.layout(slice).Type.Elem()) }

func (b *body) makeSlice(v *ssa.MakeSlice) []vm.Reg {
	block, length, capacity := b.elements(v.Type()), b.scalar(v.Len), b.scalar(v.Cap)
	data := b.extern(vm.Allocates, 1, []vm.Reg{length, capacity}, func(c []vm.Cell) {
		length, capacity := int(c[0].W), int(c[1].W)
		rt.CheckMake(length, capacity, block.size)
		c[0].P = block.allocate(capacity)
	})
	return []vm.Reg{data[0], length, capacity}
}

func (b *body) slice(v *ssa.Slice) []vm.Reg {
	if local, ok := b.locals[v.X]; ok {
		b.locals[v] = local
		return nil
	}
	var data, high, limit vm.Reg
	size, ofSlice := 1, false
	switch v.X.Type().Underlying().(type) {
	case *types.Slice:
		x := b.value(v.X)
		data, high, limit, size = x[0], x[1], x[2], b.elements(v.Type()).size
		ofSlice = true
	case *types.Pointer:
		length := b.word(uint64(lengthOf(elementOf(v.X.Type()))))
		data, high, limit, size = b.checked(v.X), length, length, b.elements(v.Type()).size
	default:
		x := b.value(v.X)
		data, high, limit = x[0], x[1], x[1]
	}
	lowCheck, highCheck, maxCheck := abi.SliceBounds(ofSlice, v.Max != nil)
	if v.Max != nil {
		limit = b.bound(v.Max, limit, maxCheck)
	}
	if v.High != nil {
		high = b.bound(v.High, limit, highCheck)
	}
	if v.Low != nil {
		low := b.bound(v.Low, high, lowCheck)
		high, limit = b.op(vm.Sub, high, low), b.op(vm.Sub, limit, low)
		data = b.Value(vm.Instr{Op: vm.Advance, A: data, B: low, C: limit, K: uint64(size)})
	}
	return slices.Clip([]vm.Reg{data, high, limit}[:b.width(v.Type())])
}

func (b *body) bound(v ssa.Value, limit vm.Reg, failure *abi.Bounds) vm.Reg {
	check := vm.CheckAtMost(b.scalar(v), limit, failure)
	check.Unsigned = is(v.Type(), types.IsUnsigned)
	b.Emit(check)
	return check.A
}

func (b *body) sliceToArrayPointer(v *ssa.SliceToArrayPointer) []vm.Reg {
	x := b.value(v.X)
	b.Emit(vm.CheckAtMost(b.word(uint64(lengthOf(elementOf(v.Type())))), x[1], &abi.ArrayLength))
	return x[:1:1]
}

// isAppended recognises the slice that SSA makes of the values in append(s, a, b), which need
// never be in memory.
func isAppended(v *ssa.Slice) bool {
	array, ok := v.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" || v.Pos().IsValid() || len(*v.Referrers()) != 1 {
		return false
	}
	call, ok := (*v.Referrers())[0].(*ssa.Call)
	return ok && builtinName(call) == "append" && call.Call.Args[0] != v && call.Block() == array.Block()
}

func (b *body) append(v *ssa.Call) []vm.Reg {
	slice, more, block := b.value(v.Call.Args[0]), v.Call.Args[1], b.elements(v.Type())
	local, isLocal := b.locals[more]
	if !isLocal {
		source := b.value(more)
		grown := b.grow(v.Type(), slice, source[1])
		b.extern(vm.Anything, 0, []vm.Reg{grown[0], slice[1], source[0], source[1]}, func(c []vm.Cell) {
			if n := int(c[3].W); n > 0 {
				block.copy(unsafe.Add(c[0].P, int(c[1].W)*block.size), c[2].P, n)
			}
		})
		return grown
	}
	array := elementOf(more.(*ssa.Slice).X.Type())
	grown := b.grow(v.Type(), slice, b.word(uint64(lengthOf(array))))
	b.store(array, b.Value(vm.Instr{Op: vm.Index, A: grown[0], B: slice[1], C: grown[1], K: uint64(block.size)}), local.choices[0])
	return grown
}

// grow returns a slice longer by n, moved as append would move it.
func (b *body) grow(t types.Type, slice []vm.Reg, n vm.Reg) []vm.Reg {
	layout, fits := b.layout(t), b.NewLabel()
	elementSize := b.elements(t).size
	length, storage := b.op(vm.Add, slice[1], n), b.copyOf([]vm.Reg{slice[0], slice[2]})
	b.Emit(vm.Instr{Op: vm.JumpIf, Unless: true, A: b.op(vm.LessU, slice[2], length), To: fits})
	b.move(storage, b.extern(vm.Anything, 2, append(slices.Clip(slice), n), func(c []vm.Cell) {
		rt.CheckGrowth(int(c[1].W), int(c[3].W), elementSize)
		v := layout.Value(c)
		v.Grow(int(c[3].W))
		c[0].P, c[1].W = v.UnsafePointer(), uint64(v.Cap())
	}))
	b.Place(fits)
	return []vm.Reg{storage[0], length, storage[1]}
}

func (b *body) copy(to, from ssa.Value) []vm.Reg {
	block := b.elements(to.Type())
	return b.extern(vm.Anything, 1, slices.Concat(b.value(to)[:2], b.value(from)[:2]), func(c []vm.Cell) {
		c[0].W = min(c[1].W, c[3].W)
		block.copy(c[0].P, c[2].P, int(c[0].W))
	})
}

func (b *body) clear(v ssa.Value) {
	if _, ok := v.Type().Underlying().(*types.Map); ok {
		layout := b.exact(v.Type())
		b.extern(vm.Anything, 0, b.value(v), func(c []vm.Cell) { layout.Value(c).Clear() })
		return
	}
	block := b.elements(v.Type())
	b.extern(vm.Anything, 0, b.value(v)[:2], func(c []vm.Cell) { block.clear(c[0].P, int(c[1].W)) })
}
