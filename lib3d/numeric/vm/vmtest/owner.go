// Package vmtest makes functions for tests of the machine: small ones by hand, and seeded random
// programs that use every instruction.
package vmtest

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An Owner stands in for the program around a function.
type Owner struct {
	Name  string
	Stop  *bool
	Stale error // what Outdated says
	// Translator is given to the functions that [Build] makes.
	Translator *vm.Translator
}

// NewOwner returns an owner with a stop flag of its own.
func NewOwner(name string) *Owner { return &Owner{Name: name, Stop: new(bool)} }

// ErrInterrupted is the cause of the [Failure] of a call that was stopped.
var ErrInterrupted = errors.New("interrupted")

// A Failure is a panic that has left the machine.
type Failure struct {
	Cause any
	Trace []string // such as "f:3", innermost first
}

func asFailure(thrown any) *Failure {
	if failure, ok := thrown.(*Failure); ok {
		return failure
	}
	return &Failure{Cause: thrown}
}

// Enter returns the stop flag.
func (o *Owner) Enter() (*bool, unsafe.Pointer) { return o.Stop, nil }

// Adopt makes the calling goroutine one that the stop flag interrupts, as a cell's are, until it calls release.
func (o *Owner) Adopt() (release func()) {
	outer := abi.Labels()
	abi.SetLabels(unsafe.Pointer(&abi.Labelled{Stop: o.Stop}))
	return func() { abi.SetLabels(outer) }
}

// Interrupt panics with [ErrInterrupted].
func (*Owner) Interrupt() { panic(ErrInterrupted) }

// Outdated returns Stale.
func (o *Owner) Outdated() error { return o.Stale }

// Fail panics with err.
func (*Owner) Fail(err error) { panic(err) }

// Leave goes on with a [*Failure]. But a function that keeps a word and a pointer recovers, and gives those.
func (o *Owner) Leave(thrown any, position int, kept, results []vm.Cell) any {
	if len(kept) > 0 {
		for i := range results {
			results[i] = vm.Cell{W: kept[0].W + uint64(position), P: kept[1].P}
		}
		return nil
	}
	failure := asFailure(thrown)
	failure.Trace = append(failure.Trace, fmt.Sprintf("%s:%d", o.Name, position))
	return failure
}

// IsWrapper is false.
func (*Owner) IsWrapper() bool { return false }

// PassOn is never called, since Enter gives no deferrer.
func (*Owner) PassOn(unsafe.Pointer) {}

// CleanUp makes the call.
func (*Owner) CleanUp(call func()) { call() }

// Catch calls f and returns its failure, or nil.
func Catch(f func()) (failure *Failure) {
	defer func() {
		if value := recover(); value != nil {
			failure = asFailure(value)
		}
	}()
	f()
	return nil
}

// Build returns the function of type F whose code write emits, given the parameters' registers.
func Build[F any](owner *Owner, write func(b *vm.Builder, in []vm.Reg)) *vm.Function {
	b := vm.NewBuilder(Signature[F](), 0)
	b.Translator = owner.Translator
	write(b, b.Inputs())
	return b.Finish(owner, vm.Effects{})
}

// Signature returns the signature of the func type F.
func Signature[F any]() *vm.Signature { return vm.SignatureOf(reflect.TypeFor[F]()) }

// Func returns f as a func value.
func Func[F any](f *vm.Function) F { return abi.FuncAt[F](f.Bind(nil)) }

// Return emits a return.
func Return(b *vm.Builder, results ...vm.Reg) { b.Emit((&vm.Site{Args: results}).Instr(vm.Return)) }

// Call emits a call, with one result, of the func value that a slot holds.
func Call[F any](b *vm.Builder, slot *unsafe.Pointer, args ...vm.Reg) vm.Reg {
	results := b.NewRegs(1)
	b.Emit((&vm.Site{Args: args, Results: results, Signature: Signature[F](), Slot: slot}).Instr(vm.Call))
	return results[0]
}

// Op emits an instruction of two operands.
func Op(b *vm.Builder, op vm.Op, x, y vm.Reg) vm.Reg { return b.Value(vm.Instr{Op: op, A: x, B: y}) }

// Int emits a constant.
func Int(b *vm.Builder, n int64) vm.Reg { return b.Const(vm.Cell{W: uint64(n)}) }

// Set emits a move.
func Set(b *vm.Builder, to, from vm.Reg) { b.Emit(vm.Instr{Op: vm.Move, D: to, A: from}) }

// Variable returns a register that starts as a copy of r and may be written.
func Variable(b *vm.Builder, r vm.Reg) vm.Reg {
	variable := b.NewRegs(1)[0]
	Set(b, variable, r)
	return variable
}

// Repeat emits a loop that counts from 0 up to n.
func Repeat(b *vm.Builder, n vm.Reg, body func(i vm.Reg)) {
	i := Variable(b, Int(b, 0))
	test, done, outer := b.NewLabel(), b.NewLabel(), b.InLoop
	b.InLoop = true
	b.Place(test)
	b.Emit(vm.Instr{Op: vm.JumpIf, Unless: true, A: Op(b, vm.Less, i, n), To: done})
	body(i)
	Set(b, i, Op(b, vm.Add, i, Int(b, 1)))
	b.Emit(vm.Instr{Op: vm.Jump, To: test})
	b.Place(done)
	b.InLoop = outer
}

// If emits code that runs if a condition holds.
func If(b *vm.Builder, condition vm.Reg, body func()) {
	done := b.NewLabel()
	b.Emit(vm.Instr{Op: vm.JumpIf, Unless: true, A: condition, To: done})
	body()
	b.Place(done)
}

// Rethrow panics.
func (*Owner) Rethrow(thrown any) { panic(thrown) }
