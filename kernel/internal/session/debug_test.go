package session

import (
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/lib3d-kernel/kernel/internal/debugger"
)

// A stepper answers every stop by stepping in, or by continuing once it has taken enough steps.
type stepper struct {
	screen
	session *Session
	steps   atomic.Int64
}

func (s *stepper) ask(command string) {
	s.session.Debug(json.RawMessage(`{"command":"` + command + `"}`))
}

func (s *stepper) DebugEvent(event json.RawMessage) {
	const enough = 5000
	if !strings.Contains(string(event), `"stopped"`) {
		return
	}
	command := "stepIn"
	if s.steps.Add(1) > enough {
		command = "continue"
	}
	go s.ask(command)
}

func printsWhenStepped(t *testing.T, declarations, body, want string) {
	s := newTester(t)
	user := &stepper{session: s.Session}
	s.debugger = debugger.New(debugged{s.Session}, user)
	got := s.run(declarations).stdout
	user.ask("attach")
	announce := s.debugger.BeforeStatement
	s.followDebugger()
	s.program.BeforeStatement = pausingOnce(user, announce)
	r := s.run(body)
	if r.Error != nil || user.steps.Load() == 0 {
		t.Fatalf("after %d steps: %s", user.steps.Load(), r.traceback())
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got+r.stdout, "\n")); diff != "" {
		t.Errorf("(-compiler +stepped):\n%s", diff)
	}
}

func pausingOnce[A, B any](user *stepper, announce func(A, B)) func(A, B) {
	return func(a A, b B) {
		if user.steps.Load() == 0 {
			user.ask("pause")
		}
		announce(a, b)
	}
}
