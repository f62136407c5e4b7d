package session

import (
	"encoding/json"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/debugger"
)

// Debug answers a request of the debug protocol.
func (s *Session) Debug(request json.RawMessage) (json.RawMessage, error) {
	return s.debugger.Answer(request)
}

// followDebugger has the next cell compile the notebook's functions again, if the debugger has been switched on or off.
func (s *Session) followDebugger() {
	on := s.debugger.IsOn()
	if on == (s.program.BeforeStatement != nil) {
		return
	}
	s.notebook.Recompile()
	s.program.BeforeStatement = nil
	if on {
		s.program.BeforeStatement = s.debugger.BeforeStatement
	}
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

// changingNames calls change while the debugger keeps out of the notebook.
func (s *Session) changingNames(change func()) {
	s.naming.Lock()
	defer s.naming.Unlock()
	change()
}
