package interpret

import (
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

func (w *writer) binary(operation *ssa.BinOp) {
	shape := w.Shape(operation.X.Type())
	if kind := shape.Kind(); kind == reflect.Struct || kind == reflect.Array || kind == reflect.Slice {
		w.compareComposites(operation)
		return
	}
	if shape.Kind() == reflect.String && operation.Op == token.ADD {
		w.compute(operation, rt.Concatenate, w.arguments(operation.X, operation.Y)...)
		return
	}
	x, y := w.variable(operation.X), w.variable(operation.Y)
	_, isConstant := operation.Y.(*ssa.Const)
	switch operation.Op {
	case token.QUO, token.REM:
		if isInteger(shape) {
			w.site(atCall)
		}
	case token.SHL, token.SHR:
		if count := w.Shape(operation.Y.Type()); reflect.Zero(count).CanInt() && (!isConstant || operation.Y.(*ssa.Const).Int64() < 0) {
			w.site(atCall)
			w.emit("if %s < 0 {\n%s()\n}", y, w.native(rt.NegativeShift, nil, nil))
		}
	}
	w.emit("%s = %s %s %s", w.result(operation), x, operation.Op, y)
}

// compareComposites is == and != for structs, arrays, interfaces and slices.
func (w *writer) compareComposites(comparison *ssa.BinOp) {
	x, y := comparison.X, comparison.Y
	if flow.IsNil(x) {
		x, y = y, x
	}
	result := w.result(comparison)
	switch {
	case types.IsInterface(x.Type()) && flow.IsNil(y):
		table := w.temporary(wordShape)
		w.emit("%s = %s.Table", table, w.variable(x))
		w.emit("%s = %s %s %s", result, table, comparison.Op, w.variable(ssa.NewConst(nil, types.Typ[types.UnsafePointer])))
		return
	case flow.IsNil(y):
		w.emit("%s = %s %s nil", result, w.variable(x), comparison.Op)
		return
	case types.IsInterface(x.Type()):
		w.compute(comparison, rt.EqualInterfaces(w.Type(x.Type()), w.Type(y.Type()), w.Program), w.arguments(x, y)...)
	default:
		w.compute(comparison, equality(w.Type(x.Type())), w.arguments(x, y)...)
	}
	if comparison.Op == token.NEQ {
		w.emit("%s = !%[1]s", result)
	}
}

func isInteger(shape reflect.Type) bool {
	return shape.Kind() >= reflect.Int && shape.Kind() <= reflect.Uintptr
}

func isNumber(shape reflect.Type) bool {
	return shape.Kind() >= reflect.Int && shape.Kind() <= reflect.Complex128
}

func (w *writer) convert(value, operand ssa.Value) {
	from, to := w.Shape(operand.Type()), w.Shape(value.Type())
	switch {
	case from == to:
		w.emit("%s = %s", w.result(value), w.operand(operand))
	case from == wordShape || to == wordShape:
		w.compute(value, rt.SameWord, w.arguments(operand)...)
	case to.Kind() == reflect.Float32 && isInteger(from) && from.Size() == 8 && reflect.Zero(from).CanInt():
		w.compute(value, intToFloat32, w.arguments(operand)...)
	case to.Kind() == reflect.Float32 && isInteger(from) && from.Size() == 8:
		w.compute(value, uintToFloat32, w.arguments(operand)...)
	case reflect.Zero(from).CanFloat() && isInteger(to) && to.Size() < 8 && to.Kind() != reflect.Uint32:
		narrow := w.temporary(reflect.TypeFor[int32]())
		truncate := w.native(floatToInt32, []reflect.Type{reflect.TypeFor[float64]()}, []reflect.Type{reflect.TypeFor[int32]()})
		w.emit("%s = %s(float64(%s))\n%s = %s(%[1]s)", narrow, truncate, w.variable(operand), w.result(value), w.typeName(to))
	case isNumber(from) && isNumber(to):
		w.emit("%s = %s(%s)", w.result(value), w.typeName(to), w.variable(operand))
	default:
		w.compute(value, conversion(from, to), w.arguments(operand)...)
	}
}

// conversion is a conversion that reflect does as the compiler does.
func conversion(from, to reflect.Type) reflect.Value {
	return unary(from, to, func(v reflect.Value) reflect.Value { return v.Convert(to) })
}

// floatToInt32 gives what the compiler gives for a number out of range, where reflect goes through an int64.
func floatToInt32(x float64) int32 { return int32(x) }

// These conversions round once, where reflect's go through a float64 and round twice.
var (
	intToFloat32  = func(n int64) float32 { return float32(n) }
	uintToFloat32 = func(n uint64) float32 { return float32(n) }
)
