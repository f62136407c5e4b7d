package debugger

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A step runs a goroutine to its next statement, or to the next in a call that has already begun.
type step struct {
	thread int
	goesIn bool
	// depth is how many of the goroutine's calls, from the outermost, it may end in.
	depth int
	// routines are theirs, or nil for any.
	routines map[*probe.Routine]bool
	// over is the routine that it started in, whose ranges over functions run deeper.
	over *probe.Routine
}

func (d *Debugger) proceed(command string, number int) error {
	if d.stop == nil {
		return errNotStopped
	}
	t := cmp.Or(d.stop.threads[number], d.stop.first)
	if command != "continue" {
		d.step = t.step(command)
	}
	d.resume()
	return nil
}

func (t *thread) step(command string) *step {
	s := &step{thread: t.number, goesIn: command == "stepIn", depth: t.depth}
	if len(t.calls) > 0 && t.calls[0].frame != nil {
		s.over = t.calls[0].frame.Routine
		isOwner := func(c *call) bool { return c.frame != nil && c.frame.Routine == s.over && !c.frame.InYield }
		s.depth -= max(0, slices.IndexFunc(t.calls, isOwner)) // a loop's body steps over its iterator
	}
	if command == "stepOut" {
		s.depth, s.over = s.depth-1, nil
	}
	if s.goesIn || t.depth > len(t.calls) {
		return s
	}
	s.routines = map[*probe.Routine]bool{}
	for _, call := range t.calls {
		if call.frame != nil {
			s.routines[call.frame.Routine] = true
		}
	}
	return s
}

// endsAt is asked by each goroutine that reaches an armed statement.
func (s *step) endsAt(at *probe.Statement) bool {
	if s == nil || s.thread != *rt.CurrentThread().Number {
		return false
	}
	if s.goesIn || at.InYield && at.Routine == s.over {
		return true
	}
	depth := 0
	for range rt.Calls {
		depth++
		if depth > s.depth {
			return false
		}
	}
	if at == at.Routine.Stops[0] { // a new call, so the one that was here has returned
		s.depth = depth - 1
		return false
	}
	return s.routines == nil || s.routines[at.Routine]
}

// arm follows any change in where goroutines should stop.
func (d *Debugger) arm() { d.Probes.Arm(d.reached, d.plan) }

func (d *Debugger) plan(routine *probe.Routine) (plan probe.Plan) {
	if !d.on.Load() {
		return plan
	}
	for _, breakpoint := range d.breakpoints[d.pathOf(routine.Source)] {
		plan.Lines = append(plan.Lines, breakpoint.Line)
		plan.Interpret = plan.Interpret || routine.StopsOn(breakpoint.Line)
	}
	plan.Everywhere = d.stop != nil || d.pausing
	if s := d.step; s != nil {
		plan.Everywhere = plan.Everywhere || s.routines == nil || s.routines[routine]
		plan.Interpret = plan.Interpret || s.goesIn
	}
	return plan
}
