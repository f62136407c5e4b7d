package rt

import (
	"reflect"
	"unicode/utf8"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Elements does what concerns memory for one type: as a variable, or as the element of slices.
type Elements struct {
	t    *abi.Type
	size int
}

// ElementsOf returns the operations for t, which may be a shape.
func ElementsOf(t reflect.Type) Elements { return Elements{abi.TypeOf(t), int(t.Size())} }

// New is the built-in new.
func (e Elements) New() unsafe.Pointer {
	Reserve(1, e.size)
	return e.t.New()
}

// Make is make([]T, length, capacity).
func (e Elements) Make(length, capacity int) abi.Slice {
	if uint(length) <= uint(capacity) {
		ReserveRoom(capacity, e.size)
	}
	return e.t.MakeSlice(length, capacity)
}

// Grow moves s, which has no room for n more elements, as append does. The caller must set those.
func (e Elements) Grow(s abi.Slice, n int) abi.Slice {
	ReserveRoom(max(s.Len+n, s.Len+s.Len/4), e.size)
	return e.t.Grow(s, n)
}

// Append is append(s, more...), where more is a slice or a string.
func (e Elements) Append(s abi.Slice, more unsafe.Pointer, n int) abi.Slice {
	if n == 0 {
		return s
	}
	end := s.Len
	if s.Cap-s.Len < n {
		s = e.Grow(s, n)
	}
	s.Len = end + n
	e.t.Copy(unsafe.Add(s.Data, end*e.size), more, n)
	return s
}

// Copy is the built-in copy, from a slice or a string.
func (e Elements) Copy(to abi.Slice, from unsafe.Pointer, n int) int {
	n = min(to.Len, n)
	e.t.Copy(to.Data, from, n)
	return n
}

// Clear is the built-in clear.
func (e Elements) Clear(s abi.Slice) { e.t.Clear(s.Data, s.Len) }

// A StringIterator is the state of a loop over a string.
type StringIterator struct {
	Text   string
	Offset int
}

// RangeString starts a loop over a string.
func RangeString(text string) *StringIterator { return &StringIterator{Text: text} }

// NextRune is a step of a loop over a string.
func NextRune(it *StringIterator) (ok bool, offset int, r rune) {
	offset = it.Offset
	r, size := utf8.DecodeRuneInString(it.Text[offset:])
	it.Offset += size
	return size > 0, offset, r
}
