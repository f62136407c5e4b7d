package vmtest

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An Operation is an instruction on numbers, with what it means in Go. It works on their bits.
type Operation struct {
	Op                     vm.Op
	Operands               int
	FromFloats, GivesFloat bool
	Want                   func(a, b uint64) uint64
}

type number interface {
	int64 | uint64 | float64 | bool
}

func toBits[T number](x T) uint64 {
	switch x := any(x).(type) {
	case int64:
		return uint64(x)
	case uint64:
		return x
	case float64:
		return math.Float64bits(x)
	case bool:
		if x {
			return 1
		}
	}
	return 0
}

func isFloat[T number]() bool {
	_, ok := any(*new(T)).(float64)
	return ok
}

func fromBits[T int64 | uint64 | float64](w uint64) T {
	if isFloat[T]() {
		return T(math.Float64frombits(w))
	}
	return T(w)
}

func binary[T int64 | uint64 | float64, R number](op vm.Op, f func(a, b T) R) Operation {
	want := func(a, b uint64) uint64 { return toBits(f(fromBits[T](a), fromBits[T](b))) }
	return Operation{op, 2, isFloat[T](), isFloat[R](), want}
}

func unary[T int64 | uint64 | float64, R number](op vm.Op, f func(T) R) Operation {
	operation := binary(op, func(a, _ T) R { return f(a) })
	operation.Operands = 1
	return operation
}

// Operations lists the instructions that take only numbers, in A and B.
var Operations = []Operation{
	binary(vm.Add, func(a, b int64) int64 { return a + b }),
	binary(vm.Sub, func(a, b int64) int64 { return a - b }),
	binary(vm.Mul, func(a, b int64) int64 { return a * b }),
	binary(vm.Div, func(a, b int64) int64 { return a / b }),
	binary(vm.Rem, func(a, b int64) int64 { return a % b }),
	binary(vm.DivU, func(a, b uint64) uint64 { return a / b }),
	binary(vm.RemU, func(a, b uint64) uint64 { return a % b }),
	binary(vm.And, func(a, b int64) int64 { return a & b }),
	binary(vm.Or, func(a, b int64) int64 { return a | b }),
	binary(vm.Xor, func(a, b int64) int64 { return a ^ b }),
	binary(vm.AndNot, func(a, b int64) int64 { return a &^ b }),
	binary(vm.Shl, func(a, b uint64) uint64 { return a << b }),
	binary(vm.ShrU, func(a, b uint64) uint64 { return a >> b }),
	binary(vm.Shr, func(a, b int64) int64 { return a >> uint64(b) }),
	binary(vm.Eq, func(a, b int64) bool { return a == b }),
	binary(vm.Less, func(a, b int64) bool { return a < b }),
	binary(vm.LessU, func(a, b uint64) bool { return a < b }),
	binary(vm.FAdd, func(a, b float64) float64 { return a + b }),
	binary(vm.FSub, func(a, b float64) float64 { return a - b }),
	binary(vm.FMul, func(a, b float64) float64 { return a * b }),
	binary(vm.FDiv, func(a, b float64) float64 { return a / b }),
	binary(vm.FMin, func(a, b float64) float64 { return min(a, b) }),
	binary(vm.FMax, func(a, b float64) float64 { return max(a, b) }),
	binary(vm.FEq, func(a, b float64) bool { return a == b }),
	binary(vm.FLess, func(a, b float64) bool { return a < b }),
	binary(vm.FLessEq, func(a, b float64) bool { return a <= b }),
	unary(vm.FNeg, func(a float64) float64 { return -a }),
	unary(vm.FAbs, math.Abs),
	unary(vm.FSqrt, math.Sqrt),
	unary(vm.Round32, func(a float64) float64 { return float64(float32(a)) }),
	unary(vm.IntToFloat, func(a int64) float64 { return float64(a) }),
	unary(vm.IntToFloat32, func(a int64) float64 { return float64(float32(a)) }),
	unary(vm.UintToFloat, func(a uint64) float64 { return float64(a) }),
	unary(vm.UintToFloat32, func(a uint64) float64 { return float64(float32(a)) }),
	unary(vm.FloatToInt, func(a float64) int64 { return int64(a) }),
	unary(vm.FloatToInt32, func(a float64) int64 { return int64(int32(a)) }),
	unary(vm.FloatToUint, func(a float64) uint64 { return uint64(a) }),
}

// Inputs returns the bits of [Integers] or of [Floats].
func (o Operation) Inputs() (inputs []uint64) {
	if o.FromFloats {
		for _, x := range Floats {
			inputs = append(inputs, toBits(x))
		}
		return inputs
	}
	for _, n := range Integers {
		inputs = append(inputs, toBits(n))
	}
	return inputs
}

// Outcome returns the result of f, with all NaNs as one, or the message of its panic.
func (o Operation) Outcome(f func(a, b uint64) uint64, a, b uint64) (outcome any) {
	defer func() {
		switch value := recover().(type) {
		case *Failure:
			outcome = value.Cause.(error).Error()
		case error:
			outcome = value.Error()
		}
	}()
	result := f(a, b)
	if o.GivesFloat && math.IsNaN(math.Float64frombits(result)) {
		return "NaN"
	}
	return result
}
