// Package parallel spreads work over the processor's cores, and keeps the workers' memory for the next time.
package parallel

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Workers returns the number of calls that For runs at once.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls work with each of 0 to n−1, in no fixed order, and waits. Once ctx has ended it starts
// no more calls and returns the reason. A panic in work is raised again in the caller.
func For(ctx context.Context, n int, work func(i int)) error {
	var next atomic.Int64
	var failure atomic.Pointer[any]
	var running sync.WaitGroup
	running.Add(n)
	run := func(i int) {
		defer running.Done()
		defer func() {
			if value := recover(); value != nil {
				failure.CompareAndSwap(nil, &value)
			}
		}()
		if failure.Load() == nil && ctx.Err() == nil {
			work(i)
		}
	}
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			run(i)
		}
	}
	// The caller waits for the calls, not for the helpers, so one that is slow to wake costs nothing.
	helpers := min(n, Workers()) - 1
	for range helpers {
		go drain()
	}
	if helpers > 0 {
		go func() {}() // Go keeps the last goroutine started for this core, and lets another take it only after a nap
	}
	drain()
	running.Wait()
	if value := failure.Load(); value != nil {
		panic(*value)
	}
	return ctx.Err()
}

// Ranges is For over the stretches of at most step numbers that make up 0 to n−1.
func Ranges(ctx context.Context, n, step int, work func(start, end int)) error {
	return For(ctx, (n+step-1)/step, func(i int) { work(i*step, min(n, (i+1)*step)) })
}

// A Pool keeps a value for each worker to use again. Unlike a sync.Pool, it keeps them through garbage
// collections, since fresh memory costs more to touch than a picture does to draw. The zero value is empty.
type Pool[T any] struct {
	mutex sync.Mutex
	free  []*T
}

// Get returns a value that was Put, or a new one.
func (p *Pool[T]) Get() *T {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.free) == 0 {
		return new(T)
	}
	last := len(p.free) - 1
	value := p.free[last]
	p.free[last], p.free = nil, p.free[:last]
	return value
}

// Put offers value for reuse. The caller should leave out values that have grown very large.
func (p *Pool[T]) Put(value *T) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.free) <= Workers() {
		p.free = append(p.free, value)
	}
}

// Discard lets go of the values for which large is true.
func (p *Pool[T]) Discard(large func(*T) bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.free = slices.DeleteFunc(p.free, large)
}

// Resize returns a slice of length n with any contents, in the memory of s if that is large enough.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
