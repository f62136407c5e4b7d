package accelerate

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Numeric code prints a line, panics with a message or asks a shape for its area. Interfaces are
// here so that doing so does not slow the rest of it. They use the interpreter's own primitives.

func interfaceAt(c []vm.Cell) abi.Interface { return abi.Interface{Table: c[0].P, Data: c[1].P} }

func putInterface(c []vm.Cell, i abi.Interface) { c[0].P, c[1].P = i.Table, i.Data }

func (b *body) makeInterface(v *ssa.MakeInterface) []vm.Reg {
	from := b.exact(v.X.Type())
	methods := abi.Table(b.linker.Type(v.Type()), from.Type)
	if methods == nil {
		b.refuse("an interface with private methods")
	}
	return b.extern(vm.Allocates, 2, b.value(v.X), func(c []vm.Cell) {
		c[0].P, c[1].P = methods, abi.Words(from.Value(c).Interface()).Data
	})
}

func (b *body) changeInterface(v ssa.Value, to types.Type) []vm.Reg {
	rebox := rt.Rebox(b.linker.Type(v.Type()), b.linker.Type(to)).(func(abi.Interface) abi.Interface)
	return b.extern(vm.Anything, 2, b.value(v), func(c []vm.Cell) { putInterface(c, rebox(interfaceAt(c))) })
}

func (b *body) equalInterfaces(x, y ssa.Value) vm.Reg {
	equal := rt.EqualInterfaces(b.linker.Type(x.Type()), b.linker.Type(y.Type()), b.linker.Program.Latest).(func(a, b abi.Interface) bool)
	return b.extern(vm.Anything, 1, b.valuesOf([]ssa.Value{x, y}), func(c []vm.Cell) {
		c[0] = truth(equal(interfaceAt(c), interfaceAt(c[2:])))
	})[0]
}

func (b *body) assert(v *ssa.TypeAssert) []vm.Reg {
	assert := rt.Assert(b.linker.Type(v.X.Type()), b.linker.Type(v.AssertedType), v.CommaOk, b.linker.Program.Latest)
	result := vm.LayoutOf(assert.Type().Out(0))
	n := len(result.Leaves)
	regs := b.extern(vm.Anything, n+1, b.value(v.X), func(c []vm.Cell) {
		found := assert.Call([]reflect.Value{reflect.ValueOf(interfaceAt(c))})
		result.Spread(found[0], c)
		c[n] = truth(found[1].Bool())
	})
	if v.CommaOk {
		return regs
	}
	return regs[:n:n]
}

// method returns the func value of an interface's method, and its first argument.
func (b *body) method(call *ssa.CallCommon) (function, receiver vm.Reg) {
	method, _ := b.linker.Type(call.Value.Type()).MethodByName(call.Method.Name())
	index, x := method.Index, b.value(call.Value)
	return b.extern(vm.Anything, 1, x[:1], func(c []vm.Cell) {
		rt.CheckPointer(c[0].P)
		c[0].P = abi.Behind(abi.Interface{Table: c[0].P}.Method(index))
	})[0], x[1]
}

// methodSignature takes an interface's data word for the receiver.
func (b *body) methodSignature(t *types.Signature) *vm.Signature {
	receiver := types.NewParam(0, nil, "", types.Typ[types.UnsafePointer])
	return b.signature(types.NewSignatureType(receiver, nil, nil, t.Params(), t.Results(), t.Variadic()))
}

func (b *body) checkReceiver(args []ssa.Value) []vm.Reg {
	pointer, present := b.scalar(args[0]), b.NewLabel()
	b.Emit(vm.Instr{Op: vm.JumpIf, Unless: true, A: b.op(vm.EqPtr, pointer, b.word(0)), To: present})
	b.extern(vm.Anything, 0, b.valuesOf(args[1:]), func(c []vm.Cell) {
		rt.CheckReceiver(nil, stringAt(c), stringAt(c[2:]))
	})
	b.Place(present)
	return []vm.Reg{pointer}
}

func (b *body) raise(statement *ssa.Panic) {
	raise := rt.Throw
	if !statement.Pos().IsValid() {
		raise = rt.ThrowInRange
	}
	b.extern(vm.Anything, 0, b.value(statement.X), func(c []vm.Cell) { raise(interfaceAt(c).Any(false)) })
	b.Emit(new(vm.Site).Instr(vm.Return))
}
