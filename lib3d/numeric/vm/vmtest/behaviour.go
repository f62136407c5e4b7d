package vmtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// CheckBehaviour tests what every way of running functions must do.
func CheckBehaviour(t *testing.T, translator *vm.Translator) {
	s := suite{translator}
	t.Run("operations", s.checkOperations)
	t.Run("recursion", s.checkRecursion)
	t.Run("trace", s.checkTrace)
	t.Run("interrupts", s.checkInterrupts)
	t.Run("redefinition", s.checkRedefinition)
}

type suite struct{ translator *vm.Translator }

func (s suite) owner(name string) *Owner {
	owner := NewOwner(name)
	owner.Translator = s.translator
	return owner
}

// checkOperations tries each operation on variables, and with either operand constant.
func (s suite) checkOperations(t *testing.T) {
	type words = func(a, b uint64) uint64
	for _, o := range Operations {
		build := func(constant int, value uint64) words {
			return Func[words](Build[words](s.owner("f"), func(b *vm.Builder, in []vm.Reg) {
				operands := append(slices.Clone(in[:o.Operands]), 0, 0)
				if constant < o.Operands {
					operands[constant] = b.Const(vm.Cell{W: value})
				}
				Return(b, Op(b, o.Op, operands[0], operands[1]))
			}))
		}
		check := func(how string, f words, a, b uint64) {
			if got, want := o.Outcome(f, a, b), o.Outcome(o.Want, a, b); got != want {
				t.Errorf("%v of %#x and %#x, %s: got %#x, want %#x", o.Op, a, b, how, got, want)
			}
		}
		free := build(2, 0)
		for _, a := range o.Inputs() {
			left, right := build(0, a), build(1, a)
			for _, b := range o.Inputs() {
				check("as variables", free, a, b)
				check("the first constant", left, a, b)
				check("the second constant", right, b, a)
			}
		}
	}
}

type unaryFunc = func(int) int

// countdown returns f, where f(n) is f(n-1) + 1 at position 1, and f(0) is what bottom emits.
func countdown(owner *Owner, bottom func(b *vm.Builder, n vm.Reg) vm.Reg) unaryFunc {
	slot := new(unsafe.Pointer)
	f := Build[unaryFunc](owner, func(b *vm.Builder, in []vm.Reg) {
		If(b, Op(b, vm.Eq, in[0], Int(b, 0)), func() { Return(b, bottom(b, in[0])) })
		b.At(1)
		Return(b, Op(b, vm.Add, Call[unaryFunc](b, slot, Op(b, vm.Sub, in[0], Int(b, 1))), Int(b, 1)))
	})
	*slot = f.Bind(nil)
	return Func[unaryFunc](f)
}

func (s suite) checkRecursion(t *testing.T) {
	f := countdown(s.owner("f"), func(_ *vm.Builder, n vm.Reg) vm.Reg { return n })
	if got := f(100_000); got != 100_000 {
		t.Errorf("a deep recursion gave %d", got)
	}
	type curve = func(float64) float64
	endless := new(unsafe.Pointer)
	*endless = Build[curve](s.owner("f"), func(b *vm.Builder, in []vm.Reg) { Return(b, Call[curve](b, endless, in[0])) }).Bind(nil)
	sample := vm.ClosureOf(*endless).Sampler() // which has a small stack
	if failure := Catch(func() { sample(0, 0, 0) }); failure == nil || !strings.Contains(fmt.Sprint(failure.Cause), "stack overflow") {
		t.Error("an endless recursion did not overflow the stack")
	}
}

func (s suite) checkTrace(t *testing.T) {
	f := countdown(s.owner("f"), func(b *vm.Builder, n vm.Reg) vm.Reg {
		b.At(7)
		return Op(b, vm.Div, Int(b, 1), n)
	})
	got := fmt.Sprint(Catch(func() { f(3) }))
	if want := "&{runtime error: integer divide by zero [f:7 f:1 f:1 f:1]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// checkInterrupts has the code raise its own flag, and then go on for ever.
func (s suite) checkInterrupts(t *testing.T) {
	forever := func(b *vm.Builder, body func()) {
		top := b.NewLabel()
		b.Place(top)
		body()
		b.Emit(vm.Instr{Op: vm.Jump, To: top})
	}
	for name, work := range map[string]func(b *vm.Builder, n vm.Reg, self *unsafe.Pointer){
		"an empty loop": func(b *vm.Builder, _ vm.Reg, _ *unsafe.Pointer) { forever(b, func() {}) },
		"a loop that calls Go": func(b *vm.Builder, _ vm.Reg, _ *unsafe.Pointer) {
			forever(b, func() { b.Emit((&vm.Site{Do: func([]vm.Cell) { deep(2) }}).Instr(vm.Extern)) })
		},
		"a tree of calls": func(b *vm.Builder, n vm.Reg, self *unsafe.Pointer) {
			If(b, Op(b, vm.Less, Int(b, 0), n), func() {
				Call[unaryFunc](b, self, Op(b, vm.Sub, n, Int(b, 1)))
				Call[unaryFunc](b, self, Op(b, vm.Sub, n, Int(b, 1)))
			})
		},
	} {
		owner, self := s.owner("f"), new(unsafe.Pointer)
		f := Build[unaryFunc](owner, func(b *vm.Builder, in []vm.Reg) {
			b.Emit(vm.Instr{Op: vm.StoreSmall, Kind: vm.Uint8, A: b.Const(vm.Cell{P: unsafe.Pointer(owner.Stop)}), D: Int(b, 1)})
			work(b, in[0], self)
			Return(b, in[0])
		})
		*self = f.Bind(nil)
		if failure := Catch(func() { Func[unaryFunc](f)(100) }); failure == nil || failure.Cause != ErrInterrupted {
			t.Errorf("%s ended with %v", name, failure)
		}
	}
}

func (s suite) checkRedefinition(t *testing.T) {
	adder := func(owner *Owner, n int64) unsafe.Pointer {
		return Build[unaryFunc](owner, func(b *vm.Builder, in []vm.Reg) { Return(b, Op(b, vm.Add, in[0], Int(b, n))) }).Bind(nil)
	}
	caller, callee, slot := s.owner("caller"), s.owner("callee"), new(unsafe.Pointer)
	sum := Func[unaryFunc](Build[unaryFunc](caller, func(b *vm.Builder, in []vm.Reg) {
		total := Variable(b, Int(b, 0))
		Repeat(b, in[0], func(vm.Reg) { Set(b, total, Call[unaryFunc](b, slot, total)) })
		Return(b, total)
	}))
	compiled := func(n int) int { return n + 3 }
	for step, value := range []unsafe.Pointer{adder(callee, 1), adder(callee, 2), abi.FuncPointer(compiled), adder(callee, 4)} {
		*slot = value
		if got, want := sum(1000), 1000*(step+1); got != want {
			t.Errorf("definition %d gave %d, want %d", step+1, got, want)
		}
	}
	callee.Stale, caller.Stop = errors.New("outdated"), new(bool)
	if failure := Catch(func() { sum(1) }); failure == nil || failure.Cause != callee.Stale {
		t.Errorf("a call of an outdated function ended with %v", failure)
	}
	*slot = nil
	if failure := Catch(func() { sum(1) }); failure == nil || !strings.Contains(fmt.Sprint(failure.Cause), "nil pointer") {
		t.Errorf("a call of nil ended with %v", failure)
	}
}
