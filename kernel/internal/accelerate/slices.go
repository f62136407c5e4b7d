package accelerate

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) elements(slice types.Type) rt.Elements {
	return rt.ElementsOf(b.layout(slice).Type.Elem())
}

func (b *body) elementSize(slice types.Type) uintptr { return b.layout(slice).Type.Elem().Size() }

func sliceAt(c []vm.Cell) abi.Slice {
	return abi.Slice{Data: c[0].P, Len: int(c[1].W), Cap: int(c[2].W)}
}

func putSlice(c []vm.Cell, s abi.Slice) {
	c[0].P, c[1].W, c[2].W = s.Data, uint64(s.Len), uint64(s.Cap)
}

func (b *body) makeSlice(v *ssa.MakeSlice) []vm.Reg {
	elements, length, capacity := b.elements(v.Type()), b.scalar(v.Len), b.scalar(v.Cap)
	data := b.extern(vm.Allocates, 1, []vm.Reg{length, capacity}, func(c []vm.Cell) { c[0].P = elements.Make(int(c[0].W), int(c[1].W)).Data })
	return []vm.Reg{data[0], length, capacity}
}

func (b *body) slice(v *ssa.Slice) []vm.Reg {
	if local, ok := b.locals[v.X]; ok {
		b.locals[v] = local
		return nil
	}
	var data, high, limit vm.Reg
	size, ofSlice := uintptr(1), false
	switch v.X.Type().Underlying().(type) {
	case *types.Slice:
		x := b.value(v.X)
		data, high, limit, size = x[0], x[1], x[2], b.elementSize(v.Type())
		ofSlice = true
	case *types.Pointer:
		length := b.word(uint64(lengthOf(elementOf(v.X.Type()))))
		data, high, limit, size = b.checked(v.X), length, length, b.elementSize(v.Type())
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

// isUnpacked recognises the slice that SSA makes of the values in append(s, a, b) or cmp.Or(a, b), which need
// never be in memory.
func isUnpacked(v *ssa.Slice) bool {
	array, ok := v.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" || v.Pos().IsValid() || len(*v.Referrers()) != 1 {
		return false
	}
	call, ok := (*v.Referrers())[0].(*ssa.Call)
	return ok && (builtinName(call) == "append" && call.Call.Args[0] != v || isChoice(call)) && call.Block() == array.Block()
}

func (b *body) append(v *ssa.Call) []vm.Reg {
	slice, more, elements := b.value(v.Call.Args[0]), v.Call.Args[1], b.elements(v.Type())
	local, isLocal := b.locals[more]
	if !isLocal {
		return b.extern(vm.Anything, 3, slices.Concat(slice, b.value(more)[:2]), func(c []vm.Cell) {
			putSlice(c, elements.Append(sliceAt(c), c[3].P, int(c[4].W)))
		})
	}
	array := elementOf(more.(*ssa.Slice).X.Type())
	n := lengthOf(array)
	length, storage := b.op(vm.Add, slice[1], b.word(uint64(n))), b.copyOf([]vm.Reg{slice[0], slice[2]})
	b.seldom(b.op(vm.LessU, slice[2], length), func() {
		grown := b.extern(vm.Anything, 3, slice, func(c []vm.Cell) { putSlice(c, elements.Grow(sliceAt(c), n)) })
		b.move(storage, []vm.Reg{grown[0], grown[2]})
	})
	end := b.Value(vm.Instr{Op: vm.Index, A: storage[0], B: slice[1], C: length, K: uint64(b.elementSize(v.Type()))})
	b.store(array, end, local.choices[0])
	return []vm.Reg{storage[0], length, storage[1]}
}

func (b *body) copy(to, from ssa.Value) []vm.Reg {
	elements := b.elements(to.Type())
	return b.borrowing(1, slices.Concat(b.value(to)[:2], b.value(from)[:2]), func(c []vm.Cell) {
		c[0].W = uint64(elements.Copy(abi.Slice{Data: c[0].P, Len: int(c[1].W)}, c[2].P, int(c[3].W)))
	})
}
