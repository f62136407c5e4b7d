package vm

import "unsafe"

// A call from Go needs a machine, and so takes twenty times as long as a comparison does. A short
// function may get a second translation, which needs none. That either does the whole call, or
// gives up before it has changed anything, and the call is then made in the usual way.

// A Shortcut is such a translation.
type Shortcut struct {
	// FromGo is for [abi.Callback.Shortcut]. Inner, unless 0, is for other shortcuts to call.
	FromGo, Inner uintptr
	// Kept holds the memory that the code needs.
	Kept any
}

// visitsBetweenLooks is how often a machine asks whether what Go is calling could have a shortcut.
const visitsBetweenLooks = 256

func (m *machine) noteVisit(c *Closure) {
	m.visits++
	if t := c.function.translator; t != nil && (m.visits%visitsBetweenLooks == 0 || t.Patience == 0) {
		c.seekShortcuts()
	}
}

// seekShortcuts is for c and for the func values that it holds.
func (c *Closure) seekShortcuts() {
	c.function.seekShortcut()
	seek := func(f unsafe.Pointer) {
		if callee := ClosureOf(f); callee != nil {
			callee.function.seekShortcut()
		}
	}
	effects := &c.function.effects
	for _, i := range effects.Bound {
		seek(c.binding(i).P)
	}
	for _, i := range effects.Bindings {
		if variable := (*unsafe.Pointer)(c.binding(i).P); variable != nil {
			seek(*variable)
		}
	}
	for _, variable := range effects.Variables {
		seek(*variable)
	}
}

func (f *Function) seekShortcut() {
	if f.translation.Load() == nil || f.translator.Shorten == nil || f.shortcut.Load() != nil {
		return
	}
	f.translating.Lock()
	defer f.translating.Unlock()
	f.setShortcut(new(f.translator.Shorten(f, len(f.abandoned))))
}

// setShortcut need not keep the old one: no collection ends while that is running.
func (f *Function) setShortcut(s *Shortcut) {
	var code Shortcut
	if s != nil {
		code = *s
	}
	f.callback.Shortcut.Store(code.FromGo)
	f.innerShortcut.Store(code.Inner)
	f.shortcut.Store(s)
}
