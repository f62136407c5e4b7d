package session

import (
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// Complete lists what the text before the cursor could be the start of.
func (s *Session) Complete(code string, cursor int) engine.Completions {
	s.naming.RLock()
	defer s.naming.RUnlock()
	return editing.Complete(s.notebook, code, cursor)
}

// Inspect explains the name or call at the cursor.
func (s *Session) Inspect(code string, cursor int) engine.Bundle {
	s.naming.RLock()
	defer s.naming.RUnlock()
	if help := editing.Inspect(s.notebook, code, cursor); help != "" {
		return engine.Bundle{"text/plain": help}
	}
	return nil
}

// IsComplete says whether a console should run code or ask for another line.
func (s *Session) IsComplete(code string) engine.Completeness { return editing.IsComplete(code) }
