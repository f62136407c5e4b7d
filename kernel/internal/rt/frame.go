package rt

import "example.com/lib3d-kernel/kernel/internal/cell"

// A Frame has the deferred calls of one call, and the panic that is passing through it.
type Frame struct {
	deferred []func()
	panic    *Panic // an ordinary one
	ending   *Panic // any other, which nothing can recover
}

// Defer adds a call to those that run when the function ends.
func (f *Frame) Defer(call func()) { f.deferred = append(f.deferred, call) }

// Pending reports whether any deferred call has yet to run.
func (f *Frame) Pending() bool { return len(f.deferred) > 0 }

// RunDeferred runs the deferred calls, last first.
func (f *Frame) RunDeferred() {
	if !f.Pending() {
		return
	}
	g := currentGoroutine()
	defer func() { g.deferring = nil }() // compiled code leaves it set
	for f.Pending() {
		last := len(f.deferred) - 1
		call := f.deferred[last]
		f.deferred = f.deferred[:last]
		g.deferring = f
		call()
	}
}

// Recover is the built-in recover, in a call that f deferred. f is nil in any other call.
func (f *Frame) Recover() any {
	if f == nil || f.panic == nil {
		return nil
	}
	value := f.panic.Value
	f.panic = nil
	return value
}

// RecoverDeferred is defer recover(), which does nothing if it is run by a panic of its own function.
func (f *Frame) RecoverDeferred() {
	if running := currentGoroutine().deferring; running == nil || running.panic == nil {
		f.Recover()
	}
}

// Exiting stands for what is thrown when a library calls [runtime.Goexit], which is nothing.
func Exiting() *Panic { return &Panic{Kind: Goexit} }

// Unwind runs the deferred calls of a function that something was thrown out of, at a place. It
// returns the panic that goes on to the caller, which is nil if one of them recovers.
func (f *Frame) Unwind(function *Function, place cell.Place, thrown any) *Panic {
	f.note(function.Leave(place, thrown))
	for f.Pending() && (f.ending == nil || f.ending.Kind != Exit) {
		f.runUntilThrown(function, place)
	}
	if f.ending == nil || f.ending.Kind == Goexit && f.panic != nil {
		return f.panic
	}
	return f.ending
}

func (f *Frame) runUntilThrown(function *Function, place cell.Place) {
	finished := false
	defer func() {
		if thrown := recover(); thrown != nil {
			f.note(function.Leave(place, thrown))
		} else if !finished { // the goroutine is ending, so this is the last chance for the rest
			f.Unwind(function, place, Exiting())
		}
	}()
	f.RunDeferred()
	finished = true
}

func (f *Frame) note(p *Panic) {
	switch {
	case p.Kind == Ordinary:
		f.panic = p
	case f.ending == nil || f.ending.Kind == Goexit:
		f.panic, f.ending = nil, p
	}
}
