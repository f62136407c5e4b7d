package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/debugger"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/source"
)

// Debug answers a request of the debug protocol.
func (s *Session) Debug(request json.RawMessage) (json.RawMessage, error) {
	return s.debugger.Answer(request)
}

// followDebugger compiles the notebook's functions again, if the debugger has been switched on or off.
func (s *Session) followDebugger(ctx context.Context) {
	var probes *probe.Set
	if s.debugger.IsOn() {
		probes = &s.debugger.Probes
	}
	if probes != s.program.Probes {
		s.changingNames(func() { s.program.Probes = probes })
		s.trackCalls()
		s.notebook.Recompile()
		empty, _ := cell.Parse(s.cell.Count, "")
		s.runSyntax(ctx, empty, nil) // if it is interrupted, the next cell does the work
		s.relinkIsDue = true
	}
	if s.relinkIsDue && len(s.tasks.busy()) == 0 && !s.program.CalledBack.Load() {
		s.changingNames(s.program.Relink)
		s.debugger.Installed()
		s.relinkIsDue = false
	}
}

// trackCalls has the back ends say which calls are in progress, if anything may ask.
func (s *Session) trackCalls() {
	asks := func(p *source.Package) bool { return p.AsksForCallers }
	rt.Tracking.Store(s.program.Probes != nil || slices.ContainsFunc(slices.Collect(maps.Values(s.modules.Packages())), asks))
}

// debugged is the session as the debugger sees it, from any goroutine.
type debugged struct{ *Session }

func (s debugged) Variables() (variables []debugger.Variable) {
	if !s.naming.TryRLock() {
		return nil
	}
	defer s.naming.RUnlock()
	for _, name := range s.notebook.Names() {
		value := s.Variable(name)
		if value.IsValid() && check.Visible(name) == name {
			variables = append(variables, debugger.Variable{Name: name, Value: value})
		}
	}
	return variables
}

func (s debugged) HasGoroutines() bool { return len(s.tasks.busy()) > 0 }

func (s debugged) Compile(code string, at *probe.Site) (debugger.Expression, error) {
	s.naming.Lock()
	defer s.naming.Unlock()
	syntax, problems := cell.Parse(s.cell.Count, code)
	if problems != nil {
		return nil, problems
	}
	unit, problems := s.notebook.CheckWithin(syntax, at.Objects(), at.Hidden())
	if len(problems) > 0 {
		return nil, problems
	}
	var results []any
	linker, problems := s.program.Link(unit, resultHooks(func(values ...any) { results = values }))
	if len(problems) > 0 {
		return nil, problems
	}
	run, pointers := linker.Entry(), map[int]reflect.Value{}
	for i := 0; at != nil && i < len(at.Locals); i++ {
		if pointer := unit.Binding(check.Given(at.Locals[i].Name)).Value(); pointer.IsValid() {
			pointers[i] = pointer
		}
	}
	return func(frame *probe.Frame) []any {
		for i, pointer := range pointers {
			pointer.Set(reflect.NewAt(pointer.Type().Elem(), frame.Values[i].Addr().UnsafePointer()))
		}
		results = nil
		run()
		return results
	}, nil
}

func (s debugged) Adopt(name string, t types.Type, value reflect.Value) error {
	if !s.naming.TryLock() {
		return errors.New("a cell is being compiled")
	}
	defer s.naming.Unlock()
	binding, err := s.notebook.Adopt(name, t, s.cell.Count)
	if err != nil {
		return fmt.Errorf("cannot copy the variable: %w", err)
	}
	if binding.Address == nil {
		binding.Address, binding.Type = reflect.New(value.Type()).UnsafePointer(), value.Type()
	}
	reflect.NewAt(value.Type(), binding.Address).Elem().Set(value)
	return nil
}

// changingNames calls change while the debugger keeps out of the notebook.
func (s *Session) changingNames(change func()) {
	s.naming.Lock()
	defer s.naming.Unlock()
	change()
}
