// Package socket provides the listening ZeroMQ sockets that a Jupyter kernel needs.
//
// zmq4 speaks ZMTP on each connection. Its own sockets trust their peers and let one of them hold up
// the rest, so accepting, limits and queues are done here: whatever a client does costs only that client.
package socket

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// The limits of each socket.
const (
	maxMessageBytes  = 64 << 20
	maxMessageFrames = 1024
	maxCommandBytes  = 64 << 10
	maxBacklogBytes  = 32 << 20 // for each peer
	maxPeers         = 256
	handshakeTimeout = 10 * time.Second
	stallTimeout     = 2 * time.Second
	acceptPause      = 50 * time.Millisecond
)

// A listener accepts peers and serves each in a goroutine of its own.
type listener struct {
	net.Listener
	kind  zmq4.SocketType
	serve func(*peer) // returns when the peer has nothing more to say

	mu       sync.Mutex
	greeting []*peer // oldest first
	ready    []*peer
	closed   bool
}

// Listen is net.Listen, except that it replaces a Unix socket file left by a process that was killed.
func Listen(network, address string) (net.Listener, error) {
	if network == "unix" && isAbandoned(address) {
		os.Remove(address)
	}
	return net.Listen(network, address)
}

func isAbandoned(path string) bool {
	if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSocket == 0 {
		return false
	}
	conn, err := net.Dial("unix", path)
	if err == nil {
		conn.Close()
	}
	return err != nil
}

func (l *listener) accept() {
	for {
		conn, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // out of file descriptors, most likely
			time.Sleep(acceptPause)
			continue
		}
		if p := newPeer(conn); l.admit(p) {
			go l.attend(p)
		} else {
			p.close()
		}
	}
}

// admit finds room for p, if need be at the cost of the connection that has been silent longest.
func (l *listener) admit(p *peer) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed || len(l.ready) >= maxPeers {
		return false
	}
	if len(l.ready)+len(l.greeting) >= maxPeers {
		l.greeting[0].close()
		l.greeting = slices.Delete(l.greeting, 0, 1)
	}
	l.greeting = append(l.greeting, p)
	return true
}

func (l *listener) attend(p *peer) {
	err := p.handshake(l.kind)
	l.mu.Lock()
	l.greeting = without(l.greeting, p)
	l.ready = append(l.ready, p)
	l.mu.Unlock()
	if err == nil {
		go p.write()
		l.serve(p)
	}
	l.mu.Lock()
	l.ready = without(l.ready, p)
	l.mu.Unlock()
	p.close()
}

// Close stops listening, delivers what is queued to the peers that still read, and disconnects them.
func (l *listener) Close() error {
	err := l.Listener.Close()
	l.mu.Lock()
	l.closed = true
	peers := slices.Concat(l.greeting, l.ready)
	l.mu.Unlock()
	var closing sync.WaitGroup
	for _, p := range peers {
		closing.Go(func() {
			p.flush()
			p.close()
		})
	}
	closing.Wait()
	return err
}

func without[T comparable](items []T, unwanted T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return item == unwanted })
}
