package session

import (
	"context"
	"fmt"
	"os"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/widget"
)

// Comm handles a widget's message, and runs the function that it calls for as a cell would be run.
func (s *Session) Comm(ctx context.Context, message engine.Comm) {
	s.debugger.SetRunning(true)
	defer s.debugger.SetRunning(false)
	s.followDebugger(ctx)
	defer widget.Release()
	failure := s.supervise(ctx, nil, func() { widget.Comm(message) })
	if failure != nil && ctx.Err() == nil {
		// Widgets show their own functions' panics, but do not hear of those in goroutines.
		fmt.Fprintln(os.Stderr, strings.Join(failure.Lines(), "\n"))
	}
}

// guard is how widgets learn why a function stopped. A task that has been stopped stays so.
func guard(run func()) *engine.Error {
	if p := rt.Catch(run); p != nil {
		return runError(p, false)
	}
	return nil
}
