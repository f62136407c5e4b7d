package rt

import (
	"iter"
	"sync"
	"sync/atomic"
)

// OnPanic is set while a debugger is attached. It hears of each panic where that starts, before any deferred call runs.
var OnPanic atomic.Pointer[func(*Panic)]

func (p *Panic) announce() {
	if hear := OnPanic.Load(); hear != nil && p.Kind == Ordinary && len(p.Trace) == 0 {
		(*hear)(p)
	}
}

// A Thread is a goroutine as a debugger sees it.
type Thread struct {
	Task *Task
	// Number is the debugger's to set.
	Number *int
	Calls  iter.Seq[Call]
}

func (g *goroutine) asThread() Thread { return Thread{g.task, &g.thread, g.calls} }

// CurrentThread returns the calling goroutine.
func CurrentThread() Thread { return currentGoroutine().asThread() }

// waiting has the goroutines that are blocked. One cannot go on while its mutex is held.
var waiting struct {
	sync.Mutex
	goroutines map[*goroutine]bool
}

// A Wait is a time in which a goroutine runs none of a cell's code.
type Wait struct{ g *goroutine }

// StartWaiting lets any debugger look at the calling goroutine.
func StartWaiting() Wait {
	if OnPanic.Load() == nil {
		return Wait{}
	}
	return Wait{currentGoroutine()}.start()
}

func (w Wait) start() Wait {
	waiting.Lock()
	defer waiting.Unlock()
	if waiting.goroutines == nil {
		waiting.goroutines = map[*goroutine]bool{}
	}
	waiting.goroutines[w.g] = true
	return w
}

// End returns once no debugger is looking.
func (w Wait) End() {
	if w.g != nil {
		waiting.Lock()
		delete(waiting.goroutines, w.g)
		waiting.Unlock()
	}
}

// Waiting yields the goroutines that are blocked or asleep, and holds them so meanwhile.
func Waiting(yield func(Thread) bool) {
	waiting.Lock()
	defer waiting.Unlock()
	for g := range waiting.goroutines {
		if !yield(g.asThread()) {
			return
		}
	}
}
