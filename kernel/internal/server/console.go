package server

import (
	"net"
	"sync"
	"unicode/utf8"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/socket"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

// A console is the engine.Console that leads to Jupyter's clients.
type console struct {
	server *Server
	iopub  *socket.Publisher

	mu     sync.Mutex
	cause  wire.Request // the request to which output is attributed
	silent bool
	comms  map[string]string // the target of each open comm
	prompt *prompt
}

func newConsole(s *Server, l net.Listener) *console {
	welcome := func(topic string) [][]byte {
		if !utf8.ValidString(topic) {
			return nil
		}
		frames, _ := s.encode(wire.Message{Route: [][]byte{[]byte(topic)}, Type: "iopub_welcome", Content: object{"subscription": topic}})
		return frames
	}
	return &console{server: s, iopub: socket.NewPublisher(l, welcome), comms: map[string]string{}}
}

// attribute makes request the cause of the output of call. A visible cell also stays the cause of
// what its goroutines print later.
func (c *console) attribute(request wire.Request, silent bool, call func()) {
	c.mu.Lock()
	previous := c.cause
	c.cause, c.silent = request, silent
	c.mu.Unlock()
	call()
	c.mu.Lock()
	defer c.mu.Unlock()
	if silent || request.Type != "execute_request" {
		c.cause, c.silent = previous, false
	}
}

func (c *console) currentCause() (request wire.Request, silent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.cause, c.silent
}

func (c *console) send(message wire.Message) {
	message.Route = [][]byte{[]byte(message.Type)}
	if frames, _ := c.server.encode(message); frames != nil {
		c.iopub.Publish(frames)
	}
}

func (c *console) publish(cause wire.Request, kind string, content object) {
	c.send(wire.Message{Type: kind, Parent: cause.Header, Content: content})
}

func (c *console) status(cause wire.Request, state string) {
	c.publish(cause, "status", object{"execution_state": state})
}

func (c *console) output(kind string, content object) {
	if cause, silent := c.currentCause(); !silent {
		c.publish(cause, kind, content)
	}
}

func (c *console) Print(stream engine.Stream, text string) {
	c.output("stream", object{"name": stream, "text": text})
}

func (c *console) Clear(wait bool) { c.output("clear_output", object{"wait": wait}) }

func (c *console) Display(display engine.Display) {
	kind, transient := "display_data", object{}
	if display.Update {
		kind = "update_display_data"
	}
	if display.ID != "" {
		transient["display_id"] = display.ID
	}
	c.output(kind, object{"data": orEmpty(display.Data), "metadata": wire.Object(display.Metadata), "transient": transient})
}
