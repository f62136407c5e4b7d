package runner

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// A wordHost runs cells that are lists of words.
type wordHost struct {
	engine.Host
	console engine.Console
}

func (h wordHost) Execute(ctx context.Context, cell engine.Cell) engine.Outcome {
	for word := range strings.FieldsSeq(cell.Code) {
		switch word {
		case "fail":
			return engine.Outcome{Error: &engine.Error{Name: "Failed", Traceback: []string{"\x1b[1;31mred\x1b[0m"}}}
		case "hang":
			<-ctx.Done()
		case "clear", "clear-later":
			h.console.Clear(word == "clear-later")
		case "show", "update":
			h.console.Display(engine.Display{Data: engine.Bundle{"text/plain": word, widgetView: "live"}, ID: "d", Update: word == "update"})
		case "erase":
			h.console.Display(engine.Display{ID: "d", Update: true})
		default:
			h.console.Print(engine.Stdout, word)
		}
	}
	return engine.Outcome{}
}

func code(source, tag string) string {
	return `{"cell_type":"code","source":["` + source + `"],"metadata":{"tags":["` + tag + `"]},"outputs":["stale"]}`
}

func file(cells ...string) string {
	return `{"nbformat":4,"metadata":{"kept":1.50},"cells":[` + strings.Join(cells, ",") + `]}`
}

// run executes a notebook and returns what is written, without its layout.
func run(t *testing.T, text string) (written string, failure error) {
	t.Helper()
	n, err := parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	recorder, options := &Recorder{}, Options{Progress: io.Discard}
	if strings.Contains(text, "hang") {
		options.Timeout = time.Millisecond
	}
	failure = n.Execute(t.Context(), wordHost{console: recorder}, recorder, options)
	path := filepath.Join(t.TempDir(), "out.ipynb")
	if err := n.Write(path); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	compact, _ := json.Marshal(json.RawMessage(saved))
	return string(compact), failure
}

func TestOutputsAreStoredAsAFrontEndWouldShowThem(t *testing.T) {
	stream := func(text string) string { return `[{"name":"stdout","output_type":"stream","text":["` + text + `"]}]` }
	for notebook, want := range map[string]string{
		file(code("a b", "")):                                 stream("ab"),
		file(code("a clear b", "")):                           stream("b"),
		file(code("a clear-later b", "")):                     stream("b"),
		file(code("a clear-later", "")):                       stream("a"),
		file(code("a show erase", "")):                        stream("a"),
		file(code("show", ""), code("update", "")):            `[{"data":{"text/plain":["update"]},`,
		file(code("fail", "raises-exception"), code("a", "")): stream("a"),
		file(code("fail", "skip-execution")):                  `"execution_count":null`,
		"\ufeff" + file():                                     `"kept":1.50`,
	} {
		if got, err := run(t, notebook); err != nil || !strings.Contains(got, want) || strings.Contains(got, "stale") {
			t.Errorf("%s: %v\ngot  %s\nwant %s", notebook, err, got, want)
		}
	}
}

func TestFailureNamesItsCell(t *testing.T) {
	for source, want := range map[string]string{
		"fail": "cell 2 (In[1]) failed: fail\nred",
		"hang": "cell 2 (In[1]) failed: hang\nInterrupted: the cell took longer than 1ms",
	} {
		got, err := run(t, file(`{"cell_type":"markdown","source":""}`, code(source, ""), code("later", "")))
		if err == nil || err.Error() != want || strings.Contains(got, `"stream"`) || strings.Contains(got, "stale") {
			t.Errorf("got %q\n%s", err, got)
		}
	}
}

var refused = map[string]string{
	"":                          "not a notebook",
	"null":                      "not a notebook",
	file() + "x":                "text follows",
	`{"nbformat":3,"cells":[]}`: "nbformat 4",
	file("7"):                   "cell 1 has no source",
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"language":"python"}}}`: "python, not Go",
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range refused {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// FuzzParse checks that whatever is accepted is still accepted once saved.
func FuzzParse(f *testing.F) {
	f.Add(file(code("a", "tag")))
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse([]byte(text)); err == nil {
			written, _ := run(t, text)
			if _, err := parse([]byte(written)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
