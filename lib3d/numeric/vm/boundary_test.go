package vm_test

import (
	"fmt"
	"math/rand"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"testing/quick"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

// randomType returns a type that may be passed in registers, on the stack, or only by reflection.
func randomType(random *rand.Rand, depth int) reflect.Type {
	leaves := []any{false, int8(0), uint16(0), int32(0), 0, float32(0), 0.0, complex64(0), 0i, "", []int{}, new(int), struct{}{}}
	switch choice := random.Intn(10); {
	case depth == 0 || choice < 6:
		return reflect.TypeOf(leaves[random.Intn(len(leaves))])
	case choice < 8:
		return reflect.ArrayOf([]int{0, 1, 1, 2, 3, 13}[random.Intn(6)], randomType(random, depth-1))
	}
	fields := make([]reflect.StructField, 1+random.Intn(5))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: randomType(random, depth-1)}
	}
	return reflect.StructOf(fields)
}

func reversed[E any](list []E) []E {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// Values go from Go into the machine, out to a Go function that reverses them, and back again. reflect
// is at both ends, and has its own reading of the calling convention.
func TestValuesCrossTheBoundaryUnchanged(t *testing.T) {
	random, reflected := rand.New(rand.NewSource(1)), 0
	const signatures = 300
	for n := range signatures {
		var in []reflect.Type
		var args []reflect.Value
		for range random.Intn(12) {
			in = append(in, randomType(random, 2))
			value, _ := quick.Value(in[len(in)-1], random)
			args = append(args, value)
		}
		signature := vm.SignatureOf(reflect.FuncOf(in, reversed(in), false))
		reverse := reflect.MakeFunc(signature.Type, func(args []reflect.Value) []reflect.Value {
			if n%20 == 0 {
				runtime.GC()
			}
			return reversed(args)
		})
		b := vm.NewBuilder(signature, 0)
		vmtest.Return(b, b.CallFixed(signature, abi.FuncWord(reverse), b.Inputs())...)
		relay := b.Finish(vmtest.NewOwner("relay"), vm.Effects{}).Bind(nil)
		for i, got := range reversed(abi.Func(signature.Type, relay).Call(args)) {
			if !reflect.DeepEqual(got.Interface(), args[i].Interface()) {
				t.Fatalf("%v: argument %d was %v, and came back as %v", signature.Type, i, args[i], got)
			}
		}
		if signature.Reflects() {
			reflected++
		}
	}
	if reflected == 0 || reflected > signatures/2 {
		t.Errorf("%d of %d signatures needed reflection, so one of the two ways is hardly tested", reflected, signatures)
	}
}

func BenchmarkCallFromGo(b *testing.B) {
	less := vmtest.Func[func(i, j int) bool](vmtest.Build[func(i, j int) bool](vmtest.NewOwner("less"), func(b *vm.Builder, in []vm.Reg) {
		vmtest.Return(b, vmtest.Op(b, vm.Less, in[0], in[1]))
	}))
	for b.Loop() {
		less(1, 2)
	}
}
