package accelerate

import (
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) startRange(v *ssa.Range) []vm.Reg {
	if is(v.X.Type(), types.IsString) {
		return b.extern(vm.Anything, 1, b.value(v.X), func(c []vm.Cell) { c[0].P = unsafe.Pointer(rt.RangeString(stringAt(c))) })
	}
	m := b.exact(v.X.Type())
	return b.extern(vm.Anything, 1, b.value(v.X), func(c []vm.Cell) { c[0].P = unsafe.Pointer(m.Value(c).MapRange()) })
}

// next steps an iterator, which is of the kind that interpreted code makes and may come from there.
func (b *body) next(v *ssa.Next) []vm.Reg {
	if !v.IsString {
		return b.nextEntry(v)
	}
	step := b.extern(vm.Anything, 3, b.value(v.Iter), func(c []vm.Cell) {
		ok, offset, r := rt.NextRune((*rt.StringIterator)(c[0].P))
		c[0].W, c[1].W, c[2].W = truth(ok).W, uint64(offset), uint64(r)
	})
	if b.width(v.Type().(*types.Tuple).At(1).Type()) == 0 {
		return []vm.Reg{step[0], step[2]}
	}
	return step
}

func (b *body) nextEntry(v *ssa.Next) []vm.Reg {
	m, tuple := v.Iter.(*ssa.Range).X.Type().Underlying().(*types.Map), v.Type().(*types.Tuple)
	key, element := b.exact(m.Key()), b.exact(m.Elem())
	keyWidth, elementWidth := b.width(tuple.At(1).Type()), b.width(tuple.At(2).Type())
	return b.extern(vm.Anything, 1+keyWidth+elementWidth, b.value(v.Iter), func(c []vm.Cell) {
		entries := (*reflect.MapIter)(c[0].P)
		if c[0] = truth(entries.Next()); c[0].W == 0 {
			return
		}
		if keyWidth > 0 {
			key.Spread(entries.Key(), c[1:])
		}
		if elementWidth > 0 {
			element.Spread(entries.Value(), c[1+keyWidth:])
		}
	})
}
