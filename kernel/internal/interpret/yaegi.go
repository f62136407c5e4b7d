package interpret

import (
	"fmt"
	"go/parser"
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
	// Eval would also resolve the names, for nothing.
	file, err := parser.ParseFile(interpreter.FileSet(), interp.DefaultSourceName, source, parser.SkipObjectResolution)
	if err != nil {
		return body, err
	}
	program, err := interpreter.CompileAST(file)
	if err != nil {
		return body, err
	}
	_, err = interpreter.Execute(program)
	return interpreter.Symbols("main")["main"]["Body"], err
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
