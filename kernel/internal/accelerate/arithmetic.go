package accelerate

import (
	"go/token"
	"go/types"
	"math"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (b *body) constant(c *ssa.Const) (regs []vm.Reg) {
	if c.Value == nil {
		return b.zero(c.Type())
	}
	layout := b.layout(c.Type())
	if layout.Type.Kind() == reflect.UnsafePointer {
		b.refuse("arithmetic on addresses")
	}
	var cells [2]vm.Cell
	layout.Spread(b.linker.Constant(c), cells[:])
	for i := range layout.Leaves {
		regs = append(regs, b.Const(cells[i]))
	}
	return slices.Clip(regs)
}

func truth(holds bool) vm.Cell {
	if holds {
		return vm.Cell{W: 1}
	}
	return vm.Cell{}
}

func (b *body) zero(t types.Type) []vm.Reg {
	if b.layout(t).Boxed {
		return b.allocate(t)
	}
	return slices.Repeat([]vm.Reg{b.word(0)}, b.width(t))
}

func (b *body) isSingle(t types.Type) bool {
	kind := b.layout(t).Type.Kind()
	return kind == reflect.Float32 || kind == reflect.Complex64
}

// fit cuts a 64-bit result down to what the number type t can hold.
func (b *body) fit(r vm.Reg, t types.Type) vm.Reg {
	switch bits := uint64(b.layout(t).Type.Bits()); {
	case b.isSingle(t):
		return b.op(vm.Round32, r, 0)
	case bits >= 64:
		return r
	case is(t, types.IsUnsigned):
		return b.op(vm.And, r, b.word(1<<bits-1))
	default:
		return b.Value(vm.Instr{Op: vm.Extend, A: r, K: 64 - bits})
	}
}

var (
	floatOps  = map[token.Token]vm.Op{token.ADD: vm.FAdd, token.SUB: vm.FSub, token.MUL: vm.FMul, token.QUO: vm.FDiv}
	signedOps = map[token.Token]vm.Op{
		token.ADD: vm.Add, token.SUB: vm.Sub, token.MUL: vm.Mul, token.QUO: vm.Div, token.REM: vm.Rem,
		token.AND: vm.And, token.OR: vm.Or, token.XOR: vm.Xor, token.AND_NOT: vm.AndNot, token.SHL: vm.Shl, token.SHR: vm.Shr,
	}
	unsignedOps = map[vm.Op]vm.Op{vm.Div: vm.DivU, vm.Rem: vm.RemU, vm.Shr: vm.ShrU, vm.Less: vm.LessU}
)

// integerOp returns the form of a signed operation that suits t.
func integerOp(op vm.Op, t types.Type) vm.Op {
	if unsigned, ok := unsignedOps[op]; ok && is(t, types.IsUnsigned) {
		return unsigned
	}
	return op
}

func (b *body) binary(v *ssa.BinOp) []vm.Reg {
	if is(v.Type(), types.IsBoolean) {
		return []vm.Reg{b.compare(v)}
	}
	if is(v.Type(), types.IsString) {
		return b.concatenate(v)
	}
	t, x, y := v.Type(), b.value(v.X), b.value(v.Y)
	switch {
	case is(t, types.IsComplex):
		parts := b.complexArithmetic(v.Op, x, y)
		return []vm.Reg{b.fit(parts[0], t), b.fit(parts[1], t)}
	case is(t, types.IsFloat):
		return []vm.Reg{b.fit(b.op(floatOps[v.Op], x[0], y[0]), t)}
	}
	_, byConstant := v.Y.(*ssa.Const)
	if (v.Op == token.SHL || v.Op == token.SHR) && !is(v.Y.Type(), types.IsUnsigned) && !(byConstant && v.Y.(*ssa.Const).Int64() >= 0) {
		b.Emit(vm.CheckAtMost(y[0], b.word(math.MaxInt64), &abi.ShiftCount))
	}
	result := b.op(integerOp(signedOps[v.Op], t), x[0], y[0])
	switch v.Op {
	case token.ADD, token.SUB, token.MUL, token.QUO, token.SHL:
		result = b.fit(result, t)
	}
	return []vm.Reg{result}
}

// complexArithmetic works in double precision, as Go does for complex64 too.
func (b *body) complexArithmetic(op token.Token, x, y []vm.Reg) []vm.Reg {
	switch op {
	case token.MUL:
		return []vm.Reg{
			b.op(vm.FSub, b.op(vm.FMul, x[0], y[0]), b.op(vm.FMul, x[1], y[1])),
			b.op(vm.FAdd, b.op(vm.FMul, x[0], y[1]), b.op(vm.FMul, x[1], y[0])),
		}
	case token.QUO:
		return b.extern(vm.Total, 2, slices.Concat(x, y), vm.DivideComplex)
	}
	return []vm.Reg{b.op(floatOps[op], x[0], y[0]), b.op(floatOps[op], x[1], y[1])}
}

func (b *body) unary(v *ssa.UnOp) (result []vm.Reg) {
	switch t := v.Type(); {
	case v.Op == token.MUL:
		if b.canBorrow(v) {
			return []vm.Reg{b.checked(v.X)}
		}
		return b.dereference(v.X)
	case v.Op == token.ARROW:
		return b.receiveFrom(v)
	case v.Op == token.NOT:
		return []vm.Reg{b.op(vm.Not, b.scalar(v.X), 0)}
	case v.Op == token.XOR:
		return []vm.Reg{b.fit(b.op(vm.Xor, b.scalar(v.X), b.word(math.MaxUint64)), t)}
	case is(t, types.IsInteger):
		return []vm.Reg{b.fit(b.op(vm.Sub, b.word(0), b.scalar(v.X)), t)}
	}
	for _, part := range b.value(v.X) {
		result = append(result, b.op(vm.FNeg, part, 0))
	}
	return result
}

func (b *body) convert(v, operand ssa.Value) []vm.Reg {
	from, to, x := operand.Type(), v.Type(), b.value(operand)
	switch {
	case is(to, types.IsBoolean):
		return x
	case is(to, types.IsString) && b.layout(from).Type == reflect.TypeFor[[]byte]() && isOnlyLookedAt(v):
		return x[:2:2]
	case is(from, types.IsString) && b.layout(to).Type == reflect.TypeFor[[]byte]() && areOnlyRead(v):
		return []vm.Reg{x[0], x[1], x[1]}
	case is(from, types.IsString) || is(to, types.IsString):
		return b.convertText(x, b.layout(from).Type, b.layout(to).Type)
	case !is(from, types.IsNumeric) || !is(to, types.IsNumeric):
		return b.convertPointer(x, b.layout(from).Type, b.layout(to).Type)
	case is(to, types.IsComplex):
		return []vm.Reg{b.fit(x[0], to), b.fit(x[1], to)}
	case is(from, types.IsFloat) == is(to, types.IsFloat):
		return []vm.Reg{b.fit(x[0], to)}
	case is(from, types.IsFloat):
		return []vm.Reg{b.fit(b.op(truncation(b.layout(to).Type.Kind()), x[0], 0), to)}
	case is(from, types.IsUnsigned) && b.isSingle(to):
		return []vm.Reg{b.op(vm.UintToFloat32, x[0], 0)}
	case is(from, types.IsUnsigned):
		return []vm.Reg{b.op(vm.UintToFloat, x[0], 0)}
	case b.isSingle(to):
		return []vm.Reg{b.op(vm.IntToFloat32, x[0], 0)}
	}
	return []vm.Reg{b.op(vm.IntToFloat, x[0], 0)}
}

// truncation goes through the type that the compiler does, which decides the result for a float
// that is out of range.
func truncation(to reflect.Kind) vm.Op {
	switch to {
	case reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return vm.FloatToUint
	case reflect.Int, reflect.Int64, reflect.Uint32:
		return vm.FloatToInt
	}
	return vm.FloatToInt32
}

// convertPointer converts to or from unsafe.Pointer. The vm checks a pointer only against nil, so it takes none made by arithmetic.
func (b *body) convertPointer(x []vm.Reg, from, to reflect.Type) []vm.Reg {
	b.impure("it uses package unsafe")
	switch {
	case from == to:
		return x
	case to.Kind() != reflect.Uintptr:
		b.refuse("arithmetic on addresses")
	}
	return b.extern(vm.Anything, 1, x, func(c []vm.Cell) { c[0].W = uint64(uintptr(c[0].P)) })
}
