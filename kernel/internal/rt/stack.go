package rt

import (
	"iter"
	"sync/atomic"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/probe"
)

// Tracking has the back ends say which calls are in progress. That slows each call from compiled code,
// so it is set only while something may ask: a debugger, a test, or a module that uses [runtime.Caller].
var Tracking atomic.Bool

// A Call is a function and the place that it has reached.
type Call struct {
	*Function
	Place cell.Place
	// IsLoop marks an accelerated loop, whose function is also the next call out.
	IsLoop bool
	// Frame is nil unless the call has passed a probe. It may be called only while the goroutine stands still.
	Frame func() *probe.Frame
}

// A stretch is the calls that one entry into a back end has led to.
type stretch struct {
	calls iter.Seq[Call]
	outer *stretch
}

// Track calls run. Until that returns, calls yields the innermost of the goroutine's calls.
func Track(calls iter.Seq[Call], run func()) {
	g := currentGoroutine()
	outer := g.stack
	defer func() { g.stack = outer }()
	g.stack = &stretch{calls, outer}
	run()
}

// Calls yields the goroutine's calls of cells' and modules' functions, innermost first, as far as they have been tracked.
func Calls(yield func(Call) bool) { currentGoroutine().calls(yield) }

func (g *goroutine) calls(yield func(Call) bool) {
	afterLoop := false
	for s := g.stack; s != nil; s = s.outer {
		for call := range s.calls {
			if !afterLoop && !call.Wrapper && call.Place.Source != nil && !yield(call) {
				return
			}
			afterLoop = call.IsLoop
		}
	}
}
