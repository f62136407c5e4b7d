package abi

import (
	"reflect"
	"unsafe"
)

// These are what compiled Go calls. Each takes the descriptor of a map type and the one word that a map
// is, and returns the address of an element. Reflection would allocate for every key, and take ten
// times as long.

// MaxZero is the size of the zero that an access finds for a missing key.
const MaxZero = 1024

// MaxInline is the size of the largest element that the forms for particular keys take.
const MaxInline = 128

// MapAccess finds an element.
//
//go:linkname MapAccess runtime.mapaccess2
//go:noescape
func MapAccess(t *Type, m, key unsafe.Pointer) (element unsafe.Pointer, ok bool)

// MapAssign finds an element, which it adds if it must.
//
//go:linkname MapAssign runtime.mapassign
//go:noescape
func MapAssign(t *Type, m, key unsafe.Pointer) (element unsafe.Pointer)

// MapDelete removes an element.
//
//go:linkname MapDelete runtime.mapdelete
//go:noescape
func MapDelete(t *Type, m, key unsafe.Pointer)

// MapAccess64 is for keys that are 8 plain bytes.
//
//go:linkname MapAccess64 runtime.mapaccess2_fast64
func MapAccess64(t *Type, m unsafe.Pointer, key uint64) (element unsafe.Pointer, ok bool)

// MapAssign64 is for keys that are 8 plain bytes.
//
//go:linkname MapAssign64 runtime.mapassign_fast64
func MapAssign64(t *Type, m unsafe.Pointer, key uint64) (element unsafe.Pointer)

// MapAccess32 is for keys that are 4 plain bytes.
//
//go:linkname MapAccess32 runtime.mapaccess2_fast32
func MapAccess32(t *Type, m unsafe.Pointer, key uint32) (element unsafe.Pointer, ok bool)

// MapAssign32 is for keys that are 4 plain bytes.
//
//go:linkname MapAssign32 runtime.mapassign_fast32
func MapAssign32(t *Type, m unsafe.Pointer, key uint32) (element unsafe.Pointer)

// MapAccessString is for keys that are strings.
//
//go:linkname MapAccessString runtime.mapaccess2_faststr
//go:noescape
func MapAccessString(t *Type, m unsafe.Pointer, key string) (element unsafe.Pointer, ok bool)

// MapAssignString is for keys that are strings.
//
//go:linkname MapAssignString runtime.mapassign_faststr
func MapAssignString(t *Type, m unsafe.Pointer, key string) (element unsafe.Pointer)

// MakeMap makes a map with room for some elements.
//
//go:linkname MakeMap reflect.makemap
func MakeMap(t *Type, room int) unsafe.Pointer

// MapClear removes all elements.
//
//go:linkname MapClear reflect.mapclear
func MapClear(t *Type, m unsafe.Pointer)

// CloneMap is [maps.Clone] for a map that is not nil.
//
//go:linkname CloneMap maps.clone
func CloneMap(m any) any

// MapLength is len, which is the word that a map that is not nil points to.
func MapLength(m unsafe.Pointer) int {
	if m == nil {
		return 0
	}
	return *(*int)(m)
}

// A MapIterator is reflect's, whose state starts with the addresses of the current key and element.
type MapIterator struct{ iterator reflect.MapIter }

// entryAt is where in a MapIterator those two addresses are.
const entryAt = unsafe.Sizeof(reflect.Value{})

// RangeMap starts a loop over a map.
func RangeMap(t *Type, m unsafe.Pointer) *MapIterator {
	it := new(MapIterator)
	it.iterator.Reset(reflect.ValueOf(Interface{unsafe.Pointer(t), m}.Any(false)))
	return it
}

// Next steps to an entry, and returns its addresses or nil.
func (it *MapIterator) Next() (key, element unsafe.Pointer) {
	if !it.iterator.Next() {
		return nil, nil
	}
	entry := (*[2]unsafe.Pointer)(unsafe.Add(unsafe.Pointer(it), entryAt))
	return entry[0], entry[1]
}

func mapsHold() bool {
	t, key := TypeOf(reflect.TypeFor[map[int]int]()), 3
	m := MakeMap(t, 0)
	*(*int)(MapAssign(t, m, unsafe.Pointer(&key))) = 7
	found, ok := MapAccess64(t, m, 3)
	first, element := RangeMap(t, m).Next()
	return ok && MapLength(m) == 1 && element == found && *(*int)(first) == 3 && *(*int)(found) == 7
}
