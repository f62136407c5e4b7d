package accelerate

import (
	"go/types"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// intrinsics are the functions of package math that are one instruction. A register holds a
// float64 as its bits.
var intrinsics = map[string]vm.Op{"Sqrt": vm.FSqrt, "Abs": vm.FAbs, "Float64bits": vm.Move, "Float64frombits": vm.Move}

func (b *body) call(v *ssa.Call) []vm.Reg {
	if name := builtinName(v); name != "" {
		return b.builtin(name, v)
	}
	if _, marked := b.linker.Unit.AfterCalls[v.Pos()]; marked {
		b.refuse("a figure")
	}
	args := b.valuesOf(v.Call.Args)
	switch fn, isStatic := v.Call.Value.(*ssa.Function); {
	case v.Call.IsInvoke():
		method, receiver := b.method(&v.Call)
		return b.callValue(v, &vm.Site{Signature: b.methodSignature(v.Call.Signature()), Args: append([]vm.Reg{receiver}, args...)}, method)
	case !isStatic:
		return b.callValue(v, &vm.Site{Signature: b.signature(v.Call.Signature()), Args: args}, b.scalar(v.Call.Value))
	case packagePath(fn) == "math" && intrinsics[fn.Name()] != 0:
		return []vm.Reg{b.op(intrinsics[fn.Name()], args[0], 0)}
	case packagePath(fn) == "math" && fn.Name() == "Pow":
		return []vm.Reg{b.Value(vm.Apply2(vm.Pow, args[0], args[1]))}
	default:
		value, slot := b.callee(fn)
		if slot == nil {
			return b.CallFixed(b.signature(fn.Signature), value, args)
		}
		return b.callValue(v, &vm.Site{Signature: b.signature(fn.Signature), Args: args, Slot: slot}, 0)
	}
}

// callValue calls the func value in a register, or else in the site's slot.
func (b *body) callValue(v *ssa.Call, site *vm.Site, callee vm.Reg) []vm.Reg {
	in := site.Instr(vm.Call)
	in.A = callee
	var results []vm.Reg
	for result := range v.Call.Signature().Results().Variables() {
		results = append(results, b.NewRegs(b.width(result.Type()))...)
	}
	site.Results, site.Deferred = results, b.Wrapper
	b.Emit(in)
	return slices.Clip(results)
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
	value, _ := b.callee(fn)
	return []vm.Reg{b.Const(vm.Cell{P: value})}
}

func (b *body) closure(fn *ssa.Function, bindings []ssa.Value) []vm.Reg {
	inner, refusal := b.function(fn)
	if refusal != nil {
		panic(refusal)
	}
	code, args := inner.code, b.valuesOf(bindings)
	b.effects.Inner = append(b.effects.Inner, code)
	n := len(args)
	return b.extern(vm.Allocates, 1, args, func(c []vm.Cell) { c[0].P = code.Bind(c[:n]) })
}

func builtinName(v *ssa.Call) string {
	if builtin, ok := v.Call.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (b *body) builtin(name string, v *ssa.Call) []vm.Reg {
	switch args := v.Call.Args; name {
	case "len", "cap":
		return b.size(name, args[0])
	case "append":
		return b.append(v)
	case "copy":
		return b.copy(args[0], args[1])
	case "clear":
		b.clear(args[0])
	case "delete":
		b.mapDelete(args[0], args[1])
	case "min", "max":
		return b.extreme(name == "min", v.Type(), args)
	case "print", "println":
		b.print(args, name == "println")
	case "real":
		return b.value(args[0])[:1:1]
	case "imag":
		return b.value(args[0])[1:]
	case "complex":
		return b.valuesOf(args)
	case "ssa:wrapnilchk":
		return b.checkReceiver(args)
	case "ssa:deferstack":
		b.refuse("defer")
	default:
		b.refuse(name)
	}
	return nil
}

func (b *body) print(args []ssa.Value, line bool) {
	var shapes []reflect.Type
	for _, arg := range args {
		shapes = append(shapes, b.layout(arg.Type()).Type)
	}
	b.CallFixed(signatureOf(shapes, nil), abi.FuncWord(rt.Print(shapes, line)), b.valuesOf(args))
}

func (b *body) size(name string, v ssa.Value) []vm.Reg {
	switch t := v.Type().Underlying().(type) {
	case *types.Array:
		return []vm.Reg{b.word(uint64(t.Len()))}
	case *types.Pointer:
		return []vm.Reg{b.word(uint64(lengthOf(t.Elem())))}
	case *types.Map:
		return b.mapLength(v)
	case *types.Chan:
		b.refuse("a channel")
	}
	if name == "cap" {
		return b.value(v)[2:]
	}
	return b.value(v)[1:2:2]
}

func (b *body) extreme(least bool, t types.Type, args []ssa.Value) []vm.Reg {
	if is(t, types.IsString) {
		b.refuse("min or max of strings")
	}
	result := b.scalar(args[0])
	for _, arg := range args[1:] {
		switch next := b.scalar(arg); {
		case is(t, types.IsFloat) && least:
			result = b.op(vm.FMin, result, next)
		case is(t, types.IsFloat):
			result = b.op(vm.FMax, result, next)
		default:
			choice := vm.Instr{Op: vm.Select, A: result, B: next, C: b.op(integerOp(vm.Less, t), result, next)}
			if !least {
				choice.A, choice.B = next, result
			}
			result = b.Value(choice)
		}
	}
	return []vm.Reg{result}
}
