package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// Debug requests have a pipe of their own: on the other, whatever arrives during a call is taken for an interrupt.

// Debug passes a request to the Engine's debugger, also during another call.
func (w *Worker) Debug(request json.RawMessage) (json.RawMessage, error) {
	p, err := w.revive()
	if err != nil {
		return nil, err
	}
	response, err := p.debug(request)
	if err == nil {
		w.reviving.Lock()
		defer w.reviving.Unlock()
		w.settings.note(request, response)
	}
	return response, err
}

// debugSettings has the requests that would bring a new child's debugger to the state that the client expects.
type debugSettings []debugSetting

// A debugSetting replaces an earlier one with its command and subject.
type debugSetting struct {
	command, subject string
	request          json.RawMessage
}

func (s *debugSettings) note(request, response json.RawMessage) {
	var asked struct {
		Command   string
		Arguments struct {
			Code   string
			Source struct{ Path string }
		}
	}
	var answered struct{ Success bool }
	if json.Unmarshal(request, &asked) != nil || json.Unmarshal(response, &answered) != nil || !answered.Success {
		return
	}
	switch asked.Command {
	case "disconnect":
		*s = nil
	case "initialize", "attach", "dumpCell", "setBreakpoints", "setExceptionBreakpoints":
		setting := debugSetting{asked.Command, asked.Arguments.Code + asked.Arguments.Source.Path, request}
		i := slices.IndexFunc(*s, func(old debugSetting) bool { return old.command == setting.command && old.subject == setting.subject })
		if i >= 0 {
			(*s)[i] = setting
		} else {
			*s = append(*s, setting)
		}
	}
}

// restore ignores errors: they mean that this child has died too, which its next call reports.
func (s debugSettings) restore(p *process) {
	for _, setting := range s {
		p.debug(setting.request)
	}
}

// endStop tells a client that was shown a stop that it is over, since the child has died.
func (p *process) endStop() {
	if p.isStopped {
		p.deliverDebugEvent(fmt.Appendf(nil, `{"seq":0,"type":"event","event":"continued","body":{"threadId":%d,"allThreadsContinued":true}}`, p.stoppedThread))
	}
}

func (p *process) deliverDebugEvent(message json.RawMessage) {
	var e struct {
		Event string
		Body  struct{ ThreadID int }
	}
	if json.Unmarshal(message, &e) == nil && (e.Event == "stopped" || e.Event == "continued") {
		p.isStopped, p.stoppedThread = e.Event == "stopped", e.Body.ThreadID
	}
	p.console.flush()
	if listener, ok := p.console.Console.(engine.DebugListener); ok {
		listener.DebugEvent(message)
	}
}

func (p *process) debug(request json.RawMessage) (json.RawMessage, error) {
	err := p.debugRequests.Encode(request)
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
