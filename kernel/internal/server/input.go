package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"example.com/lib3d-kernel/kernel/internal/wire"
)

const (
	endOfInput = "\x04" // what consoles send for Ctrl-D
	// A client's stdin socket may connect a little later than its shell socket.
	stdinPatience = 2 * time.Second
	stdinRetry    = 20 * time.Millisecond
	// headStart lets a printed question arrive first. It travels on another socket, and a console
	// shows no more output once it has the request.
	headStart = 50 * time.Millisecond
)

// A prompt is an input_request that awaits its reply.
type prompt struct {
	id      string
	replies chan wire.Request
}

func (c *console) Input(ctx context.Context, question string) (string, error) {
	cause, _ := c.currentCause()
	if len(cause.Route) == 0 {
		return "", errors.New("no client to ask")
	}
	frames, id := c.server.encode(wire.Message{
		Route: cause.Route, Type: "input_request", Parent: cause.Header, Content: object{"prompt": question, "password": false},
	})
	asked := &prompt{id: id, replies: make(chan wire.Request, 1)}
	c.mu.Lock()
	c.prompt = asked
	c.mu.Unlock()
	time.Sleep(headStart)
	for start := time.Now(); ctx.Err() == nil && !c.server.stdin.Send(frames); time.Sleep(stdinRetry) {
		if time.Since(start) > stdinPatience {
			return "", errors.New("the client has no stdin socket")
		}
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case reply := <-asked.replies:
		var content struct{ Value string }
		err := json.Unmarshal(reply.Content, &content)
		if content.Value == endOfInput {
			return "", io.EOF
		}
		return content.Value, err
	}
}

// answer takes a message from the stdin socket. One that names an earlier prompt is dropped;
// jupyter_client names none.
func (c *console) answer(reply wire.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if reply.Type == "input_reply" && c.prompt != nil && (reply.ParentID == "" || reply.ParentID == c.prompt.id) {
		c.prompt.replies <- reply
		c.prompt = nil
	}
}
