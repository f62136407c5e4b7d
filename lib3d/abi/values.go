package abi

import (
	"reflect"
	"runtime"
	"sync"
	"unsafe"
)

// An Interface is the two words of an interface value.
type Interface struct {
	Table unsafe.Pointer // the dynamic type, or for an interface with methods their table; nil if the value is nil
	Data  unsafe.Pointer
}

// Words returns the words of an empty interface.
func Words(value any) Interface { return *(*Interface)(unsafe.Pointer(&value)) }

// Any returns the value as an empty interface. hasMethods says which form its table has.
func (i Interface) Any(hasMethods bool) any {
	if hasMethods && i.Table != nil {
		i.Table = *(*unsafe.Pointer)(unsafe.Add(i.Table, TypeAt))
	}
	return *(*any)(unsafe.Pointer(&i))
}

// Method returns a func value for a method of a non-nil interface, by its index in the interface's
// type. The function takes Data as its first argument.
func (i Interface) Method(index int) unsafe.Pointer {
	// A func value is a pointer to a code address.
	return unsafe.Add(i.Table, MethodsAt+uintptr(index)*word)
}

var tables sync.Map // [2]reflect.Type to unsafe.Pointer

// Table returns the first word of an iface that holds a concrete, or nil if it cannot hold one.
func Table(iface, concrete reflect.Type) unsafe.Pointer {
	if iface.NumMethod() == 0 {
		return unsafe.Pointer(headerOf(concrete))
	}
	key := [2]reflect.Type{iface, concrete}
	if table, ok := tables.Load(key); ok {
		return table.(unsafe.Pointer)
	}
	holder := reflect.New(iface)
	if concrete.Implements(iface) {
		holder.Elem().Set(reflect.Zero(concrete))
	}
	table := (*Interface)(holder.UnsafePointer()).Table
	tables.Store(key, table)
	return table
}

// Retype returns a value as another type of the same layout.
func Retype(value any, t reflect.Type) any {
	return Interface{unsafe.Pointer(headerOf(t)), Words(value).Data}.Any(false)
}

// AssertionError returns the runtime's error for a failed type assertion. from and dynamic may be nil.
func AssertionError(from, dynamic, to reflect.Type, missingMethod string) *runtime.TypeAssertionError {
	return (*runtime.TypeAssertionError)(unsafe.Pointer(&struct {
		from, dynamic, to *header
		missingMethod     string
	}{headerOf(from), headerOf(dynamic), headerOf(to), missingMethod}))
}
