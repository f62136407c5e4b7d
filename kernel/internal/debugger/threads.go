package debugger

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A stop is a time in which goroutines wait for the user.
type stop struct {
	task    *rt.Task
	first   *thread
	threads map[int]*thread // by number
	frames  []*call         // of them all, which a client numbers from 1
	resumed chan struct{}
}

// A thread is what a goroutine was doing when it was last seen.
type thread struct {
	number, depth int
	calls         []*call // the innermost
	firstFrame    int
	isBlocked     bool
}

type call struct {
	rt.Call
	frame *probe.Frame // nil if it has no probes, as in a module
}

const maxCalls = 200

func innermostCall() rt.Call {
	for call := range rt.Calls {
		return call
	}
	return rt.Call{}
}

// isInNotebook reports whether any of the calling goroutine's calls has probes.
func isInNotebook() bool {
	for call := range rt.Calls {
		if call.Frame != nil {
			return true
		}
	}
	return false
}

// note looks at a goroutine that is standing still.
func (d *Debugger) note(s *stop, goroutine rt.Thread) *thread {
	if *goroutine.Number == 0 {
		d.threads++
		*goroutine.Number = d.threads
	}
	t := &thread{number: *goroutine.Number, firstFrame: len(s.frames) + 1}
	for c := range goroutine.Calls {
		t.depth++
		if t.depth > maxCalls {
			continue
		}
		seen := &call{Call: c}
		if c.Frame != nil {
			seen.frame = c.Frame()
		}
		t.calls = append(t.calls, seen)
	}
	s.threads[t.number] = t
	s.frames = append(s.frames, t.calls...)
	return t
}

// listThreads has those that wait at a probe, and those that are blocked and so have not come to one.
func (d *Debugger) listThreads() dap.ThreadsResponseBody {
	threads := []dap.Thread{}
	if d.stop == nil {
		return dap.ThreadsResponseBody{Threads: threads}
	}
	for goroutine := range rt.Waiting {
		if _, inspects := d.inspectors.Load(goroutine.Task); !inspects && d.stop.threads[*goroutine.Number] == nil {
			d.note(d.stop, goroutine).isBlocked = true
		}
	}
	for _, number := range slices.Sorted(maps.Keys(d.stop.threads)) {
		name := fmt.Sprint("goroutine ", number)
		if d.stop.threads[number].isBlocked {
			name += " (waiting)"
		}
		threads = append(threads, dap.Thread{Id: number, Name: name})
	}
	return dap.ThreadsResponseBody{Threads: threads}
}

func (d *Debugger) stackTrace(a arguments) (any, error) {
	if d.stop == nil || d.stop.threads[a.ThreadID] == nil {
		return nil, fmt.Errorf("goroutine %d is not stopped", a.ThreadID)
	}
	t, frames := d.stop.threads[a.ThreadID], []dap.StackFrame{}
	for i, call := range t.calls {
		source := call.Place.Source
		name, _ := call.Place.File()
		line := source.File.PositionFor(source.Pos(call.Place.Offset), false).Line
		frames = append(frames, dap.StackFrame{Id: t.firstFrame + i, Name: cmp.Or(call.Name, name), Line: line, Column: 1, Source: &dap.Source{Name: name, Path: d.pathOf(source)}})
	}
	return dap.StackTraceResponseBody{StackFrames: page(frames, a.StartFrame, a.Levels), TotalFrames: len(frames)}, nil
}

// page returns a part of a list. A count of 0 means all the rest.
func page[T any](list []T, start, count int) []T {
	list = list[min(max(start, 0), len(list)):]
	if count > 0 {
		list = list[:min(count, len(list))]
	}
	return list
}

// frame returns nil for the number 0, which means the notebook, and for a call whose variables are not known.
func (d *Debugger) frame(number int) (*probe.Frame, error) {
	switch {
	case number == 0:
		return nil, nil
	case d.stop == nil:
		return nil, errNotStopped
	case number < 0 || number > len(d.stop.frames):
		return nil, fmt.Errorf("there is no frame %d", number)
	}
	return d.stop.frames[number-1].frame, nil
}
