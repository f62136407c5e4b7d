package accelerate

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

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
		if _, isSlice := args[0].Type().Underlying().(*types.Slice); !isSlice {
			return b.callBuiltin(name, args, nil)
		}
		b.helpBorrowing((*abi.Type).Clear, b.descriptor(b.layout(args[0].Type()).Type.Elem()), b.value(args[0])[0], b.value(args[0])[1])
	case "delete":
		b.mapDelete(args[0], args[1])
	case "min", "max":
		return b.extreme(name == "min", v.Type(), args)
	case "real":
		return b.value(args[0])[:1:1]
	case "imag":
		return b.value(args[0])[1:]
	case "complex":
		return b.valuesOf(args)
	case "ssa:wrapnilchk":
		return b.checkReceiver(args)
	case "ssa:deferstack":
		return []vm.Reg{b.deferFrame()}
	case "recover":
		return b.recover()
	case "Sizeof":
		return []vm.Reg{b.word(uint64(b.layout(args[0].Type()).Type.Size()))}
	case "Alignof":
		return []vm.Reg{b.word(uint64(b.layout(args[0].Type()).Type.Align()))}
	case "Add":
		b.refuse("arithmetic on addresses")
	default:
		return b.callBuiltin(name, args, b.linker.Shapes(v.Type()))
	}
	return nil
}

// callBuiltin leaves a built-in function to the runtime.
func (b *body) callBuiltin(name string, args []ssa.Value, out []reflect.Type) []vm.Reg {
	in := b.shapesOf(args)
	if name == "Slice" || name == "String" {
		in[1] = reflect.TypeFor[int]()
	}
	return b.callRuntime(b.linker.Builtin(name, args), in, out, b.valuesOf(args))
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
		return b.callBuiltin(name, []ssa.Value{v}, []reflect.Type{reflect.TypeFor[int]()})
	}
	if name == "cap" {
		return b.value(v)[2:]
	}
	return b.value(v)[1:2:2]
}

func (b *body) extreme(least bool, t types.Type, args []ssa.Value) []vm.Reg {
	if is(t, types.IsString) {
		both, regs := b.shapesOf([]ssa.Value{args[0], args[0]}), b.value(args[0])
		for _, arg := range args[1:] {
			regs = b.callRuntime(rt.Extreme(reflect.String, !least), both, both[:1], slices.Concat(regs, b.value(arg)))
		}
		return regs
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

// isChoice recognises cmp.Or of numbers or strings, with which most comparisons by several keys end.
func isChoice(v *ssa.Call) bool {
	fn := v.Call.StaticCallee()
	return fn != nil && packagePath(fn) == "cmp" && fn.Object().Name() == "Or" && is(v.Type(), types.IsOrdered)
}

// firstNonZero is cmp.Or of values that lie one after another in registers.
func (b *body) firstNonZero(t types.Type, values []vm.Reg) []vm.Reg {
	result, done := b.NewRegs(b.width(t)), b.NewLabel()
	for value := range slices.Chunk(values, len(result)) {
		b.move(result, value)
		b.jumpUnless(b.equalBasic(t, value, b.zero(t)), done)
	}
	b.move(result, b.zero(t))
	b.Place(done)
	return result
}
