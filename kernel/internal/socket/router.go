package socket

import (
	"net"
	"slices"
	"sync"

	"github.com/go-zeromq/zmq4"
	"github.com/google/uuid"
)

// A Router is a ROUTER socket: a message's first frame is the identity of its sender or receiver.
type Router struct {
	listener *listener
	receive  func(r *Router, frames [][]byte)

	mu sync.Mutex
	// The links that claim each identity. The one that last connected or spoke is at the end, and gets
	// the replies. The others stay open, since libzmq would answer a close by connecting again.
	links map[string][]*peer
}

// NewRouter serves the clients of l. It calls receive with each message, from one goroutine for each client.
func NewRouter(l net.Listener, receive func(r *Router, frames [][]byte)) *Router {
	r := &Router{receive: receive, links: map[string][]*peer{}}
	r.listener = &listener{Listener: l, kind: zmq4.Router, serve: r.serve}
	go r.listener.accept()
	return r
}

// NewHeartbeat returns a Router that sends each message back to its sender.
func NewHeartbeat(l net.Listener) *Router {
	return NewRouter(l, func(r *Router, frames [][]byte) { r.Send(frames) })
}

func (r *Router) serve(p *peer) {
	identity := p.conn.Peer.Meta["Identity"]
	if identity == "" {
		identity = uuid.NewString()
	}
	defer r.forget(identity, p)
	r.prefer(identity, p)
	for {
		frames, err := p.receive()
		if err != nil {
			return
		}
		r.prefer(identity, p)
		r.receive(r, slices.Insert(frames, 0, []byte(identity)))
	}
}

func (r *Router) prefer(identity string, p *peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.links[identity] = append(without(r.links[identity], p), p)
}

func (r *Router) forget(identity string, p *peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.links[identity] = without(r.links[identity], p); len(r.links[identity]) == 0 {
		delete(r.links, identity)
	}
}

// Send queues a message for the client named by its first frame, and reports whether there is one.
func (r *Router) Send(frames [][]byte) bool {
	var receiver *peer
	r.mu.Lock()
	if links := r.links[string(frames[0])]; len(links) > 0 {
		receiver = links[len(links)-1]
	}
	r.mu.Unlock()
	if receiver != nil {
		receiver.send(zmq4.NewMsgFrom(frames[1:]...))
	}
	return receiver != nil
}

// Close delivers what is queued and closes the socket.
func (r *Router) Close() error { return r.listener.Close() }
