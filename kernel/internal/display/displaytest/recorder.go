// Package displaytest records what is shown, for tests.
package displaytest

import (
	"context"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// A Recorder is a front end that keeps what it is sent. Read it when no cell code is running.
type Recorder struct {
	mu       sync.Mutex
	Displays []engine.Display
	Comms    []engine.Comm
	Clears   int
}

// Attach makes a new Recorder the front end.
func Attach() *Recorder {
	r := &Recorder{}
	display.Attach(r)
	return r
}

// Display records an output.
func (r *Recorder) Display(d engine.Display) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Displays = append(r.Displays, d)
}

// Clear counts a clearing.
func (r *Recorder) Clear(bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Clears++
}

// Comm records a widget message.
func (r *Recorder) Comm(c engine.Comm) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Comms = append(r.Comms, c)
}

// Input answers with the prompt.
func (r *Recorder) Input(ctx context.Context, prompt string) (string, error) {
	return "answer to " + prompt, ctx.Err()
}

// Texts returns the plain text of each output.
func (r *Recorder) Texts() []string {
	texts := make([]string, len(r.Displays))
	for i, d := range r.Displays {
		texts[i], _ = d.Data["text/plain"].(string)
	}
	return texts
}
