// Package server speaks the Jupyter messaging protocol on behalf of an engine. It knows nothing of Go cells.
package server

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/socket"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

// A Server is the five sockets of one kernel.
type Server struct {
	codec                            *wire.Codec
	shell, control, stdin, heartbeat *socket.Router
	console                          *console
	log                              *log.Logger

	shellInbox, controlInbox, debugInbox *inbox
	stopped                              context.Context // done once the server is stopping
	stop                                 context.CancelFunc
	task                                 task

	// Only the shell's goroutine uses these.
	supervisor engine.Supervisor
	count      int
	history    history
}

// Listen binds the sockets. Requests wait until Serve is called. Trouble with clients is written to logger.
func Listen(connection wire.Connection, logger *log.Logger) (*Server, error) {
	codec, err := wire.NewCodec(connection.SignatureScheme, connection.Key)
	if err != nil {
		return nil, err
	}
	listeners, err := bind(connection, connection.IOPubPort, connection.ShellPort, connection.ControlPort, connection.StdinPort, connection.HeartbeatPort)
	if err != nil {
		return nil, err
	}
	s := &Server{codec: codec, log: logger}
	s.stopped, s.stop = context.WithCancel(context.Background())
	s.shellInbox, s.controlInbox, s.debugInbox = newInbox(s.stopped), newInbox(s.stopped), newInbox(s.stopped)
	s.console = newConsole(s, listeners[0])
	s.shell = s.route(listeners[1], s.shellInbox.put)
	s.control = s.route(listeners[2], s.controlInbox.put)
	s.stdin = s.route(listeners[3], s.console.answer)
	s.heartbeat = socket.NewHeartbeat(listeners[4])
	return s, nil
}

func bind(connection wire.Connection, ports ...int) ([]net.Listener, error) {
	var listeners []net.Listener
	for _, port := range ports {
		l, err := socket.Listen(connection.Address(port))
		if err != nil {
			for _, bound := range listeners {
				bound.Close()
			}
			return nil, err
		}
		listeners = append(listeners, l)
	}
	return listeners, nil
}

// route returns a socket that passes on only well-formed, well-signed messages.
func (s *Server) route(l net.Listener, accept func(wire.Request)) *socket.Router {
	return socket.NewRouter(l, func(_ *socket.Router, frames [][]byte) {
		request, err := s.codec.Decode(frames)
		if err != nil {
			s.log.Printf("dropped a message: %v", err)
			return
		}
		accept(request)
	})
}

// Console returns where the supervisor should send its output.
func (s *Server) Console() engine.Console { return s.console }

// Serve answers requests with supervisor until a client asks for a shutdown or ctx is done, and closes the sockets.
func (s *Server) Serve(ctx context.Context, supervisor engine.Supervisor) error {
	defer context.AfterFunc(ctx, s.stop)()
	s.supervisor = supervisor
	s.console.status(wire.Request{}, "starting")
	var channels sync.WaitGroup
	channels.Go(func() { s.shellInbox.serve(s.handleShell) })
	channels.Go(func() { s.controlInbox.serve(s.handleControl) })
	channels.Go(func() { s.debugInbox.serve(s.handleDebug) })
	<-s.stopped.Done()
	defer time.AfterFunc(interruptGrace, supervisor.Abort).Stop()
	channels.Wait()
	var err error
	for _, socket := range []io.Closer{s.control, s.shell, s.console.iopub, s.stdin, s.heartbeat} {
		err = errors.Join(err, socket.Close())
	}
	return err
}

// encode returns nil for a message that cannot be encoded.
func (s *Server) encode(message wire.Message) (frames [][]byte, id string) {
	frames, id, err := s.codec.Encode(message)
	if err != nil {
		s.log.Print(err)
	}
	return frames, id
}
