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

// A wordSupervisor runs cells that are lists of words.
type wordSupervisor struct {
	engine.Supervisor
	console engine.Console
}

func (h wordSupervisor) Execute(ctx context.Context, cell engine.Cell) engine.Outcome {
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
	failure = n.Execute(t.Context(), wordSupervisor{console: recorder}, recorder, options)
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
		"\ufeff" + file():                                     `"kept":1.50`,
	} {
		if got, err := run(t, notebook); err != nil || !strings.Contains(got, want) || strings.Contains(got, "stale") {
			t.Errorf("%s: %v\ngot  %s\nwant %s", notebook, err, got, want)
		}
	}
}

func TestWhatIsNotRunStaysAsItWas(t *testing.T) {
	const outputs = `"outputs":[{"data":{"` + widgetView + `":{"model_id":"m"}},"output_type":"display_data"}]`
	const kernel, widgets = `"kernelspec":{"display_name":"Course","name":"course"}`, `"widgets":{"m":1}`
	got, err := run(t, `{"nbformat":4,"metadata":{`+kernel+`,`+widgets+`},"cells":[
		{"cell_type":"code","source":"fail","execution_count":7,"metadata":{"tags":["skip-execution"]},`+outputs+`}]}`)
	for _, want := range []string{outputs, `"execution_count":7`, kernel, widgets} {
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%v\ngot  %s\nwant %s", err, got, want)
		}
	}
}

func TestReplaceSparesAFileSavedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.ipynb")
	n, _ := parse([]byte(file()))
	for _, spare := range []string{"a.executed.ipynb", "a.executed-2.ipynb"} {
		os.WriteFile(path, []byte("edited"), 0o644)
		err := n.Replace(path)
		kept, _ := os.ReadFile(path)
		if _, unread := Read(filepath.Join(dir, spare)); err == nil || !strings.Contains(err.Error(), spare) || unread != nil || string(kept) != "edited" {
			t.Errorf("got %v and %v, and the file holds %q", err, unread, kept)
		}
	}
}

func TestPictureNamesDiffer(t *testing.T) {
	for paths, want := range map[string]string{
		"w1/a.ipynb w2/b.ipynb":                  "a b",
		"w1/a.ipynb w2/A.ipynb w2/b.ipynb":       "w1-a w2-A b",
		"x/w1/a.ipynb y/w1/a.ipynb y/w2/a.ipynb": "x-w1-a y-w1-a w2-a",
		"w1/a.ipynb w2/a.ipynb w1-a.ipynb":       "w1-a w2-a w1-a_2",
	} {
		if got := strings.Join(PictureNames(strings.Fields(paths)), " "); got != want {
			t.Errorf("%s: got %s, want %s", paths, got, want)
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
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"language":"python"}}}`:                      "python, not Go",
	`{"nbformat":4,"cells":[],"metadata":{"language_info":{"name":"python"}}}`:                       "python, not Go",
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"name":"python3"}}}`:                         "Python, not Go",
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"name":"conda-env-algo-py"}}}`:               "Python, not Go",
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"name":"ml","display_name":"Python 3.12"}}}`: "Python, not Go",
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"name":"julia-1.11"}}}`:                      "Julia, not Go",
	`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"name":"ir"}}}`:                              "R, not Go",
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
