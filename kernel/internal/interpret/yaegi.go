package interpret

import (
	"fmt"
	"io"
	"reflect"
	"unsafe"

	"github.com/traefik/yaegi/interp"
)

// evaluate gives each function an interpreter of its own, so that the two are freed together.
func evaluate(source string, symbols map[string]reflect.Value) (body reflect.Value, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()
	interpreter := interp.New(interp.Options{Stderr: io.Discard})
	if err := interpreter.Use(interp.Exports{"core/core": symbols, pointerHookPath: pointerHook}); err != nil {
		return body, err
	}
	if _, err := interpreter.Eval(source); err != nil {
		return body, err
	}
	return interpreter.Eval("Body")
}

const pointerHookPath = "github.com/traefik/yaegi/yaegi"

// pointerHook is yaegi's way of being taught conversions to and from unsafe.Pointer.
var pointerHook = map[string]reflect.Value{"convert": reflect.ValueOf(func(from, to reflect.Type) func(source, destination reflect.Value) {
	if from.Kind() != reflect.UnsafePointer && to.Kind() != reflect.UnsafePointer {
		return nil
	}
	return func(source, destination reflect.Value) {
		*(*unsafe.Pointer)(unsafe.Pointer(destination.UnsafeAddr())) = source.UnsafePointer()
	}
})}
