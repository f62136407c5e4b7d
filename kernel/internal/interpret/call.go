package interpret

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A code is one function in the core language.
type code struct {
	*rt.Function
	// source declares Body, which takes a *frame, then the arguments, then what a closure captures.
	// It imports symbols as the package "core".
	source  string
	symbols map[string]reflect.Value
	// signature is the function's type as its callers see it.
	signature reflect.Type
	sites     []site
	excuse    *link.Excuse

	load sync.Once
	body reflect.Value
	err  error
}

// A site is a step of a function that can fail.
type site struct {
	place cell.Place
	kind  siteKind
}

// A siteKind says what a failure inside yaegi means at a site.
type siteKind uint8

const (
	atCall siteKind = iota
	atDereference
	atIndex // the frame's Index and Length have the operands
)

// value returns a func value that runs c with the captured values.
func (c *code) value(captured []reflect.Value) unsafe.Pointer {
	return abi.FuncWord(reflect.MakeFunc(c.signature, func(arguments []reflect.Value) []reflect.Value {
		return c.call(arguments, captured)
	}))
}

// evaluateOnce hands the function to yaegi at its first call.
func (c *code) evaluateOnce() error {
	c.load.Do(func() {
		c.body, c.err = evaluate(c.source, c.symbols)
		if c.err != nil {
			c.err = fmt.Errorf("the kernel could not run %s, which is a fault of the kernel: %w", c.Name, c.err)
		}
		c.source, c.symbols = "", nil
	})
	return c.err
}

func (c *code) call(arguments, captured []reflect.Value) (results []reflect.Value) {
	f := c.enter()
	if !rt.Tracking.Load() {
		return f.call(arguments, captured)
	}
	rt.Track(func(yield func(rt.Call) bool) {
		yield(rt.Call{Function: c.Function, Place: f.site().place, Frame: f.probed})
	}, func() { results = f.call(arguments, captured) })
	return results
}

func (f *frame) call(arguments, captured []reflect.Value) []reflect.Value {
	results, thrown := f.run(slices.Concat([]reflect.Value{reflect.ValueOf(f)}, arguments, captured))
	f.countWork()
	if thrown == nil {
		return results
	}
	// Panicking again only now, with the body's stack gone, keeps deep unwinding linear.
	if p := f.unwind(thrown); p != nil {
		rt.Rethrow(p)
	}
	return f.recoveredResults()
}

func (c *code) enter() *frame {
	f := &frame{code: c}
	f.Stop, f.deferrer = rt.Enter()
	if err := c.Outdated(); err != nil {
		rt.FailEntry(err)
	}
	if err := c.evaluateOnce(); err != nil {
		rt.FailEntry(err)
	}
	if c.Wrapper && f.deferrer != nil {
		rt.PassOn(f.deferrer)
	}
	return f
}

// A frame is one call. The body points the exported fields at its own variables.
type frame struct {
	// defers comes first, so that a pointer to the frame is one to it too.
	defers rt.Frame

	Site, Index, Length, Turns *int
	// Stop is set when the goroutine must call [rt.Unwind].
	Stop *bool

	code     *code
	deferrer *rt.Frame
	results  []unsafe.Pointer
	probed   func() *probe.Frame
}

func (f *frame) countWork() {
	switch {
	case f.code.excuse == nil:
	case f.Turns == nil:
		f.code.excuse.Worked(1)
	default:
		f.code.excuse.Worked(1 + *f.Turns)
	}
}

func (f *frame) recover() any { return f.deferrer.Recover() }

func (f *frame) recoverDeferred() any {
	f.deferrer.RecoverDeferred()
	return nil
}

// keepResult notes where a result variable is, for returning it after a recovery.
func (f *frame) keepResult(index int, address unsafe.Pointer) {
	if f.results == nil {
		f.results = make([]unsafe.Pointer, f.code.signature.NumOut())
	}
	f.results[index] = address
}

func (f *frame) recoveredResults() []reflect.Value {
	results := make([]reflect.Value, f.code.signature.NumOut())
	for i := range results {
		results[i] = reflect.Zero(f.code.signature.Out(i))
		if f.results != nil && f.results[i] != nil {
			results[i] = reflect.NewAt(results[i].Type(), f.results[i]).Elem()
		}
	}
	return results
}

func (f *frame) run(arguments []reflect.Value) (results []reflect.Value, thrown any) {
	returned := false
	defer func() {
		if returned {
			return
		}
		thrown = recover()
		if thrown == nil {
			f.exit()
		}
	}()
	results = f.code.body.Call(arguments)
	f.defers.RunDeferred() // some are left if the only defer is in the body of a range over a function
	returned = true
	return results, nil
}

// exit runs the deferred calls while a library ends the goroutine.
func (f *frame) exit() {
	if p := f.unwind(rt.Exiting()); p.Kind != rt.Goexit {
		panic(p)
	}
}

// site returns the step that the call has reached.
func (f *frame) site() site {
	if f.Site == nil {
		return site{}
	}
	return f.code.sites[*f.Site]
}

func (f *frame) unwind(thrown any) *rt.Panic {
	at := f.site()
	return f.defers.Unwind(f.code.Function, at.place, f.inGoTerms(thrown, at.kind))
}

// inGoTerms replaces reflect's complaints by the run-time errors of compiled code.
func (f *frame) inGoTerms(thrown any, kind siteKind) any {
	if _, ours := thrown.(*rt.Panic); ours {
		return thrown
	}
	switch {
	case kind == atIndex && uint(*f.Index) >= uint(*f.Length):
		return abi.IndexBounds.Failure(uint64(*f.Index), uint64(*f.Length), false)
	case kind != atCall, thrown == "reflect.Value.Call: call of nil function":
		return abi.ErrNil
	}
	return thrown
}
