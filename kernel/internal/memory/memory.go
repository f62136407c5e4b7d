// Package memory keeps cells from taking more memory than the kernel may have.
//
// Running out is fatal in Go, and on a shared server it hurts others too. So a large allocation
// asks first, through [Reserve], and a watcher catches memory that grows by small steps. Both
// collect the garbage before they refuse, so only live memory counts.
package memory

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// Large is the size from which an allocation must ask first.
	Large = 1 << 20
	// overhead is the most that the kernel's two processes take besides the heap and stacks.
	overhead = 64 << 20
	// leastRoom is what any cell may add, so that one can still free what another has filled.
	leastRoom = 16 << 20
	// fastest is more than a program can fill in a second, in bytes.
	fastest = 4 << 30
)

// A limit is the memory that the kernel may have, and what says so.
type limit struct {
	bytes  int64
	source string
}

var kernelLimit = sync.OnceValue(func() limit {
	least := limit{math.MaxInt64 / 8, "the address space"}
	consider := func(bytes uint64, source string) {
		if bytes > 0 && bytes < uint64(least.bytes) {
			least = limit{int64(bytes), source}
		}
	}
	// Each gives zero where there is no such limit.
	machine, _ := memlimit.FromSystem()
	container, _ := memlimit.FromCgroup()
	hub, _ := strconv.ParseUint(os.Getenv("MEM_LIMIT"), 10, 64)
	consider(machine/10*9, "most of the machine")
	consider(container, "the container's limit")
	consider(hub, "MEM_LIMIT")
	return least
})

// usable is the limit of the heap and stacks together.
func usable() int64 { return kernelLimit().bytes - min(overhead, kernelLimit().bytes/4) }

// Ceiling is how much live memory cells may have. The rest is the collector's room to work in.
func Ceiling() int64 { return usable() / 4 * 3 }

// allowed is the Ceiling, or a little more than what earlier cells have left alive.
var allowed atomic.Int64

// brink is where the collector holds the heap, garbage included.
func brink() int64 { return allowed.Load() + max((usable()-allowed.Load())/3, leastRoom) }

// Renew gives the next cell room to run in, even if earlier ones have filled the memory.
func Renew() {
	live := measure().live
	allowed.Store(max(Ceiling(), live+max((usable()-live)/4, leastRoom)))
	debug.SetMemoryLimit(min(brink(), ownSetting))
}

// ownSetting is what GOMEMLIMIT asks of the collector.
var ownSetting = debug.SetMemoryLimit(-1)

// A measurement counts stacks in both used and live.
type measurement struct {
	used      int64 // now, with garbage
	live      int64 // at the last collection, with what was allocated during it
	allocated int64 // ever
}

func measure() measurement {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return measurement{used: value(0) + value(1), live: value(0) + value(2), allocated: value(3)}
}

// surelyLive collects the garbage, and leaves out what other goroutines allocate meanwhile.
func surelyLive() int64 {
	before := measure()
	runtime.GC()
	after := measure()
	return after.live - (after.allocated - before.allocated)
}

// Reserve returns an error if there is no room for count things of a size.
func Reserve(count, size int) error {
	bytes := float64(count) * float64(size) // the product may overflow an int
	fits := func(beside int64) bool { return float64(beside)+bytes <= float64(allowed.Load()) }
	if bytes < Large || allowed.Load() == 0 || fits(measure().used) || fits(0) && fits(surelyLive()) {
		return nil
	}
	return exhausted("there is no room for " + spell(bytes) + " more")
}

func exhausted(finding string) error {
	return fmt.Errorf("out of memory: %s. Cells can use %s of the kernel's %s (%s). Variables are kept: free one by setting it to nil, or all with %%reset",
		finding, spell(float64(Ceiling())), spell(float64(kernelLimit().bytes)), kernelLimit().source)
}

func spell(bytes float64) string {
	if bytes < 1e9 {
		return fmt.Sprintf("%.0f MB", bytes/1e6)
	}
	return fmt.Sprintf("%.1f GB", bytes/1e9)
}

// Watch calls stop whenever live memory has outgrown what is allowed. It never returns.
// If memory grows past the kernel's limit even so, as in a library's loop, it ends the process.
func Watch(stop func(error)) {
	for stoppedAt := int64(math.MaxInt64 / 2); ; {
		now := measure()
		if room := allowed.Load() - now.used; room > 0 {
			const shortest, longest = 2 * time.Millisecond, 500 * time.Millisecond
			time.Sleep(max(shortest, time.Duration(min(float64(room)/fastest, longest.Seconds())*float64(time.Second))))
			continue
		}
		// A buffer that doubles is over the brink only while it is copied, which no later collection would see.
		if now.live <= brink() && surelyLive() <= allowed.Load() {
			time.Sleep(time.Millisecond)
			continue
		}
		if now.live > usable() && now.live > stoppedAt+leastRoom && unstoppable.Load() {
			println("fatal error: out of memory in a library call that cannot be stopped") // for the parent to report
			os.Exit(2)
		}
		stoppedAt = now.live
		stop(exhausted("the memory is full"))
		Renew()
	}
}

// unstoppable is set while code that has been stopped is known to compute on.
var unstoppable atomic.Bool

// SetUnstoppable says whether code that has been stopped computes on, so that stopping it again is of no use.
func SetUnstoppable(is bool) { unstoppable.Store(is) }
