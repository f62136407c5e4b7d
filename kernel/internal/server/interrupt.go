package server

import (
	"context"
	"sync"
	"time"
)

// interruptGrace is how long an interrupted call has before force may be used, so that an
// impatient double click does not cost the user's variables.
const interruptGrace = 500 * time.Millisecond

// A task is the supervisor's call in progress.
type task struct {
	mu          sync.Mutex
	cancel      context.CancelFunc // nil between calls
	interrupted time.Time
	abort       *time.Timer
}

// Interrupt asks the running cell to stop. A second call ends it by force. It is harmless when no cell runs.
func (s *Server) Interrupt() {
	t := &s.task
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.cancel == nil:
	case t.interrupted.IsZero():
		t.interrupted = time.Now()
		t.cancel()
	case t.abort == nil:
		t.abort = time.AfterFunc(interruptGrace-time.Since(t.interrupted), s.supervisor.Abort)
	}
}

// interruptibly makes a call to the supervisor, with a context that Interrupt and shutdown cancel.
func (s *Server) interruptibly(call func(context.Context)) {
	ctx, cancel := context.WithCancel(s.stopped)
	defer cancel()
	s.task.reset(cancel)
	defer s.task.reset(nil)
	call(ctx)
}

func (t *task) reset(cancel context.CancelFunc) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.abort != nil {
		t.abort.Stop()
	}
	t.cancel, t.interrupted, t.abort = cancel, time.Time{}, nil
}
