package rt

import (
	"cmp"
	"fmt"
	"math/bits"
	"os"
	"reflect"
	"strings"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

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
	return reflect.MakeFunc(reflect.FuncOf(operands, nil, false), func(v []reflect.Value) []reflect.Value {
		texts := make([]string, len(v))
		for i, operand := range v {
			texts[i] = printed(operand)
		}
		if line {
			fmt.Fprintln(os.Stderr, strings.Join(texts, " "))
		} else {
			fmt.Fprint(os.Stderr, strings.Join(texts, ""))
		}
		return nil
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

// Unsafe has the functions of package unsafe that run. Their integers are ints.
func Unsafe(name string) any {
	switch name {
	case "Add":
		return func(p unsafe.Pointer, n int) unsafe.Pointer { return unsafe.Add(p, n) }
	case "String":
		return func(p *byte, n int) string { return unsafe.String(p, n) }
	case "StringData":
		return func(s string) *byte { return unsafe.StringData(s) }
	}
	return func(s abi.Slice) unsafe.Pointer { return s.Data }
}

// UnsafeSlice is unsafe.Slice.
func UnsafeSlice(elementSize uintptr) any {
	return func(p unsafe.Pointer, n int) abi.Slice {
		overflow, bytes := bits.Mul(uint(n), uint(elementSize))
		switch {
		case p == nil && n > 0:
			panic(abi.RuntimeError("runtime error: unsafe.Slice: ptr is nil and len is not zero"))
		case n < 0 || overflow != 0 || bytes > -uint(uintptr(p)):
			panic(abi.RuntimeError("runtime error: unsafe.Slice: len out of range"))
		}
		return abi.Slice{Data: p, Len: n, Cap: n}
	}
}
