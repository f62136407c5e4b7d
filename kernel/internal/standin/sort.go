package standin

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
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

// sortSlice is [sort.Slice], with the same comparisons in the same order. The library swaps most structs
// by three calls of the runtime, which takes longer than a cell's comparison.
func sortSlice(slice any, less func(i, j int) bool) {
	if words, ok := wordsOf(slice, less); ok {
		sort.Sort(words)
	} else {
		sort.Slice(slice, less)
	}
}

func sortSliceStably(slice any, less func(i, j int) bool) {
	if words, ok := wordsOf(slice, less); ok {
		sort.Stable(words)
	} else {
		sort.SliceStable(slice, less)
	}
}

const wordSize = unsafe.Sizeof(uintptr(0))

// A wordSlice is a slice of structs that are swapped a word at a time.
type wordSlice struct {
	first    unsafe.Pointer
	length   int
	size     uintptr
	pointers uint64 // a bit for each word of an element
	less     func(i, j int) bool
}

func wordsOf(slice any, less func(i, j int) bool) (*wordSlice, bool) {
	const fewest, largest = 16, 16 * wordSize
	v := reflect.ValueOf(slice)
	if v.Kind() != reflect.Slice || v.Len() < fewest {
		return nil, false
	}
	t := v.Type().Elem()
	if t.Kind() != reflect.Struct || t.Size() <= wordSize || t.Size() > largest || uintptr(t.Align()) < wordSize {
		return nil, false
	}
	return &wordSlice{v.UnsafePointer(), v.Len(), t.Size(), abi.TypeOf(t).PointerWords(), less}, true
}

func (s *wordSlice) Len() int           { return s.length }
func (s *wordSlice) Less(i, j int) bool { return s.less(i, j) }

func (s *wordSlice) Swap(i, j int) {
	x, y := unsafe.Add(s.first, uintptr(i)*s.size), unsafe.Add(s.first, uintptr(j)*s.size)
	for at, pointers := uintptr(0), s.pointers; at < s.size; at, pointers = at+wordSize, pointers>>1 {
		if pointers&1 != 0 {
			swap[unsafe.Pointer](x, y, at)
		} else {
			swap[uintptr](x, y, at)
		}
	}
}

func swap[T any](x, y unsafe.Pointer, at uintptr) {
	p, q := (*T)(unsafe.Add(x, at)), (*T)(unsafe.Add(y, at))
	*p, *q = *q, *p
}
