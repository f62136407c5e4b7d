package rt

import (
	"errors"
	"sync/atomic"
	"time"
)

// Go's own deadlock detector never fires in a kernel, whose goroutines wait on sockets. This one
// counts only the goroutines of cells, in all tasks.
var (
	alive atomic.Int64
	// sleeps has how many are asleep in its lower half, and counts wakings in its upper, so that each takes one step.
	sleeps atomic.Uint64
)

// ErrDeadlock is the cause that stops a task whose goroutines are all asleep.
//
//lint:ignore ST1005 These are Go's own words.
var ErrDeadlock = errors.New("all goroutines are asleep - deadlock!")

// Asleep calls wait, which only another goroutine of a cell can end.
func Asleep(wait func()) {
	sleeps.Add(1)
	defer wake()
	defer StartWaiting().End()
	wait()
}

func wake() { sleeps.Add(1<<32 - 1) }

// DeadlockTick is how often a DeadlockWatch should look.
const DeadlockTick = 200 * time.Millisecond

// A DeadlockWatch needs several looks, since a goroutine that has been woken takes a moment to say so.
type DeadlockWatch struct {
	sleeps     uint64
	quietLooks int
}

// Look reports whether every goroutine has stayed asleep for long enough.
func (w *DeadlockWatch) Look() bool {
	w.quietLooks++
	if now := sleeps.Load(); now != w.sleeps || int64(uint32(now)) != alive.Load() {
		*w = DeadlockWatch{sleeps: now}
	}
	return w.quietLooks > 3
}
