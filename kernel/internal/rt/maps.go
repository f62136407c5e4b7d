package rt

import (
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Map does the operations of one map type. A map is one word; keys and elements go by address.
type Map struct {
	Type      *abi.Type
	entrySize int
	zero      unsafe.Pointer // for an element too large for the runtime's own zero
}

// MapOf returns the operations of the map type t.
func MapOf(t reflect.Type) *Map {
	m := &Map{Type: abi.TypeOf(t), entrySize: int(t.Key().Size() + t.Elem().Size() + 1)}
	if t.Elem().Size() > abi.MaxZero {
		m.zero = abi.TypeOf(t.Elem()).New()
	}
	return m
}

// Make is make(map[K]V, room).
func (m *Map) Make(room int) unsafe.Pointer {
	const slack = 2 // a table is between a half and seven eighths full
	ReserveRoom(room, slack*m.entrySize)
	return abi.MakeMap(m.Type, room)
}

// Lookup finds an element, or a zero that must not be written.
func (m *Map) Lookup(in, key unsafe.Pointer) (element unsafe.Pointer, ok bool) {
	element, ok = abi.MapAccess(m.Type, in, key)
	if !ok && m.zero != nil {
		return m.zero, false
	}
	return element, ok
}

// LookupJoined is Lookup for a key that is the sum of some strings, or Assign if it adds. The elements must be
// no larger than [abi.MaxInline].
func (m *Map) LookupJoined(in unsafe.Pointer, parts []string, adds bool) (element unsafe.Pointer, ok bool) {
	short := make([]byte, 0, 64)
	var key string
	for _, part := range parts {
		if len(short)+len(part) > cap(short) {
			key = Join(parts)
			break
		}
		short = append(short, part...)
		key = unsafe.String(unsafe.SliceData(short), len(short))
	}
	element, ok = abi.MapAccessString(m.Type, in, key)
	if adds && !ok {
		element = abi.MapAssignString(m.Type, in, Join(parts))
	}
	return element, ok
}

// Assign finds an element to be written, which it adds if it must.
func (m *Map) Assign(in, key unsafe.Pointer) unsafe.Pointer { return abi.MapAssign(m.Type, in, key) }

// Delete is the built-in delete.
func (m *Map) Delete(in, key unsafe.Pointer) { abi.MapDelete(m.Type, in, key) }

// Clear is the built-in clear.
func (m *Map) Clear(in unsafe.Pointer) { abi.MapClear(m.Type, in) }

// Range starts a loop over a map.
func (m *Map) Range(in unsafe.Pointer) *abi.MapIterator { return abi.RangeMap(m.Type, in) }
