package worker

import (
	"encoding/json"
	"errors"
	"io"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// Debug requests have a pipe of their own: on the other, whatever arrives during a call is taken for an interrupt.

// Debug passes a request to the Engine's debugger, also during another call.
func (w *Worker) Debug(request json.RawMessage) (json.RawMessage, error) {
	p, err := w.revive()
	if err != nil {
		return nil, err
	}
	err = p.debugRequests.Encode(request)
	if err != nil {
		return nil, err
	}
	select {
	case answer := <-p.debugReplies:
		if answer.Failure != "" {
			return nil, errors.New(answer.Failure)
		}
		return answer.Debug, nil
	case <-p.done:
		return nil, errors.New("the process that runs cells has ended")
	}
}

// serveDebugger returns when the parent has gone.
func (c *child) serveDebugger(pipe io.Reader) {
	requests := json.NewDecoder(pipe)
	for {
		var request json.RawMessage
		if requests.Decode(&request) != nil {
			return
		}
		response, err := json.RawMessage(nil), errors.ErrUnsupported
		if debugger, ok := c.engine.(engine.Debugger); ok {
			response, err = debugger.Debug(request)
		}
		answer := event{Kind: eventDebugReply, Debug: response}
		if err != nil {
			answer.Failure = err.Error()
		}
		c.send(answer)
	}
}

func (c *child) DebugEvent(message json.RawMessage) { c.send(event{Kind: eventDebug, Debug: message}) }
