package abi

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// A Type is a descriptor, for working on values by their addresses. reflect does the same through the
// same hooks, but allocates and checks on the way.
type Type struct{ header }

// TypeOf returns the descriptor of t.
func TypeOf(t reflect.Type) *Type { return (*Type)(unsafe.Pointer(headerOf(t))) }

// Reflect is the inverse of TypeOf.
func (t *Type) Reflect() reflect.Type { return t.reflectType() }

// Size returns the size of a value.
func (t *Type) Size() uintptr { return t.size }

// HasPointers reports whether the collector looks inside a value.
func (t *Type) HasPointers() bool { return t.pointerBytes > 0 }

// PointerWords has a bit for each word of a value that is a pointer. There must be at most 64 words.
func (t *Type) PointerWords() uint64 {
	var mask [8]byte
	if t.HasPointers() {
		copy(mask[:], unsafe.Slice(t.gcData, (t.pointerBytes/word+7)/8))
	}
	return binary.LittleEndian.Uint64(mask[:]) & (1<<(t.pointerBytes/word) - 1)
}

// IsDirect reports whether an interface holds a value itself, and not a pointer to it.
func (t *Type) IsDirect() bool { return t.flags&flagDirect != 0 }

// Hash is the same for types that are spelt the same. It is the uint32 at [HashAt].
func (t *Type) Hash() uint32 { return t.hash }

// Offsets for code that reads descriptors and interface tables itself.
const (
	HashAt = unsafe.Offsetof(header{}.hash)
	// TypeAt is where the table of an interface with methods has the dynamic type.
	TypeAt = word
	// MethodsAt is where it has the code addresses of the methods.
	MethodsAt = 3 * word
)

// Equal is == on the values at two addresses.
func (t *Type) Equal(a, b unsafe.Pointer) bool {
	if t.flags&flagRegularMemory != 0 { // reflect's arrays would go element by element
		return sameBytes(t.size)(a, b)
	}
	return t.equal(a, b)
}

// A Slice is the three words of a slice.
type Slice struct {
	Data     unsafe.Pointer
	Len, Cap int
}

// New returns the address of a new zero value.
func (t *Type) New() unsafe.Pointer { return Allocate(t.size, t, true) }

// Allocate returns memory for a t, or for plain bytes if that is nil.
//
//go:linkname Allocate runtime.mallocgc
func Allocate(size uintptr, t *Type, zeroed bool) unsafe.Pointer

// Move copies bytes among which are no pointers.
//
//go:linkname Move runtime.memmove
//go:noescape
func Move(to, from unsafe.Pointer, size uintptr)

// MakeSlice is make([]T, length, capacity), with its panics.
func (t *Type) MakeSlice(length, capacity int) Slice {
	return Slice{makeslice(t, length, capacity), length, capacity}
}

// Grow moves s as append would to lengthen it by n. The caller must set the new elements.
func (t *Type) Grow(s Slice, n int) Slice { return growslice(s.Data, s.Len+n, s.Cap, n, t) }

// Copy copies n values.
func (t *Type) Copy(to, from unsafe.Pointer, n int) {
	if t.HasPointers() {
		typedslicecopy(t, to, n, from, n)
	} else {
		Move(to, from, uintptr(n)*t.size)
	}
}

// Clear zeroes n values.
func (t *Type) Clear(p unsafe.Pointer, n int) {
	if t.HasPointers() {
		typedarrayclear(t, p, n)
	} else {
		clear(t.bytes(p, n))
	}
}

func (t *Type) bytes(p unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), uintptr(n)*t.size)
}

//go:linkname makeslice runtime.makeslice
func makeslice(element *Type, length, capacity int) unsafe.Pointer

//go:linkname growslice runtime.growslice
func growslice(old unsafe.Pointer, newLength, oldCapacity, added int, element *Type) Slice

//go:linkname typedslicecopy runtime.typedslicecopy
func typedslicecopy(element *Type, to unsafe.Pointer, toLength int, from unsafe.Pointer, fromLength int) int

//go:linkname typedarrayclear reflect.typedarrayclear
func typedarrayclear(element *Type, p unsafe.Pointer, length int)

func slicesHold() bool {
	t, words := TypeOf(reflect.TypeFor[string]()), []string{"a", "b"}
	s := t.Grow(t.MakeSlice(1, 1), 2)
	t.Copy(unsafe.Add(s.Data, t.size), unsafe.Pointer(&words[0]), 2)
	t.Clear(unsafe.Add(s.Data, t.size), 1)
	return slices.Equal(*(*[]string)(unsafe.Pointer(&s)), []string{"", "", "b"})
}

// builder is the layout of a [strings.Builder].
type builder struct {
	self *builder // once it has been written to
	text []byte
}

// Where a [strings.Builder] has those fields.
const (
	BuilderSelfAt = unsafe.Offsetof(builder{}.self)
	BuilderTextAt = unsafe.Offsetof(builder{}.text)
)

func buildersHold() bool {
	sample := new(strings.Builder)
	sample.WriteString("probe")
	laidOut := (*builder)(unsafe.Pointer(sample))
	return unsafe.Sizeof(*sample) == unsafe.Sizeof(*laidOut) && laidOut.self == laidOut && string(laidOut.text) == "probe"
}
