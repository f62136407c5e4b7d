package accelerate

import (
	"go/types"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An interface is two registers: its table, and its data. What is common is done with plain loads and
// comparisons, and the rest by the runtime.

// smallNumbers saves allocating a number under 256, of any size, since the low byte comes first.
var smallNumbers = sync.OnceValue(func() *[256]uint64 {
	all := new([256]uint64)
	for i := range all {
		all[i] = uint64(i)
	}
	return all
})

func (b *body) makeInterface(v *ssa.MakeInterface) []vm.Reg {
	t, table := b.linker.Type(v.X.Type()), b.pointer(b.linker.Table(v))
	_, isConstant := v.X.(*ssa.Const)
	switch {
	case abi.TypeOf(t).IsDirect():
		return []vm.Reg{table, b.scalar(v.X)}
	case isConstant:
		return []vm.Reg{table, b.pointer(b.linker.Boxed(v).Data)}
	case is(v.X.Type(), types.IsInteger|types.IsBoolean):
		number, numbers := b.scalar(v.X), smallNumbers()
		low := b.op(vm.And, number, b.word(uint64(len(numbers)-1)))
		data := b.copyOf([]vm.Reg{b.advance(b.pointer(unsafe.Pointer(numbers)), low, unsafe.Sizeof(numbers[0]))})
		if t.Size() > 1 {
			b.when(b.op(vm.LessU, low, number), func() { b.move(data, []vm.Reg{b.inMemory(v.X)}) })
		}
		return []vm.Reg{table, data[0]}
	}
	return []vm.Reg{table, b.inMemory(v.X)}
}

func (b *body) changeInterface(v ssa.Value, to types.Type) []vm.Reg {
	x, from, target := b.value(v), b.linker.Type(v.Type()), b.linker.Type(to)
	switch {
	case from.NumMethod() == 0:
		return x
	case target.NumMethod() == 0:
		table := b.copyOf(x[:1])
		b.when(b.op(vm.Not, b.isNil(x[0]), 0), func() { b.move(table, []vm.Reg{b.loadAt(vm.Pointer, x[0], abi.TypeAt)}) })
		return []vm.Reg{table[0], x[1]}
	}
	return []vm.Reg{b.tableFrom(rt.NewAssertion(from, target, nil), x[0]), x[1]}
}

func (b *body) tableFrom(assertion *rt.Assertion, table vm.Reg) vm.Reg {
	return b.help(vm.Anything, (*rt.Assertion).Table, b.pointer(unsafe.Pointer(assertion)), table)[0]
}

// equalInterfaces decides at once if the first is nil, as most errors are.
func (b *body) equalInterfaces(x, y ssa.Value) vm.Reg {
	equal := rt.EqualInterfaces(b.linker.Type(x.Type()), b.linker.Type(y.Type()), b.linker.Program)
	left, right := b.value(x), b.value(y)
	result := b.copyOf([]vm.Reg{b.isNil(right[0])})
	b.when(b.op(vm.Not, b.isNil(left[0]), 0), func() {
		b.move(result, b.help(vm.Anything, equal, slices.Concat(left, right)...))
	})
	return result[0]
}

func (b *body) assert(v *ssa.TypeAssert) []vm.Reg {
	assertion := rt.NewAssertion(b.linker.Type(v.X.Type()), b.linker.Type(v.AssertedType), b.linker.Program)
	x, failed, done := b.value(v.X), b.NewLabel(), b.NewLabel()
	var result []vm.Reg
	if types.IsInterface(v.AssertedType) {
		result = []vm.Reg{b.tableFrom(assertion, x[0]), x[1]}
		b.jumpIf(b.isNil(result[0]), failed)
	} else {
		b.matchType(v, assertion, x[0], failed)
		result = b.unbox(v.AssertedType, x[1])
	}
	if !v.CommaOk {
		b.Rarely(failed, done, func() { b.extern(vm.Anything, 0, x[:1], func(c []vm.Cell) { assertion.Fail(c[0].P) }) })
		b.Place(done)
		return result
	}
	result = b.copyOf(append(slices.Clip(result), b.word(1)))
	b.jump(done)
	b.Place(failed)
	b.move(result, append(b.zero(v.AssertedType), b.word(0)))
	b.Place(done)
	return result
}

// matchType jumps unless the dynamic type is the asserted one. It may be another form of that type,
// which the runtime is asked about only if it has the same hash.
func (b *body) matchType(v *ssa.TypeAssert, assertion *rt.Assertion, table vm.Reg, failed vm.Label) {
	from, to := b.linker.Type(v.X.Type()), b.linker.Type(v.AssertedType)
	matched := b.NewLabel()
	if wanted := abi.Table(from, to); wanted != nil {
		b.jumpIf(b.op(vm.EqPtr, table, b.pointer(wanted)), matched)
	}
	if link.HasForms(v.AssertedType) || from.NumMethod() > 0 && link.HasForms(v.X.Type()) {
		b.jumpIf(b.isNil(table), failed)
		dynamic, ask := table, b.NewLabel()
		if from.NumMethod() > 0 {
			dynamic = b.loadAt(vm.Pointer, table, abi.TypeAt)
		}
		b.jumpIf(b.op(vm.Eq, b.loadAt(vm.Uint32, dynamic, abi.HashAt), b.word(uint64(abi.TypeOf(to).Hash()))), ask)
		b.Rarely(ask, matched, func() { b.jumpIf(b.isNil(b.tableFrom(assertion, table)), failed) })
	}
	b.jump(failed)
	b.Place(matched)
}

func (b *body) unbox(t types.Type, data vm.Reg) []vm.Reg {
	if abi.TypeOf(b.linker.Type(t)).IsDirect() || b.layout(t).Boxed {
		return []vm.Reg{data}
	}
	return b.load(t, data, true)
}

// method returns the func value of an interface's method, and its first argument. It looks through the
// entry point of a cell's method, so that the call stays within the vm.
func (b *body) method(call *ssa.CallCommon) (function, receiver vm.Reg) {
	method, _ := b.linker.Type(call.Value.Type()).MethodByName(call.Method.Name())
	x := b.value(call.Value)
	value := b.copyOf([]vm.Reg{b.Value(vm.Instr{Op: vm.Offset, A: x[0], K: uint64(abi.MethodsAt) + 8*uint64(method.Index)})})
	first, shift, table := abi.EntryPoints()
	distance := b.op(vm.Sub, b.loadAt(vm.Word, value[0], 0), b.word(uint64(first)))
	b.when(b.op(vm.LessU, distance, b.word(abi.MaxMethods<<shift)), func() {
		entry := b.advance(b.pointer(table), b.op(vm.ShrU, distance, b.word(uint64(shift))), 8)
		b.move(value, []vm.Reg{b.loadAt(vm.Pointer, b.loadAt(vm.Pointer, entry, 0), 0)})
	})
	return value[0], x[1]
}

// methodSignature takes an interface's data word for the receiver.
func (b *body) methodSignature(t *types.Signature) *vm.Signature {
	receiver := types.NewParam(0, nil, "", types.Typ[types.UnsafePointer])
	return b.signature(types.NewSignatureType(receiver, nil, nil, t.Params(), t.Results(), t.Variadic()))
}

func (b *body) checkReceiver(args []ssa.Value) []vm.Reg {
	pointer := b.scalar(args[0])
	typeName, method := b.linker.Constant(args[1].(*ssa.Const)).String(), b.linker.Constant(args[2].(*ssa.Const)).String()
	b.seldom(b.isNil(pointer), func() {
		b.extern(vm.Anything, 0, nil, func([]vm.Cell) { rt.CheckReceiver(nil, typeName, method) })
	})
	return []vm.Reg{pointer}
}

func (b *body) raise(statement *ssa.Panic) {
	wrap := rt.Thrown
	if !statement.Pos().IsValid() {
		wrap = rt.ThrownInRange
	}
	thrown := b.help(vm.Anything, wrap, b.value(statement.X)...)
	b.Emit(vm.Instr{Op: vm.Throw, A: thrown[0], B: thrown[1]})
	b.Emit(new(vm.Site).Instr(vm.Return))
}
