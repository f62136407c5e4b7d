package session

import (
	"context"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// Complete offers nothing yet.
func (s *Session) Complete(_ string, cursor int) engine.Completions {
	return engine.Completions{Start: cursor, End: cursor}
}

// Inspect finds nothing yet.
func (s *Session) Inspect(string, int) engine.Bundle { return nil }

// IsComplete takes all code as complete.
func (s *Session) IsComplete(string) engine.Completeness {
	return engine.Completeness{Status: "complete"}
}

// Comm ignores widget messages.
func (s *Session) Comm(context.Context, engine.Comm) {}
