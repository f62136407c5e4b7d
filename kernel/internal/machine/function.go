// Package machine runs lowered functions on yaegi. yaegi evaluates each body; calls between bodies,
// defer, recover, goroutines and interrupts are done here, where they can be done as Go does them.
package machine

import (
	"fmt"
	"io"
	"reflect"
	"sync"
	"unsafe"

	"github.com/traefik/yaegi/interp"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/rtype"
)

// A Function is one function in the core language.
type Function struct {
	Name string
	// Source declares Body, which takes a *Frame, then the arguments, then what a closure captures.
	// It imports Symbols as the package "core".
	Source  string
	Symbols map[string]reflect.Value
	// Signature is the function's type as its callers see it.
	Signature reflect.Type
	Sites     []Site
	// Wrapper marks a function that only passes a call on, which recover must not notice.
	Wrapper bool
	Guards  []Guard

	load sync.Once
	body reflect.Value
	err  error
}

// A Guard says whether something that a function was compiled against has since changed.
type Guard interface{ Outdated() error }

// A Site is a step of a function that can fail.
type Site struct {
	Place cell.Place
	Kind  SiteKind
}

// SiteKind says what a failure inside yaegi means at a site.
type SiteKind uint8

// The kinds of site.
const (
	Call SiteKind = iota
	Dereference
	Index // Frame.Index and Frame.Length have the operands
)

// Value returns a func value that runs f with the captured values.
func (f *Function) Value(captured []reflect.Value) unsafe.Pointer {
	return rtype.FuncWord(reflect.MakeFunc(f.Signature, func(arguments []reflect.Value) []reflect.Value {
		return f.call(arguments, captured)
	}))
}

// evaluateOnce hands the function to yaegi at its first call.
func (f *Function) evaluateOnce() error {
	f.load.Do(func() {
		if f.body, f.err = evaluate(f.Source, f.Symbols); f.err != nil {
			f.err = fmt.Errorf("the kernel could not run %s, which is a fault of the kernel: %w", f.Name, f.err)
		}
		f.Source, f.Symbols = "", nil
	})
	return f.err
}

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

func (f *Function) call(arguments, captured []reflect.Value) []reflect.Value {
	g := currentGoroutine()
	frame := &Frame{Stop: &g.task.stopped, function: f, goroutine: g}
	if !f.Wrapper {
		frame.deferredBy, g.deferring = g.deferring, nil
	}
	f.enter(frame)
	results := frame.run(append(append(append(make([]reflect.Value, 0, 1+len(arguments)+len(captured)), reflect.ValueOf(frame)), arguments...), captured...))
	// Calls are left over if the only defer is in the body of a range over a function.
	if frame.panic != nil || len(frame.deferred) > 0 {
		results = frame.unwind()
	}
	if frame.panic != nil {
		// Panicking again only now, with the body's stack gone, keeps deep unwinding linear.
		panic(frame.panic)
	}
	return results
}

func (f *Function) enter(frame *Frame) {
	g := frame.goroutine
	if g.deferring == nil && frame.deferredBy == nil { // an interrupted cell still cleans up
		g.task.Poll()
	}
	checkStack()
	for _, guard := range f.Guards {
		if err := guard.Outdated(); err != nil {
			Fail(err)
		}
	}
	if err := f.evaluateOnce(); err != nil {
		Fail(err)
	}
}
