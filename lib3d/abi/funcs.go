package abi

import (
	"reflect"
	"unsafe"
)

// A func value is one word: a pointer to the address of its code, which the variables that it has
// captured follow.

// FuncWord returns the one word that a func value consists of.
func FuncWord(f reflect.Value) unsafe.Pointer { return Words(f.Interface()).Data }

// Func is the inverse of FuncWord. The function may have been made with any signature of the same layout.
func Func(signature reflect.Type, f unsafe.Pointer) reflect.Value {
	return reflect.ValueOf(Interface{unsafe.Pointer(headerOf(signature)), f}.Any(false))
}

// FuncPointer is [FuncWord] for a function whose type is known.
func FuncPointer[F any](f F) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&f)) }

// FuncAt is the inverse of FuncPointer.
func FuncAt[F any](f unsafe.Pointer) F { return *(*F)(unsafe.Pointer(&f)) }

// Code returns the address of the code that a func value runs.
func Code(f unsafe.Pointer) uintptr { return *(*uintptr)(f) }
