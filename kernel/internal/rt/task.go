package rt

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Task is one run of a cell, with the goroutines that it starts. They are stopped together.
type Task struct {
	stopped bool // plain, because interpreted code reads it through reflect
	context context.Context
	cancel  context.CancelCauseFunc
	done    unsafe.Pointer // the context's channel
	onCrash func(*Panic)
	started atomic.Int64

	mutex   sync.Mutex
	stuck   []*Panic           // how the goroutines of a deadlock unwound
	waiters map[*sync.Cond]int // how many of its goroutines wait for each
}

// NewTask returns a task. onCrash hears of a panic that ends one of its goroutines.
func NewTask(onCrash func(*Panic)) *Task {
	t := &Task{onCrash: onCrash}
	t.context, t.cancel = context.WithCancelCause(context.Background())
	t.done = abi.Words(t.context.Done()).Data
	return t
}

// CurrentTask returns the task of the calling goroutine.
func CurrentTask() *Task { return currentGoroutine().task }

// Context is cancelled when the task is stopped.
func (t *Task) Context() context.Context { return t.context }

// Interrupt stops the task.
func (t *Task) Interrupt() { t.Stop(&Panic{Kind: Interrupt}) }

// Stop stops the task, and keeps only the first cause. A late sight of the flag costs one more turn of a loop.
//
//go:norace
func (t *Task) Stop(cause *Panic) {
	t.cancel(cause)
	t.stopped = true
	t.wakeWaiters()
}

// Cause returns what stopped the task, or nil.
func (t *Task) Cause() *Panic {
	cause, _ := context.Cause(t.context).(*Panic)
	return cause
}

// Poll unwinds the calling goroutine if the task has been stopped.
func (t *Task) Poll() {
	if t.stopped {
		Unwind()
	}
}

// Unwind ends the calling goroutine's part in a task that has been stopped.
func Unwind() { panic(&Panic{Kind: Interrupt}) }

// Busy reports whether any goroutine that the task started is alive.
func (t *Task) Busy() bool { return t.started.Load() > 0 }

// Run makes the calling goroutine the task's, calls f, and returns the panic that ended it, if any.
func (t *Task) Run(f func()) *Panic {
	alive.Add(1)
	defer alive.Add(-1)
	outer := abi.Labels()
	defer abi.SetLabels(outer)
	abi.SetLabels(unsafe.Pointer(&goroutine{Labelled: abi.Labelled{Stop: &t.stopped}, owner: abi.Goroutine(), task: t}))
	return Catch(f)
}

// Catch calls f and returns the panic that ended it, if any.
func Catch(f func()) (p *Panic) {
	defer func() {
		if thrown := recover(); thrown != nil {
			p = AsPanic(thrown)
		}
	}()
	f()
	return nil
}

// Go starts a goroutine of the task that calls f. If there is a group, it is done however f ends, but
// only once a panic has stopped the task, so that Wait's caller does not go on.
func (t *Task) Go(f func(), group *sync.WaitGroup) {
	t.started.Add(1) // so that the task is busy before the goroutine is scheduled
	go func() {
		growStack(0)
		defer t.started.Add(-1)
		if group != nil {
			defer t.guard(group.Done)
		}
		t.guard(f)
	}()
}

// growStack doubles a new goroutine's stack, as any cell's function would. It costs far less while there
// are no frames to move.
//
//go:noinline
func growStack(i int) byte {
	var frame [1200]byte
	return frame[i]
}

// Guarded wraps a function that will start a goroutine of the task. Where Go would end the
// program for a panic, this ends the task.
func (t *Task) Guarded(f func()) func() {
	return func() {
		t.started.Add(1)
		defer t.started.Add(-1)
		t.guard(f)
	}
}

func (t *Task) guard(f func()) {
	if p := t.Run(f); p != nil {
		t.End(p)
	}
}

// End hears of the panic that has ended a goroutine.
func (t *Task) End(p *Panic) {
	if p.Kind == Goexit {
		return
	}
	t.Stop(p)
	switch cause := t.Cause(); {
	case cause == p && p.Kind != Interrupt:
		t.onCrash(p)
	case cause.Kind == Failure && cause.Value == ErrDeadlock:
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.stuck = append(t.stuck, p)
	}
}

// Stuck returns the panics, with their traces, by which goroutines have left a deadlock.
func (t *Task) Stuck() []*Panic {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.stuck)
}

// A goroutine is the runtime's state for one goroutine. Its children inherit it, until they
// make their own.
type goroutine struct {
	abi.Labelled
	owner     uintptr
	task      *Task
	inLibrary bool   // a library started it, so no frame of the runtime lies at its bottom
	deferring *Frame // set while that frame is starting a deferred call
	stack     *stretch
	thread    int
}

func currentGoroutine() *goroutine {
	inherited, self := (*goroutine)(abi.Labels()), abi.Goroutine()
	if inherited != nil && inherited.owner == self {
		return inherited
	}
	g := &goroutine{owner: self}
	if inherited != nil {
		g.task, g.inLibrary = inherited.task, true
	} else {
		g.task = NewTask(func(*Panic) {})
	}
	g.Stop = &g.task.stopped
	abi.SetLabels(unsafe.Pointer(g))
	return g
}
