package debugger

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

type object = map[string]any

type request struct {
	Seq           int
	Type, Command string
	Arguments     arguments
}

// arguments has those of all the requests.
type arguments struct {
	ClientID                              string
	Code                                  *string
	Expression, VariableName              string
	Source                                dap.Source
	Breakpoints                           []dap.SourceBreakpoint
	Filters                               []string
	ThreadID, FrameID, VariablesReference int
	StartFrame, Levels, Start, Count      int
	SrcVariableName, DstVariableName      string
	SrcFrameID                            int
}

// jupyterLab is how that client names itself.
const jupyterLab = "jupyterlab"

var errNotStopped = errors.New("no cell is stopped")

// Answer returns the response to a request, which says so if the request is malformed or fails.
func (d *Debugger) Answer(text json.RawMessage) (json.RawMessage, error) {
	var r request
	var body any
	err := json.Unmarshal(text, &r)
	if err == nil {
		body, err = d.perform(r)
	}
	response := object{"seq": d.sequence.Add(1), "type": "response", "request_seq": r.Seq, "command": r.Command, "success": err == nil, "body": body}
	if err != nil {
		response["message"] = err.Error()
	}
	if err != nil || body == nil {
		response["body"] = object{}
	}
	return json.Marshal(response)
}

// perform is a task of the debugger's, since a library's String method may call the notebook's.
func (d *Debugger) perform(r request) (body any, err error) {
	if r.Type != "" && r.Type != "request" {
		return nil, fmt.Errorf("a message of type %q is no request", r.Type)
	}
	if slices.Contains([]string{"evaluate", "richInspectVariables", "copyToGlobals"}, r.Command) {
		d.evaluating.Lock()
		defer d.evaluating.Unlock()
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	task := rt.NewTask(func(*rt.Panic) {})
	d.inspectors.Store(task, true)
	defer d.inspectors.Delete(task)
	defer time.AfterFunc(2*patience, task.Interrupt).Stop()
	thrown := task.Run(func() { body, err = d.dispatch(r.Command, r.Arguments) })
	if thrown != nil {
		return nil, thrown
	}
	return body, err
}

func (d *Debugger) dispatch(command string, a arguments) (any, error) {
	switch command {
	case "initialize":
		d.client = a.ClientID
		return dap.Capabilities{
			SupportsConfigurationDoneRequest: true, SupportsConditionalBreakpoints: true,
			ExceptionBreakpointFilters: []dap.ExceptionBreakpointsFilter{{Filter: "panic", Label: "Panics", Description: "Stop where a panic starts"}},
		}, nil
	case "attach":
		d.switchOn()
	case "configurationDone":
	case "disconnect":
		d.switchOff()
	case "debugInfo":
		return d.info(), nil
	case "dumpCell":
		if a.Code == nil {
			return nil, errors.New("dumpCell needs the cell's code")
		}
		return object{"sourcePath": d.remember(*a.Code)}, nil
	case "source":
		code, known := d.sources[a.Source.Path]
		if !known {
			return nil, fmt.Errorf("no cell has the path %q", a.Source.Path)
		}
		return dap.SourceResponseBody{Content: code, MimeType: "text/x-go"}, nil
	case "modules":
		return dap.ModulesResponseBody{Modules: []dap.Module{}}, nil
	case "setBreakpoints":
		return d.setBreakpoints(a)
	case "setExceptionBreakpoints":
		d.onPanic = slices.Contains(a.Filters, "panic")
	case "pause":
		d.pausing = d.stop == nil
		d.arm()
	case "continue", "next", "stepIn", "stepOut":
		return dap.ContinueResponseBody{AllThreadsContinued: true}, d.proceed(command, a.ThreadID)
	case "threads":
		return d.listThreads(), nil
	case "stackTrace":
		return d.stackTrace(a)
	case "scopes":
		return d.scopes(a)
	case "variables":
		return d.variables(a)
	case "inspectVariables":
		if d.stop == nil {
			d.references.forget() // or each would keep alive what it once showed
		}
		return object{"variables": d.describeAll(d.notebook.Variables())}, nil
	case "richInspectVariables":
		return d.picture(a)
	case "copyToGlobals":
		return d.copyToGlobals(a)
	case "evaluate":
		return d.evaluate(a)
	default:
		return nil, fmt.Errorf("the debugger has no command %q", command)
	}
	return nil, nil
}

func (d *Debugger) send(event string, body any) {
	listener, ok := d.frontend.(engine.DebugListener)
	if ok {
		text, _ := json.Marshal(object{"seq": d.sequence.Add(1), "type": "event", "event": event, "body": body}) // bodies are plain data
		listener.DebugEvent(text)
	}
}

func (d *Debugger) stoppedThreads() []int {
	if d.stop == nil {
		return []int{}
	}
	return []int{d.stop.first.number}
}

// info is all that a page needs after a reload.
func (d *Debugger) info() object {
	breakpoints := []object{}
	for path, list := range d.breakpoints {
		breakpoints = append(breakpoints, object{"source": path, "breakpoints": list})
	}
	return object{
		"isStarted": d.on.Load(), "hashMethod": "Murmur2", "hashSeed": uint32(hashSeed), "tmpFilePrefix": pathPrefix, "tmpFileSuffix": pathSuffix,
		"breakpoints": breakpoints, "stoppedThreads": d.stoppedThreads(), "richRendering": true, "exceptionPaths": []string{}, "copyToGlobals": true,
	}
}
