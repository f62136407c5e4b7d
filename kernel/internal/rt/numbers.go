package rt

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"strings"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Convert is a conversion that reflect does as the compiler does.
func Convert(from, to reflect.Type) reflect.Value {
	return unary(from, to, func(v reflect.Value) reflect.Value { return v.Convert(to) })
}

// These conversions round once, where reflect's go through a float64 and round twice.
var (
	IntToFloat32  = func(n int64) float32 { return float32(n) }
	UintToFloat32 = func(n uint64) float32 { return float32(n) }
)

// FloatToInt32 gives what the compiler gives for a number out of range, where reflect goes through an int64.
func FloatToInt32(x float64) int32 { return int32(x) }

// SameWord converts between uintptr and unsafe.Pointer, which travel in the same register.
func SameWord(p unsafe.Pointer) unsafe.Pointer { return p }

// NegativeShift panics as a shift by a negative count does.
func NegativeShift() { panic(abi.ErrNegativeShift) }

// Complex, Real and Imaginary are the built-ins, by the size of one part.
var (
	Complex   = map[uintptr]any{4: func(re, im float32) complex64 { return complex(re, im) }, 8: func(re, im float64) complex128 { return complex(re, im) }}
	Real      = map[uintptr]any{4: func(z complex64) float32 { return real(z) }, 8: func(z complex128) float64 { return real(z) }}
	Imaginary = map[uintptr]any{4: func(z complex64) float32 { return imag(z) }, 8: func(z complex128) float64 { return imag(z) }}
)

// Extreme is the built-in max, or min, of two values.
func Extreme(kind reflect.Kind, greatest bool) any { return extremes[kind](greatest) }

var extremes = map[reflect.Kind]func(bool) any{
	reflect.Int: extreme[int], reflect.Int8: extreme[int8], reflect.Int16: extreme[int16], reflect.Int32: extreme[int32], reflect.Int64: extreme[int64],
	reflect.Uint: extreme[uint], reflect.Uint8: extreme[uint8], reflect.Uint16: extreme[uint16], reflect.Uint32: extreme[uint32], reflect.Uint64: extreme[uint64],
	reflect.Uintptr: extreme[uintptr], reflect.Float32: extreme[float32], reflect.Float64: extreme[float64], reflect.String: extreme[string],
}

func extreme[T cmp.Ordered](greatest bool) any {
	if greatest {
		return func(a, b T) T { return max(a, b) }
	}
	return func(a, b T) T { return min(a, b) }
}

// Print is the built-in print or println.
func Print(operands []reflect.Type, line bool) reflect.Value {
	return action(operands, func(v values) {
		texts := make([]string, len(v))
		for i, operand := range v {
			texts[i] = printed(operand)
		}
		if line {
			fmt.Fprintln(os.Stderr, strings.Join(texts, " "))
		} else {
			fmt.Fprint(os.Stderr, strings.Join(texts, ""))
		}
	})
}

func printed(v reflect.Value) string {
	switch v.Kind() {
	case reflect.UnsafePointer:
		return fmt.Sprintf("%#x", v.Pointer())
	case reflect.Slice:
		return fmt.Sprintf("[%d/%d]%#x", v.Len(), v.Cap(), v.Pointer())
	case reflect.Struct: // an interface
		return "(" + printed(v.Field(0)) + "," + printed(v.Field(1)) + ")"
	}
	return fmt.Sprint(v)
}
