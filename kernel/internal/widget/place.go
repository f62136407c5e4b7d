package widget

import (
	"reflect"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// A notebook file holds outputs, but not the models that they show. So each widget also has stills: what it shows
// now, as ordinary outputs. On a live page a blank model hides them. Changing an output rebuilds its view, which
// would end a drag, so the output that shows the widget itself holds no still and never changes.

// blankSuffix makes the id of a widget's blank model from that of its root.
const blankSuffix = "-stills"

// A place is the run of a cell's outputs that belongs to a widget.
type place struct {
	stills []engine.Display // what each output holds besides its view
	main   int              // the output that shows the root
	blank  *model
	live   bool // the first output is the main one, and the others follow the widget
}

var nothing = engine.Display{Data: engine.Bundle{"text/plain": ""}}

// show puts the widget among the outputs of the cell, or of the call of Interact's function that made it.
func (w *Widget) show() {
	if w.outer != nil {
		display.Send(w.root.view(nothing))
		return
	}
	mu.Lock()
	p := &place{stills: w.stills(), live: display.Watched() && display.ShowsWidgets()}
	mu.Unlock()
	switch {
	case p.live:
		// The spare output is for a note or some printed text that comes later.
		p.stills = slices.Concat([]engine.Display{nothing}, p.stills, []engine.Display{nothing})
	case len(p.stills) == 0:
		p.stills = []engine.Display{{Data: engine.Bundle{"text/plain": "Interactive controls"}}}
	default:
		p.main = max(slices.IndexFunc(p.stills, isPicture), 0)
	}
	if len(p.stills) > 1 {
		p.blank = w.openAs(w.root.id+blankSuffix, controlsModule, "Box", state{"children": []string{}, "_dom_classes": []string{"lib3d-hidden"}})
	}
	mu.Lock()
	w.place = p
	mu.Unlock()
	for i := range p.stills {
		display.Send(w.output(i))
	}
}

func isPicture(output engine.Display) bool { return output.Data["image/png"] != nil }

// output returns one of the outputs of the widget's place. Once the widget is closed it is an ordinary one.
func (w *Widget) output(i int) engine.Display {
	output := w.place.stills[i]
	switch {
	case w.models == nil || !display.ShowsWidgets():
	case i == w.place.main:
		output = w.root.view(output)
	default:
		output = w.place.blank.view(output)
	}
	output.ID = w.root.outputID(i)
	return output
}

func (w *Widget) updateOutput(i int) {
	output := w.output(i)
	output.Update = true
	display.Frontend().Display(output)
}

// stills returns what the widget shows, with the widgets in it replaced by their own stills.
func (w *Widget) stills() []engine.Display {
	return w.flatten(w.outputs, func(*Widget) bool { return true })
}

// flatten replaces the views of some inner widgets with their stills.
func (w *Widget) flatten(outputs []engine.Display, chosen func(inner *Widget) bool) (flat []engine.Display) {
	for _, output := range outputs {
		if inner := w.innerShownBy(output); inner != nil && chosen(inner) {
			flat = append(flat, inner.stills()...)
		} else {
			flat = append(flat, output)
		}
	}
	return flat
}

func (w *Widget) innerShownBy(output engine.Display) *Widget {
	for _, inner := range w.inner {
		if inner.root != nil && inner.root.shownBy(output) {
			return inner
		}
	}
	return nil
}

// keep says what the widget shows now, and brings the stills in the notebook up to date.
func (w *Widget) keep(outputs []engine.Display) {
	mu.Lock()
	defer mu.Unlock()
	w.outputs = outputs
	for w.outer != nil {
		w = w.outer.Widget
		if w.busy {
			return // the call ends by keeping all that it showed
		}
	}
	if w.place == nil || !w.place.live || w.models == nil {
		return
	}
	for i, still := range fitted(w.stills(), len(w.place.stills)-1) {
		if !reflect.DeepEqual(still, w.place.stills[i+1]) {
			w.place.stills[i+1] = still
			w.updateOutput(i + 1)
		}
	}
}

// fitted returns exactly count outputs, since a cell that has ended can gain none. Text that has no room
// is joined in the last, and pictures go before text.
func fitted(outputs []engine.Display, count int) []engine.Display {
	if len(outputs) <= count {
		return slices.Concat(outputs, slices.Repeat([]engine.Display{nothing}, count-len(outputs)))
	}
	var kept []engine.Display
	var lines []string
	for _, output := range outputs {
		if text, _ := output.Data["text/plain"].(string); isPicture(output) {
			kept = append(kept, output)
		} else {
			lines = append(lines, text)
		}
	}
	kept = append(kept, plainText(strings.Join(lines, "\n")))
	return fitted(kept[:min(len(kept), count)], count)
}

func plainText(text string) engine.Display {
	return engine.Display{Data: engine.Bundle{"text/plain": text}}
}

// leaveStills turns a closed widget's outputs into ordinary ones.
func (w *Widget) leaveStills() {
	if w.place != nil && display.ShowsWidgets() {
		for i := range w.place.stills {
			w.updateOutput(i)
		}
	}
	w.place = nil
}
