package native

import (
	"io"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"
	"weak"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

func translatedOwner(t *testing.T) *vmtest.Owner {
	owner := vmtest.NewOwner("f")
	owner.Translator = strictly(t, 0)
	return owner
}

// collectAlways has the collector run back to back until the test ends, and counts its cycles.
func collectAlways(t *testing.T) *atomic.Int64 {
	var cycles atomic.Int64
	var collector sync.WaitGroup
	collector.Go(func() {
		for t.Context().Err() == nil {
			runtime.GC()
			cycles.Add(1)
		}
	})
	t.Cleanup(collector.Wait)
	return &cycles
}

// The profiler and the tracer walk the stack too, the first at any instruction.
func TestRandomProgramsWhileWatched(t *testing.T) {
	collectAlways(t)
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	if trace.Start(io.Discard) == nil {
		defer trace.Stop()
	}
	for seed := range *programs / 10 {
		compare(t, *firstSeed+seed, with(strictly(t, 0)), 10)
	}
}

type item struct {
	next *item
	_    [3]int
}

const count = 1 << 16

// watchedItems returns items, and a check that they are all alive and in their places.
func watchedItems(t *testing.T) (items []*item, checkAlive func()) {
	items, watched := make([]*item, count), make([]weak.Pointer[item], count)
	for i := range items {
		items[i] = new(item)
		watched[i] = weak.Make(items[i])
	}
	return items, func() {
		for i, w := range watched {
			if w.Value() == nil || w.Value() != items[i] {
				t.Fatalf("item %d was lost", i)
			}
		}
	}
}

// Each item has one pointer to it, which keeps moving between the heap, registers and frames. If a
// store or a spill were hidden from the collector, it would soon free one.
func TestTheCollectorSeesEveryPointer(t *testing.T) {
	const depth = 500
	items, checkAlive := watchedItems(t)
	// juggle(seed, n) holds an item while it calls itself, and swaps that with another on the way.
	type juggler = func(seed, n int) int
	self := new(unsafe.Pointer)
	f := vmtest.Build[juggler](translatedOwner(t), func(b *vm.Builder, in []vm.Reg) {
		op := func(op vm.Op, x vm.Reg, k int64) vm.Reg { return vmtest.Op(b, op, x, vmtest.Int(b, k)) }
		vmtest.If(b, op(vm.Eq, in[1], 0), func() { vmtest.Return(b, in[0]) })
		seed := op(vm.Add, op(vm.Mul, in[0], 6364136223846793005), 1)
		exchange := func(shift int64, with vm.Reg) vm.Reg {
			index := op(vm.And, op(vm.ShrU, seed, shift), count-1)
			place := b.Value(vm.Instr{Op: vm.Index, A: b.Const(vm.Cell{P: unsafe.Pointer(&items[0])}), B: index, C: vmtest.Int(b, count), K: 8})
			old := vmtest.Op(b, vm.LoadPtr, place, 0)
			b.Emit(vm.Instr{Op: vm.StorePtr, A: place, D: with})
			return old
		}
		held := exchange(24, exchange(48, vmtest.Int(b, 0)))
		next := vmtest.Call[juggler](b, self, seed, op(vm.Sub, in[1], 1))
		exchange(48, exchange(24, held))
		vmtest.Return(b, next)
	})
	*self = f.Bind(nil)
	juggle, cycles := vmtest.Func[juggler](f), collectAlways(t)
	for seed := 1; cycles.Load() < 12; {
		seed = juggle(seed, depth)
	}
	checkAlive()
}

// The one pointer to an item leaves its frame for most of each turn of a loop, so a scan of the frame misses it.
func TestTheCollectorSeesPointersLeaveFrames(t *testing.T) {
	var watched weak.Pointer[item]
	var sink *item
	allocate := func(c []vm.Cell) {
		c[0].P = unsafe.Pointer(new(item))
		watched = weak.Make((*item)(c[0].P))
	}
	cycles := collectAlways(t)
	type search = func(cycles, depth int) *item
	self := new(unsafe.Pointer)
	f := vmtest.Build[search](translatedOwner(t), func(b *vm.Builder, in []vm.Reg) {
		vmtest.If(b, in[1], func() { // a deep stack takes long enough to scan for the loop to run meanwhile
			vmtest.Return(b, vmtest.Call[search](b, self, in[0], vmtest.Op(b, vm.Sub, in[1], vmtest.Int(b, 1))))
		})
		held, busy, top := b.NewRegs(1), vmtest.Variable(b, in[0]), b.NewLabel()
		b.Emit((&vm.Site{Results: held, Do: allocate}).Instr(vm.Extern))
		b.Emit((&vm.Site{Do: func(c []vm.Cell) { clear(c) }, Args: in}).Instr(vm.Extern)) // the spare cells had it too
		b.Place(top)
		away := vmtest.Variable(b, held[0])
		vmtest.Set(b, held[0], vmtest.Int(b, 0))
		pick := (&vm.Site{Args: held, Results: b.NewRegs(1)}).Instr(vm.Pick) // which writes held to the frame
		pick.A = vmtest.Int(b, 0)
		b.Emit(pick)
		b.Emit(vm.Instr{Op: vm.StorePtr, A: b.Const(vm.Cell{P: unsafe.Pointer(&sink)}), D: pick.Site().Results[0]})
		for range 100 {
			vmtest.Set(b, busy, vmtest.Op(b, vm.Div, in[0], vmtest.Op(b, vm.Or, busy, in[0])))
		}
		vmtest.Set(b, held[0], away)
		done := vmtest.Op(b, vm.LoadWord, b.Const(vm.Cell{P: unsafe.Pointer(cycles)}), 0)
		b.Emit(vm.Instr{Op: vm.JumpIf, A: vmtest.Op(b, vm.Less, done, in[0]), To: top})
		vmtest.Return(b, held[0])
	})
	*self = f.Bind(nil)
	if got := vmtest.Func[search](f)(16, 4000); got != watched.Value() {
		t.Error("the item was lost")
	}
}

// With one processor, nothing else runs unless the code yields.
func TestTheCollectorIsNotHeldUp(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for name, work := range map[string]func(b *vm.Builder, n vm.Reg, self *unsafe.Pointer){
		"a loop": func(b *vm.Builder, _ vm.Reg, _ *unsafe.Pointer) {
			vmtest.Repeat(b, vmtest.Int(b, 1<<62), func(vm.Reg) {})
		},
		"a tree of calls": func(b *vm.Builder, n vm.Reg, self *unsafe.Pointer) {
			vmtest.If(b, vmtest.Op(b, vm.Less, vmtest.Int(b, 0), n), func() {
				vmtest.Call[unary](b, self, vmtest.Op(b, vm.Sub, n, vmtest.Int(b, 1)))
				vmtest.Call[unary](b, self, vmtest.Op(b, vm.Sub, n, vmtest.Int(b, 1)))
			})
		},
	} {
		owner, self := translatedOwner(t), new(unsafe.Pointer)
		f := vmtest.Build[unary](owner, func(b *vm.Builder, in []vm.Reg) {
			work(b, in[0], self)
			vmtest.Return(b, in[0])
		})
		*self = f.Bind(nil)
		ended := make(chan *vmtest.Failure)
		go func() { ended <- vmtest.Catch(func() { vmtest.Func[unary](f)(100) }) }()
		for translated := false; !translated; runtime.Gosched() {
			translated, _ = f.Translated()
		}
		runtime.ReadMemStats(new(runtime.MemStats)) // stops the world, as a collection does
		set(owner.Stop, true)
		if failure := <-ended; failure == nil || failure.Cause != vmtest.ErrInterrupted {
			t.Errorf("%s ended with %v", name, failure)
		}
	}
}

// set and get race with the code on purpose, as an interrupt or a redefinition does.
//
//go:norace
func set[T any](variable *T, value T) { *variable = value }

//go:norace
func get[T any](variable *T) T { return *variable }

// The loop has no calls, and checks its inlined callee only before it starts.
func TestARunningLoopSeesARedefinition(t *testing.T) {
	owner := translatedOwner(t)
	constant := func(n int64) *vm.Function {
		return vmtest.Build[func() int](owner, func(b *vm.Builder, _ []vm.Reg) { vmtest.Return(b, vmtest.Int(b, n)) })
	}
	zero, turns := constant(0), new(int)
	slot, seven := new(zero.Bind(nil)), constant(7).Bind(nil)
	wait := vmtest.Build[func() int](owner, func(b *vm.Builder, _ []vm.Reg) {
		vmtest.Repeat(b, vmtest.Int(b, 1<<62), func(i vm.Reg) {
			b.Emit(vm.Instr{Op: vm.StoreWord, A: b.Const(vm.Cell{P: unsafe.Pointer(turns)}), D: i})
			n := b.Call(&vm.Site{Signature: zero.Signature(), Slot: slot}, 0, zero)[0]
			vmtest.If(b, n, func() { vmtest.Return(b, n) })
		})
		vmtest.Return(b, vmtest.Int(b, 0))
	})
	result := make(chan int)
	go func() { result <- vmtest.Func[func() int](wait)() }()
	for get(turns) == 0 {
		runtime.Gosched()
	}
	set(slot, seven)
	if got := <-result; got != 7 {
		t.Errorf("got %d", got)
	}
}

func TestCodeIsFreedWithItsFunction(t *testing.T) {
	for range 100 {
		_, sum := triangle(AtOnce)
		sum(3)
	}
	if mapped.Load() == 0 {
		t.Fatal("nothing was mapped")
	}
	for deadline := time.Now().Add(time.Minute); mapped.Load() > 0; time.Sleep(time.Millisecond) {
		runtime.GC()
		if time.Now().After(deadline) {
			t.Fatalf("%d bytes are still mapped", mapped.Load())
		}
	}
}

// The only pointer to a function is dropped while it, and then its callee, call Go.
func TestRunningCodeIsNotFreed(t *testing.T) {
	collect := (&vm.Site{Do: func([]vm.Cell) {
		for range 3 {
			runtime.GC()
			time.Sleep(time.Millisecond) // for the cleanups
		}
	}})
	slots := [3]unsafe.Pointer{}
	for i := range slots {
		slots[i] = vmtest.Build[unary](translatedOwner(t), func(b *vm.Builder, in []vm.Reg) {
			b.Emit(vm.Instr{Op: vm.StorePtr, A: b.Const(vm.Cell{P: unsafe.Pointer(&slots[i])}), D: vmtest.Int(b, 0)})
			b.Emit(collect.Instr(vm.Extern))
			if i > 0 {
				in[0] = vmtest.Call[unary](b, &slots[i-1], in[0])
			}
			vmtest.Return(b, vmtest.Op(b, vm.Add, in[0], vmtest.Int(b, 1)))
		}).Bind(nil)
	}
	if got := (*(*unary)(unsafe.Pointer(&slots[2])))(10); got != 13 {
		t.Errorf("got %d", got)
	}
}
