package abi

import (
	"reflect"
	"sync"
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

// madeLayout tells the values of [reflect.MakeFunc] by their code, and where they keep their body.
type madeLayout struct{ code, body uintptr }

var made struct {
	once sync.Once
	madeLayout
}

// madeFunc leaves body 0 if it does not find it.
func madeFunc() madeLayout {
	made.once.Do(func() {
		const size = 6 * word // of the allocation
		body := func([]reflect.Value) []reflect.Value { return nil }
		f := FuncWord(reflect.MakeFunc(reflect.TypeFor[func()](), body))
		made.code = Code(f)
		for offset := word; offset < size && made.body == 0; offset += word {
			if *(*uintptr)(unsafe.Add(f, offset)) == uintptr(FuncPointer(body)) {
				made.body = offset
			}
		}
	})
	return made.madeLayout
}

// Body returns the body of a func value that [reflect.MakeFunc] made. Any other it returns as it is.
func Body(f unsafe.Pointer) unsafe.Pointer {
	if layout := madeFunc(); f != nil && Code(f) == layout.code {
		return *(*unsafe.Pointer)(unsafe.Add(f, layout.body))
	}
	return f
}

// MadeFunc returns the code of the values that [reflect.MakeFunc] makes, and where they keep their body.
func MadeFunc() (code, body uintptr) { return madeFunc().code, madeFunc().body }
