package abi

import (
	"encoding/binary"
	"go/token"
	"reflect"
	"unsafe"
)

// header is the part that every descriptor starts with.
type header struct {
	size, pointerBytes uintptr
	hash               uint32
	flags              uint8
	align, fieldAlign  uint8
	kind               uint8
	equal              func(a, b unsafe.Pointer) bool
	gcData             *byte
	text, pointerTo    offset
}

const (
	flagUncommon = 1 << iota
	flagExtraStar
	flagNamed
	flagRegularMemory
	_
	flagDirect
)

const (
	word       = unsafe.Sizeof(uintptr(0))
	headerSize = unsafe.Sizeof(header{})
)

// bodyWords returns the length of the part after the header, which depends on the kind.
func bodyWords(kind reflect.Kind) uintptr {
	switch kind {
	case reflect.Func, reflect.Pointer, reflect.Slice:
		return 1
	case reflect.Chan:
		return 2
	case reflect.Array:
		return 3
	case reflect.Interface, reflect.Struct:
		return 4
	case reflect.Map:
		return mapBodyWords()
	}
	return 0
}

// sampleMap has one method, which makes the end of its descriptor's body easy to find.
type sampleMap map[int]int

func (sampleMap) Method() {}

// mapBodyWords measures the one body that changes from release to release. It is 0 if it finds no end.
func mapBodyWords() uintptr {
	const longest = 24
	sample := headerOf(reflect.TypeFor[sampleMap]())
	for words := range uintptr(longest) {
		u := at[uncommon](sample, headerSize+words*word)
		if u.methods == 1 && u.exported == 1 && uintptr(u.methodsDistance) == unsafe.Sizeof(*u) {
			return words
		}
	}
	return 0
}

// members is the body of a struct or an interface.
type members[T any] struct {
	packagePath *byte
	list        []T
}

type field struct {
	name   *byte
	typ    *header
	offset uintptr
}

type interfaceMethod struct{ name, signature offset }

// uncommon follows the body of a type that has a name or methods.
type uncommon struct {
	packagePath        offset
	methods, exported  uint16
	methodsDistance, _ uint32
}

type method struct{ name, signature, viaInterface, direct offset }

// An offset is the runtime's handle for an address. The runtime keeps that address alive for good.
type offset int32

//go:linkname register reflect.addReflectOff
func register(address unsafe.Pointer) offset

// forever keeps a value alive, since descriptors lie in memory that the collector does not scan.
func forever[T any](value T) T {
	kept.Lock()
	defer kept.Unlock()
	kept.values = append(kept.values, value)
	return value
}

// encodeName writes a name as the runtime reads it: flags, then the text and any tag, each after its length.
func encodeName(text, tag string, embedded bool) *byte {
	encoded := append(binary.AppendUvarint([]byte{0}, uint64(len(text))), text...)
	if token.IsExported(text) {
		encoded[0] |= 1
	}
	if tag != "" {
		encoded = append(binary.AppendUvarint(encoded, uint64(len(tag))), tag...)
		encoded[0] |= 2
	}
	if embedded {
		encoded[0] |= 8
	}
	return forever(&encoded[0])
}

func nameOffset(text string) offset { return register(unsafe.Pointer(encodeName(text, "", false))) }

// nameOffset writes the handle of a private method's package after its name.
func (m Method) nameOffset() offset {
	if m.PackagePath == "" {
		return nameOffset(m.Name)
	}
	const hasPackage = 4
	encoded := append(binary.AppendUvarint([]byte{hasPackage}, uint64(len(m.Name))), m.Name...)
	encoded = binary.NativeEndian.AppendUint32(encoded, uint32(nameOffset(m.PackagePath)))
	return register(unsafe.Pointer(forever(&encoded[0])))
}

func typeOffset(t reflect.Type) offset { return register(unsafe.Pointer(headerOf(t))) }

func headerOf(t reflect.Type) *header { return (*header)((*Interface)(unsafe.Pointer(&t)).Data) }

func (h *header) reflectType() reflect.Type {
	t := reflect.TypeFor[int]()
	(*Interface)(unsafe.Pointer(&t)).Data = unsafe.Pointer(h)
	return t
}

// at returns the address that lies some bytes into a descriptor.
func at[T any](h *header, distance uintptr) *T { return (*T)(unsafe.Add(unsafe.Pointer(h), distance)) }
