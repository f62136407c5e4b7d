package server

import (
	"context"
	"time"

	"example.com/lib3d-kernel/kernel/internal/wire"
)

// maxQueuedRequests is how many requests wait in the kernel. Later ones wait in their sender's socket.
const maxQueuedRequests = 1024

// A cell can fail before the rest of a "Run All" has arrived. So its failure is held back until the
// shell has been quiet for burstGap, for at most maxBurst, and what came by then counts as queued.
const (
	burstGap = 40 * time.Millisecond
	maxBurst = 2 * time.Second
)

// An inbox is a channel's queue of requests. Any goroutine may put; only one may take.
type inbox struct {
	stopped context.Context
	queue   chan wire.Request
	peeked  []wire.Request // none or one
}

func newInbox(stopped context.Context) *inbox {
	return &inbox{stopped: stopped, queue: make(chan wire.Request, maxQueuedRequests)}
}

func (in *inbox) put(request wire.Request) {
	select {
	case in.queue <- request:
	case <-in.stopped.Done():
	}
}

// serve handles each request in turn until the server stops.
func (in *inbox) serve(handle func(wire.Request)) {
	for in.stopped.Err() == nil {
		if peeked := in.peeked; len(peeked) > 0 {
			in.peeked = nil
			handle(peeked[0])
			continue
		}
		select {
		case request := <-in.queue:
			handle(request)
		case <-in.stopped.Done():
		}
	}
}

// nextType returns the type of the next request, or "" if none has arrived.
func (in *inbox) nextType() string {
	if len(in.peeked) == 0 {
		if len(in.queue) == 0 {
			return ""
		}
		in.peeked = append(in.peeked, <-in.queue)
	}
	return in.peeked[0].Type
}

// takeAll empties the inbox, waiting up to patience for a first request.
func (in *inbox) takeAll(patience time.Duration) []wire.Request {
	taken := in.peeked
	in.peeked = nil
	for start := time.Now(); time.Since(start) < maxBurst; patience = burstGap {
		select {
		case request := <-in.queue:
			taken = append(taken, request)
		case <-time.After(patience):
			if len(in.queue) == 0 {
				return taken
			}
		}
	}
	return taken
}
