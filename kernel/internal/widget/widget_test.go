package widget

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/display/displaytest"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/host"
)

// A browser works out what a page would hold from the messages sent to it.
type browser struct {
	*displaytest.Recorder
	t *testing.T
}

func newBrowser(t *testing.T) browser {
	t.Cleanup(CloseAll)
	StartCell(engine.Cell{ID: t.Name()})
	return browser{displaytest.Attach(), t}
}

func (b browser) models() map[string]state {
	open := map[string]state{}
	for _, message := range b.Comms {
		var data struct {
			State state
			Paths [][]string `json:"buffer_paths"`
		}
		json.Unmarshal(message.Data, &data)
		switch message.Kind {
		case engine.CommOpen:
			open[message.ID] = state{"id": message.ID}
		case engine.CommClose:
			delete(open, message.ID)
		}
		if m := open[message.ID]; m != nil {
			for name, value := range data.State {
				m[name] = value
			}
			for i, path := range data.Paths {
				m[path[0]] = message.Buffers[i]
			}
		}
	}
	return open
}

// all returns the open models of a kind, oldest first.
func (b browser) all(kind string) (found []state) {
	open := b.models()
	for _, message := range b.Comms {
		if m := open[message.ID]; message.Kind == engine.CommOpen && m["_model_name"] == kind+"Model" {
			found = append(found, m)
		}
	}
	return found
}

func (b browser) only(kind string) state {
	b.t.Helper()
	found := b.all(kind)
	if len(found) != 1 {
		b.t.Fatalf("%d models of kind %s", len(found), kind)
	}
	return found[0]
}

func (b browser) change(kind, update string, more bool) {
	b.t.Helper()
	b.changeModel(b.only(kind), update, more)
}

func (b browser) changeModel(m state, update string, more bool) {
	data := `{"method":"update","state":` + update + `}`
	Comm(engine.Comm{Kind: engine.CommMessage, ID: m["id"].(string), Data: []byte(data), Request: "request", More: more})
}

// stage lists what is under the controls of the newest widget that a cell has shown, from the top.
func (b browser) stage() string {
	var root string
	for _, output := range b.Displays {
		if id := viewed(output.Data[viewMIME]); id != "" && !strings.HasSuffix(id, blankSuffix) {
			root = id
		}
	}
	return b.describe(root)
}

// viewed returns the id in a widget's view.
func viewed(view any) string {
	var data struct {
		ID string `json:"model_id"`
	}
	json.Unmarshal(encode(view), &data)
	return data.ID
}

func (b browser) describe(box string) string {
	var shown []string
	for _, child := range b.models()[box]["children"].([]any) {
		id := strings.TrimPrefix(child.(string), "IPY_MODEL_")
		m := b.models()[id]
		switch m["_model_name"] {
		case "VBoxModel":
			shown = append(shown, b.describe(id))
		case "ImageModel":
			shown = append(shown, fmt.Sprint("picture ", m["width"]))
		case "AnyModel":
			shown = append(shown, "orbit")
		case "OutputModel":
			for _, output := range m["outputs"].([]any) {
				text := output.(map[string]any)["evalue"]
				if data, ok := output.(map[string]any)["data"].(map[string]any); ok {
					text = data["text/plain"]
					if data[viewMIME] != nil {
						text = b.describe(viewed(data[viewMIME]))
					}
				}
				shown = append(shown, text.(string))
			}
		}
	}
	return strings.Join(shown, "; ")
}

func (b browser) wantStage(want string) {
	b.t.Helper()
	if got := b.stage(); got != want {
		b.t.Errorf("the stage has %q, want %q", got, want)
	}
}

func (b browser) interact(function any, controls ...Control) {
	b.t.Helper()
	if _, err := Interact(function, controls); err != nil {
		b.t.Fatal(err)
	}
}

var oneToNine = Control{Kind: IntSlider, Label: "n", Min: 1, Max: 9}

func strip(n int) image.Image { return image.NewGray(image.Rect(0, 0, n, 1)) }

func TestEachControlGivesItsArgument(t *testing.T) {
	b := newBrowser(t)
	b.interact(func(a float32, n uint8, f func(float64) float64, on bool, c color.Color) string {
		return fmt.Sprint(a, n, f(4), on, c)
	},
		Control{Kind: Slider, Min: -2, Max: 2}, Control{Kind: Slider, Min: 1, Max: 10},
		Control{Kind: Dropdown, Options: []any{map[string]func(float64) float64{"sqrt": math.Sqrt, "abs": math.Abs}}, Start: "sqrt"},
		Control{Kind: Checkbox, Start: true}, Control{Kind: ColorPicker, Start: "Red"})
	b.wantStage("0 5 2 true {255 0 0 255}")
	if slider := b.only("FloatSlider"); slider["step"] != 0.01 || slider["readout_format"] != ".2f" {
		t.Errorf("slider %v", slider)
	}
	b.change("FloatSlider", `{"value":1.5}`, false)
	b.change("IntSlider", `{"value":99}`, false)
	b.change("Dropdown", `{"index":0}`, false)
	b.change("Checkbox", `{"value":false}`, false)
	b.change("ColorPicker", `{"value":"#0f8"}`, false)
	b.wantStage("1.5 10 4 false {0 255 136 255}")

	b.change("FloatSlider", `{"value":"x"}`, false)
	b.change("FloatSlider", `{"max":0}`, false)
	b.change("Dropdown", `{"index":null}`, false)
	b.change("Dropdown", `{"index":2}`, false)
	b.change("ColorPicker", `{"value":"#12"}`, false)
	b.change("Checkbox", `[`, false)
	b.wantStage("1.5 10 4 false {0 255 136 255}")
}

func TestMisfitsAreRefused(t *testing.T) {
	b := newBrowser(t)
	number, whole, text := func(float64) {}, func(uint8) {}, func(string) {}
	for _, c := range []struct {
		function any
		control  Control
		want     string
	}{
		{3, oneToNine, "must be a function"},
		{func(a, b int) {}, oneToNine, "needs one control"},
		{text, oneToNine, "does not fit the type string"},
		{number, Control{}, "make it with"},
		{number, Control{Kind: Slider, Min: 2, Max: 1}, "low to high"},
		{number, Control{Kind: Slider, Max: math.Inf(1)}, "finite"},
		{number, Control{Kind: Slider, Max: math.NaN()}, "finite"},
		{number, Control{Kind: Slider, Max: 1, Step: -1}, "positive"},
		{number, Control{Kind: Slider, Max: 1, Start: 2}, "not between 0 and 1"},
		{whole, Control{Kind: Slider, Max: 1.5}, "1.5 is not one"},
		{whole, Control{Kind: Slider, Max: 300}, "300 does not fit"},
		{whole, Control{Kind: Dropdown, Options: []any{1, 2.5}}, "2.5 does not fit"},
		{text, Control{Kind: Dropdown, Options: []any{[]string{}}}, "from 1 to"},
		{text, Control{Kind: Dropdown, Options: []any{"a"}, Start: "b"}, "not one of its options"},
		{text, Control{Kind: Dropdown, Options: []any{"a"}, Step: 1}, "only a slider"},
		{text, Control{Kind: ColorPicker, Start: "reddish"}, "not a colour"},
		{func(bool) {}, Control{Kind: Checkbox, Start: 1}, "must be a bool"},
	} {
		if _, err := Interact(c.function, []Control{c.control}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if len(b.Comms) > 0 {
		t.Error("models were opened")
	}
}

func TestStaleChangesAreDropped(t *testing.T) {
	b := newBrowser(t)
	var calls []int
	b.interact(func(n int) { calls = append(calls, n) }, oneToNine)
	for n := 1; n <= 9; n++ {
		b.change("IntSlider", fmt.Sprintf(`{"value":%d}`, n), true)
	}
	Comm(engine.Comm{Kind: engine.CommMessage, ID: "another"})
	if !slices.Equal(calls, []int{5, 9}) {
		t.Errorf("called with %v", calls)
	}
}

func TestFailuresShowInPlace(t *testing.T) {
	b := newBrowser(t)
	b.interact(func(n int) (any, error) {
		display.Show("above")
		switch n {
		case 1:
			panic("one")
		case 2:
			return nil, errors.New("two")
		}
		display.Show(strip(n))
		return "below", nil
	}, oneToNine)
	b.wantStage("above; picture 5; below")
	if _, size, _ := display.Picture(b.Displays[1]); size.Width != 5 || !b.shows(1, "VBox") {
		t.Errorf("want an output with the widget and a PNG, got %v", b.Displays)
	}
	for n, want := range []string{"above; one", "above; two", "above; picture 3; below"} {
		b.change("IntSlider", fmt.Sprintf(`{"value":%d}`, n+1), false)
		b.wantStage(want)
	}
}

func (b browser) shows(output int, kind string) bool {
	return bytes.Contains(b.Displays[output].Data[viewMIME].(json.RawMessage), []byte(b.only(kind)["id"].(string)))
}

func TestNotesShowOnceWithOrWithoutWidgets(t *testing.T) {
	b := newBrowser(t)
	figure := lib3d.Points([]float64{0, 1}, []float64{0, 1}, []float64{0, math.NaN()}).Size(40, 30)
	b.interact(func(int) *lib3d.Figure { return figure }, oneToNine)
	b.wantStage("picture 40; " + figure.Notes()[0])
	if len(b.Displays) != 2 || !b.shows(0, "VBox") || !b.shows(1, "Box") || b.Displays[1].Data["text/plain"] != figure.Notes()[0] {
		t.Errorf("want the stage, then the note behind a blank widget, got %v", b.Displays)
	}
}

func TestFailedFirstCallFailsAnUnwatchedCell(t *testing.T) {
	for _, watched := range []bool{false, true} {
		CloseAll()
		b := newBrowser(t)
		StartCell(engine.Cell{Request: "cell", Interactive: watched})
		_, err := Interact(func(n int) *lib3d.Figure { return lib3d.Plot("x").Size(10*(n-5), 30) }, []Control{oneToNine})
		if (err == nil) != watched || err != nil && !strings.Contains(err.Error(), "Size(0, 30)") {
			t.Errorf("watched %v: got error %v", watched, err)
		}
		b.change("IntSlider", `{"value":9}`, false)
		b.wantStage("picture 40")
	}
}

func TestPrintedTextIsCapturedOnlyForAPerson(t *testing.T) {
	for _, watched := range []bool{false, true} {
		b := newBrowser(t)
		StartCell(engine.Cell{Request: "cell", Interactive: watched})
		b.interact(strip, oneToNine)
		if slices.ContainsFunc(b.Comms, func(c engine.Comm) bool { return bytes.Contains(c.Data, []byte(`"msg_id":"cell"`)) }) != watched {
			t.Errorf("wrong when a person is watching: %v", watched)
		}
	}
}

func TestInterruptedFirstCallLeavesNothing(t *testing.T) {
	b := newBrowser(t)
	ctx, cancel := context.WithCancel(t.Context())
	host.Set(&host.Host{Context: ctx})
	defer host.Set(nil)
	if _, err := Interact(func(int) { cancel() }, []Control{oneToNine}); !errors.Is(err, context.Canceled) || len(b.models()) > 0 {
		t.Errorf("got %v and %d models", err, len(b.models()))
	}
}

func TestReloadedPageGetsTheLatestState(t *testing.T) {
	b := newBrowser(t)
	b.interact(strip, oneToNine)
	b.change("IntSlider", `{"value":7}`, false)
	slider, picture := b.only("IntSlider"), b.only("Image")
	Comm(engine.Comm{Kind: engine.CommOpen, ID: "page", Target: controlTarget})
	Comm(engine.Comm{Kind: engine.CommMessage, ID: "page", Data: []byte(`{"method":"request_states"}`)})
	reply := b.Comms[len(b.Comms)-1]
	var data struct {
		States map[string]struct{ State state }
		Paths  [][]string `json:"buffer_paths"`
	}
	json.Unmarshal(reply.Data, &data)
	if reply.ID != "page" || data.States[slider["id"].(string)].State["value"] != 7.0 ||
		fmt.Sprint(data.Paths) != fmt.Sprintf("[[%s state value]]", picture["id"]) || !bytes.Equal(reply.Buffers[0], picture["value"].([]byte)) {
		t.Errorf("got %s", reply.Data)
	}
}

func TestUnknownTargetIsClosed(t *testing.T) {
	b := newBrowser(t)
	Comm(engine.Comm{Kind: engine.CommOpen, ID: "x", Target: "other"})
	if len(b.Comms) != 1 || b.Comms[0].Kind != engine.CommClose || b.Comms[0].ID != "x" {
		t.Errorf("got %v", b.Comms)
	}
}

func TestWidgetsAreFreed(t *testing.T) {
	b := newBrowser(t)
	run := func(cell engine.Cell) { StartCell(cell); b.interact(strip, oneToNine) }
	run(engine.Cell{ID: "a", Code: "first"})
	each := len(b.models())
	want := func(widgets int, after string) {
		t.Helper()
		if got := len(b.models()); got != widgets*each || len(models) != got {
			t.Errorf("after %s: %d models in the browser and %d here, want %d", after, got, len(models), widgets*each)
		}
	}
	run(engine.Cell{ID: "a", Code: "edited"})
	want(1, "running a cell again")
	run(engine.Cell{ID: "b", Code: "edited"})
	want(2, "a copy of the cell")
	run(engine.Cell{Code: "no id", Deleted: []string{"a", "b"}})
	run(engine.Cell{Code: "no id"})
	want(1, "deleting cells and repeating code")
	for i := range maxLive + 5 {
		run(engine.Cell{Code: fmt.Sprint(i)})
	}
	want(maxLive, "too many")

	CloseAll()
	b.interact(func(float64) { b.interact(strip, oneToNine) }, Control{Kind: Slider, Max: 1})
	b.change("FloatSlider", `{"value":1}`, false)
	want(2, "calling a function that makes a widget")
	CloseAll()
	want(0, "closing all")
}
