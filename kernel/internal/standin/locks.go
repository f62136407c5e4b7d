package standin

import (
	"errors"
	"runtime"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// await makes a wait that nothing can cut short into one that the task's end can. A helper does the
// waiting, and calls undo if it gets what nobody wants any more. await reports whether the wait was completed.
func await(wait, undo func()) (completed bool) {
	task, outcome := rt.CurrentTask(), make(chan *rt.Panic)
	stopped := task.Context().Done()
	go func() {
		rt.Detach()
		failure := rt.Catch(wait)
		select {
		case outcome <- failure:
		case <-stopped:
			if failure == nil {
				undo()
			}
		}
	}()
	rt.Asleep(func() {
		select {
		case failure := <-outcome:
			if failure != nil {
				panic(failure)
			}
			completed = true
		case <-stopped:
		}
	})
	return completed
}

// acquire tries a few times before it waits, since most locks are held only for a moment.
func acquire(try func() bool, wait, unlock func()) (held bool) {
	const tries = 16
	for range tries {
		if try() {
			return true
		}
		runtime.Gosched()
	}
	return await(wait, unlock)
}

func lock(try func() bool, wait, unlock func()) {
	if !acquire(try, wait, unlock) {
		rt.Unwind()
	}
}

func lockMutex(m *sync.Mutex) {
	if !m.TryLock() {
		lock(m.TryLock, m.Lock, m.Unlock)
	}
}

func lockToWrite(m *sync.RWMutex) {
	if !m.TryLock() {
		lock(m.TryLock, m.Lock, m.Unlock)
	}
}

func lockToRead(m *sync.RWMutex) {
	if !m.TryRLock() {
		lock(m.TryRLock, m.RLock, m.RUnlock)
	}
}

// mustHold raises, as the cell's own error, what Go would end the process for.
func mustHold(held bool, complaint string) {
	if !held {
		rt.Fail(errors.New("sync: " + complaint))
	}
}

func unlockMutex(m *sync.Mutex) {
	mustHold(abi.Locked(m), "unlock of unlocked mutex")
	m.Unlock()
}

func unlockWriter(m *sync.RWMutex) {
	writer, _ := abi.Holders(m)
	mustHold(writer, "Unlock of unlocked RWMutex")
	m.Unlock()
}

func unlockReader(m *sync.RWMutex) {
	_, reader := abi.Holders(m)
	mustHold(reader, "RUnlock of unlocked RWMutex")
	m.RUnlock()
}

// waitForGroup gives short work the chance to finish before it starts a helper.
func waitForGroup(group *sync.WaitGroup) {
	const tries = 3
	for range tries {
		if abi.Finished(group) {
			group.Wait()
			return
		}
		runtime.Gosched()
	}
	if !await(group.Wait, func() {}) {
		rt.Unwind()
	}
}

func waitForSignal(cond *sync.Cond) {
	if m, ok := cond.L.(*sync.Mutex); ok {
		mustHold(abi.Locked(m), "unlock of unlocked mutex")
	}
	if !rt.CurrentTask().AwaitSignal(cond) || !lockAgain(cond) {
		// The goroutine does not hold the lock that its deferred calls would release, so they must not run.
		panic(&rt.Panic{Kind: rt.Exit, Value: errors.New("the wait was cut short")})
	}
}

// lockAgain hands the signal on if the task is stopped first.
func lockAgain(cond *sync.Cond) (held bool) {
	switch m := cond.L.(type) {
	case *sync.Mutex:
		held = m.TryLock() || acquire(m.TryLock, m.Lock, m.Unlock)
	default:
		held = await(m.Lock, m.Unlock)
	}
	if !held {
		cond.Signal()
	}
	return held
}
