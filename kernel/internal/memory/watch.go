package memory

import (
	"math"
	"os"
	"sync/atomic"
	"time"
)

const (
	fastest      = 4 << 30 // bytes a second; more than a program can fill
	shortestLook = 2 * time.Millisecond
	longestLook  = 500 * time.Millisecond
)

// Watch calls stop whenever live memory has outgrown what is allowed. It never returns.
// If memory grows past the kernel's limit even so, as in a library's loop, it ends the process.
func Watch(stop func(error)) {
	for stoppedAt := int64(math.MaxInt64 / 2); ; {
		room := allowed.Load() - measure().used
		time.Sleep(max(shortestLook, time.Duration(min(float64(room)/fastest, longestLook.Seconds())*float64(time.Second))))
		if measure().used <= allowed.Load() || !isFull() {
			continue
		}
		stop(exhausted("the memory is full"))
		used := measure().used
		if used > usable() && used > stoppedAt+leastRoom && unstoppable.Load() {
			println("fatal error: out of memory in a library call that cannot be stopped") // for the parent to report
			os.Exit(2)
		}
		stoppedAt = used
		allowBeside(used)
	}
}

// isFull collects the garbage to find out. Nothing can hold a program still meanwhile, and a large heap takes
// seconds to collect. So it does not wait for the answer if memory that was mostly alive nears the limit.
func isFull() bool {
	collected := make(chan int64, 1)
	go func() { collected <- surelyLive() }()
	for {
		select {
		case live := <-collected:
			return live > allowed.Load()
		case <-time.After(shortestLook):
		}
		if now := measure(); now.used > beyond(3) && now.live > Ceiling()/2 {
			return true
		}
	}
}

// unstoppable is set while code that has been stopped is known to compute on.
var unstoppable atomic.Bool

// SetUnstoppable says whether code that has been stopped computes on, so that stopping it again is of no use.
func SetUnstoppable(is bool) { unstoppable.Store(is) }
