package standin

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// sortFrom sorts n numbers or strings, of which it is given a pointer to the first.
func sortFrom(first any, n int) {
	pointer := reflect.ValueOf(first)
	sorter(pointer.Type().Elem().Kind())(pointer.UnsafePointer(), n)
}

func sorter(kind reflect.Kind) func(unsafe.Pointer, int) {
	switch kind {
	case reflect.Int8:
		return sortAs[int8]
	case reflect.Int16:
		return sortAs[int16]
	case reflect.Int32:
		return sortAs[int32]
	case reflect.Int, reflect.Int64:
		return sortAs[int]
	case reflect.Uint8:
		return sortAs[uint8]
	case reflect.Uint16:
		return sortAs[uint16]
	case reflect.Uint32:
		return sortAs[uint32]
	case reflect.Float32:
		return sortAs[float32]
	case reflect.Float64:
		return sortAs[float64]
	case reflect.String:
		return sortAs[string]
	}
	return sortAs[uint64]
}

func sortAs[E cmp.Ordered](first unsafe.Pointer, n int) { slices.Sort(unsafe.Slice((*E)(first), n)) }
