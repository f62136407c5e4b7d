package session

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/memory"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/standin"
	"example.com/lib3d-kernel/lib3d/host"
)

// supervise runs a user's code as a task, until it ends, one of its goroutines crashes, or ctx is cancelled.
func (s *Session) supervise(ctx context.Context, progress func(task string, done, total int), run func()) *engine.Error {
	crashes := crashReporter{first: make(chan *rt.Panic, 1)}
	task := rt.NewTask(crashes.report)
	s.tasks.start(task)
	defer s.tasks.finish(task)
	host.Set(&host.Host{Context: task.Context(), Progress: progress, Notes: display.Remember})
	defer host.Set(nil)

	var unwound atomic.Pointer[rt.Panic]
	ended := make(chan struct{})
	go func() {
		defer close(ended) // also if a library ends the goroutine
		growStack(0)
		unwound.Store(task.Run(run))
	}()
	s.await(ctx, task, ended)
	if p := unwound.Load(); p != nil && p.Kind != rt.Goexit {
		task.Stop(p) // as in Go, a panic takes the other goroutines with it
	}
	if task.Cause() != nil {
		awaitRest(ended, task)
	}
	crashes.cellEnded()

	cause := task.Cause()
	if cause == nil || isSuccess(cause) {
		return nil
	}
	if len(crashes.first) > 0 {
		return runError(<-crashes.first, true)
	}
	// The cause itself may have been swallowed by compiled code, or have come from outside the task.
	seen := &rt.Panic{Kind: cause.Kind, Value: cause.Value}
	if p := unwound.Load(); p != nil {
		seen.Trace = p.Trace
	}
	failure := runError(seen, false)
	failure.Traceback = append(failure.Traceback, describeStuck(task.Stuck())...)
	return failure
}

func isSuccess(p *rt.Panic) bool { return p.Kind == rt.Exit && p.Value == standin.ExitStatus(0) }

// await returns when a task's code has ended or the task has been stopped.
func (s *Session) await(ctx context.Context, task *rt.Task, ended <-chan struct{}) {
	ticker := time.NewTicker(rt.DeadlockTick)
	defer ticker.Stop()
	var watch rt.DeadlockWatch
	for {
		select {
		case <-ended:
			return
		case <-task.Context().Done():
			return
		case <-ctx.Done():
			task.Interrupt()
		case <-ticker.C:
			if watch.Look() && !s.program.CalledBack.Load() {
				task.Stop(&rt.Panic{Kind: rt.Failure, Value: rt.ErrDeadlock})
			}
		}
	}
}

const (
	// Goroutines are taken to be waiting once several looks, over this time, have found none that computes.
	grace      = 80 * time.Millisecond
	quietLooks = 5
	// patience is how long they may compute before the user is told.
	patience = 300 * time.Millisecond
)

// awaitRest returns once tasks that have been stopped compute no more. A library call cannot be cut short, and
// must not write beside a later cell. One that only waits is left behind, and unwinds as soon as it returns.
// ended, unless nil, is closed by a goroutine that is leaving its task.
func awaitRest(ended <-chan struct{}, tasks ...*rt.Task) {
	start := time.Now()
	lastComputing, quiet := start, 0
	tell := sync.OnceFunc(func() {
		memory.SetUnstoppable(true)
		fmt.Fprintln(os.Stderr, "A library call is still computing, and the cell stays busy until it returns. A second interrupt ends it, and loses the variables.")
	})
	defer memory.SetUnstoppable(false)
	for quiet < quietLooks || time.Since(lastComputing) < grace {
		census := rt.TakeCensus(func(t *rt.Task) bool { return slices.Contains(tasks, t) })
		if census.Alive == 0 && ended == nil {
			return
		}
		quiet++
		if census.Computing > 0 {
			lastComputing, quiet = time.Now(), 0
			if time.Since(start) > patience {
				tell()
			}
		}
		select {
		case <-ended:
			ended = nil
		case <-time.After(min(time.Millisecond+time.Since(start)/10, 10*time.Millisecond)):
		}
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
	switch {
	case isSuccess(p):
	case c.late:
		fmt.Fprintln(os.Stderr, strings.Join(runError(p, true).Traceback, "\n"))
	default:
		c.first <- p // a task stops once, so there is room
	}
}

func (c *crashReporter) cellEnded() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.late = true
}

// growStack gives a new goroutine the stack that a cell needs. That costs far less while there are no frames to move.
//
//go:noinline
func growStack(i int) byte {
	var frame [40 << 10]byte
	return frame[i]
}
