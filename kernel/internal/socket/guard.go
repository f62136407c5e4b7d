package socket

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"net"
)

// ZMTP 3 framing: a greeting, then frames that each begin with flags and a size.
const (
	greetingBytes = 64
	flagMore      = 1
	flagLong      = 2
	flagCommand   = 4
)

var errTooLarge = errors.New("message past the size limit")

// A guard is the connection that zmq4 reads and writes. zmq4 allocates whatever size a frame
// declares, so the guard sees each frame's header first and refuses those past the limits.
type guard struct {
	net.Conn
	in  *bufio.Reader
	out io.Writer

	unread        int // bytes up to the next frame header
	bytes, frames int // of the message so far
}

func newGuard(conn net.Conn) *guard {
	return &guard{Conn: conn, in: bufio.NewReader(conn), out: conn, unread: greetingBytes}
}

func (g *guard) Write(p []byte) (int, error) { return g.out.Write(p) }

func (g *guard) Read(p []byte) (int, error) {
	if g.unread == 0 {
		if err := g.admitFrame(); err != nil {
			return 0, err
		}
	}
	n, err := g.in.Read(p[:min(len(p), g.unread)])
	g.unread -= n
	return n, err
}

func (g *guard) admitFrame() error {
	header, err := g.in.Peek(2)
	if err != nil {
		return err
	}
	flags, size := header[0], uint64(header[1])
	if flags&flagLong != 0 {
		if header, err = g.in.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	limit := maxMessageBytes - g.bytes
	if flags&flagCommand != 0 {
		limit = min(limit, maxCommandBytes)
	}
	if size > uint64(limit) || g.frames == maxMessageFrames {
		return errTooLarge
	}
	g.unread = len(header) + int(size)
	g.bytes, g.frames = g.bytes+int(size), g.frames+1
	if flags&flagMore == 0 {
		g.bytes, g.frames = 0, 0
	}
	return nil
}

// commandIsNext waits for the next message and reports whether it is a ZMTP command.
func (g *guard) commandIsNext() (bool, error) {
	flags, err := g.in.Peek(1)
	return err == nil && flags[0]&flagCommand != 0, err
}
