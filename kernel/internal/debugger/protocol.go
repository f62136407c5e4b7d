package debugger

import (
	"cmp"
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
	Seq       int
	Command   string
	Arguments arguments
}

// arguments has those of all the requests.
type arguments struct {
	ClientID                              string
	Code, Expression, VariableName        string
	Source                                dap.Source
	Breakpoints                           []dap.SourceBreakpoint
	Filters                               []string
	ThreadID, FrameID, VariablesReference int
}

// patience bounds the time that a request may spend in the notebook's own code, such as a String method.
const patience = 10 * time.Second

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

func (d *Debugger) perform(r request) (body any, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	task := rt.NewTask(func(*rt.Panic) {})
	d.inspector.Store(task)
	defer time.AfterFunc(patience, task.Interrupt).Stop()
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
		d.on.Store(true)
		d.send("initialized", object{})
	case "configurationDone":
	case "disconnect":
		d.switchOff()
	case "debugInfo":
		return d.info(), nil
	case "dumpCell":
		return object{"sourcePath": d.remember(a.Code)}, nil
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
		d.onPanic = len(a.Filters) > 0
	case "pause":
		d.pausing = d.stop == nil
	case "continue", "next", "stepIn", "stepOut":
		return dap.ContinueResponseBody{AllThreadsContinued: true}, d.proceed(command)
	case "threads":
		threads := []dap.Thread{}
		for _, t := range d.heldThreads() {
			threads = append(threads, dap.Thread{Id: t.number, Name: fmt.Sprint("goroutine ", t.number)})
		}
		return dap.ThreadsResponseBody{Threads: threads}, nil
	case "stackTrace":
		return d.stackTrace(a.ThreadID)
	case "scopes":
		return d.scopes(a)
	case "variables":
		return d.variables(a)
	case "inspectVariables":
		return object{"variables": d.describeAll(d.notebook.Variables())}, nil
	case "richInspectVariables":
		return d.picture(a)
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

func (d *Debugger) switchOff() {
	d.on.Store(false)
	if d.stop != nil {
		d.resume()
	}
	clear(d.breakpoints)
	clear(d.paths)
	d.references.forget()
	d.onPanic, d.lastPanic, d.pausing, d.step = false, nil, false, nil
}

func (d *Debugger) stoppedThreads() []int {
	if d.stop == nil {
		return []int{}
	}
	return []int{d.stop.number}
}

func (d *Debugger) heldThreads() []thread {
	if d.stop == nil {
		return nil
	}
	return d.stop.held
}

// info is all that a page needs after a reload.
func (d *Debugger) info() object {
	breakpoints := []object{}
	for path, list := range d.breakpoints {
		breakpoints = append(breakpoints, object{"source": path, "breakpoints": list})
	}
	return object{
		"isStarted": d.on.Load(), "hashMethod": "Murmur2", "hashSeed": uint32(hashSeed), "tmpFilePrefix": pathPrefix, "tmpFileSuffix": pathSuffix,
		"breakpoints": breakpoints, "stoppedThreads": d.stoppedThreads(), "richRendering": true, "exceptionPaths": []string{}, "copyToGlobals": false,
	}
}

func (d *Debugger) setBreakpoints(a arguments) (any, error) {
	if a.Source.Path == "" {
		return nil, errors.New("breakpoints need the path of their source")
	}
	set := []dap.Breakpoint{}
	for _, breakpoint := range a.Breakpoints {
		set = append(set, dap.Breakpoint{Verified: true, Line: breakpoint.Line, Source: &a.Source})
	}
	d.breakpoints[a.Source.Path] = a.Breakpoints
	if len(set) == 0 {
		delete(d.breakpoints, a.Source.Path)
	}
	return dap.SetBreakpointsResponseBody{Breakpoints: set}, nil
}

func (d *Debugger) proceed(command string) error {
	if d.stop == nil {
		return errNotStopped
	}
	next := &step{thread: d.stop.number, calls: map[*rt.Observer]bool{}}
	for _, call := range d.stop.calls {
		next.calls[call.Observer] = true
	}
	switch command {
	case "continue":
		next = nil
	case "next":
		next.over = positionOf(d.stop.calls[0]).Statement
	case "stepIn":
		next.calls = nil
	case "stepOut":
		delete(next.calls, d.stop.calls[0].Observer)
	}
	d.step = next
	d.resume()
	return nil
}

func (d *Debugger) stackTrace(number int) (any, error) {
	const deepest = 200
	index := slices.IndexFunc(d.heldThreads(), func(t thread) bool { return t.number == number })
	if index < 0 {
		return nil, fmt.Errorf("goroutine %d is not stopped", number)
	}
	t := d.stop.held[index]
	var frames []dap.StackFrame
	for i, call := range t.calls[:min(len(t.calls), deepest)] {
		source := call.Place.Source
		name, _ := call.Place.File()
		line := source.File.PositionFor(source.Pos(call.Place.Offset), false).Line
		frames = append(frames, dap.StackFrame{Id: t.firstFrame + i, Name: cmp.Or(call.Name, name), Line: line, Column: 1, Source: &dap.Source{Name: name, Path: d.pathOf(source)}})
	}
	return dap.StackTraceResponseBody{StackFrames: frames, TotalFrames: len(frames)}, nil
}

// frame returns nil for the number 0, which means the notebook, and for a call whose variables are not known.
func (d *Debugger) frame(number int) (*position, error) {
	switch {
	case number == 0:
		return nil, nil
	case d.stop == nil:
		return nil, errNotStopped
	case number < 0 || number > len(d.stop.frames):
		return nil, fmt.Errorf("there is no frame %d", number)
	}
	return positionOf(d.stop.frames[number-1]), nil
}
