package rt

import (
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// These check indexes for code that cannot do so itself. The vm can, by the same [abi.Bounds].

// Bounds says which of a slice expression's upper indexes are written, and whether it stands for make.
type Bounds struct{ High, Max, Made bool }

func (b Bounds) cut(s abi.Slice, ofSlice bool, elementSize uintptr, low, high, limit int) abi.Slice {
	lowCheck, highCheck, maxCheck := abi.SliceBounds(ofSlice, b.Max)
	if b.Made {
		highCheck = &abi.MadeLength
	}
	if b.Max {
		s.Cap = within(limit, s.Cap, maxCheck)
	}
	if b.High {
		s.Len = within(high, s.Cap, highCheck)
	}
	if within(low, s.Len, lowCheck) < s.Cap { // an empty result must not point past the array
		s.Data = unsafe.Add(s.Data, uintptr(low)*elementSize)
	}
	return abi.Slice{Data: s.Data, Len: s.Len - low, Cap: s.Cap - low}
}

func within(value, limit int, check *abi.Bounds) int {
	if uint(value) > uint(limit) {
		panic(check.Failure(uint64(value), uint64(limit), false))
	}
	return value
}

// Slice is s[low:high:max].
func Slice(b Bounds, elementSize uintptr) any {
	return func(s abi.Slice, low, high, limit int) abi.Slice {
		return b.cut(s, true, elementSize, low, high, limit)
	}
}

// SliceArray is Slice for a pointer to an array.
func SliceArray(b Bounds, elementSize uintptr, length int) any {
	return func(array unsafe.Pointer, low, high, limit int) abi.Slice {
		CheckPointer(array)
		return b.cut(abi.Slice{Data: array, Len: length, Cap: length}, false, elementSize, low, high, limit)
	}
}

// WholeArray is array[:] for a pointer that is not nil.
func WholeArray(length int) any {
	return func(array unsafe.Pointer) abi.Slice { return abi.Slice{Data: array, Len: length, Cap: length} }
}

// Duplicate allocates a copy of a value.
func Duplicate(template reflect.Value) any {
	return func() unsafe.Pointer {
		duplicate := reflect.New(template.Type())
		duplicate.Elem().Set(template)
		return duplicate.UnsafePointer()
	}
}

// SliceString is Slice for a string.
func SliceString(b Bounds) any {
	return func(s string, low, high, _ int) string {
		if b.High {
			return s[low:high]
		}
		return s[low:]
	}
}

// Element is &s[i].
func Element(elementSize uintptr) any {
	return func(s abi.Slice, i int) unsafe.Pointer {
		_ = make([]struct{}, s.Len)[i]
		return unsafe.Add(s.Data, uintptr(i)*elementSize)
	}
}

// ArrayElement is &array[i] for a pointer to an array.
func ArrayElement(elementSize uintptr, length int) any {
	return func(array unsafe.Pointer, i int) unsafe.Pointer {
		CheckPointer(array)
		_ = make([]struct{}, length)[i]
		return unsafe.Add(array, uintptr(i)*elementSize)
	}
}

// ArrayPointer converts a slice to a pointer to an array.
func ArrayPointer(length int) any {
	return func(s abi.Slice) unsafe.Pointer {
		within(length, s.Len, &abi.ArrayLength)
		return s.Data
	}
}
