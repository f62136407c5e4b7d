// Package debugger stops cells and shows their state, over Jupyter's dialect of the Debug Adapter Protocol.
//
// While it is on, cells have probes, and it arms those at which it may want to stop.
// One goroutine at a time is stopped in a probe, and the others wait at their next.
package debugger

import (
	"go/types"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A Notebook is what is being debugged. Any goroutine may ask it.
type Notebook interface {
	Variables() []Variable
	// HasGoroutines reports whether any that earlier cells started still run.
	HasGoroutines() bool
	// Compile readies code to run as if at a site, or in a cell if that is nil.
	Compile(code string, at *probe.Site) (Expression, error)
	// Adopt copies a value to a variable of the notebook, which it declares if need be.
	Adopt(name string, t types.Type, value reflect.Value) error
}

// A Debugger belongs to one notebook.
type Debugger struct {
	// Probes is for the linker to fill.
	Probes probe.Set

	notebook   Notebook
	frontend   engine.Frontend
	on         atomic.Bool
	inspectors sync.Map // the tasks that work for the debugger, and so never stop
	sequence   atomic.Int64

	evaluating sync.Mutex // taken before mutex
	conditions map[condition]Expression

	mutex       sync.Mutex
	client      string
	running     bool // a cell or a widget's function
	sources     map[string]string
	paths       map[*cell.Source]string
	breakpoints map[string][]dap.SourceBreakpoint // by path
	onPanic     bool
	pausing     bool
	step        *step
	stop        *stop
	threads     int // how many numbers have been given out
	references  references
}

// New returns a debugger that is off. It sends its events to frontend, if that listens.
func New(notebook Notebook, frontend engine.Frontend) *Debugger {
	return &Debugger{
		notebook: notebook, frontend: frontend, conditions: map[condition]Expression{},
		sources: map[string]string{}, paths: map[*cell.Source]string{}, breakpoints: map[string][]dap.SourceBreakpoint{},
	}
}

// IsOn reports whether a client has attached.
func (d *Debugger) IsOn() bool { return d.on.Load() }

// SetRunning marks the start or the end of a cell. No step, pause or evaluation outlasts one.
func (d *Debugger) SetRunning(running bool) {
	d.evaluating.Lock()
	defer d.evaluating.Unlock()
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.running, d.pausing, d.step = running, false, nil
	d.arm()
}

// Installed hears that a cell has changed the notebook, and is about to run.
func (d *Debugger) Installed() {
	d.evaluating.Lock()
	defer d.evaluating.Unlock()
	clear(d.conditions)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.arm()
}

func (d *Debugger) switchOn() {
	d.on.Store(true)
	rt.OnPanic.Store(new(d.panicked))
	d.send("initialized", object{})
}

func (d *Debugger) switchOff() {
	d.on.Store(false)
	rt.OnPanic.Store(nil)
	clear(d.breakpoints)
	d.onPanic, d.pausing, d.step = false, false, nil
	if d.stop != nil {
		d.resume()
	}
	d.arm()
	clear(d.paths)
	d.references.forget()
}

// reached is called by a goroutine at a statement that is armed, and returns when that may go on.
func (d *Debugger) reached(at *probe.Statement) {
	waited := false
	if d.mayStop() && innermostCall().Frame != nil {
		hit, complaint := d.hits(at)
		waited = d.inTurn(func() (reason, text string) {
			switch {
			case hit:
				return "breakpoint", complaint
			case d.step.endsAt(at):
				return "step", ""
			case d.pausing:
				return "pause", ""
			}
			return "", ""
		})
	}
	if waited && !at.Defers { // or else an interrupt would leave locked what the statement is to unlock
		rt.CurrentTask().Poll()
	}
}

func (d *Debugger) panicked(thrown *rt.Panic) {
	if !d.mayStop() || !isInNotebook() {
		return
	}
	d.inTurn(func() (reason, text string) {
		if !d.onPanic {
			return "", ""
		}
		return "exception", d.explain(thrown).Error()
	})
}

func (d *Debugger) mayStop() bool {
	task := rt.CurrentTask()
	_, inspects := d.inspectors.Load(task)
	return !inspects && d.on.Load() && task.Cause() == nil
}

// inTurn waits until no other goroutine is stopped, and then stops this one if why gives a reason.
// It does not count as asleep meanwhile, so this is no deadlock.
func (d *Debugger) inTurn(why func() (reason, text string)) (waited bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for ; d.stop != nil && d.mayStop(); waited = true {
		d.hold(d.stop)
	}
	if !d.mayStop() {
		return waited
	}
	reason, text := why()
	if reason == "" {
		return waited
	}
	s := &stop{task: rt.CurrentTask(), resumed: make(chan struct{}), threads: map[int]*thread{}}
	s.first = d.note(s, rt.CurrentThread())
	d.stop, d.step, d.pausing = s, nil, false
	d.arm()
	d.send("stopped", dap.StoppedEventBody{Reason: reason, Text: text, ThreadId: s.first.number, AllThreadsStopped: true})
	d.await(s)
	if d.stop == s {
		d.resume()
	}
	return true
}

// hold adds the calling goroutine to another's stop.
func (d *Debugger) hold(s *stop) {
	d.note(s, rt.CurrentThread())
	d.await(s)
}

// await gives up the mutex until a stop is over, or the calling goroutine's task is.
func (d *Debugger) await(s *stop) {
	d.mutex.Unlock()
	defer d.mutex.Lock()
	select {
	case <-s.resumed:
	case <-rt.CurrentTask().Context().Done():
	}
}

func (d *Debugger) resume() {
	s := d.stop
	d.stop = nil
	d.references.forget()
	d.arm()
	d.send("continued", dap.ContinuedEventBody{ThreadId: s.first.number, AllThreadsContinued: true})
	close(s.resumed)
}
