package debugger

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/probe"
)

// setBreakpoints moves each down to a line where a statement starts.
func (d *Debugger) setBreakpoints(a arguments) (any, error) {
	path := a.Source.Path
	if path == "" {
		return nil, errors.New("breakpoints need the path of their source")
	}
	code, isKnown := d.sources[path]
	lines := stopLines(code)
	answers := []dap.Breakpoint{}
	delete(d.breakpoints, path)
	for _, breakpoint := range a.Breakpoints {
		answer := dap.Breakpoint{Line: breakpoint.Line, Source: &a.Source}
		switch next, _ := slices.BinarySearch(lines, breakpoint.Line); {
		case breakpoint.Line < 1:
			answer.Message = "lines are numbered from 1"
		case !isKnown: // it takes effect if such a cell is run
			answer.Message = "no cell has this path yet"
			d.breakpoints[path] = append(d.breakpoints[path], breakpoint)
		case next == len(lines):
			answer.Message = "no statement starts on this line or after it"
		default:
			breakpoint.Line = lines[next]
			answer.Line, answer.Verified = breakpoint.Line, true
			d.breakpoints[path] = append(d.breakpoints[path], breakpoint)
		}
		answers = append(answers, answer)
	}
	d.arm()
	return dap.SetBreakpointsResponseBody{Breakpoints: answers}, nil
}

func stopLines(code string) (lines []int) {
	for _, step := range editing.Steps(code, func(string) bool { return false }) {
		syntax, _ := cell.Parse(0, step.Go) // the cell may be half written
		lines = append(lines, link.StopLines(syntax)...)
	}
	slices.Sort(lines)
	return lines
}

// hits reports whether a breakpoint applies. One whose condition cannot be evaluated does, with the reason.
func (d *Debugger) hits(at *probe.Statement) (hit bool, complaint string) {
	d.mutex.Lock()
	breakpoints := d.breakpoints[d.pathOf(at.Routine.Source)]
	d.mutex.Unlock()
	for _, breakpoint := range breakpoints {
		if breakpoint.Line != at.Line {
			continue
		}
		if breakpoint.Condition == "" {
			return true, ""
		}
		holds, err := d.holds(breakpoint.Condition, innermostCall().Frame())
		if err != nil {
			return true, "the condition failed: " + err.Error()
		}
		hit = hit || holds
	}
	return hit, ""
}

type condition struct {
	code string
	at   *probe.Site
}

func (d *Debugger) holds(code string, frame *probe.Frame) (bool, error) {
	d.evaluating.Lock()
	defer d.evaluating.Unlock()
	key := condition{code, frame.Site}
	if d.conditions[key] == nil {
		compiled, err := d.notebook.Compile(code, frame.Site)
		if err != nil {
			return false, err
		}
		d.conditions[key] = compiled
	}
	values, err := d.run(d.conditions[key], frame, nil)
	if err != nil {
		return false, err
	}
	if len(values) != 1 || values[0].Kind() != reflect.Bool {
		return false, fmt.Errorf("%s is not true or false", code)
	}
	return values[0].Bool(), nil
}
