// Package widget speaks the Jupyter widget protocol, for controls bound to a function and for
// figures that the hand moves. Every frame is drawn in the kernel.
package widget

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// maxLive bounds the memory held for clients that never say which cell they are running.
const maxLive = 100

// A Widget is the models behind one output. They live and die together.
type Widget struct {
	cell    string
	models  []*model // nil once it is closed
	root    *model
	outputs []engine.Display // what it shows now
	place   *place           // nil if it has an outer
	outer   *interaction     // whose function made it
	inner   []*Widget        // made by its function's latest call
	busy    bool             // its function is running
	stale   bool             // the browser has changed something since refresh last ran
	// refresh brings the output up to date, in answer to the request with the given id.
	refresh func(request string)
}

// A Guard calls run, and turns a panic into an error for the user.
type Guard func(run func()) *engine.Error

// mu guards these variables, the fields of a Widget and the state of a model.
// It is never held while the user's code runs.
var (
	mu       sync.Mutex
	live     []*Widget // oldest first
	models   = map[string]*model{}
	running  engine.Cell
	calling  *interaction // whose function is running
	released int          // how many times Release has cut calls short
	guard    Guard        = recoverPlainly
)

// SetGuard replaces the plain report of a panic with one that knows the notebook's cells.
func SetGuard(g Guard) {
	mu.Lock()
	defer mu.Unlock()
	guard = g
}

func guarded(run func()) *engine.Error {
	mu.Lock()
	g := guard
	mu.Unlock()
	return g(run)
}

func recoverPlainly(run func()) (failure *engine.Error) {
	defer func() {
		if value := recover(); value != nil {
			text := fmt.Sprint(value)
			failure = &engine.Error{Name: "panic", Value: text, Traceback: []string{text}}
		}
	}()
	run()
	return nil
}

// StartCell frees the widgets of the cell's earlier run, and those of deleted cells.
func StartCell(cell engine.Cell) {
	mu.Lock()
	defer mu.Unlock()
	running = cell
	display.StartCell(cell)
	for _, w := range slices.Clone(live) {
		if w.cell == identity(cell) || slices.Contains(cell.Deleted, w.cell) {
			w.place = nil // its outputs are gone
			w.closeLocked()
		}
	}
}

// Release follows a cell or a Comm. If that was interrupted with a function stuck, which may yet
// wake, it keeps the function from swallowing what is shown from now on.
func Release() {
	mu.Lock()
	defer mu.Unlock()
	if calling != nil {
		for in := calling; in != nil; in = in.outer {
			in.busy = false
		}
		calling, released = nil, released+1
		display.Release()
	}
}

// identity falls back on the code, for clients that send no cell ids.
func identity(cell engine.Cell) string { return cmp.Or(cell.ID, cell.Code) }

// CloseAll frees every widget.
func CloseAll() {
	mu.Lock()
	defer mu.Unlock()
	for _, w := range slices.Clone(live) {
		w.closeLocked()
	}
}

func newWidget() *Widget {
	mu.Lock()
	defer mu.Unlock()
	w := &Widget{cell: identity(running), outer: calling}
	if calling != nil {
		w.cell, calling.inner = calling.cell, append(calling.inner, w)
	}
	if live = append(live, w); len(live) > maxLive {
		live[0].closeLocked()
	}
	return w
}

// Close frees the widget, and leaves what it last showed.
func (w *Widget) Close() {
	mu.Lock()
	defer mu.Unlock()
	w.closeLocked()
}

func (w *Widget) closeLocked() {
	open := w.models
	w.outputs = w.stills()
	w.models = nil
	w.leaveStills()
	for _, m := range slices.Backward(open) {
		if models[m.id] != nil {
			delete(models, m.id)
			closeComm(m.id)
		}
	}
	for _, inner := range w.inner {
		inner.closeLocked()
	}
	w.inner = nil
	live = slices.DeleteFunc(live, func(other *Widget) bool { return other == w })
}

func closeComm(id string) {
	send(engine.Comm{Kind: engine.CommClose, ID: id, Data: json.RawMessage("{}")})
}

func (w *Widget) invalidate() {
	mu.Lock()
	defer mu.Unlock()
	w.stale = true
}

// Comm handles a message from the browser. While more are waiting it only notes the changes, so
// that what is drawn is where the hand is now.
func Comm(message engine.Comm) {
	switch message.Kind {
	case engine.CommOpen:
		if message.Target != controlTarget {
			closeComm(message.ID)
		}
	case engine.CommClose:
		forget(message.ID)
	case engine.CommMessage:
		dispatch(message)
	}
	if message.More {
		return
	}
	for w := nextStale(); w != nil; w = nextStale() {
		w.refresh(message.Request)
	}
}

func forget(id string) {
	mu.Lock()
	defer mu.Unlock()
	if m := models[id]; m != nil {
		delete(models, id)
		m.owner.closeLocked()
	}
}

func dispatch(message engine.Comm) {
	var data struct {
		Method string
		State  map[string]json.RawMessage
	}
	if json.Unmarshal(message.Data, &data) != nil {
		return
	}
	mu.Lock()
	m := models[message.ID]
	mu.Unlock()
	switch {
	case data.Method == "request_states":
		sendAllStates(message.ID)
	case m == nil: // sent before the browser heard of the close
	case data.Method == "request_state":
		m.sendState()
	case data.Method == "update":
		m.receive(data.State)
	}
}

func nextStale() *Widget {
	mu.Lock()
	defer mu.Unlock()
	for _, w := range live {
		if w.stale {
			w.stale = false
			return w
		}
	}
	return nil
}
