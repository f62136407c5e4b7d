package session

import (
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/lib3d-kernel/kernel/internal/debugger"
	"example.com/lib3d-kernel/kernel/internal/link"
)

// A stepper answers every stop by stepping in.
type stepper struct {
	screen
	session *Session
	steps   atomic.Int64
}

func (s *stepper) ask(command string) {
	s.session.Debug(json.RawMessage(`{"command":"` + command + `"}`))
}

func (s *stepper) DebugEvent(event json.RawMessage) {
	if strings.Contains(string(event), `"stopped"`) {
		s.steps.Add(1)
		go s.ask("stepIn")
	}
}

func printsWhenStepped(t *testing.T, declarations, body, want string) {
	s := newTester(t)
	user := &stepper{session: s.Session}
	s.debugger = debugger.New(debugged{s.Session}, user)
	got := s.run(declarations).stdout
	user.ask("attach")
	s.followDebugger()
	s.program.BeforeStatement = func(at *link.Statement, locals []any) {
		if user.steps.Load() == 0 {
			user.ask("pause")
		}
		s.debugger.BeforeStatement(at, locals)
	}
	r := s.run(body)
	if r.Error != nil || user.steps.Load() == 0 {
		t.Fatalf("after %d steps: %s", user.steps.Load(), r.traceback())
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got+r.stdout, "\n")); diff != "" {
		t.Errorf("(-compiler +stepped):\n%s", diff)
	}
}
