// Package display turns Go values into notebook outputs and sends them to the front end.
//
// A process hosts one notebook, and cells call plain functions such as notebook.Show, so the
// front end is attached to the package rather than passed around.
package display

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

var (
	mu       sync.Mutex
	frontend engine.Frontend = detached{}
	captured *capture
)

type capture struct {
	outputs   []engine.Display
	allowance engine.Allowance
}

// Attach sends everything shown from now on to f.
func Attach(f engine.Frontend) {
	mu.Lock()
	defer mu.Unlock()
	frontend = f
}

// Frontend returns the attached front end.
func Frontend() engine.Frontend {
	mu.Lock()
	defer mu.Unlock()
	return frontend
}

// Result presents the values of a cell's last expression. It shows those that have a rich form,
// and returns the text of the others, or nil if there are none.
func Result(values ...any) (engine.Bundle, error) {
	var texts []string
	for _, value := range values {
		outputs, rich, err := renderRich(value)
		if err != nil {
			return nil, err
		}
		if !rich {
			texts = append(texts, Text(value))
		}
		Send(outputs...)
	}
	if texts == nil {
		return nil, nil
	}
	return plain(strings.Join(texts, ", ")), nil
}

// Show shows a value in its richest form.
func Show(value any) error {
	outputs, err := Render(value)
	Send(outputs...)
	return err
}

// Send passes outputs to the front end, or to the Capture in progress.
func Send(outputs ...engine.Display) {
	for _, output := range outputs {
		switch {
		case keep(output):
		case output.Aside && underQuarto():
			// Quarto makes a subfigure of every rich output, but not of printed text.
			fmt.Println(output.Data["text/plain"])
		default:
			Frontend().Display(output)
		}
	}
}

// Clear removes what the cell, or the Capture in progress, has shown. The front end waits for
// the next output before it clears, so that a picture redrawn in a loop does not flicker.
func Clear() {
	mu.Lock()
	if captured != nil {
		*captured = capture{}
	}
	mu.Unlock()
	Frontend().Clear(true)
}

// Capture returns what run shows, in place of sending it.
func Capture(run func()) (outputs []engine.Display) {
	mu.Lock()
	outer, own := captured, new(capture)
	captured = own
	mu.Unlock()
	defer func() {
		mu.Lock()
		defer mu.Unlock()
		outputs = own.outputs
		if captured == own {
			captured = outer
		}
	}()
	run()
	return
}

// Release ends every Capture, including one whose function is stuck and has been left behind.
func Release() {
	mu.Lock()
	defer mu.Unlock()
	captured = nil
}

// keep reports whether a Capture took the output. Updates to outputs made elsewhere pass through.
func keep(output engine.Display) bool {
	mu.Lock()
	defer mu.Unlock()
	if captured == nil {
		return false
	}
	if !output.Update {
		captured.outputs = append(captured.outputs, captured.allowance.Admit(output)...)
		return true
	}
	i := slices.IndexFunc(captured.outputs, func(d engine.Display) bool { return d.ID == output.ID })
	if i >= 0 {
		captured.outputs[i].Data, captured.outputs[i].Metadata = output.Data, output.Metadata
	}
	return i >= 0
}

// detached stands in for the front end in a program that is not a kernel.
type detached struct{}

func (detached) Display(engine.Display) {}
func (detached) Clear(bool)             {}
func (detached) Comm(engine.Comm)       {}

func (detached) Input(context.Context, string) (string, error) {
	return "", errors.New("no notebook is attached")
}
