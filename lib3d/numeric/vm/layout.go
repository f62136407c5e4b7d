package vm

import (
	"math"
	"reflect"
	"sort"
	"unsafe"
)

// A Kind says how one register's worth of a value lies in memory.
type Kind uint8

// The kinds.
const (
	Word Kind = iota
	Float64
	Pointer
	Int8
	Int16
	Int32
	Uint8
	Uint16
	Uint32
	Float32
)

var scalarKinds = map[reflect.Kind]Kind{
	reflect.Bool: Uint8, reflect.Int8: Int8, reflect.Int16: Int16, reflect.Int32: Int32,
	reflect.Uint8: Uint8, reflect.Uint16: Uint16, reflect.Uint32: Uint32,
	reflect.Int: Word, reflect.Int64: Word, reflect.Uint: Word, reflect.Uint64: Word, reflect.Uintptr: Word,
	reflect.Float32: Float32, reflect.Float64: Float64,
	reflect.Pointer: Pointer, reflect.UnsafePointer: Pointer, reflect.Func: Pointer,
	reflect.Map: Pointer, reflect.Chan: Pointer,
}

// Load returns the instruction that reads a k from memory.
func (k Kind) Load() Op { return k.choose(LoadWord, LoadPtr, LoadSmall) }

// Store returns the instruction that writes a k to memory.
func (k Kind) Store() Op { return k.choose(StoreWord, StorePtr, StoreSmall) }

func (k Kind) choose(word, pointer, small Op) Op {
	switch k {
	case Word, Float64:
		return word
	case Pointer:
		return pointer
	}
	return small
}

// load reads a number.
func (k Kind) load(p unsafe.Pointer) uint64 {
	switch k {
	case Int8:
		return uint64(*(*int8)(p))
	case Int16:
		return uint64(*(*int16)(p))
	case Int32:
		return uint64(*(*int32)(p))
	case Uint8:
		return uint64(*(*uint8)(p))
	case Uint16:
		return uint64(*(*uint16)(p))
	case Uint32:
		return uint64(*(*uint32)(p))
	case Float32:
		return math.Float64bits(float64(*(*float32)(p)))
	}
	return *(*uint64)(p)
}

// store writes a number.
func (k Kind) store(p unsafe.Pointer, w uint64) {
	switch k {
	case Int8, Uint8:
		*(*uint8)(p) = uint8(w)
	case Int16, Uint16:
		*(*uint16)(p) = uint16(w)
	case Int32, Uint32:
		*(*uint32)(p) = uint32(w)
	case Float32:
		*(*float32)(p) = float32(math.Float64frombits(w))
	default:
		*(*uint64)(p) = w
	}
}

// A Leaf is the part of a value that one register holds.
type Leaf struct {
	Offset uintptr
	Kind   Kind
}

// maxLeaves lets a 6 × 6 matrix live in registers.
const maxLeaves = 36

// A Layout spreads the values of a Go type over registers, in memory order: a complex number takes
// two, a string its pointer and length, a slice its pointer, length and capacity.
type Layout struct {
	Type   reflect.Type
	Leaves []Leaf
	// Boxed marks a type too large for that. Its one register points to a copy that never changes,
	// which a callee has only until it returns.
	Boxed bool
}

// LayoutOf returns the layout of t.
func LayoutOf(t reflect.Type) *Layout {
	l := &Layout{Type: t}
	l.spread(t, 0)
	if len(l.Leaves) > maxLeaves {
		l.Leaves, l.Boxed = []Leaf{{0, Pointer}}, true
	}
	return l
}

func (l *Layout) spread(t reflect.Type, at uintptr) {
	add := func(size uintptr, kinds ...Kind) {
		for i, kind := range kinds {
			l.Leaves = append(l.Leaves, Leaf{at + uintptr(i)*size, kind})
		}
	}
	switch t.Kind() {
	case reflect.Complex64:
		add(4, Float32, Float32)
	case reflect.Complex128:
		add(8, Float64, Float64)
	case reflect.String:
		add(8, Pointer, Word)
	case reflect.Slice:
		add(8, Pointer, Word, Word)
	case reflect.Interface:
		add(8, Pointer, Pointer)
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			l.spread(field.Type, at+field.Offset)
		}
	case reflect.Array:
		for offset := uintptr(0); offset < t.Size() && len(l.Leaves) <= maxLeaves; offset += t.Elem().Size() {
			l.spread(t.Elem(), at+offset)
		}
	default:
		add(0, scalarKinds[t.Kind()])
	}
}

// Span returns which leaves hold the part of a value that has the given offset and size.
func (l *Layout) Span(offset, size uintptr) (from, to int) {
	search := func(at uintptr) int {
		return sort.Search(len(l.Leaves), func(i int) bool { return l.Leaves[i].Offset >= at })
	}
	return search(offset), search(offset + size)
}

// Value builds the Go value held at the start of cells.
func (l *Layout) Value(cells []Cell) reflect.Value {
	v := reflect.New(l.Type)
	if l.Boxed {
		v.Elem().Set(reflect.NewAt(l.Type, cells[0].P).Elem())
		return v.Elem()
	}
	l.Store(v.UnsafePointer(), cells)
	return v.Elem()
}

// Store writes to memory the value, not boxed, that is held at the start of cells.
func (l *Layout) Store(to unsafe.Pointer, cells []Cell) {
	for i, leaf := range l.Leaves {
		if p := unsafe.Add(to, leaf.Offset); leaf.Kind == Pointer {
			*(*unsafe.Pointer)(p) = cells[i].P
		} else {
			leaf.Kind.store(p, cells[i].W)
		}
	}
}

// Spread puts v at the start of cells.
func (l *Layout) Spread(v reflect.Value, cells []Cell) {
	box := reflect.New(l.Type)
	box.Elem().Set(v)
	if l.Boxed {
		cells[0].P = box.UnsafePointer()
		return
	}
	l.Load(box.UnsafePointer(), cells)
}

// Load undoes [Layout.Store].
func (l *Layout) Load(from unsafe.Pointer, cells []Cell) {
	for i, leaf := range l.Leaves {
		if p := unsafe.Add(from, leaf.Offset); leaf.Kind == Pointer {
			cells[i].P = *(*unsafe.Pointer)(p)
		} else {
			cells[i].W = leaf.Kind.load(p)
		}
	}
}

// Pack is Store to memory where the collector does not look. The cells keep the pointers alive.
func (l *Layout) Pack(to unsafe.Pointer, cells []Cell) {
	for i, leaf := range l.Leaves {
		leaf.Kind.pass(unsafe.Add(to, leaf.Offset), &cells[i])
	}
}
