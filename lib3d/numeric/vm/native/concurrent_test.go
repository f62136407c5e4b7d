package native

import (
	"runtime"
	"sync"
	"testing"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

// Goroutines share one recursive function while it is translated, abandoned and translated again.
func TestGoroutinesShareCodeThatIsReplaced(t *testing.T) {
	collectAlways(t)
	for range 10 {
		owner, self := translatedOwner(t), new(unsafe.Pointer)
		increment := func() *vm.Function {
			return vmtest.Build[unary](owner, func(b *vm.Builder, in []vm.Reg) {
				vmtest.Return(b, vmtest.Op(b, vm.Add, in[0], vmtest.Int(b, 1)))
			})
		}
		first := increment()
		slot, second := new(first.Bind(nil)), increment().Bind(nil)
		leaves := vmtest.Build[unary](owner, func(b *vm.Builder, in []vm.Reg) {
			sum := vmtest.Variable(b, b.Call(&vm.Site{Signature: first.Signature(), Slot: slot, Args: []vm.Reg{vmtest.Int(b, 0)}}, 0, first)[0])
			vmtest.Repeat(b, in[0], func(i vm.Reg) {
				vmtest.Set(b, sum, vmtest.Op(b, vm.Add, sum, vmtest.Call[unary](b, self, i)))
			})
			vmtest.Return(b, sum)
		})
		*self = leaves.Bind(nil)
		var workers sync.WaitGroup
		for range 4 {
			workers.Go(func() {
				for turn := range 6 {
					if got := vmtest.Func[unary](leaves)(13); got != 1<<13 {
						t.Errorf("got %d", got)
					}
					set(slot, [...]unsafe.Pointer{second, first.Bind(nil)}[turn%2])
					runtime.Gosched()
				}
			})
		}
		workers.Wait()
	}
}
