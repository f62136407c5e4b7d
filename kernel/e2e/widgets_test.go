package e2e

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// openedModel returns the comm of the model of a kind that a cell opened.
func openedModel(t *testing.T, r Result, kind string) string {
	t.Helper()
	for _, m := range r.Outputs {
		if m.Type == "comm_open" && m.Content["data"].(Object)["state"].(Object)["_model_name"] == kind {
			return m.Content["comm_id"].(string)
		}
	}
	t.Fatalf("no %s was opened", kind)
	return ""
}

func slide(k *Kernel, slider string, value int) (request string) {
	data := Object{"method": "update", "state": Object{"value": value}, "buffer_paths": []any{}}
	return k.Send(Shell, Message{Type: "comm_msg", Content: Object{"comm_id": slider, "data": data}})
}

func hasFrame(outputs []Message) bool {
	for _, m := range outputs {
		if len(m.Buffers) > 0 && bytes.HasPrefix(m.Buffers[0], []byte("\x89PNG")) {
			return true
		}
	}
	return false
}

func TestWidgetMessages(t *testing.T) {
	k := Start(t)
	run := func(code string) Result {
		return k.Wait(k.Send(Shell, Message{Type: "execute_request", Content: Object{"code": code}, Metadata: Object{"cellId": "one"}}))
	}
	r := run(`var calls, last int
var lock sync.Mutex
lock.Lock()
notebook.Interact(func(n int) *lib3d.Figure {
	calls, last = calls+1, n
	switch n {
	case 0:
		panic("zero")
	case 1:
		fmt.Println("looping")
		for {
		}
	case 2:
		fmt.Println("stuck")
		lock.Lock()
	}
	time.Sleep(20 * time.Millisecond)
	return lib3d.Plot("x^2 + a*y^2").Let("a", float64(n)).Size(200, 150)
}, notebook.Slider("n", 0, 200))`)
	if len(r.Pictures(t)) != 1 || len(r.Data("application/vnd.jupyter.widget-view+json")) == 0 {
		t.Fatalf("want a widget with a PNG, got %q %s", r.Data("text/plain"), r.Failure())
	}
	slider := openedModel(t, r, "IntSliderModel")

	if got := fmt.Sprint(k.Outputs(slide(k, slider, 0))); !strings.Contains(got, `panic("zero")`) {
		t.Errorf("the panic and its line are not in %s", got)
	}
	for _, stuck := range []int{1, 2} {
		request := slide(k, slider, stuck)
		k.Await(IOPub, func(m Message) bool { return m.Parent == request && m.Type == "stream" })
		k.Interrupt()
		k.Outputs(request)
		if !hasFrame(k.Outputs(slide(k, slider, 2+stuck))) || len(k.Run(`notebook.Show(1)`).Outputs) != 1 {
			t.Errorf("nothing shows after interrupting case %d", stuck)
		}
	}

	// A cell holds the changes up, as a slow function would.
	k.Submit("calls = 0; time.Sleep(300 * time.Millisecond)")
	var request string
	for n := 101; n <= 200; n++ {
		request = slide(k, slider, n)
	}
	drawn := hasFrame(k.Outputs(request))
	if calls, _ := strconv.Atoi(k.Run("calls").Value()); !drawn || calls == 100 || k.Run("last").Value() != "200" {
		t.Errorf("100 changes made %d calls; the last drew: %v", calls, drawn)
	}

	run(`"edited"`)
	if comms := k.Request("comm_info_request", Object{})["comms"].(Object); len(comms) > 0 {
		t.Errorf("running the cell again left %v", comms)
	}
	outputs := k.Outputs(k.Send(Shell, Message{Type: "comm_open", Content: Object{"comm_id": "x", "target_name": "unknown", "data": Object{}}}))
	if len(outputs) != 1 || outputs[0].Type != "comm_close" {
		t.Errorf("an unknown target got %v", outputs)
	}
}
