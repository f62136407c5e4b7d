// Package worker runs an Engine in a child process, so that nothing a cell does can end the kernel.
//
// The parent sends requests down one pipe and the child sends events up another. What cells print travels
// on two more, which the parent reads, so text printed just before a crash still arrives. Before each event
// the child writes a marker into both; that tells the parent exactly which text came first.
package worker

import (
	"encoding/gob"
	"encoding/json"
	"fmt"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

type requestKind int

const (
	requestExecute requestKind = iota
	requestComplete
	requestInspect
	requestIsComplete
	requestComm
	// These two concern the call in progress, and get no reply.
	requestInterrupt
	requestInput
)

type request struct {
	Kind   requestKind
	Cell   engine.Cell
	Text   string // code to examine, or a line of input
	Cursor int
	Comm   engine.Comm
	EOF    bool // there is no more input
}

type eventKind int

const (
	eventReply eventKind = iota
	eventDisplay
	eventClear
	eventComm
	eventPrompt
	eventDebug
	eventDebugReply
)

type event struct {
	Kind    eventKind
	Reply   reply
	Display engine.Display
	Wait    bool
	Prompt  string
	Comm    engine.Comm
	Debug   json.RawMessage
	Failure string // why a debug request has no response
}

// followsText reports whether the event must keep its order with printed text. An update has its place already.
// The debugger's replies have none, and JupyterLab asks for them unbidden, which would let a flood's whole backlog out.
func (e event) followsText() bool { return !e.Display.Update && e.Kind != eventDebugReply }

type reply struct {
	Outcome      engine.Outcome
	Completions  engine.Completions
	Help         engine.Bundle
	Completeness engine.Completeness
}

func init() { gob.Register(json.RawMessage{}) }

// portable returns bundle with each value in a form that crosses the pipe and is sure to encode as JSON.
func portable(bundle engine.Bundle) engine.Bundle {
	result := make(engine.Bundle, len(bundle))
	for mime, value := range bundle {
		switch value.(type) {
		case string, []byte:
			result[mime] = value
		default:
			text, err := json.Marshal(value)
			if err != nil {
				return engine.Bundle{"text/plain": fmt.Sprintf("cannot show %s: %v", mime, err)}
			}
			result[mime] = json.RawMessage(text)
		}
	}
	return result
}

func portableOutcome(outcome engine.Outcome) engine.Outcome {
	outcome.Result, outcome.Page = portable(outcome.Result), portable(outcome.Page)
	for name, value := range outcome.Expressions {
		outcome.Expressions[name] = portableOutcome(value)
	}
	return outcome
}
