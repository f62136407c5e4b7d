package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestShowing(t *testing.T) {
	k := Start(t)
	showsInOrder(t, k)
	showsDenseFigureWithNotes(t, k)
	showsOwnBundle(t, k)
	abridgesValues(t, k)
	updatesOutputs(t, k)
	asksForInput(t, k)
	reportsFailures(t, k)
}

func showsInOrder(t *testing.T, k *Kernel) {
	r := k.Run(`fmt.Println("a")
notebook.Show(image.NewGray(image.Rect(0, 0, 3, 2)), notebook.HTML("<b>b</b>"))
fmt.Println("c")
notebook.Clear()
notebook.Show(notebook.Markdown("*d*"), notebook.LaTeX("e"))
notebook.Table([]struct{ Name string }{{"<f>"}})`)
	var got []string
	for _, output := range r.Outputs {
		data, _ := output.Content["data"].(Object)
		got = append(got, output.Type)
		for mime := range data {
			if mime != "text/plain" {
				got[len(got)-1] = mime
			}
		}
	}
	want := []string{"stream", "image/png", "text/html", "stream", "clear_output", "text/markdown", "text/latex", "text/html"}
	if !slices.Equal(got, want) || !strings.Contains(r.Data("text/html")[1].(string), "<td>&lt;f&gt;</td>") {
		t.Errorf("got %q, %q", got, r.Data("text/html"))
	}
}

func showsDenseFigureWithNotes(t *testing.T, k *Kernel) {
	r := k.Run(`lib3d.Plot("1/(x^2 + y^2)").Size(200, 150).Resolution(2)`)
	size := fmt.Sprint(r.Outputs[0].Content["metadata"])
	if r.Pictures(t)[0].Bounds().Dx() != 400 || size != "map[image/png:map[height:150 width:200]]" || len(r.Outputs) != 2 {
		t.Errorf("got %s and %q", size, r.Data("text/plain"))
	}
}

func showsOwnBundle(t *testing.T, k *Kernel) {
	r := k.Run(`type Half struct{}
func (Half) MIMEBundle() (map[string]any, error) { return map[string]any{"application/json": []int{1, 2}}, nil }
Half{}`)
	if got := fmt.Sprint(r.Data("application/json")); got != "[[1 2]]" {
		t.Errorf("got %s", got)
	}
}

func abridgesValues(t *testing.T, k *Kernel) {
	if got := k.Run(`make([]float64, 10_000_000)`).Value(); len(got) > 300 || !strings.HasSuffix(got, "(10000000 elements)") {
		t.Errorf("got %s", got)
	}
	if got := k.Run("type Ring struct{ next *Ring }\nr := &Ring{}\nr.next = r\nr").Value(); got != "&{next:<cycle>}" {
		t.Errorf("got %s", got)
	}
}

func updatesOutputs(t *testing.T, k *Kernel) {
	shown, updated := k.Run(`out := notebook.Display(1)`).Outputs[0], k.Run(`out.Update(2)`).Outputs[0]
	if updated.Type != "update_display_data" || fmt.Sprint(shown.Content["transient"]) != fmt.Sprint(updated.Content["transient"]) {
		t.Errorf("got %v, then %v", shown, updated)
	}
	outputs := k.Run("bar := notebook.Progress(\"Work\", 10000)\nfor range 10000 { bar.Add(1) }").Outputs
	if last := outputs[len(outputs)-1].Content["data"].(Object); len(outputs) > 100 || last["text/plain"] != "Work 10000/10000" {
		t.Errorf("got %d outputs, ending with %v", len(outputs), last)
	}
}

func asksForInput(t *testing.T, k *Kernel) {
	id := k.Send(Shell, Message{Type: "execute_request", Content: Object{"code": `notebook.Input("Name? ")`, "allow_stdin": true}})
	prompt := k.Next(Stdin, id).Content["prompt"]
	k.Send(Stdin, Message{Type: "input_reply", Content: Object{"value": "Ada"}})
	if got := k.Wait(id).Value(); prompt != "Name? " || got != `"Ada"` {
		t.Errorf("asked %q, got %s", prompt, got)
	}
}

func reportsFailures(t *testing.T, k *Kernel) {
	if r := k.Run(`notebook.Assert(true); notebook.AssertClose(1, 1.01, 0.1)`); len(r.Outputs) > 0 {
		t.Errorf("checks that hold showed %v", r.Outputs)
	}
	for code, want := range map[string]string{
		`notebook.Assert(1 > 2, "no")`:           "AssertionError",
		`notebook.AssertClose(math.NaN(), 0, 1)`: "AssertionError",
		`notebook.Show(lib3d.Plot("a*x"))`:       "Error",
		"notebook.Table([]int{1})\n1":            "CompileError",
	} {
		if r := k.Try(code); r.Reply["ename"] != want || r.Stream("stderr") != "" {
			t.Errorf("%s: got %s", code, r.Failure())
		}
	}
}

func TestEditing(t *testing.T) {
	k := Start(t)
	k.Run("// größe is a size.\ngröße := lib3d.Plot(\"x\")")

	reply := k.Request("complete_request", Object{"code": "if größe.X(0, 1).Tit)", "cursor_pos": 20})
	described := fmt.Sprint(reply["metadata"])
	if got := fmt.Sprint(reply["matches"], reply["cursor_start"], reply["cursor_end"]); got != "[Title] 17 20" ||
		!strings.Contains(described, "type:method") || !strings.Contains(described, "string) *lib3d.Figure") {
		t.Errorf("got %v", reply)
	}
	for code, want := range map[string]string{"größe": "is a size", "größe.View(1, ": "azimuth", "sort.Ints(": "increasing order"} {
		if reply := k.Request("inspect_request", Object{"code": code, "cursor_pos": len([]rune(code))}); !strings.Contains(fmt.Sprint(reply["data"]), want) {
			t.Errorf("%s: got %v", code, reply)
		}
	}
	for code, want := range map[string]string{"for {": "incomplete", "%who": "complete", "}": "invalid"} {
		if got := k.Request("is_complete_request", Object{"code": code})["status"]; got != want {
			t.Errorf("%s is %v", code, got)
		}
	}
	if payload := fmt.Sprint(k.Run("?größe").Reply["payload"]); !strings.Contains(payload, "is a size") {
		t.Errorf("got %s", payload)
	}

	k.Run(`os.WriteFile("course.go", []byte("package course\nconst Answer = 42"), 0o644)`)
	for _, c := range [][2]string{
		{"%help", "%who"}, {"%load course.go\n%who", "Answer"}, {"%time größe", "Wall time"}, {"%reset\n%who", "No names"},
	} {
		if got := k.Run(c[0]).Stream("stdout"); !strings.Contains(got, c[1]) {
			t.Errorf("%s printed %q", c[0], got)
		}
	}
	if got := k.Try("%matplotlib inline").Failure(); !strings.Contains(got, "lib3d.Plot") {
		t.Errorf("got %s", got)
	}
}
