package session

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/host"
)

// grace is how long a stopped cell has to run its deferred calls. One that is stuck in compiled
// code, say on a lock, is left behind; it unwinds as soon as that call returns.
const grace = 80 * time.Millisecond

// supervise runs a user's code as a task, until it ends, one of its goroutines crashes, or ctx is cancelled.
func (s *Session) supervise(ctx context.Context, progress func(task string, done, total int), run func()) *engine.Error {
	crashes := crashReporter{first: make(chan *rt.Panic, 1)}
	task := rt.NewTask(crashes.report)
	host.Set(&host.Host{Context: task.Context(), Progress: progress, Notes: display.Remember})
	defer host.Set(nil)
	ended := make(chan *rt.Panic, 1)
	go func() { ended <- task.Run(run) }()

	cause, inGoroutine := s.await(ctx, task, ended, crashes.first)
	crashes.cellEnded()
	s.background = slices.DeleteFunc(append(s.background, task), func(t *rt.Task) bool { return !t.Busy() })
	if len(crashes.first) > 0 {
		cause, inGoroutine = <-crashes.first, true
	} else if stopped := task.Cause(); stopped != nil && stopped.Kind != rt.Interrupt && stopped != cause {
		// Compiled code swallowed it, or another goroutine is still unwinding with it.
		swallowed := &rt.Panic{Kind: stopped.Kind, Value: stopped.Value}
		if cause != nil {
			swallowed.Trace = cause.Trace
		}
		cause = swallowed
	}
	if cause == nil || cause.Kind == rt.Goexit {
		return nil
	}
	task.Interrupt() // as in Go, a panic takes the other goroutines with it
	return runError(cause, inGoroutine)
}

// await returns what ended a task, which is nil if its code ran to the end.
func (s *Session) await(ctx context.Context, task *rt.Task, ended, crashes <-chan *rt.Panic) (cause *rt.Panic, inGoroutine bool) {
	ticker := time.NewTicker(rt.DeadlockTick)
	defer ticker.Stop()
	var watch rt.DeadlockWatch
	for {
		select {
		case cause = <-ended:
			return cause, false
		case cause = <-crashes:
			awaitUnwinding(ended)
			return cause, true
		case <-ctx.Done():
			return stop(task, ended, &rt.Panic{Kind: rt.Interrupt}), false
		case <-ticker.C:
			if watch.Look() && !s.program.CalledBack {
				return stop(task, ended, &rt.Panic{Kind: rt.Failure, Value: "all goroutines are asleep - deadlock!"}), false
			}
		}
	}
}

// stop ends a task and gives cause the trace of where the task was.
func stop(task *rt.Task, ended <-chan *rt.Panic, cause *rt.Panic) *rt.Panic {
	task.Interrupt()
	if unwound := awaitUnwinding(ended); unwound != nil {
		cause.Trace = unwound.Trace
	}
	return cause
}

func awaitUnwinding(ended <-chan *rt.Panic) *rt.Panic {
	select {
	case p := <-ended:
		return p
	case <-time.After(grace):
		return nil
	}
}

// A crashReporter hands a goroutine's panic to its cell, or prints it if the cell has ended.
type crashReporter struct {
	mutex sync.Mutex
	first chan *rt.Panic
	late  bool
}

func (c *crashReporter) report(p *rt.Panic) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.late {
		fmt.Fprintln(os.Stderr, strings.Join(runError(p, true).Traceback, "\n"))
		return
	}
	c.first <- p // a task stops once, so there is room
}

func (c *crashReporter) cellEnded() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.late = true
}
