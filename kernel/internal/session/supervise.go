package session

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/machine"
	"example.com/lib3d-kernel/lib3d/host"
)

// grace is how long a stopped cell has to run its deferred calls. One that is stuck in compiled
// code, say on a lock, is left behind; it unwinds as soon as that call returns.
const grace = 80 * time.Millisecond

// supervise runs a user's code as a task, until it ends, one of its goroutines crashes, or ctx is cancelled.
func (s *Session) supervise(ctx context.Context, progress func(task string, done, total int), run func()) *engine.Error {
	crashes := crashReporter{first: make(chan *machine.Panic, 1)}
	task := machine.NewTask(crashes.report)
	host.Set(&host.Host{Context: task.Context(), Progress: progress})
	defer host.Set(nil)
	ended := make(chan *machine.Panic, 1)
	go func() { ended <- task.Run(run) }()

	var cause *machine.Panic
	select {
	case cause = <-ended:
	case crash := <-crashes.first:
		awaitUnwinding(ended)
		crashes.cellEnded()
		return runError(crash, true)
	case <-ctx.Done():
		task.Interrupt()
		cause = awaitUnwinding(ended)
	}
	crashes.cellEnded()
	s.background = slices.DeleteFunc(append(s.background, task), func(t *machine.Task) bool { return !t.Busy() })
	select {
	case crash := <-crashes.first:
		return runError(crash, true)
	default:
	}
	if stopped := task.Cause(); stopped != nil && (stopped.Kind != machine.Interrupt || cause == nil || cause.Kind != machine.Interrupt) {
		cause = stopped
	}
	if cause == nil || cause.Kind == machine.Goexit {
		return nil
	}
	task.Interrupt() // as in Go, a panic takes the other goroutines with it
	return runError(cause, false)
}

func awaitUnwinding(ended <-chan *machine.Panic) *machine.Panic {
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
	first chan *machine.Panic
	late  bool
}

func (c *crashReporter) report(p *machine.Panic) {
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
