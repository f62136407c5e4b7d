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

// A keyRoom holds a key in memory. The registers that it came from keep its pointers alive.
type keyRoom [8]uint64

// maxElement is the size of the zero that mapAccess finds for a missing key.
const maxElement = 1024

// keys returns a map's run-time type and the layout of its keys.
func (b *body) keys(m ssa.Value) (mapType *abi.Type, key *vm.Layout) {
	t, key := b.linker.Type(m.Type()), b.layout(m.Type().Underlying().(*types.Map).Key())
	if key.Boxed || key.Type.Size() > unsafe.Sizeof(keyRoom{}) || t.Elem().Size() > maxElement {
		b.refuse("a map with large keys or elements")
	}
	return abi.TypeOf(t), key
}

func (room *keyRoom) hold(key *vm.Layout, cells []vm.Cell) unsafe.Pointer {
	key.Store(unsafe.Pointer(room), cells)
	return unsafe.Pointer(room)
}

func (b *body) lookup(v *ssa.Lookup) []vm.Reg {
	t, key := b.keys(v.X)
	found := b.extern(vm.Anything, 2, slices.Concat(b.value(v.X), b.value(v.Index)), func(c []vm.Cell) {
		element, ok := abi.MapAccess(t, c[0].P, new(keyRoom).hold(key, c[1:]))
		c[0].P, c[1].W = element, truth(ok).W
	})
	element := b.load(elementOf(v.X.Type()), found[0], true)
	if v.CommaOk {
		return append(element, found[1])
	}
	return element
}

func (b *body) mapUpdate(v *ssa.MapUpdate) {
	t, key := b.keys(v.Map)
	place := b.extern(vm.Anything, 1, slices.Concat(b.value(v.Map), b.value(v.Key)), func(c []vm.Cell) {
		c[0].P = abi.MapAssign(t, c[0].P, new(keyRoom).hold(key, c[1:]))
	})
	b.store(elementOf(v.Map.Type()), place[0], b.value(v.Value))
}

func (b *body) mapDelete(m, k ssa.Value) {
	t, key := b.keys(m)
	b.extern(vm.Anything, 0, slices.Concat(b.value(m), b.value(k)), func(c []vm.Cell) {
		abi.MapDelete(t, c[0].P, new(keyRoom).hold(key, c[1:]))
	})
}

func (b *body) makeMap(v *ssa.MakeMap) []vm.Reg {
	t, room := b.linker.Type(v.Type()), b.word(0)
	if v.Reserve != nil {
		room = b.scalar(v.Reserve)
	}
	return b.extern(vm.Allocates, 1, []vm.Reg{room}, func(c []vm.Cell) {
		c[0].P = rt.NewMap(t, int(c[0].W)).UnsafePointer()
	})
}

func (b *body) mapLength(v ssa.Value) []vm.Reg {
	// All maps keep their length in the same place.
	return b.extern(vm.Anything, 1, b.value(v), func(c []vm.Cell) { c[0].W = uint64(len(*(*map[int]int)(unsafe.Pointer(&c[0].P)))) })
}
