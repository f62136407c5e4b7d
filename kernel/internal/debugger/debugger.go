// Package debugger stops cells and shows their state, over Jupyter's dialect of the Debug Adapter Protocol.
//
// While it is on, the linker has cells announce each statement, with the addresses of the variables in scope.
// One goroutine at a time is stopped in such an announcement, and the others wait at their next.
package debugger

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A Notebook is what is being debugged. Any goroutine may ask it.
type Notebook interface {
	Variables() []Variable
	// HasGoroutines reports whether any that earlier cells started still run.
	HasGoroutines() bool
}

// A Debugger belongs to one notebook.
type Debugger struct {
	notebook  Notebook
	frontend  engine.Frontend
	on        atomic.Bool
	inspector atomic.Pointer[rt.Task] // answers a request, and never stops in the String methods that it calls
	sequence  atomic.Int64

	mutex       sync.Mutex
	client      string
	running     bool // a cell or a widget's function
	sources     map[string]string
	paths       map[*cell.Source]string
	breakpoints map[string][]dap.SourceBreakpoint // by path
	onPanic     bool
	lastPanic   *rt.Panic
	pausing     bool
	step        *step
	stop        *stop
	threads     int // how many numbers have been given out
	references  references
}

// New returns a debugger that is off. It sends its events to frontend, if that listens.
func New(notebook Notebook, frontend engine.Frontend) *Debugger {
	return &Debugger{notebook: notebook, frontend: frontend, sources: map[string]string{}, paths: map[*cell.Source]string{}, breakpoints: map[string][]dap.SourceBreakpoint{}}
}

// IsOn reports whether a client has attached.
func (d *Debugger) IsOn() bool { return d.on.Load() }

// SetRunning marks the start or the end of a cell. No step or pause outlasts one.
func (d *Debugger) SetRunning(running bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.running, d.pausing, d.step = running, false, nil
}

// A position is the statement that one call has reached.
type position struct {
	debugger *Debugger
	*link.Statement
	locals []any // their addresses
}

// A stop is a goroutine that waits for the user.
type stop struct {
	thread
	held    []thread  // this one, and the others that have reached a statement since
	frames  []rt.Call // of them all, which a client numbers from 1
	resumed chan struct{}
}

type thread struct {
	number     int
	calls      []rt.Call
	firstFrame int
}

// hold adds the calling goroutine to a stop.
func (d *Debugger) hold(s *stop) thread {
	number := rt.Thread()
	if *number == 0 {
		d.threads++
		*number = d.threads
	}
	t := thread{*number, slices.Collect(rt.Calls), len(s.frames) + 1}
	s.held = append(s.held, t)
	s.frames = append(s.frames, t.calls...)
	return t
}

// A step runs a goroutine until it reaches a statement in one of some calls, or in any if there are none.
type step struct {
	thread int
	calls  map[*rt.Observer]bool
	over   *link.Statement
}

func (s *step) endsAt(call rt.Call, at *link.Statement) bool {
	if s == nil || s.thread != *rt.Thread() {
		return false
	}
	return s.calls == nil || s.calls[call.Observer] || at.InYield && s.over != nil && at.Function == s.over.Function
}

// BeforeStatement is called by a cell's goroutine, and returns when that may go on.
func (d *Debugger) BeforeStatement(at *link.Statement, locals []any) {
	call := innermostCall()
	if call.Observer == nil {
		return
	}
	here := &position{d, at, locals}
	*call.Observer = here
	if !d.enter() {
		return
	}
	defer d.mutex.Unlock()
	hit, complaint := d.hits(here)
	switch {
	case hit:
		d.halt("breakpoint", complaint)
	case d.step.endsAt(call, at):
		d.halt("step", "")
	case d.pausing:
		d.halt("pause", "")
	}
}

func innermostCall() rt.Call {
	for call := range rt.Calls {
		return call
	}
	return rt.Call{}
}

// Panicked stops in the first call that a panic leaves.
func (p *position) Panicked(thrown *rt.Panic) {
	d := p.debugger
	if thrown.Kind != rt.Ordinary || !d.enter() {
		return
	}
	defer d.mutex.Unlock()
	if d.onPanic && thrown != d.lastPanic {
		d.lastPanic = thrown
		d.halt("exception", "panic")
	}
}

// enter waits until no other goroutine is stopped. It takes the mutex if it reports that this one may stop.
func (d *Debugger) enter() bool {
	task := rt.CurrentTask()
	for d.on.Load() && task != d.inspector.Load() && task.Cause() == nil {
		d.mutex.Lock()
		other := d.stop
		if other == nil && d.on.Load() {
			return true
		}
		if other != nil {
			d.hold(other)
		}
		d.mutex.Unlock()
		if other != nil {
			other.await(task)
		}
	}
	return false
}

func (s *stop) await(task *rt.Task) {
	select {
	case <-s.resumed:
	case <-task.Context().Done():
	}
}

// hits reports whether a breakpoint applies. One whose condition cannot be evaluated does, with the reason.
func (d *Debugger) hits(here *position) (hit bool, complaint string) {
	for _, breakpoint := range d.breakpoints[d.pathOf(here.Source)] {
		if breakpoint.Line != here.Line {
			continue
		}
		if breakpoint.Condition == "" {
			return true, ""
		}
		holds, err := holds(breakpoint.Condition, d.inScope(here))
		if err != nil {
			return true, "the condition failed: " + err.Error()
		}
		hit = hit || holds
	}
	return hit, ""
}

// halt stops the calling goroutine, which gives up the mutex meanwhile. It does not count as asleep, so this is no deadlock.
func (d *Debugger) halt(reason, text string) {
	s := &stop{resumed: make(chan struct{})}
	s.thread = d.hold(s)
	d.stop, d.step, d.pausing = s, nil, false
	d.send("stopped", dap.StoppedEventBody{Reason: reason, Text: text, ThreadId: s.number, AllThreadsStopped: true})
	d.mutex.Unlock()
	s.await(rt.CurrentTask())
	d.mutex.Lock()
	if d.stop == s {
		d.resume()
	}
}

func (d *Debugger) resume() {
	d.send("continued", dap.ContinuedEventBody{ThreadId: d.stop.number, AllThreadsContinued: true})
	close(d.stop.resumed)
	d.stop = nil
	d.references.forget()
}

// positionOf returns nil for a call that announces no statements, such as a module's.
func positionOf(call rt.Call) *position {
	if call.Observer == nil {
		return nil
	}
	here, _ := (*call.Observer).(*position)
	return here
}
