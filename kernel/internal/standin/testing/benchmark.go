package testing

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A B is a benchmark. It counts no allocations, since they would be the kernel's.
type B struct {
	common
	N int

	timing      bool
	timerStart  time.Time
	elapsed     time.Duration
	bytes       int64
	metrics     map[string]float64
	parallelism int
	hasSubs     bool
	// With Loop, turns counts the calls that have returned true, and goal is the next at which to look at the time.
	turns, goal int
}

const mostTurns = 1e9

// Benchmark measures one function.
func Benchmark(f func(*B)) testing.BenchmarkResult {
	b := new(B)
	b.start(func() { b.measure(f) })
	if b.Failed() || b.Skipped() {
		return testing.BenchmarkResult{}
	}
	return b.result()
}

// Run measures a benchmark within b, which is then not measured itself.
func (b *B) Run(name string, f func(*B)) bool {
	b.hasSubs = true
	return b.runBenchmark(name, b.here(), f)
}

func (c *common) runBenchmark(name string, place *cell.Place, f func(*B)) bool {
	b := new(B)
	return c.run(&b.common, name, place, func() {
		b.measure(f)
		if b.suite != nil && !b.hasSubs && !b.Failed() {
			fmt.Fprintf(b.suite.out, "%-30s\t%v\n", b.name, b.result())
		}
	})
}

func (b *B) result() testing.BenchmarkResult {
	return testing.BenchmarkResult{N: b.N, T: b.elapsed, Bytes: b.bytes, Extra: b.metrics}
}

// measure calls f with ever more turns until it takes long enough. One that uses Loop is called once.
func (b *B) measure(f func(*B)) {
	for n := 1; n > 0; n = b.nextCount(n) {
		runtime.GC()
		b.N = n
		b.ResetTimer()
		b.StartTimer()
		f(b)
		b.StopTimer()
		b.cleanUp()
		if b.hasSubs || b.goal > 0 || b.Failed() {
			return
		}
	}
}

// nextCount returns how many turns to try after n, or 0 if those took long enough.
func (b *B) nextCount(n int) int {
	wanted := time.Second
	if b.suite != nil {
		wanted = b.suite.BenchTime
	}
	if b.Elapsed() >= wanted || n >= mostTurns {
		return 0
	}
	// Aim a little high, but distrust a short run, which includes compiling.
	aim := 1.2 * float64(n) * float64(wanted) / float64(b.Elapsed()+1)
	return max(n+1, int(min(aim, 100*float64(n), mostTurns)))
}

// Loop reports whether to take another turn.
func (b *B) Loop() bool {
	if b.turns < b.goal {
		b.turns++
		return true
	}
	if b.goal == 0 {
		b.ResetTimer()
		b.goal = 1
	} else if next := b.nextCount(b.turns); next > 0 {
		b.goal = next
	} else {
		b.StopTimer()
		b.N = b.turns
		return false
	}
	b.turns++
	return true
}

func (b *B) StartTimer() {
	if !b.timing {
		b.timing, b.timerStart = true, time.Now()
	}
}

func (b *B) StopTimer() { b.elapsed, b.timing = b.Elapsed(), false }

func (b *B) ResetTimer() { b.elapsed, b.timerStart, b.metrics = 0, time.Now(), map[string]float64{} }

func (b *B) Elapsed() time.Duration {
	if b.timing {
		return b.elapsed + time.Since(b.timerStart)
	}
	return b.elapsed
}

func (b *B) SetBytes(n int64)                    { b.bytes = n }
func (b *B) SetParallelism(p int)                { b.parallelism = p }
func (b *B) ReportMetric(n float64, unit string) { b.metrics[unit] = n }

// ReportAllocs does nothing, as the heading of %bench says.
func (b *B) ReportAllocs() {}

// A PB hands out the turns of RunParallel.
type PB struct {
	left  *atomic.Int64
	taken int64
	batch int64
}

// Next reports whether to take another turn.
func (pb *PB) Next() bool {
	if pb.taken == 0 {
		pb.taken = max(0, min(pb.batch, pb.left.Add(-pb.batch)+pb.batch))
	}
	if pb.taken == 0 {
		return false
	}
	pb.taken--
	return true
}

// RunParallel shares the turns among goroutines.
func (b *B) RunParallel(body func(*PB)) {
	var left atomic.Int64
	left.Store(int64(b.N))
	ends := make([]chan struct{}, max(b.parallelism, 1)*runtime.GOMAXPROCS(0))
	task := rt.CurrentTask()
	for i := range ends {
		ends[i] = make(chan struct{})
		task.Go(func() {
			defer close(ends[i])
			b.attempt(func() { body(&PB{left: &left, batch: int64(1 + b.N/(100*len(ends)))}) })
		}, nil)
	}
	for _, end := range ends {
		await(end)
	}
	task.Poll()
}
