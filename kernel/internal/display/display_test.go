package display_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/display/displaytest"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

type bundle map[string]any

func (b bundle) MIMEBundle() (map[string]any, error) { return b, nil }
func (b bundle) String() string                      { return "a bundle" }

type misdeclared struct{}

func (misdeclared) MIMEBundle() map[string]any { return nil }

type dense struct{ err error }

func (d dense) Image() (image.Image, error) { return image.NewGray(image.Rect(0, 0, 8, 6)), d.err }
func (dense) DisplaySize() (int, int)       { return 4, 3 }
func (dense) Notes() []string               { return []string{"z < 5", "cut"} }

func TestPicturesAreDisplaysAndTheRestIsTheResult(t *testing.T) {
	page := displaytest.Attach()
	img := image.NewRGBA(image.Rect(5, 5, 8, 7))
	img.Set(5, 5, color.RGBA{R: 255, A: 255})
	result, err := display.Result(1.5, img, "a", (*image.RGBA)(nil), bundle{})
	if err != nil || result["text/plain"] != `1.5, "a", <nil>` || len(page.Displays) != 1 {
		t.Fatalf("got %v, %v and %d displays", result, err, len(page.Displays))
	}
	encoded, size, _ := display.Picture(page.Displays[0])
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil || size != (display.Size{Width: 3, Height: 2}) || decoded.At(0, 0) != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("got a picture of %v, %v", size, err)
	}
}

func TestDensePictureKeepsItsSizeAndNotes(t *testing.T) {
	page := displaytest.Attach()
	if result, err := display.Result(dense{}); result != nil || err != nil {
		t.Fatal(result, err)
	}
	if got := string(page.Displays[0].Metadata); got != `{"image/png":{"width":4,"height":3}}` {
		t.Errorf("metadata %s", got)
	}
	if notes := page.Displays[1].Data; notes["text/plain"] != "z < 5 · cut" || !strings.Contains(notes["text/html"].(string), "z &lt; 5") {
		t.Errorf("notes %v", notes)
	}
}

func BenchmarkImage(b *testing.B) {
	img := image.NewRGBA(image.Rect(0, 0, 800, 600))
	for i := range 800 * 600 {
		img.SetRGBA(i%800, i/800, color.RGBA{uint8(i % 800), uint8(i / 800), 128, 255})
	}
	for b.Loop() {
		display.Render(img)
	}
}

func TestOwnBundle(t *testing.T) {
	outputs, err := display.Render(bundle{
		"image/svg+xml": []byte("<svg/>"), "image/gif": []byte{1}, "application/json": map[string]int{"a": 1}, "application/geo+json": `{ }`,
	})
	want := engine.Bundle{
		"image/svg+xml": "<svg/>", "image/gif": []byte{1}, "text/plain": "a bundle",
		"application/json": json.RawMessage(`{"a":1}`), "application/geo+json": json.RawMessage(`{}`),
	}
	if err != nil || !cmp.Equal(outputs[0].Data, want) {
		t.Errorf("got %v, %v", outputs, err)
	}
}

func TestWhatCannotShowIsAnError(t *testing.T) {
	page := displaytest.Attach()
	for want, value := range map[string]any{
		"bad formula":       dense{errors.New("bad formula")},
		"method must be":    misdeclared{},
		"not int":           bundle{"text/html": 3},
		"invalid character": bundle{"application/json": "{x"},
		"0 × 0":             &image.RGBA{},
		"must have from 1":  image.NewUniform(color.White),
	} {
		if _, err := display.Result(value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if len(page.Displays) > 0 {
		t.Errorf("showed %v", page.Texts())
	}
}

func watch(t *testing.T) {
	display.StartCell(engine.Cell{ID: "cell", Interactive: true})
	t.Cleanup(func() { display.StartCell(engine.Cell{}) })
}

func TestOnlyLongWorkGetsABar(t *testing.T) {
	watch(t)
	synctest.Test(t, func(t *testing.T) {
		page := displaytest.Attach()
		var w display.Watcher
		work := func(task string, steps int, step func()) {
			for i := range steps {
				w.Progress(task, i, steps)
				step()
			}
			w.Progress(task, steps, steps)
		}
		short := func() { work("Sampling", 100, func() { time.Sleep(time.Millisecond) }) }
		for range 20 {
			short()
		}
		if len(page.Displays) > 0 {
			t.Fatalf("short work showed %v", page.Texts())
		}
		work("Frames", 30, short)
		w.Close()
		texts := page.Texts()
		if texts[0] != "Frames 7/30" || texts[13] != "Frames 20/30, about 1s left" || len(texts) != 24 || texts[23] != "" {
			t.Errorf("got %q", texts)
		}
		for i, d := range page.Displays {
			if d.ID != page.Displays[0].ID || d.Update != (i > 0) {
				t.Errorf("output %d is not an update of the first", i)
			}
		}
	})
}

func TestDocumentsGetNoTraceOfLongWork(t *testing.T) {
	for client, want := range map[string][]string{"nbconvert": {"Own 0/2", "Own 2/2"}, "page.md": {"Own 2/2"}} {
		if client == "page.md" { // MyST
			t.Setenv("JPY_SESSION_NAME", client)
		}
		display.StartCell(engine.Cell{Interactive: client == "page.md"})
		synctest.Test(t, func(t *testing.T) {
			page := displaytest.Attach()
			var w display.Watcher
			var own display.Bar
			own.Set("Own", 0, 2)
			for done := range 3 {
				w.Progress("Sampling", done, 2)
				time.Sleep(time.Second)
			}
			own.Set("Own", 2, 2)
			w.Close()
			if got := page.Texts(); !cmp.Equal(got, want) {
				t.Errorf("%s got %q", client, got)
			}
		})
		os.Unsetenv("JPY_SESSION_NAME")
	}
}

func TestInterruptedWorkLosesItsBar(t *testing.T) {
	watch(t)
	synctest.Test(t, func(t *testing.T) {
		page := displaytest.Attach()
		var w display.Watcher
		w.Progress("Reading", 0, 9)
		time.Sleep(time.Second)
		w.Progress("Reading", 1, 9)
		w.Close()
		if got := page.Texts(); !cmp.Equal(got, []string{"Reading 1/9", ""}) {
			t.Errorf("got %q", got)
		}
	})
}

func TestBarCatchesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		page := displaytest.Attach()
		var bar display.Bar
		for done := range 3 {
			bar.Set("Work", done, 9)
		}
		time.Sleep(150 * time.Millisecond) // a slow step
		bar.Set("Work", 3, 9)
		new(display.Watcher).Close() // the cell ends
		if got := page.Texts(); !cmp.Equal(got, []string{"Work 0/9", "Work 2/9", "Work 3/9"}) {
			t.Errorf("got %q", got)
		}
	})
}
