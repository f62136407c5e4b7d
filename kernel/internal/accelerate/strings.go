package accelerate

import (
	"go/types"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func stringAt(c []vm.Cell) string { return unsafe.String((*byte)(c[0].P), c[1].W) }

func putString(c []vm.Cell, s string) {
	c[0].P, c[1].W = unsafe.Pointer(unsafe.StringData(s)), uint64(len(s))
}

func (b *body) concatenate(x, y []vm.Reg) []vm.Reg {
	return b.extern(vm.Allocates, 2, slices.Concat(x, y), func(c []vm.Cell) { putString(c, rt.Concatenate(stringAt(c), stringAt(c[2:]))) })
}

func (b *body) compareStrings(x, y []vm.Reg) vm.Reg {
	return b.extern(vm.Allocates, 1, slices.Concat(x, y), func(c []vm.Cell) {
		c[0].W = uint64(strings.Compare(stringAt(c), stringAt(c[2:])))
	})[0]
}

// convertText converts to or from a string.
func (b *body) convertText(v *ssa.Convert) []vm.Reg {
	from, to := b.layout(v.X.Type()), b.layout(v.Type())
	if !is(v.X.Type(), types.IsString) && !is(v.Type(), types.IsString) || !from.Type.ConvertibleTo(to.Type) {
		b.refuse("a conversion to " + v.Type().String())
	}
	return b.extern(vm.Anything, len(to.Leaves), b.value(v.X), func(c []vm.Cell) { to.Spread(from.Value(c).Convert(to.Type), c) })
}
