package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

// A widget's view needs a live kernel. Without it, front ends show the picture that comes with it.
const widgetView = "application/vnd.jupyter.widget-view+json"

// An output is one item under a cell.
type output struct {
	kind     string // nbformat's output_type
	stream   engine.Stream
	text     []byte
	data     engine.Bundle
	metadata json.RawMessage
	count    int
	failure  *engine.Error
}

// stored returns the output as nbformat has it, or nil if nothing of it shows.
func (o *output) stored() object {
	switch o.kind {
	case "stream":
		return object{"output_type": o.kind, "name": o.stream, "text": splitLines(string(o.text))}
	case "error":
		return object{"output_type": o.kind, "ename": o.failure.Name, "evalue": o.failure.Value, "traceback": o.failure.Lines()}
	}
	data := object{}
	for mime, value := range o.data {
		if text, ok := value.(string); ok && (strings.HasPrefix(mime, "text/") || mime == "image/svg+xml") {
			value = splitLines(text)
		}
		data[mime] = value
	}
	if delete(data, widgetView); len(data) == 0 {
		return nil
	}
	stored := object{"output_type": o.kind, "data": data, "metadata": wire.Object(o.metadata)}
	if o.kind == "execute_result" {
		stored["execution_count"] = o.count
	}
	return stored
}

// A Recorder is an engine.Console that keeps outputs in a notebook's cells, as a front end would.
type Recorder struct {
	// Echo, if set, also gets the printed text and the results.
	Echo io.Writer

	mu           sync.Mutex
	cell         *cell
	clearPending bool
	updatable    map[string][]*output
}

// enter directs the outputs from now on to c.
func (r *Recorder) enter(c *cell) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cell, r.clearPending = c, false
}

func (r *Recorder) add(o *output, displayID string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cell == nil {
		return
	}
	if r.clearPending {
		r.cell.outputs, r.clearPending = nil, false
	}
	if r.Echo != nil {
		r.Echo.Write(o.text)
		if text, _ := o.data["text/plain"].(string); text != "" {
			fmt.Fprintln(r.Echo, text)
		}
	}
	if n := len(r.cell.outputs); n > 0 && o.kind == "stream" && r.cell.outputs[n-1].stream == o.stream {
		r.cell.outputs[n-1].text = append(r.cell.outputs[n-1].text, o.text...)
		return
	}
	r.cell.outputs = append(r.cell.outputs, o)
	if displayID != "" {
		if r.updatable == nil {
			r.updatable = map[string][]*output{}
		}
		r.updatable[displayID] = append(r.updatable[displayID], o)
	}
}

// Print records printed text.
func (r *Recorder) Print(stream engine.Stream, text string) {
	r.add(&output{kind: "stream", stream: stream, text: []byte(text)}, "")
}

// Display records or updates a rich output.
func (r *Recorder) Display(display engine.Display) {
	r.mu.Lock()
	for _, o := range r.updatable[display.ID] {
		o.data, o.metadata = display.Data, display.Metadata
	}
	r.mu.Unlock()
	if !display.Update {
		r.add(&output{kind: "display_data", data: display.Data, metadata: display.Metadata}, display.ID)
	}
}

// Clear empties the cell's outputs, now or when the next one comes.
func (r *Recorder) Clear(wait bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clearPending = wait; !wait && r.cell != nil {
		r.cell.outputs = nil
	}
}

// Input fails: there is nobody to ask.
func (*Recorder) Input(context.Context, string) (string, error) { return "", io.EOF }

// Comm does nothing: a file has no live widgets.
func (*Recorder) Comm(engine.Comm) {}

// Lost does nothing, for the same reason.
func (*Recorder) Lost() {}
