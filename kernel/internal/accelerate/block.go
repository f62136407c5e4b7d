package accelerate

import (
	"reflect"
	"unsafe"
)

// A block handles runs of values of one type in memory.
type block struct {
	element     reflect.Type
	size        int
	hasPointers bool
}

func blockOf(t reflect.Type) *block { return &block{t, int(t.Size()), hasPointers(t)} }

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

func (k *block) allocate(n int) unsafe.Pointer {
	switch {
	case !k.hasPointers:
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, (n*k.size+7)/8)))
	case n == 1:
		return reflect.New(k.element).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(k.element), n, n).UnsafePointer()
}

func (k *block) bytes(p unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(p), n*k.size) }

func (k *block) copy(to, from unsafe.Pointer, n int) {
	if k.hasPointers {
		reflect.Copy(reflect.SliceAt(k.element, to, n), reflect.SliceAt(k.element, from, n))
	} else {
		copy(k.bytes(to, n), k.bytes(from, n))
	}
}

func (k *block) clear(p unsafe.Pointer, n int) {
	if k.hasPointers {
		reflect.SliceAt(k.element, p, n).Clear()
	} else {
		clear(k.bytes(p, n))
	}
}
