package machine

import (
	"reflect"
	"unsafe"
)

// A Frame is one call of a Function. The body points the exported fields at its own variables.
type Frame struct {
	Site, Index, Length *int
	// Stop is set when the goroutine must call Unwind.
	Stop *bool

	function   *Function
	goroutine  *goroutine
	deferred   []func()
	deferredBy *Frame // the frame whose panic this call can recover
	panic      *Panic
	results    []unsafe.Pointer
}

// Defer adds a call to those that run when the function ends.
func (f *Frame) Defer(call func()) { f.deferred = append(f.deferred, call) }

// RunDeferred runs the deferred calls, last first.
func (f *Frame) RunDeferred() {
	for len(f.deferred) > 0 {
		last := len(f.deferred) - 1
		call := f.deferred[last]
		f.deferred = f.deferred[:last]
		f.goroutine.deferring = f
		call()
		f.goroutine.deferring = nil
	}
}

// Recover is the built-in recover.
func (f *Frame) Recover() any {
	owner := f.deferredBy
	if owner == nil || owner.panic == nil || owner.panic.Kind != Ordinary {
		return nil
	}
	value := owner.panic.Value
	owner.panic = nil
	return value
}

// KeepResult notes where a result variable is, for returning it after a recovery.
func (f *Frame) KeepResult(index int, address unsafe.Pointer) {
	if f.results == nil {
		f.results = make([]unsafe.Pointer, f.function.Signature.NumOut())
	}
	f.results[index] = address
}

func (f *Frame) run(arguments []reflect.Value) []reflect.Value {
	defer f.catch(false)
	return f.function.body.Call(arguments)
}

// catch makes whatever was thrown the frame's panic, with this call added to its trace.
func (f *Frame) catch(inDeferred bool) {
	thrown := recover()
	if thrown == nil {
		return
	}
	f.goroutine.deferring = nil
	var site Site
	if f.Site != nil {
		site = f.function.Sites[*f.Site]
	}
	p, ok := thrown.(*Panic)
	if !ok {
		if !inDeferred {
			thrown = f.inGoTerms(thrown, site.Kind)
		}
		p = &Panic{Value: thrown}
	}
	if !f.function.Wrapper {
		p.AddCall(f.function.Name, site.Place)
	}
	if f.panic == nil || f.panic.Kind == Ordinary {
		f.panic = p
	}
}

// inGoTerms replaces reflect's complaints by the run-time errors of compiled code.
func (f *Frame) inGoTerms(thrown any, kind SiteKind) any {
	switch {
	case kind == Index && uint(*f.Index) >= uint(*f.Length):
		return provoke(func() { _ = make([]struct{}, *f.Length)[*f.Index] })
	case kind != Call, thrown == "reflect.Value.Call: call of nil function":
		return NilDereference()
	}
	return thrown
}

// unwind runs the deferred calls of a panicking frame, and returns its results in case one recovers.
func (f *Frame) unwind() []reflect.Value {
	for len(f.deferred) > 0 && (f.panic == nil || f.panic.Kind != Exit) {
		func() {
			defer f.catch(true)
			f.RunDeferred()
		}()
	}
	if f.panic != nil {
		return nil
	}
	results := make([]reflect.Value, f.function.Signature.NumOut())
	for i := range results {
		results[i] = reflect.Zero(f.function.Signature.Out(i))
		if f.results != nil && f.results[i] != nil {
			results[i] = reflect.NewAt(results[i].Type(), f.results[i]).Elem()
		}
	}
	return results
}
