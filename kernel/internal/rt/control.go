package rt

import (
	"reflect"
	"runtime"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/host"
)

// Throw is the built-in panic.
func Throw(value any) { panic(Thrown(value)) }

// Thrown returns the [*Panic] that Throw panics with.
func Thrown(value any) any {
	if value == nil {
		value = new(runtime.PanicNilError)
	}
	return &Panic{Value: value}
}

// ThrowInRange raises a misuse of a range over a function, which the SSA builder words in its own way.
func ThrowInRange(value any) { panic(ThrownInRange(value)) }

// ThrownInRange is to ThrowInRange as Thrown is to Throw.
func ThrownInRange(value any) any {
	messages := map[any]string{
		"yield function called after range loop exit": "range function continued iteration after function for loop body returned false",
		"iterator call did not preserve panic":        "range function recovered a loop body panic and did not resume panicking",
	}
	if message, ok := messages[value]; ok {
		value = abi.RuntimeError("runtime error: " + message)
	}
	return Thrown(value)
}

// Mistake is an error from lib3d that the cell did not handle.
type Mistake struct{ error }

// Unwrap returns lib3d's error.
func (m Mistake) Unwrap() error { return m.error }

// Raise panics if err is not nil.
func Raise(err error) {
	if err != nil {
		CurrentTask().Poll()
		Throw(Mistake{err})
	}
}

// Sign returns a function that tells a figure of type t which call made it.
func Sign(t reflect.Type, origin TracedCall) func(figure unsafe.Pointer) {
	return func(figure unsafe.Pointer) {
		if figure != nil {
			host.Sign(reflect.NewAt(t.Elem(), figure).Interface(), origin)
		}
	}
}

// Settle returns a function that signs a figure of type t, makes it take its samples, and raises its mistake.
func Settle(t reflect.Type, origin TracedCall) func(figure unsafe.Pointer) {
	sign := Sign(t, origin)
	return func(figure unsafe.Pointer) {
		if figure != nil {
			sign(figure)
			Raise(reflect.NewAt(t.Elem(), figure).Interface().(interface{ Settle() error }).Settle())
		}
	}
}
