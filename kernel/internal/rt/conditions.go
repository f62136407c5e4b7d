package rt

import (
	"sync"

	"example.com/lib3d-kernel/lib3d/abi"
)

// AwaitSignal is [sync.Cond.Wait] without its taking the lock again. It also returns when the task is stopped,
// and then reports false.
func (t *Task) AwaitSignal(cond *sync.Cond) bool {
	ticket := abi.JoinQueue(cond)
	cond.L.Unlock()
	t.countWaiter(cond, 1)
	Asleep(func() { abi.AwaitTurn(cond, ticket) })
	t.countWaiter(cond, -1)
	return t.context.Err() == nil
}

func (t *Task) countWaiter(cond *sync.Cond, change int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.waiters == nil {
		t.waiters = map[*sync.Cond]int{}
	}
	if t.waiters[cond] += change; t.waiters[cond] == 0 {
		delete(t.waiters, cond)
	}
	if change > 0 && t.context.Err() != nil {
		cond.Broadcast()
	}
}

// wakeWaiters wakes those of other tasks too, which find that their condition does not hold and wait again.
func (t *Task) wakeWaiters() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for cond := range t.waiters {
		cond.Broadcast()
	}
}
