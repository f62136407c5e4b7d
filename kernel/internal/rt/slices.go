package rt

import (
	"reflect"
	"unicode/utf8"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// Bounds says which of a slice expression's upper indexes are written.
type Bounds struct{ High, Max bool }

func (b Bounds) cut(s sliceHeader, ofSlice bool, elementSize uintptr, low, high, limit int) sliceHeader {
	lowCheck, highCheck, maxCheck := abi.SliceBounds(ofSlice, b.Max)
	if b.Max {
		s.capacity = within(limit, s.capacity, maxCheck)
	}
	if b.High {
		s.length = within(high, s.capacity, highCheck)
	}
	if within(low, s.length, lowCheck) < s.capacity { // an empty result must not point past the array
		s.data = unsafe.Add(s.data, uintptr(low)*elementSize)
	}
	return sliceHeader{s.data, s.length - low, s.capacity - low}
}

func within(value, limit int, check *abi.Bounds) int {
	if uint(value) > uint(limit) {
		panic(check.Failure(uint64(value), uint64(limit), false))
	}
	return value
}

// Slice is s[low:high:max].
func Slice(b Bounds, elementSize uintptr) any {
	return func(s sliceHeader, low, high, limit int) sliceHeader {
		return b.cut(s, true, elementSize, low, high, limit)
	}
}

// SliceArray is Slice for a pointer to an array.
func SliceArray(b Bounds, elementSize uintptr, length int) any {
	return func(array unsafe.Pointer, low, high, limit int) sliceHeader {
		CheckPointer(array)
		return b.cut(sliceHeader{array, length, length}, false, elementSize, low, high, limit)
	}
}

// WholeArray is array[:] for a pointer that is not nil.
func WholeArray(length int) any {
	return func(array unsafe.Pointer) sliceHeader { return sliceHeader{array, length, length} }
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
	return func(s sliceHeader, i int) unsafe.Pointer {
		_ = make([]struct{}, s.length)[i]
		return unsafe.Add(s.data, uintptr(i)*elementSize)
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

// MakeSlice is make([]T, length, capacity).
func MakeSlice(t reflect.Type) reflect.Value {
	return function(list{intType, intType}, list{t}, func(v values) values {
		length, capacity := int(v[0].Int()), int(v[1].Int())
		CheckMake(length, capacity, int(t.Elem().Size()))
		return values{reflect.MakeSlice(t, length, capacity)}
	})
}

// CheckMake panics as make does for a slice that cannot exist.
func CheckMake(length, capacity, elementSize int) {
	tooMany := func(n int) bool { return n < 0 || elementSize > 0 && n > maxBytes/elementSize }
	if tooMany(length) {
		panic(abi.RuntimeError("runtime error: makeslice: len out of range"))
	}
	if tooMany(capacity) || capacity < length {
		panic(abi.RuntimeError("runtime error: makeslice: cap out of range"))
	}
	Reserve(capacity, elementSize)
}

// CheckGrowth panics as append does when a length overflows. It reserves the quarter more that append takes.
func CheckGrowth(length, by, elementSize int) {
	if length+by < 0 {
		panic(abi.RuntimeError("runtime error: growslice: len out of range"))
	}
	Reserve(max(length+by, length+length/4), elementSize)
}

// Append is append(s, more...), where more is a slice or a string.
func Append(t reflect.Type, more reflect.Type) any {
	if more.Kind() == reflect.String {
		return func(s []byte, text string) []byte {
			if cap(s)-len(s) < len(text) {
				CheckGrowth(len(s), len(text), 1)
			}
			return append(s, text...)
		}
	}
	return func(s, more sliceHeader) sliceHeader {
		if s.capacity-s.length < more.length {
			s = s.grown(t, more.length)
		}
		end := sliceHeader{s.data, more.length, more.length}
		if more.length > 0 {
			end.data = unsafe.Add(s.data, uintptr(s.length)*t.Elem().Size())
			reflect.Copy(end.as(t), more.as(t))
		}
		s.length += more.length
		return s
	}
}

func (s sliceHeader) grown(t reflect.Type, by int) sliceHeader {
	CheckGrowth(s.length, by, int(t.Elem().Size()))
	reflect.NewAt(t, unsafe.Pointer(&s)).Elem().Grow(by)
	return s
}

func (s sliceHeader) as(t reflect.Type) reflect.Value {
	return reflect.NewAt(t, unsafe.Pointer(&s)).Elem()
}

// Copy is the built-in copy.
func Copy(to, from reflect.Type) reflect.Value {
	return function(list{to, from}, list{intType}, func(v values) values { return values{reflect.ValueOf(reflect.Copy(v[0], v[1]))} })
}

// ArrayPointer converts a slice to a pointer to an array.
func ArrayPointer(length int) any {
	return func(s sliceHeader) unsafe.Pointer {
		within(length, s.length, &abi.ArrayLength)
		return s.data
	}
}

// A StringIterator is the state of a loop over a string.
type StringIterator struct {
	text   string
	offset int
}

// RangeString starts a loop over a string.
func RangeString(text string) *StringIterator { return &StringIterator{text: text} }

// NextRune is a step of a loop over a string.
func NextRune(it *StringIterator) (ok bool, offset int, r rune) {
	offset = it.offset
	r, size := utf8.DecodeRuneInString(it.text[offset:])
	it.offset += size
	return size > 0, offset, r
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
	case "Slice":
		return func(p *byte, n int) []byte { return unsafe.Slice(p, n) }
	}
	return func(s sliceHeader) unsafe.Pointer { return s.data }
}
