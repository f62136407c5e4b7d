package rt

import (
	"reflect"
	"runtime"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/host"
)

var pointerType = reflect.TypeFor[unsafe.Pointer]()

// Closure makes a func value of f from the values that it captures.
func Closure(f func(captured []reflect.Value) unsafe.Pointer, captured []reflect.Type) reflect.Value {
	return function(captured, list{pointerType}, func(v values) values { return values{reflect.ValueOf(f(slices.Clone(v)))} })
}

// Defer is the defer statement. It takes the frame, the function and its arguments.
func Defer(signature reflect.Type) reflect.Value {
	return later(signature, func(frame *Frame, call func()) { frame.Defer(call) })
}

// Go is the go statement, and takes the same.
func Go(signature reflect.Type) reflect.Value {
	return later(signature, func(_ *Frame, call func()) { CurrentTask().Go(call) })
}

func later(signature reflect.Type, schedule func(*Frame, func())) reflect.Value {
	return action(slices.AppendSeq(list{pointerType, pointerType}, signature.Ins()), func(v values) {
		f, arguments := v[1].UnsafePointer(), slices.Clone(v[2:])
		schedule((*Frame)(v[0].UnsafePointer()), func() {
			CheckPointer(f)
			abi.Func(signature, f).Call(arguments)
		})
	})
}

// Throw is the built-in panic.
func Throw(value any) {
	if value == nil {
		value = new(runtime.PanicNilError)
	}
	panic(&Panic{Value: value})
}

// ThrowInRange raises a misuse of a range over a function, which the SSA builder words in its own way.
func ThrowInRange(value any) {
	messages := map[any]string{
		"yield function called after range loop exit": "range function continued iteration after function for loop body returned false",
		"iterator call did not preserve panic":        "range function recovered a loop body panic and did not resume panicking",
	}
	if message, ok := messages[value]; ok {
		value = abi.RuntimeError("runtime error: " + message)
	}
	Throw(value)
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

// Sign tells a figure of type t which call made it.
func Sign(t reflect.Type, origin TracedCall) reflect.Value {
	return action(list{t}, func(v values) {
		if !v[0].IsNil() {
			host.Sign(v[0].Interface(), origin)
		}
	})
}

// Settle signs a figure of type t, makes it take its samples, and raises its mistake.
func Settle(t reflect.Type, origin TracedCall) reflect.Value {
	return action(list{t}, func(v values) {
		if !v[0].IsNil() {
			host.Sign(v[0].Interface(), origin)
			Raise(v[0].Interface().(interface{ Settle() error }).Settle())
		}
	})
}
