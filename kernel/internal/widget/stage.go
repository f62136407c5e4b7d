package widget

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

//go:embed style.css
var styleSheet []byte

// A stage is a column of controls with some outputs beneath. Its box is the root of a widget.
//
// The first picture goes in an Image model, which changes without flicker and takes raw bytes.
// What comes before and after it goes in Output models.
type stage struct {
	box, before, picture, after *model
	head, foot                  []*model
}

// newStage puts the outputs between the head's models and the foot's.
func newStage(w *Widget, head, foot []*model) *stage {
	// A style element's rules would be found by a search of the page's text.
	link := `<link rel="stylesheet" href="data:text/css;base64,` + base64.StdEncoding.EncodeToString(styleSheet) + `">`
	style := w.open(controlsModule, "HTML", state{"value": link, "_dom_classes": []string{"lib3d-hidden"}})
	s := &stage{head: append([]*model{style}, head...), foot: foot, before: w.openArea(), after: w.openArea()}
	s.picture = w.open(controlsModule, "Image", state{"format": "png", "value": []byte{}})
	s.box = w.open(controlsModule, "VBox", state{"children": s.children(s.picture), "_dom_classes": []string{"lib3d-live"}})
	mu.Lock()
	defer mu.Unlock()
	w.root = s.box
	return s
}

func (w *Widget) openArea() *model {
	return w.open(outputModule, "Output", state{"outputs": []state{}, "msg_id": ""})
}

func (s *stage) children(middle *model) []string {
	var references []string
	for _, m := range slices.Concat(s.head, []*model{s.before, middle, s.after}, s.foot) {
		if m != nil {
			references = append(references, m.reference())
		}
	}
	return references
}

// show stages outputs and any failure after them. The first for which modelOf has a model is shown by that.
func (s *stage) show(outputs []engine.Display, failure *engine.Error, modelOf func(engine.Display) *model) {
	var middle *model
	before, after := []engine.Display(nil), outputs
	for i, output := range outputs {
		middle = modelOf(output)
		if middle != nil {
			before, after = outputs[:i], outputs[i+1:]
			break
		}
	}
	ending := notebookOutputs(after)
	if failure != nil {
		ending = append(ending, state{"output_type": "error", "ename": failure.Name, "evalue": failure.Value, "traceback": failure.Traceback})
	}
	s.before.set(state{"outputs": notebookOutputs(before)})
	s.after.set(state{"outputs": ending})
	s.box.set(state{"children": s.children(middle)})
}

// pictureOf puts an output in the Image model, if it is a picture.
func (s *stage) pictureOf(output engine.Display) *model {
	encoded, size, ok := display.Picture(output)
	if !ok {
		return nil
	}
	s.picture.set(state{"value": encoded, "width": strconv.Itoa(size.Width)})
	return s.picture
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

// A printout is an Output model in which the browser catches the text that a call prints.
type printout struct {
	*model
	used bool
	text string // as the browser last told it
}

func newPrintout(w *Widget, changed func()) *printout {
	p := &printout{model: w.openArea()}
	p.changed = func(name string, value json.RawMessage) bool {
		var outputs []struct{ Text string }
		if name != "outputs" || json.Unmarshal(value, &outputs) != nil {
			return false
		}
		var text strings.Builder
		for _, output := range outputs {
			text.WriteString(output.Text)
		}
		p.used = p.used || len(outputs) > 0
		p.text = strings.TrimSuffix(text.String(), "\n")
		changed()
		return true
	}
	return p
}

// capture catches what is printed for a request, in place of the last call's text.
func (p *printout) capture(request string, replace bool) {
	p.set(state{"msg_id": request})
	if replace {
		display.Frontend().Clear(true)
	}
}

func (p *printout) release() {
	if p.used {
		// The clear waits for an output, so as not to flicker; this call may have printed none.
		display.Frontend().Display(engine.Display{Data: engine.Bundle{}})
	}
	p.set(state{"msg_id": ""})
}
