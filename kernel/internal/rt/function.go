package rt

import "example.com/lib3d-kernel/kernel/internal/cell"

// A Function is what the runtime knows of a cell's function, whichever back end runs it.
type Function struct {
	// Name is what a trace calls it.
	Name string
	// Symbol is what package runtime would call it.
	Symbol string
	// Wrapper marks a function that only passes a call on, which traces and recover must not notice.
	Wrapper bool
	Guards  []Guard
}

// A Guard says whether something that a function was compiled against has since changed.
type Guard interface{ Outdated() error }

// Outdated says why f must no longer run, or is nil.
func (f *Function) Outdated() error {
	for _, guard := range f.Guards {
		if err := guard.Outdated(); err != nil {
			return err
		}
	}
	return nil
}

// Leave adds a call of f, which had reached a place, to the trace of what was thrown.
func (f *Function) Leave(place cell.Place, thrown any) *Panic {
	p := AsPanic(thrown)
	if !f.Wrapper {
		p.announce()
		p.addCall(f.Name, place)
	}
	return p
}

// Enter starts a call of a cell's function from other code. It returns the flag that the call must
// poll and, if the call is a deferred one, the frame whose panic it can recover.
func Enter() (stop *bool, deferrer *Frame) {
	g := currentGoroutine()
	deferrer = g.deferring
	if deferrer != nil { // an interrupted cell still cleans up
		g.deferring = nil
	} else if g.task.stopped {
		Rethrow(&Panic{Kind: Interrupt})
	}
	checkStack()
	return &g.task.stopped, deferrer
}

// PassOn makes the next function to be entered the deferred call, in place of a wrapper.
func PassOn(deferrer *Frame) { currentGoroutine().deferring = deferrer }
