package accelerate

import (
	"go/types"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) elements(slice types.Type) rt.Elements {
	return rt.ElementsOf(b.layout(slice).Type.Elem())
}

func (b *body) elementSize(slice types.Type) uintptr { return b.layout(slice).Type.Elem().Size() }

func (b *body) makeSlice(v *ssa.MakeSlice) []vm.Reg {
	elements, length, capacity := b.elements(v.Type()), b.scalar(v.Len), b.scalar(v.Cap)
	data := b.help(vm.Allocates, func(length, capacity int) unsafe.Pointer { return elements.Make(length, capacity).Data }, length, capacity)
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
	if flow.IsMake(v) {
		highCheck = &abi.MadeLength
	}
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
	slice, more, element := b.value(v.Call.Args[0]), v.Call.Args[1], b.layout(v.Type()).Type.Elem()
	local, isLocal := b.locals[more]
	if !isLocal {
		added := b.value(more)
		grown := b.lengthen(v.Type(), slice, added[1])
		b.when(b.op(vm.LessU, b.word(0), added[1]), func() {
			b.copyElements(element, b.advance(grown[0], slice[1], element.Size()), added[0], added[1])
		})
		return grown
	}
	array := elementOf(more.(*ssa.Slice).X.Type())
	grown := b.lengthen(v.Type(), slice, b.word(uint64(lengthOf(array))))
	end := b.Value(vm.Instr{Op: vm.Index, A: grown[0], B: slice[1], C: grown[1], K: uint64(element.Size())})
	b.store(array, end, local.choices[0])
	return grown
}

// lengthen returns a slice with count more elements, which the caller must set.
func (b *body) lengthen(t types.Type, slice []vm.Reg, count vm.Reg) []vm.Reg {
	length, storage := b.op(vm.Add, slice[1], count), b.copyOf([]vm.Reg{slice[0], slice[2]})
	b.seldom(b.op(vm.LessU, slice[2], length), func() {
		grown := b.helpBorrowing(b.elements(t).Grow, slice[0], slice[1], slice[2], count)
		b.move(storage, []vm.Reg{grown[0], grown[2]})
	})
	return []vm.Reg{storage[0], length, storage[1]}
}

func (b *body) copy(to, from ssa.Value) []vm.Reg {
	x, y := b.value(to), b.value(from)
	count := b.smaller(x[1], y[1])
	b.copyElements(b.layout(to.Type()).Type.Elem(), x[0], y[0], count)
	return []vm.Reg{count}
}
