package accelerate

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) compare(v *ssa.BinOp) vm.Reg {
	t, x, y := v.X.Type(), b.value(v.X), b.value(v.Y)
	switch v.Op {
	case token.EQL, token.NEQ:
		equal := b.equalValues(v, x, y)
		if v.Op == token.NEQ {
			return b.op(vm.Not, equal, 0)
		}
		return equal
	case token.LSS:
		return b.less(t, x, y)
	case token.GTR:
		return b.less(t, y, x)
	case token.GEQ:
		x, y = y, x
	}
	if is(t, types.IsFloat) {
		return b.op(vm.FLessEq, x[0], y[0])
	}
	return b.op(vm.Not, b.less(t, y, x), 0)
}

func (b *body) less(t types.Type, x, y []vm.Reg) vm.Reg {
	switch {
	case is(t, types.IsFloat):
		return b.op(vm.FLess, x[0], y[0])
	case is(t, types.IsString):
		return b.op(vm.Less, b.compareStrings(x, y), b.word(0))
	}
	return b.op(integerOp(vm.Less, t), x[0], y[0])
}

func (b *body) equalValues(v *ssa.BinOp, x, y []vm.Reg) vm.Reg {
	switch t := v.X.Type(); {
	case flow.IsNil(v.X) || flow.IsNil(v.Y):
		return b.op(vm.EqPtr, x[0], y[0])
	case types.IsInterface(t):
		return b.equalInterfaces(v.X, v.Y)
	case is(t, types.IsString):
		known, _ := v.Y.(*ssa.Const)
		return b.equalStrings(x, y, known)
	case b.layout(t).Boxed || !comparesByParts(t):
		exact := abi.TypeOf(b.linker.Type(t))
		return b.borrowing(1, []vm.Reg{b.inMemory(v.X), b.inMemory(v.Y)}, func(c []vm.Cell) { c[0] = truth(exact.Equal(c[0].P, c[1].P)) })[0]
	default:
		return b.equal(t, x, y)
	}
}

// comparesByParts reports whether == looks at every part of a t, and cannot panic.
func comparesByParts(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return comparesByParts(u.Elem())
	case *types.Struct:
		for field := range u.Fields() {
			if field.Name() == "_" || !comparesByParts(field.Type()) {
				return false
			}
		}
	}
	return !types.IsInterface(t)
}

func (b *body) equal(t types.Type, x, y []vm.Reg) vm.Reg {
	var parts []types.Type
	switch u := t.Underlying().(type) {
	case *types.Array:
		parts = slices.Repeat([]types.Type{u.Elem()}, min(int(u.Len()), len(x)))
	case *types.Struct:
		for field := range u.Fields() {
			parts = append(parts, field.Type())
		}
	default:
		return b.equalBasic(t, x, y)
	}
	all := b.word(1)
	for _, part := range parts {
		n := b.width(part)
		all = b.op(vm.And, all, b.equal(part, x[:n], y[:n]))
		x, y = x[n:], y[n:]
	}
	return all
}

func (b *body) equalBasic(t types.Type, x, y []vm.Reg) vm.Reg {
	switch {
	case is(t, types.IsInteger|types.IsBoolean):
		return b.op(vm.Eq, x[0], y[0])
	case is(t, types.IsFloat):
		return b.op(vm.FEq, x[0], y[0])
	case is(t, types.IsComplex):
		return b.op(vm.And, b.op(vm.FEq, x[0], y[0]), b.op(vm.FEq, x[1], y[1]))
	case is(t, types.IsString):
		return b.equalStrings(x, y, nil)
	}
	return b.op(vm.EqPtr, x[0], y[0])
}
