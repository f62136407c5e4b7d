package socket

import (
	"bufio"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// A peer is one client's connection, with its own queue so that it holds up no other.
type peer struct {
	guard *guard
	conn  *zmq4.Conn

	mu      sync.Mutex
	changed *sync.Cond
	queue   []zmq4.Msg
	backlog int // the cost of what is queued or being written
	closed  bool
}

func newPeer(conn net.Conn) *peer {
	p := &peer{guard: newGuard(conn)}
	p.changed = sync.NewCond(&p.mu)
	return p
}

func (p *peer) handshake(kind zmq4.SocketType) (err error) {
	defer func() {
		// zmq4 panics on a READY command that is cut short or names an unknown socket type.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("bad handshake: %v", cause)
		}
	}()
	p.guard.SetDeadline(time.Now().Add(handshakeTimeout))
	if p.conn, err = zmq4.Open(p.guard, null.Security(), kind, nil, true, nil); err != nil {
		return err
	}
	return p.guard.SetDeadline(time.Time{})
}

// receive returns the next message, answering any PING on the way.
func (p *peer) receive() ([][]byte, error) {
	for {
		isCommand, err := p.guard.commandIsNext()
		if err != nil {
			return nil, err
		}
		if !isCommand {
			message, err := p.conn.RecvMsg()
			return message.Frames, err
		}
		command, err := p.conn.RecvCmd()
		if err != nil {
			return nil, err
		}
		const ttlBytes = 2 // what follows them is echoed
		if command.Name == zmq4.CmdPing && len(command.Body) >= ttlBytes {
			p.send(zmq4.Msg{Type: zmq4.CmdMsg, Frames: [][]byte{command.Body[ttlBytes:]}})
		}
	}
}

// send queues a message. A full queue slows the sender to the peer's pace; a peer that has
// stopped reading is disconnected.
func (p *peer) send(message zmq4.Msg) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaitBacklog(maxBacklogBytes)
	if !p.closed {
		p.queue = append(p.queue, message)
		p.backlog += cost(message)
		p.changed.Broadcast()
	}
}

// awaitBacklog waits, with p.mu held, until the backlog is at most limit or the peer is closed.
func (p *peer) awaitBacklog(limit int) {
	if p.backlog <= limit {
		return
	}
	defer time.AfterFunc(stallTimeout, p.close).Stop()
	for p.backlog > limit && !p.closed {
		p.changed.Wait()
	}
}

// cost is roughly the memory that a queued message holds.
func cost(message zmq4.Msg) int {
	const perFrame = 32
	total := 0
	for _, frame := range message.Frames {
		total += len(frame) + perFrame
	}
	return total
}

// write sends the queue until the peer is closed, in as few system calls as it can.
func (p *peer) write() {
	defer p.close()
	out := bufio.NewWriterSize(p.guard.Conn, 16<<10)
	p.guard.out = out
	for written := 0; ; {
		message, last, ok := p.next(written)
		if !ok {
			return
		}
		var err error
		if message.Type == zmq4.CmdMsg {
			err = p.conn.SendCmd(zmq4.CmdPong, message.Frames[0])
		} else {
			err = p.conn.SendMsg(message)
		}
		if err != nil || last && out.Flush() != nil {
			return
		}
		written = cost(message)
	}
}

// next takes what was written off the backlog and waits for another message.
func (p *peer) next(written int) (message zmq4.Msg, last, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.backlog -= written
	p.changed.Broadcast()
	for len(p.queue) == 0 && !p.closed {
		p.changed.Wait()
	}
	if p.closed {
		return zmq4.Msg{}, false, false
	}
	message, p.queue[0] = p.queue[0], zmq4.Msg{}
	p.queue = p.queue[1:]
	return message, len(p.queue) == 0, true
}

func (p *peer) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaitBacklog(0)
}

func (p *peer) close() {
	p.guard.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed, p.queue = true, nil
	p.changed.Broadcast()
}
