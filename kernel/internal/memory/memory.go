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

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// Large is the size from which an allocation must ask first.
	Large = 1 << 20
	// overhead is the most that the kernel's two processes take besides the heap and stacks.
	overhead = 64 << 20
	// leastRoom is what any cell may add, so that one can still free what another has filled.
	leastRoom = 6 << 20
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

// beyond returns a mark that lies some quarters of the way from what is allowed to the limit.
func beyond(quarters int64) int64 {
	return allowed.Load() + quarters*max(usable()-allowed.Load(), leastRoom)/4
}

// Renew gives the next cell room to run in, even if earlier ones have filled the memory.
func Renew() {
	now := measure()
	switch {
	case now.used < Ceiling():
		allowBeside(min(now.live, now.used))
	case now.allocated-renewedAt.Load() > leastRoom/2: // otherwise the last answer still holds
		allowBeside(surelyLive())
		renewedAt.Store(now.allocated)
	}
}

// renewedAt is how much had ever been allocated when Renew last had to collect the garbage.
var renewedAt atomic.Int64

func allowBeside(live int64) {
	allowed.Store(max(Ceiling(), live+max((usable()-live)/4, leastRoom)))
	debug.SetMemoryLimit(min(beyond(1), ownSetting))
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
