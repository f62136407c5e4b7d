package vm

import "sync/atomic"

// Tracking, while it is set, has each call from Go announced to its function's owner, if that is a [Tracker].
var Tracking = new(atomic.Bool)

// A Tracker is an [Owner] that wants to know which calls are in progress.
type Tracker interface {
	// Track must call run. Until that returns, stack describes the calls that it makes.
	Track(stack Stack, run func())
}

// A Stack is the calls in progress within one call from Go.
type Stack struct{ machine *machine }

// An Activation is one call in progress.
type Activation struct {
	Owner    Owner
	Position int
	// Kept has its frame's kept cells. A function that is inlined has none of its own.
	Kept []Cell
}

// Calls yields the innermost first. It is for Go code that one of them has called.
func (s Stack) Calls(yield func(Activation) bool) {
	for ip, fp := s.machine.ip, s.machine.fp; ip != nil && ip.index > 0; ip, fp = fp.caller() {
		f := ip.function()
		for owner, position := range f.callsAt(ip.pos) {
			if !yield(Activation{owner, position, f.keptIn(fp)}) {
				return
			}
		}
	}
}

func (m *machine) executeTracked(f *Function) {
	if tracker, ok := m.owner.(Tracker); ok {
		tracker.Track(Stack{m}, func() { m.execute(f) })
	} else {
		m.execute(f)
	}
}
