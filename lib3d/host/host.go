// Package host lets a program that runs other people's lib3d calls, such as a notebook kernel,
// interrupt them and show their progress. Other programs have no need of it.
package host

import (
	"context"
	"sync/atomic"
)

// A Host watches over lib3d's long work.
type Host struct {
	// Context ends sampling, rendering and loading when it is cancelled.
	Context context.Context
	// Progress, if set, hears how much of a long task is done. Its last call has done == total.
	Progress func(task string, done, total int)
	// Notes, if set, hears what was left out of a file or assumed about it, which the program may never ask.
	Notes func(path string, notes []string)
}

var current atomic.Pointer[Host]

// Set puts h in charge of the work that starts from now on. Nil removes it.
func Set(h *Host) { current.Store(h) }

// Context returns the context for work that starts now.
func Context() context.Context {
	if h := current.Load(); h != nil && h.Context != nil {
		return h.Context
	}
	return context.Background()
}

// Progress reports how much of a long task is done.
func Progress(task string, done, total int) {
	if h := current.Load(); h != nil && h.Progress != nil {
		h.Progress(task, done, total)
	}
}

// Notes reports the notes on a file that has been read.
func Notes(path string, notes []string) {
	if h := current.Load(); h != nil && h.Notes != nil && len(notes) > 0 {
		h.Notes(path, notes)
	}
}
