package accelerate

import (
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// intrinsics are the functions of package math that are one instruction. A register holds a
// float64 as its bits.
var intrinsics = map[string]vm.Op{"Sqrt": vm.FSqrt, "Abs": vm.FAbs, "Float64bits": vm.Move, "Float64frombits": vm.Move}

// sweeps come before the calls after which a program would notice memory that only dead registers hold.
var sweeps = map[string]vm.Instr{
	"runtime.GC": vm.SweepNow, "runtime/debug.FreeOSMemory": vm.SweepNow,
	"time.Sleep": vm.SweepBeforeWait, "(*sync.WaitGroup).Wait": vm.SweepBeforeWait, "(*sync.Cond).Wait": vm.SweepBeforeWait,
}

// libraryName returns the full name of what a call calls, if that is compiled Go's, or else "".
func libraryName(v *ssa.Call) string {
	fn, ok := v.Call.Value.(*ssa.Function)
	if !ok || fn.Blocks != nil || fn.Object() == nil || identity.InNotebook(fn.Object()) {
		return ""
	}
	return fn.Object().(*types.Func).FullName()
}

func (b *body) call(v *ssa.Call) []vm.Reg {
	if name := builtinName(v); name != "" {
		return b.builtin(name, v)
	}
	if fn := v.Call.StaticCallee(); fn != nil && packagePath(fn) == "math" {
		if op := intrinsics[fn.Name()]; op != 0 {
			return []vm.Reg{b.op(op, b.scalar(v.Call.Args[0]), 0)}
		}
		if fn.Name() == "Pow" {
			return []vm.Reg{b.Value(vm.Apply2(vm.Pow, b.scalar(v.Call.Args[0]), b.scalar(v.Call.Args[1])))}
		}
	}
	if isChoice(v) {
		if local, ok := b.locals[v.Call.Args[0]]; ok {
			return b.firstNonZero(v.Type(), local.choices[0])
		}
	}
	target, operands := b.target(&v.Call)
	name := libraryName(v)
	if sweep, ok := sweeps[name]; ok {
		b.Emit(sweep)
	}
	if write := usualCases[name]; write != nil {
		return b.callUnlessUsual(write, v, target, operands)
	}
	if flow.TakesLock(&v.Call) {
		return b.help(vm.Anything, abi.FuncAt[func(mutex unsafe.Pointer)](target.value), operands...)
	}
	results := b.callTarget(target, operands, b.Wrapper)
	if after := b.linker.AfterCall(v); after != nil {
		layouts := target.signature.Results()
		last := layouts[len(layouts)-1]
		b.callRuntime(after, []reflect.Type{last.Type}, nil, results[len(results)-len(last.Leaves):])
	}
	return results
}

// A target is what a call calls. If value is nil, the first of the call's operands is the func value.
type target struct {
	signature *vm.Signature
	value     unsafe.Pointer
	slot      *unsafe.Pointer // if the function can be redefined
	likely    *vm.Function    // what the slot will hold at first
	sure      bool            // and for good
}

// target evaluates a call's operands.
func (b *body) target(call *ssa.CallCommon) (target, []vm.Reg) {
	args := b.valuesOf(call.Args)
	if call.IsInvoke() {
		method, receiver := b.method(call)
		return target{signature: b.methodSignature(call.Signature())}, append([]vm.Reg{method, receiver}, args...)
	}
	switch callee := call.Value.(type) {
	case *ssa.Builtin:
		if callee.Name() == "recover" {
			return target{signature: signatureOf([]reflect.Type{reflect.TypeFor[unsafe.Pointer]()}, nil), value: abi.FuncPointer((*rt.Frame).RecoverDeferred)}, []vm.Reg{b.deferrer()}
		}
		return target{signature: signatureOf(b.shapesOf(call.Args), nil), value: link.FuncWord(b.linker.Builtin(callee.Name(), call.Args))}, args
	case *ssa.Function:
		value, slot := b.callee(callee)
		return target{b.signature(callee.Signature), value, slot, b.likely(callee, slot), isFinal(callee)}, args
	}
	return target{signature: b.signature(call.Signature())}, append([]vm.Reg{b.scalar(call.Value)}, args...)
}

// isFinal reports whether no cell can redefine a function: a literal, or a library's source.
func isFinal(fn *ssa.Function) bool {
	return fn.Parent() != nil || fn.Blocks != nil && fn.Syntax() != nil && fn.Object() != nil && !identity.InNotebook(fn.Object())
}

// likely returns the code that a slot will hold when this cell starts, if that is the vm's.
func (b *body) likely(fn *ssa.Function, slot *unsafe.Pointer) *vm.Function {
	if slot == nil {
		return nil
	}
	if fn.Blocks == nil {
		b.linker.Hasten(fn)
		if earlier := vm.ClosureOf(*slot); earlier != nil {
			return earlier.Function()
		}
		return nil
	}
	if compiled, refusal := b.function(fn); refusal == nil {
		return compiled.code
	}
	return nil
}

func (b *body) callTarget(t target, operands []vm.Reg, deferred bool) []vm.Reg {
	site := &vm.Site{Signature: t.signature, Args: operands, Slot: t.slot, Sure: t.sure, Deferred: deferred}
	switch {
	case t.value == nil:
		site.Args = operands[1:]
		return b.Call(site, operands[0], nil)
	case t.slot == nil:
		return b.CallFixed(t.signature, t.value, operands)
	}
	return b.Call(site, 0, t.likely)
}

// later returns a function that makes the call with a copy of the operands.
func (t target) later(operands []vm.Cell) func() {
	if t.value == nil {
		return t.signature.Later(operands[0].P, operands[1:])
	}
	return t.signature.Later(t.value, operands)
}

func (b *body) goCall(v *ssa.Go) {
	target, operands := b.target(&v.Call)
	b.extern(vm.Anything, 0, operands, func(c []vm.Cell) { rt.CurrentTask().Go(target.later(c), nil) })
}

func packagePath(fn *ssa.Function) string {
	if object := fn.Object(); object != nil && object.Pkg() != nil {
		return object.Pkg().Path()
	}
	return ""
}

// callee returns the func value of a function that captures nothing; a method's takes its receiver
// first. If the function can be redefined, calls read it from slot instead.
func (b *body) callee(fn *ssa.Function) (value unsafe.Pointer, slot *unsafe.Pointer) {
	if compiled := b.linker.Compiled(fn); compiled.IsValid() {
		return abi.FuncWord(compiled), nil
	}
	return unsafe.Pointer(b.linker.Slot(fn)), &b.linker.Slot(fn).Target
}

func (b *body) functionValue(fn *ssa.Function) []vm.Reg {
	value, slot := b.callee(fn)
	if isFinal(fn) {
		if _, refusal := b.function(fn); refusal == nil {
			return b.closure(fn, nil)
		}
	}
	return []vm.Reg{b.SlotValue(value, slot, b.likely(fn, slot))}
}
