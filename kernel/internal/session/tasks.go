package session

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/lib3d-kernel/kernel/internal/memory"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// tasks has what a session is running. Any goroutine may use it.
type tasks struct {
	mutex   sync.Mutex
	running *rt.Task
	// background has the tasks of earlier cells whose goroutines were still running.
	background []*rt.Task
}

var (
	// watched is what stops when the memory is full. There is one watcher to a process.
	watched     atomic.Pointer[tasks]
	watchMemory = sync.OnceFunc(func() {
		vm.LimitStack(uintptr(memory.Ceiling() / 3)) // a stack is copied as it grows
		go memory.Watch(func(err error) { watched.Load().outOfMemory(err) })
	})
)

func (t *tasks) start(task *rt.Task) {
	memory.Renew()
	watched.Store(t)
	watchMemory()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.running = task
}

func (t *tasks) finish(task *rt.Task) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.running = nil
	t.background = slices.DeleteFunc(append(t.background, task), func(t *rt.Task) bool { return !t.Busy() })
}

// busy returns the tasks of earlier cells that still have goroutines.
func (t *tasks) busy() []*rt.Task {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(t.background), func(t *rt.Task) bool { return !t.Busy() })
}

func (t *tasks) current() *rt.Task {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.running
}

// outOfMemory stops the running cell. If there is none, the goroutines of earlier ones are at fault.
func (t *tasks) outOfMemory(err error) {
	cause := &rt.Panic{Kind: rt.Failure, Value: err}
	if task := t.current(); task != nil {
		task.Stop(cause)
		return
	}
	for _, task := range t.busy() {
		if task.Cause() == nil {
			task.Stop(cause)
			fmt.Fprintln(os.Stderr, "The goroutines of an earlier cell were stopped:", err)
		}
	}
}

// stopAll ends the goroutines of earlier cells.
func (t *tasks) stopAll() {
	busy := t.busy()
	for _, task := range busy {
		task.Interrupt()
	}
	if len(busy) > 0 {
		awaitRest(nil, busy...)
	}
}

// Halt interrupts the running cell without waiting for any other goroutine.
func (s *Session) Halt() {
	if task := s.tasks.current(); task != nil {
		task.Interrupt()
	}
}
