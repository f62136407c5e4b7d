// Package notebook shows pictures, rich text, tables and live controls from a cell, asks for
// input, and checks answers.
//
// Its functions return no errors. A mistake, such as showing a figure with a bad formula, panics
// with an error, which ends the cell as any other cell error does.
package notebook

import (
	"strings"
	"sync"

	"github.com/google/uuid"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/widget"
)

// Show shows values at this point of the cell's output, in order with printed text.
// Figures and images show as pictures; [HTML], [Markdown], [LaTeX] and [Table] as rich text;
// anything else as plain text, abridged if it is huge.
//
// A type of your own chooses how it shows with one of these methods:
//
//	MIMEBundle() (map[string]any, error) // MIME type → string or []byte
//	Image() (image.Image, error)
func Show(values ...any) {
	for _, value := range values {
		must(display.Show(widget.Steadied(value)))
	}
}

// Clear removes the cell's output as soon as there is something new to replace it, so a loop
// that clears and shows does not flicker.
func Clear() { display.Clear() }

// HTML is markup that shows as a web page would: notebook.Show(notebook.HTML("<b>bold</b>")).
// It is not escaped; pass other people's text through html.EscapeString.
type HTML string

// MIMEBundle gives the forms in which a notebook shows h.
func (h HTML) MIMEBundle() (map[string]any, error) {
	return richText("text/html", string(h)), nil
}

// Markdown is text that shows as a Markdown cell would, formulas included:
// notebook.Show(notebook.Markdown("**Area:** $\\pi r^2$")).
type Markdown string

// MIMEBundle gives the forms in which a notebook shows m.
func (m Markdown) MIMEBundle() (map[string]any, error) {
	return richText("text/markdown", string(m)), nil
}

// LaTeX is a formula that shows typeset: notebook.Show(notebook.LaTeX(`\frac{a}{b}`)).
// It needs no dollar signs; with them, it is text with formulas in it.
type LaTeX string

// MIMEBundle gives the forms in which a notebook shows l.
func (l LaTeX) MIMEBundle() (map[string]any, error) {
	source := strings.TrimSpace(string(l))
	delimited := strings.Contains(strings.ReplaceAll(source, `\$`, ""), "$") ||
		strings.HasPrefix(source, `\[`) || strings.HasPrefix(source, `\(`)
	if !delimited {
		source = `$\displaystyle ` + source + `$`
	}
	return richText("text/latex", source), nil
}

func richText(mime, source string) map[string]any {
	return map[string]any{mime: source, "text/plain": source}
}

// An Output is a place in the notebook whose content can be replaced, also from a later cell.
type Output struct {
	mu        sync.Mutex
	id        string
	withNotes bool // whether the line of notes has a place yet
}

// Display shows a value as [Show] does, and returns its place for [Output.Update].
func Display(value any) *Output {
	o := &Output{id: uuid.NewString()}
	o.put(value, false)
	return o
}

// Update replaces what the output shows.
func (o *Output) Update(value any) { o.put(value, true) }

// MIMEBundle is empty: the output is in its place already.
func (o *Output) MIMEBundle() (map[string]any, error) { return nil, nil }

func (o *Output) put(value any, update bool) {
	outputs, err := display.Render(widget.Steadied(value))
	must(err)
	o.mu.Lock()
	defer o.mu.Unlock()
	blank := engine.Display{Data: engine.Bundle{}}
	padded := append(outputs, blank, blank)
	content, notes := padded[0], padded[1]
	content.ID, content.Update = o.id, update
	display.Send(content)
	if o.withNotes || len(notes.Data) > 0 {
		notes.ID, notes.Update = o.id+"-notes", o.withNotes
		o.withNotes = true
		display.Send(notes)
	}
}

func must(err error) {
	if err != nil {
		panic(display.Failure{Err: err})
	}
}
