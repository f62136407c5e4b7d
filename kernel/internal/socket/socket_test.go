package socket

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const patience = time.Minute

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loopback(t *testing.T) net.Listener {
	l, err := Listen("tcp", "127.0.0.1:0")
	must(t, err)
	return l
}

func echoServer(t *testing.T, l net.Listener) (*Router, net.Addr) {
	r := NewHeartbeat(l)
	t.Cleanup(func() { r.Close() })
	return r, l.Addr()
}

func dialRaw(t *testing.T, address net.Addr) net.Conn {
	conn, err := net.Dial(address.Network(), address.String())
	must(t, err)
	conn.SetDeadline(time.Now().Add(patience))
	t.Cleanup(func() { conn.Close() })
	return conn
}

type client struct {
	*zmq4.Conn
	t   *testing.T
	raw net.Conn
}

func dial(t *testing.T, address net.Addr, kind zmq4.SocketType, identity string) client {
	t.Helper()
	raw := dialRaw(t, address)
	conn, err := zmq4.Open(raw, null.Security(), kind, zmq4.SocketIdentity(identity), false, nil)
	must(t, err)
	return client{conn, t, raw}
}

func (c client) expect(want string) {
	c.t.Helper()
	if message, err := c.RecvMsg(); err != nil || string(message.Bytes()) != want {
		c.t.Fatalf("got %.50q, %v; want %.50q", message.Bytes(), err, want)
	}
}

func (c client) expectEcho() {
	c.t.Helper()
	must(c.t, c.SendMsg(zmq4.NewMsgFromString([]string{"", "pi", "ng"})))
	c.expect("ping")
}

func expectDisconnect(t *testing.T, conn net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection stayed open")
	}
}

func longHeader(flags byte, size uint64) string {
	return string(binary.BigEndian.AppendUint64([]byte{flags | flagLong}, size))
}

func command(body string) string { return string([]byte{flagCommand, byte(len(body))}) + body }

var (
	greeting = "\xff" + strings.Repeat("\x00", 8) + "\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	ready    = greeting + command("\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER")
)

var hostileStreams = map[string]string{
	"2^62 bytes in the handshake": greeting + longHeader(flagCommand, 1<<62),
	"2^62 bytes":                  ready + longHeader(0, 1<<62),
	"2^64-1 bytes":                ready + longHeader(0, 1<<64-1),
	"1 GiB":                       ready + longHeader(0, 1<<30),
	"too large in all":            ready + "\x01\x01x" + longHeader(0, maxMessageBytes),
	"too many frames":             ready + strings.Repeat("\x01\x00", maxMessageFrames+1),
	"READY cut short":             greeting + command("\x05READY\x0bSocket-Type\x00"),
	"unknown socket type":         greeting + command("\x05READY\x0bSocket-Type\x00\x00\x00\x03FOO"),
	"wrong socket type":           greeting + command("\x05READY\x0bSocket-Type\x00\x00\x00\x03PUB"),
	"empty command":               ready + command(""),
	"HTTP":                        "GET / HTTP/1.1\r\nHost: localhost\r\nUser-Agent: a browser\r\nAccept: */*\r\n\r\n",
}

func TestBadBytesCostOnlyTheirSender(t *testing.T) {
	_, address := echoServer(t, loopback(t))
	bystander := dial(t, address, zmq4.Dealer, "")
	for name, stream := range hostileStreams {
		t.Log(name)
		conn := dialRaw(t, address)
		io.WriteString(conn, stream)
		expectDisconnect(t, conn)
		bystander.expectEcho()
	}
}

func TestLargeMessageCrosses(t *testing.T) {
	_, address := echoServer(t, loopback(t))
	c, text := dial(t, address, zmq4.Dealer, ""), strings.Repeat("x", maxMessageBytes)
	must(t, c.SendMsg(zmq4.NewMsgString(text)))
	c.expect(text)
}

func TestSilentClientsKeepNobodyOut(t *testing.T) {
	_, address := echoServer(t, loopback(t))
	for range maxPeers + 10 {
		dialRaw(t, address)
	}
	dial(t, address, zmq4.Req, "").expectEcho()
}

func TestClientPastTheLimitIsRefused(t *testing.T) {
	_, address := echoServer(t, loopback(t))
	var last client
	for range maxPeers {
		last = dial(t, address, zmq4.Dealer, "")
		last.expectEcho()
	}
	if n, err := dialRaw(t, address).Read(make([]byte, 1)); n > 0 || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("one client too many read %d bytes, %v", n, err)
	}
	last.expectEcho()
}

func TestNewestLinkTakesOverAnIdentity(t *testing.T) {
	r, address := echoServer(t, loopback(t))
	old := dial(t, address, zmq4.Dealer, "same")
	old.expectEcho()
	fresh := dial(t, address, zmq4.Dealer, "same")
	fresh.expectEcho()
	r.Send([][]byte{[]byte("same"), []byte("reply")})
	fresh.expect("reply")
	old.expectEcho() // and not the reply
	if r.Send([][]byte{[]byte("nobody"), nil}) {
		t.Error("sent to an identity that no client has")
	}
}

func TestPingGetsPongAndIsNoMessage(t *testing.T) {
	_, address := echoServer(t, loopback(t))
	c := dial(t, address, zmq4.Dealer, "")
	must(t, c.SendCmd(zmq4.CmdPing, []byte("\x00\x0acontext")))
	if pong, err := c.RecvCmd(); err != nil || pong.Name != zmq4.CmdPong || string(pong.Body) != "context" {
		t.Fatalf("got %+v, %v", pong, err)
	}
	c.expectEcho()
}

func publisher(t *testing.T) (b *Publisher, subscribe func(topic string) client) {
	l := loopback(t)
	b = NewPublisher(l, func(topic string) [][]byte { return [][]byte{[]byte(topic), []byte("welcome")} })
	t.Cleanup(func() { b.Close() })
	return b, func(topic string) client {
		c := dial(t, l.Addr(), zmq4.Sub, "")
		must(t, c.SendMsg(zmq4.NewMsgString("\x01"+topic)))
		c.expect(topic + "welcome")
		return c
	}
}

func TestSubscribersGetTheirTopics(t *testing.T) {
	b, subscribe := publisher(t)
	all, some := subscribe(""), subscribe("st")
	b.Publish([][]byte{[]byte("error")})
	b.Publish([][]byte{[]byte("status")})
	all.expect("error")
	all.expect("status")
	some.expect("status")

	must(t, some.SendMsg(zmq4.NewMsgString("\x00st")))
	must(t, some.SendMsg(zmq4.NewMsgString("\x01e")))
	some.expect("ewelcome")
	b.Publish([][]byte{[]byte("status")})
	b.Publish([][]byte{[]byte("error")})
	some.expect("error")
}

func TestBurstArrivesWholeThoughTheSocketCloses(t *testing.T) {
	const burst = 20_000
	b, subscribe := publisher(t)
	c := subscribe("")
	go func() {
		for i := range burst {
			b.Publish([][]byte{fmt.Append(nil, i)})
		}
		b.Close()
	}()
	for i := range burst {
		c.expect(fmt.Sprint(i))
	}
	expectDisconnect(t, c.raw)
}

var megabyte = bytes.Repeat([]byte("x"), 1<<20)

const flood = 2 * maxBacklogBytes >> 20

func TestStalledSubscriberIsDroppedAndOthersLoseNothing(t *testing.T) {
	t.Parallel()
	b, subscribe := publisher(t)
	stalled, reader := subscribe(""), subscribe("")
	go func() {
		for range flood {
			b.Publish([][]byte{megabyte})
		}
	}()
	for range flood {
		reader.expect(string(megabyte))
	}
	expectDisconnect(t, stalled.raw)
}

func TestStalledRouterPeerIsDropped(t *testing.T) {
	t.Parallel()
	r, address := echoServer(t, loopback(t))
	stalled, other := dial(t, address, zmq4.Dealer, "stalled"), dial(t, address, zmq4.Dealer, "")
	stalled.expectEcho()
	for range flood {
		r.Send([][]byte{[]byte("stalled"), megabyte})
		other.expectEcho()
	}
	expectDisconnect(t, stalled.raw)
}

func TestUnixSocketOfAKilledProcessIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s")
	killed, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	must(t, err)
	if _, err := Listen("unix", path); err == nil {
		t.Fatal("took the socket of a living process")
	}
	killed.SetUnlinkOnClose(false)
	killed.Close()
	l, err := Listen("unix", path)
	must(t, err)
	_, address := echoServer(t, l)
	dial(t, address, zmq4.Dealer, "").expectEcho()
}

// A starvedListener has no file descriptors for a while.
type starvedListener struct {
	net.Listener
	until    time.Time
	attempts atomic.Int64
}

func (l *starvedListener) Accept() (net.Conn, error) {
	if l.attempts.Add(1); time.Now().Before(l.until) {
		return nil, syscall.EMFILE
	}
	return l.Listener.Accept()
}

func TestAcceptWaitsForFileDescriptors(t *testing.T) {
	l := &starvedListener{Listener: loopback(t), until: time.Now().Add(4 * acceptPause)}
	_, address := echoServer(t, l)
	dial(t, address, zmq4.Dealer, "").expectEcho()
	if n := l.attempts.Load(); n > 10 {
		t.Errorf("%d attempts to accept", n)
	}
}

// A recording is a connection that plays fixed bytes.
type recording struct {
	net.Conn
	io.Reader
}

func (r recording) Read(p []byte) (int, error) { return r.Reader.Read(p) }
func (recording) Write(p []byte) (int, error)  { return len(p), nil }
func (recording) SetDeadline(time.Time) error  { return nil }

// FuzzPeer checks that no bytes make a peer panic, or yield more than was sent.
func FuzzPeer(f *testing.F) {
	f.Add(ready + "\x01\x00\x00\x02hi" + command("\x04PING\x00\x00"))
	for _, stream := range hostileStreams {
		f.Add(stream)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		p, received := newPeer(recording{Reader: strings.NewReader(stream)}), 0
		for err := p.handshake(zmq4.Router); err == nil; {
			var frames [][]byte
			if frames, err = p.receive(); err == nil && len(frames) == 0 {
				t.Fatal("a message with no frames")
			}
			if received += len(bytes.Join(frames, nil)); received > len(stream) {
				t.Fatalf("%d bytes came out of %d", received, len(stream))
			}
		}
	})
}
