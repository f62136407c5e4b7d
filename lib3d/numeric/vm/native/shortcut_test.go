package native

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strings"
	"sync/atomic"
	"testing"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

// A counter counts the calls that go the long way.
type counter struct {
	*vmtest.Owner
	entries atomic.Int64
}

func (c *counter) Enter() (*bool, unsafe.Pointer) {
	c.entries.Add(1)
	return c.Owner.Enter()
}

func build[F any](t *testing.T, owner *counter, effects vm.Effects, write func(b *vm.Builder, in []vm.Reg)) F {
	b := vm.NewBuilder(vmtest.Signature[F](), 0)
	b.Translator = strictly(t, 0)
	write(b, b.Inputs())
	return vmtest.Func[F](b.Finish(owner, effects))
}

func element[T any](b *vm.Builder, s []T, i vm.Reg) vm.Reg {
	data, size := b.Const(vm.Cell{P: unsafe.Pointer(&s[0])}), reflect.TypeFor[T]().Size()
	return b.Value(vm.Instr{Op: vm.Index, A: data, B: i, C: vmtest.Int(b, int64(len(s))), K: uint64(size)})
}

// less calls a second function, which compares strings, as in slices.SortFunc.
func TestAComparisonTakesTheShortcut(t *testing.T) {
	owner := &counter{Owner: vmtest.NewOwner("f")}
	defer owner.Adopt()()
	names := make([]string, 2000)
	for i := range names {
		names[i] = fmt.Sprint(i * 7919 % 2003)
	}
	type comparison = func(a, b string) int
	slot := new(abi.FuncPointer(build[comparison](t, owner, vm.Effects{}, func(b *vm.Builder, in []vm.Reg) {
		vmtest.Return(b, b.CallFixed(vmtest.Signature[comparison](), abi.FuncPointer(strings.Compare), in)...)
	})))
	less := build[func(i, j int) bool](t, owner, vm.Effects{Variables: []*unsafe.Pointer{slot}}, func(b *vm.Builder, in []vm.Reg) {
		x, y := vmtest.Op(b, vm.LoadPair, element(b, names, in[0]), 0), vmtest.Op(b, vm.LoadPair, element(b, names, in[1]), 0)
		vmtest.Return(b, vmtest.Op(b, vm.Less, vmtest.Call[comparison](b, slot, x, x, y, y), vmtest.Int(b, 0)))
	})
	sort.Slice(names, less)
	if entries := owner.entries.Load(); !slices.IsSorted(names) || entries > int64(len(names)) {
		t.Errorf("sorted %v, with %d calls the long way", slices.IsSorted(names), entries)
	}
	ends := func(why string, want any, i int) {
		if failure := vmtest.Catch(func() { less(i, 0) }); failure == nil || fmt.Sprint(failure.Cause) != fmt.Sprint(want) {
			t.Errorf("%s: got %v", why, failure)
		}
	}
	ends("out of range", "runtime error: index out of range [-1]", -1)
	*owner.Stop = true
	ends("stopped", vmtest.ErrInterrupted, 1)
	owner.Stop, owner.Stale = new(bool), errors.New("outdated")
	owner.Adopt()
	ends("outdated", owner.Stale, 1)
}

func TestAShortcutGetsNarrowArguments(t *testing.T) {
	owner := &counter{Owner: vmtest.NewOwner("f")}
	defer owner.Adopt()()
	sum := build[func(int8, uint16, float64, int32) int](t, owner, vm.Effects{}, func(b *vm.Builder, in []vm.Reg) {
		all := vmtest.Op(b, vm.Add, vmtest.Op(b, vm.Add, in[0], in[1]), in[3])
		vmtest.Return(b, vmtest.Op(b, vm.Add, all, vmtest.Op(b, vm.FloatToInt, in[2], 0)))
	})
	for _, n := range vmtest.Integers {
		if got, want := sum(int8(n), uint16(n), 5, int32(n)), int(int8(n))+int(uint16(n))+5+int(int32(n)); got != want {
			t.Errorf("for %d: got %d, want %d", n, got, want)
		}
	}
}

// A write is made once, although the function fails after it.
func TestAShortcutNeverRepeatsAWrite(t *testing.T) {
	owner, counts := &counter{Owner: vmtest.NewOwner("f")}, make([]int, 1)
	defer owner.Adopt()()
	f := build[unary](t, owner, vm.Effects{}, func(b *vm.Builder, in []vm.Reg) {
		count := b.Const(vm.Cell{P: unsafe.Pointer(&counts[0])})
		b.Emit(vm.Instr{Op: vm.StoreWord, A: count, D: vmtest.Op(b, vm.Add, vmtest.Op(b, vm.LoadWord, count, 0), vmtest.Int(b, 1))})
		vmtest.Return(b, vmtest.Op(b, vm.Div, in[0], in[0]))
	})
	for i := range 10 {
		vmtest.Catch(func() { f(i % 5) })
	}
	if counts[0] != 10 {
		t.Errorf("10 calls counted %d", counts[0])
	}
}

func TestTheCollectorSeesAShortcutsPointers(t *testing.T) {
	owner := &counter{Owner: vmtest.NewOwner("f")}
	defer owner.Adopt()()
	items, checkAlive := watchedItems(t)
	swap := build[func(i, j int)](t, owner, vm.Effects{}, func(b *vm.Builder, in []vm.Reg) {
		p, q := element(b, items, in[0]), element(b, items, in[1])
		x, y := vmtest.Op(b, vm.LoadPtr, p, 0), vmtest.Op(b, vm.LoadPtr, q, 0)
		b.Emit(vm.Instr{Op: vm.StorePtr, A: p, D: y})
		b.Emit(vm.Instr{Op: vm.StorePtr, A: q, D: x})
		vmtest.Return(b)
	})
	calls := 0
	swapAll := func() {
		for i := range len(items) / 2 {
			swap(i, len(items)-1-i)
			calls++
		}
	}
	swapAll()
	swapAll()
	for cycles := collectAlways(t); cycles.Load() < 8; {
		swapAll()
		swapAll()
	}
	checkAlive()
	if owner.entries.Load() >= int64(calls) {
		t.Error("no call took the shortcut")
	}
}
