package widget

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

func watchedBrowser(t *testing.T) browser {
	b := newBrowser(t)
	StartCell(engine.Cell{ID: t.Name(), Request: "cell", Interactive: true})
	return b
}

// saved returns the outputs that the notebook would be saved with.
func (b browser) saved() (outputs []engine.Display) {
	for _, d := range b.Displays {
		if d.Update {
			outputs[slices.IndexFunc(outputs, func(o engine.Display) bool { return o.ID == d.ID })] = d
		} else {
			outputs = append(outputs, d)
		}
	}
	return outputs
}

func (b browser) wantSaved(want string) {
	b.t.Helper()
	var texts []string
	for _, output := range b.saved() {
		if text := output.Data["text/plain"].(string); text != "" {
			texts = append(texts, text)
		}
	}
	if got := strings.Join(texts, "; "); got != want {
		b.t.Errorf("the notebook has %q, want %q", got, want)
	}
}

func TestNotebookHoldsWhatWasLastShown(t *testing.T) {
	b := watchedBrowser(t)
	w, _ := Interact(func(n int) {
		if n == 1 {
			panic("one")
		}
		for i := 5; i < n; i++ {
			display.Show(i)
		}
		display.Show(strip(n))
	}, []Control{oneToNine})
	b.wantSaved("Image, 5 × 1")
	for n, want := range map[int]string{1: "panic: one", 3: "Image, 3 × 1", 6: "5; Image, 6 × 1", 8: "Image, 8 × 1; 5\n6\n7"} {
		b.change("IntSlider", fmt.Sprintf(`{"value":%d}`, n), false)
		b.wantSaved(want)
	}
	b.change("IntSlider", `{"value":2}`, false)
	b.changeModel(b.all("Output")[0], `{"outputs":[{"output_type":"stream","name":"stdout","text":"printed\n"}]}`, false)
	b.wantSaved("Image, 2 × 1; printed")
	if first := b.saved()[0]; first.Update || !b.shows(0, "VBox") {
		t.Error("the output that shows the controls was changed, which would end a drag")
	}

	w.Close()
	w.Close()
	b.wantSaved("Image, 2 × 1; printed")
	if slices.ContainsFunc(b.saved(), func(o engine.Display) bool { return o.Data[viewMIME] != nil }) || len(b.models()) > 0 {
		t.Error("a closed widget left a view or a model")
	}
}

func TestNotebookHoldsThePoseInWhichTheHandRested(t *testing.T) {
	for _, nested := range []bool{false, true} {
		b := watchedBrowser(t)
		if nested {
			b.interact(func(int) { b.orbit(saddle(1)) }, oneToNine)
		} else {
			b.orbit(saddle(1))
		}
		sent := len(b.Displays)
		b.change("Any", `{"density":2}`, false)
		b.change("Any", `{"density":1,"moving":true,"camera":{"azimuth":1,"elevation":2,"zoom":1}}`, false)
		if len(b.Displays) > sent {
			t.Error("the notebook changed before the hand rested")
		}
		b.change("Any", `{"moving":false}`, false)
		if !bytes.Equal(b.saved()[1].Data["image/png"].([]byte), pngOf(t, saddle(1).View(1, 2).Steady())) {
			t.Errorf("nested %v: the notebook has another picture", nested)
		}
	}
}

func TestNewKernelShowsTheSavedStills(t *testing.T) {
	b := watchedBrowser(t)
	b.interact(strip, oneToNine)
	b.change("IntSlider", `{"value":7}`, false)
	root, blank := b.only("VBox")["id"].(string), b.only("Box")["id"].(string)
	path := filepath.Join(t.TempDir(), "saved.ipynb")
	t.Setenv("JPY_SESSION_NAME", path)
	cell := state{"outputs": append(notebookOutputs(b.saved()), state{"output_type": "stream", "text": []string{"other"}})}
	os.WriteFile(path, encode(state{"cells": []state{{"source": "# Title"}, cell, cell}}), 0o644)

	type saved struct {
		Name  string `json:"model_name"`
		State struct{ Outputs []struct{ Data state } }
	}
	load := func() map[string]saved {
		Comm(engine.Comm{Kind: engine.CommMessage, ID: "page", Data: []byte(`{"method":"request_states"}`)})
		var reply struct{ States map[string]saved }
		json.Unmarshal(b.Comms[len(b.Comms)-1].Data, &reply)
		return reply.States
	}
	if got := load()[root].Name; got != "VBoxModel" {
		t.Errorf("a live widget was given as %s", got)
	}
	StartCell(engine.Cell{Deleted: []string{t.Name()}})
	states := load()
	if stills := states[root].State.Outputs; len(stills) != 1 || stills[0].Data["text/plain"] != "Image, 7 × 1" || len(stills[0].Data) != 2 {
		t.Errorf("the root has %v", stills)
	}
	if got := states[blank]; got.Name != "OutputModel" || len(got.State.Outputs) > 0 {
		t.Errorf("the blank has %v", got)
	}
	os.WriteFile(path, []byte(`{"cells": "`+viewMIME), 0o644)
	if states := load(); len(states) > 0 {
		t.Errorf("a broken file gave %v", states)
	}
}

func TestClientsWithoutOurWidgetsGetPictures(t *testing.T) {
	for variable, cell := range map[string]engine.Cell{
		"COLAB_RELEASE_TAG": {Interactive: true}, "QUARTO_FIG_FORMAT": {}, "JPY_SESSION_NAME": {Interactive: true},
	} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv(variable, "page.md")
			b := newBrowser(t)
			StartCell(cell)
			b.interact(strip, oneToNine)
			b.interact(func(int) { b.orbit(saddle(1)) }, oneToNine)
			b.orbit(saddle(2)).Close()
			pictures := slices.DeleteFunc(slices.Clone(b.Displays), func(d engine.Display) bool { return !isPicture(d) || d.Data[viewMIME] != nil })
			if len(b.Comms) > 0 || len(b.Displays) != 3 || len(pictures) != 3 {
				t.Errorf("got %d messages for widgets, and the outputs %q", len(b.Comms), b.Texts())
			}
		})
	}
}
