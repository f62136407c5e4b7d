package widget

import (
	"encoding/json"
	"slices"
	"strconv"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// A stage is a column of controls with the outcome of a call beneath.
//
// The first picture goes in an Image model, which changes without flicker and takes raw bytes.
// What comes before and after it goes in Output models.
type stage struct {
	box, before, picture, after, printed *model
	inputs                               []*model
	hasPrinted                           bool
}

func newStage(w *Widget, inputs []*model) *stage {
	area := func() *model { return w.open(outputModule, "Output", state{"outputs": []state{}, "msg_id": ""}) }
	s := &stage{inputs: inputs, before: area(), after: area(), printed: area()}
	s.picture = w.open(controlsModule, "Image", state{"format": "png", "value": []byte{}})
	s.box = w.open(controlsModule, "VBox", state{"children": s.children(s.picture)})
	s.printed.changed = func(name string, value json.RawMessage) bool {
		s.hasPrinted = s.hasPrinted || name == "outputs" && len(value) > len("[]")
		return name == "outputs"
	}
	return s
}

func (s *stage) children(middle *model) []string {
	var references []string
	for _, m := range slices.Concat(s.inputs, []*model{s.before, middle, s.after, s.printed}) {
		if m != nil {
			references = append(references, m.reference())
		}
	}
	return references
}

// capturePrinted has the browser put the text printed for a request on the stage, in place of the last call's.
func (s *stage) capturePrinted(request string, replace bool) {
	s.printed.set(state{"msg_id": request})
	if replace {
		display.Frontend().Clear(true)
	}
}

func (s *stage) releasePrinted() {
	if s.hasPrinted {
		// The clear waits for an output, so as not to flicker; this call may have printed none.
		display.Frontend().Display(engine.Display{Data: engine.Bundle{}})
	}
	s.printed.set(state{"msg_id": ""})
}

// show stages outputs and any failure after them. If turnable is set, it is among the outputs.
// It returns the index of the main picture, or 0.
func (s *stage) show(outputs []engine.Display, turnable *model, failure *engine.Error) int {
	before, after := []engine.Display(nil), outputs
	i, middle := s.placePicture(outputs, turnable)
	if middle != nil {
		before, after = outputs[:i], outputs[i+1:]
	}
	ending := notebookOutputs(after)
	if failure != nil {
		ending = append(ending, state{"output_type": "error", "ename": failure.Name, "evalue": failure.Value, "traceback": failure.Traceback})
	}
	s.before.set(state{"outputs": notebookOutputs(before)})
	s.after.set(state{"outputs": ending})
	s.box.set(state{"children": s.children(middle)})
	return i
}

// An outcome is what a call showed, and how it failed.
type outcome struct {
	outputs []engine.Display
	main    int // the index of the output that best stands for them all
	failure *engine.Error
}

// views returns the cell's outputs. Where widgets cannot show, they are those of the call. Where they can,
// the main one is the stage, which holds the others, and so those are blank.
func (s *stage) views(o outcome) []engine.Display {
	views := slices.Clone(o.outputs)
	if o.failure != nil {
		views = append(views, engine.Display{Data: engine.Bundle{"text/plain": o.failure.Name + ": " + o.failure.Value}})
	}
	if len(views) == 0 {
		views = []engine.Display{{Data: engine.Bundle{"text/plain": "Interactive controls"}}}
	}
	var blank *model
	if len(views) > 1 {
		blank = s.box.owner.open(controlsModule, "Box", state{"children": []string{}})
	}
	for i, output := range views {
		if i == o.main {
			views[i] = s.box.view(output)
		} else {
			views[i] = blank.view(output)
		}
	}
	return views
}

// placePicture finds the output that gets a model of its own, if there is one.
func (s *stage) placePicture(outputs []engine.Display, turnable *model) (int, *model) {
	for i, output := range outputs {
		if turnable != nil {
			if turnable.shownBy(output) {
				return i, turnable
			}
		} else if encoded, size, ok := display.Picture(output); ok && output.Data[viewMIME] == nil {
			s.picture.set(state{"value": encoded, "width": strconv.Itoa(size.Width)})
			return i, s.picture
		}
	}
	return 0, nil
}

// notebookOutputs puts displays in the form that a notebook file, and so an Output model, holds.
func notebookOutputs(displays []engine.Display) []state {
	outputs := []state{}
	for _, d := range displays {
		metadata := d.Metadata
		if metadata == nil {
			metadata = json.RawMessage("{}")
		}
		outputs = append(outputs, state{"output_type": "display_data", "data": d.Data, "metadata": metadata})
	}
	return outputs
}
