package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A debugging is a kernel with a client attached as JupyterLab attaches.
type debugging struct {
	*Kernel
	t *testing.T
}

func startDebugging(t *testing.T, earlierCells ...string) debugging {
	d := debugging{Start(t), t}
	for _, code := range earlierCells {
		d.Run(code)
	}
	d.ask("initialize", Object{"clientID": "test", "linesStartAt1": true})
	d.ask("attach", Object{})
	return d
}

func (d debugging) try(command string, arguments any) Object {
	request := Object{"type": "request", "seq": 7, "command": command, "arguments": arguments}
	return d.Next(Control, d.Send(Control, Message{Type: "debug_request", Content: request})).Content
}

func (d debugging) ask(command string, arguments Object) Object {
	d.t.Helper()
	reply := d.try(command, arguments)
	if reply["success"] != true || reply["request_seq"] != 7.0 {
		d.t.Fatalf("%s: %v", command, reply)
	}
	return reply["body"].(Object)
}

func (d debugging) breakAt(code string, breakpoints ...Object) {
	path := d.ask("dumpCell", Object{"code": code})["sourcePath"]
	d.ask("setBreakpoints", Object{"source": Object{"path": path}, "breakpoints": breakpoints})
}

// stops waits for a stop, and checks its reason and its stack.
func (d debugging) stops(want string) {
	d.t.Helper()
	event := d.Await(IOPub, func(m Message) bool { return m.Type == "debug_event" && m.Content["event"] == "stopped" })
	got := event.Content["body"].(Object)["reason"].(string)
	for _, frame := range d.ask("stackTrace", Object{"threadId": event.Content["body"].(Object)["threadId"]})["stackFrames"].([]any) {
		got += fmt.Sprintf(", %v:%v", frame.(Object)["name"], frame.(Object)["line"])
	}
	wantEqual(d.t, got, want)
}

// open lists the variables of a scope or a value, and returns them by name too.
func (d debugging) open(owner any) (listing string, byName Object) {
	byName = Object{}
	var lines []string
	for _, v := range d.ask("variables", Object{"variablesReference": owner.(Object)["variablesReference"]})["variables"].([]any) {
		byName[v.(Object)["name"].(string)] = v
		lines = append(lines, fmt.Sprintf("%v %v = %v", v.(Object)["name"], v.(Object)["type"], v.(Object)["value"]))
	}
	return strings.Join(lines, "; "), byName
}

func (d debugging) locals(frame int) (string, Object) {
	return d.open(d.ask("scopes", Object{"frameId": frame})["scopes"].([]any)[0])
}

const sumOfSquares = `func square(x int) int {
	y := x * x
	return y
}
func sum(n int) (total int) {
	for i := range n {
		total += square(i)
	}
	return total
}`

func TestDebuggerStepsThroughEarlierFunctions(t *testing.T) {
	t.Parallel()
	d := startDebugging(t, sumOfSquares)
	d.breakAt(sumOfSquares, Object{"line": 7, "condition": "i == 3 && total > 0"})
	cell := d.Submit("a := sum(5)\nfmt.Println(a)")
	d.stops("breakpoint, sum:7, cell 2:1")
	listing, _ := d.locals(1)
	wantEqual(t, listing, "n int = 5; total int = 5; i int = 3")
	wantEqual(t, d.ask("evaluate", Object{"expression": "(total + n) / i", "frameId": 1})["result"], any("3"))
	info := d.ask("debugInfo", nil)
	wantEqual(t, fmt.Sprint(info["isStarted"], info["stoppedThreads"], len(info["breakpoints"].([]any))), "true [1] 1")
	for _, step := range [][2]string{
		{"stepIn", "square:2, sum:7, cell 2:1"}, {"next", "square:3, sum:7, cell 2:1"}, {"stepOut", "sum:7, cell 2:1"},
		{"next", "sum:9, cell 2:1"}, {"next", "cell 2:2"},
	} {
		d.ask(step[0], Object{"threadId": 1})
		d.stops("step, " + step[1])
	}
	d.ask("continue", Object{"threadId": 1})
	wantEqual(t, d.Wait(cell).Stream("stdout"), "30\n")

	cell = d.Submit("sum(5)")
	d.stops("breakpoint, sum:7, cell 3:1")
	d.Interrupt()
	wantEqual(t, d.Wait(cell).Reply["status"], any("error"))
	cell = d.Submit("fmt.Println(sum(6))")
	d.stops("breakpoint, sum:7, cell 4:1")
	d.ask("disconnect", nil)
	wantEqual(t, d.Wait(cell).Stream("stdout"), "55\n")
	wantEqual(t, d.Run("fmt.Println(sum(300_000_000) != a)").Stream("stdout"), "true\n") // too long for yaegi
}

func TestDebuggerStopsAndShowsValues(t *testing.T) {
	t.Parallel()
	d := startDebugging(t, "type node struct { next *node; tags map[string]int; data []float64 }")
	d.ask("setExceptionBreakpoints", Object{"filters": []string{"panic"}})
	cell := d.Submit("func f(n *node) {\n\tn.data[2000] = 1\n}\nf(&node{&node{}, map[string]int{\"a\": 1}, make([]float64, 1000)})")
	d.stops("exception, f:2, cell 2:4")
	_, locals := d.locals(1)
	_, fields := d.open(locals["n"])
	listing, _ := d.open(fields["tags"])
	wantEqual(t, listing, `["a"] int = 1`)
	_, elements := d.open(fields["data"])
	wantEqual(t, len(elements), 101)
	wantEqual(t, d.ask("evaluate", Object{"expression": `n.next != nil && n.tags["a"] < len(n.data)`, "frameId": 1})["result"], any("true"))
	for _, bad := range []struct {
		command   string
		arguments any
	}{
		{"", nil}, {"fly", nil}, {"scopes", Object{"frameId": 9}}, {"scopes", "text"}, {"variables", Object{"variablesReference": -1}},
		{"setBreakpoints", nil}, {"evaluate", Object{"expression": "n.next.next.data", "frameId": 1}}, {"evaluate", Object{"expression": "1 +"}},
		{"dumpCell", nil}, {"source", nil}, {"stackTrace", Object{"threadId": 9}}, {"evaluate", nil}, {"richInspectVariables", nil}, {"copyToGlobals", nil},
	} {
		if reply := d.try(bad.command, bad.arguments); reply["success"] != false || reply["message"] == "" {
			t.Errorf("%v: %v", bad, reply)
		}
	}
	d.ask("continue", nil)
	wantEqual(t, d.Wait(cell).Reply["status"], any("error"))

	const plot = "figure := lib3d.PlotFunc(func(x, y float64) float64 {\n\treturn x * y\n})"
	d.breakAt(plot, Object{"line": 2})
	cell = d.Submit(plot)
	d.Await(IOPub, func(m Message) bool { return m.Content["event"] == "stopped" })
	_, locals = d.locals(1)
	wantEqual(t, len(locals), 2)
	d.breakAt(plot)
	d.ask("continue", nil)
	wantEqual(t, d.Wait(cell).Reply["status"], any("ok"))
	wantEqual(t, d.ask("inspectVariables", nil)["variables"].([]any)[0].(Object)["name"], any("figure"))
	if data := d.ask("richInspectVariables", Object{"variableName": "figure"})["data"].(Object); data["image/png"] == nil {
		t.Errorf("no picture in %.200v", data)
	}

	d.breakAt(plot, Object{"line": 2})
	cell = d.Submit("figure.X(0, 9)")
	d.Await(IOPub, func(m Message) bool { return m.Content["event"] == "stopped" })
	wantEqual(t, len(d.ask("inspectVariables", nil)["variables"].([]any)), 1) // while it is being drawn
	d.Interrupt()
	wantEqual(t, d.Wait(cell).Reply["status"], any("error"))

	cell = d.Submit("fmt.Println(1)\nfor i := 0; ; { i++ }")
	d.Await(IOPub, func(m Message) bool { return m.Parent == cell && m.Type == "stream" })
	d.ask("pause", Object{"threadId": 1})
	d.stops("pause, cell 5:2")
	d.Restart()
	wantEqual(t, d.ask("debugInfo", nil)["isStarted"], any(false))
}

func TestDebuggerOutlastsTheCellProcess(t *testing.T) {
	t.Parallel()
	d := startDebugging(t)
	const code = "n := 1\nfmt.Println(n)"
	d.breakAt(code, Object{"line": 2})
	cell := d.Submit(code)
	d.stops("breakpoint, cell 1:2")
	d.try("evaluate", Object{"expression": "self, _ := os.FindProcess(os.Getpid()); self.Kill(); time.Sleep(time.Minute)", "frameId": 1})
	d.Await(IOPub, func(m Message) bool { return m.Content["event"] == "continued" })
	wantEqual(t, d.Wait(cell).Reply["status"], any("error"))
	cell = d.Submit(code)
	d.stops("breakpoint, cell 2:2")

	d.Send(Control, Message{Type: "debug_request", Content: Object{"command": "evaluate", "arguments": Object{"expression": `fmt.Println("begun"); for {}`}}})
	d.Await(IOPub, func(m Message) bool { return m.Type == "stream" })
	d.Interrupt()
	wantEqual(t, d.Wait(cell).Reply["ename"], any("Interrupted"))
}

func TestDebuggerStopsInAnEarlierWidget(t *testing.T) {
	t.Parallel()
	const code = "notebook.Interact(func(a float64) float64 {\n\treturn 2 * a\n}, notebook.Slider(\"a\", 0, 5))"
	d := debugging{Start(t), t}
	var slider any
	cell := d.Submit(code)
	d.Await(IOPub, func(m Message) bool {
		slider = m.Content["comm_id"]
		return m.Type == "comm_open" && strings.Contains(fmt.Sprint(m.Content["data"]), "FloatSliderModel")
	})
	d.Next(Shell, cell)
	d.ask("attach", nil)
	d.breakAt(code, Object{"line": 2})
	d.Send(Shell, Message{Type: "comm_msg", Content: Object{"comm_id": slider, "data": Object{"method": "update", "state": Object{"value": 3}}}})
	d.stops("breakpoint, a function literal:2")
	listing, _ := d.locals(1)
	wantEqual(t, listing, "a float64 = 3")
	d.ask("continue", nil)
}

func TestDebuggerListsGoroutines(t *testing.T) {
	t.Parallel()
	d := startDebugging(t)
	const code = "var begun, over atomic.Bool\ngo func(n int) {\n\tfor !over.Load() { begun.Store(true) }\n}(4)\nfor !begun.Load() {}\nover.Store(true)"
	d.breakAt(code, Object{"line": 6})
	cell := d.Submit(code)
	d.stops("breakpoint, cell 1:6")
	Eventually(t, "both are listed", func() bool { return len(d.ask("threads", nil)["threads"].([]any)) == 2 })
	frame := d.ask("stackTrace", Object{"threadId": 2})["stackFrames"].([]any)[0].(Object)
	listing, _ := d.locals(int(frame["id"].(float64)))
	wantEqual(t, listing, "n int = 4")
	d.ask("continue", nil)
	wantEqual(t, d.Wait(cell).Reply["status"], any("ok"))
}

func TestThoroughDebuggerInJupyterLab(t *testing.T) {
	needs(t, *thorough, "-thorough")
	p := page{StartLab(t), t}
	defer p.screenshot("debugger")
	p.Open("debug.ipynb", "func area(r float64) float64 {\n\tsquared := r * r // r²\n\treturn 3 * squared\n}\narea(7)")
	click := func(selector string) { p.Do(chromedp.MouseClickXY(p.point(selector, 0.5, 0.5))) }
	p.Until(element(".jp-DebuggerBugButton") + `.getAttribute("aria-disabled") !== "true"`)
	Eventually(t, "the debugger is on", func() bool { // a click just after the page has loaded may be lost
		isOn := element(".jp-DebuggerBugButton") + `.getAttribute("aria-pressed") === "true"`
		if p.Eval(isOn) != true {
			click(".jp-DebuggerBugButton")
			time.Sleep(2 * time.Second)
		}
		return p.Eval(isOn) == true
	})
	p.point(".jp-DebuggerVariables-body", 0, 0)
	Eventually(t, "a breakpoint is set", func() bool { // the gutter moves while the side panel opens, so a click may miss
		x, _ := p.point(".jp-Notebook .cm-breakpoint-gutter", 0.5, 0.5)
		_, y := p.point(".jp-Notebook .cm-line:nth-child(2)", 0.5, 0.5)
		p.Do(chromedp.MouseClickXY(x, y))
		time.Sleep(2 * time.Second)
		return p.Eval("Boolean("+element(".jp-DebuggerBreakpoint")+")") == true
	})
	p.Eval(`(jupyterapp.commands.execute("notebook:run-all-cells"), true)`)
	p.reads(".jp-DebuggerCallstack-body", "area")
	p.reads(".jp-DebuggerEditor-highlight", "squared := r * r")
	p.Command("debugger:next")
	p.reads(".jp-DebuggerEditor-highlight", "return 3")
	p.reads(".jp-DebuggerVariables-body", "float64 = 49")
	p.reads(".jp-DebuggerCallstack-body", "Cell [*]:3")
	p.screenshot("stopped")
	p.Command("debugger:evaluate")
	for _, typed := range [][2]string{{"math.Sqrt(squared) + area(1.5)", "13.75"}, {"cubed", "error: undefined: cubed"}} {
		click(".jp-DebugConsole .jp-CodeConsole-promptCell .cm-content")
		p.Do(chromedp.KeyEvent(typed[0]))
		p.Command("debugger:run-in-console")
		p.reads(".jp-DebugConsole", typed[1])
	}
	p.screenshot("evaluated")
	p.Command("debugger:continue")
	p.reads(output(0), "147")

	p.AwaitIdle()
	p.Command("docmanager:save")
	p.Eval(`(jupyterapp.commands.execute("notebook:run-all-cells"), true)`)
	p.reads(".jp-DebuggerEditor-highlight", "squared := r * r")
	p.reads(".jp-DebuggerVariables-body", "float64 = 7")
	p.Do(chromedp.Navigate(p.URL("/lab/tree/debug.ipynb")))
	p.reads(".jp-DebuggerVariables-body", "float64 = 7")
	p.Until(element(".jp-DebuggerBreakpoint"))
	p.Until(`jupyterapp.commands.isEnabled("debugger:next")`)
	p.Command("debugger:next")
	p.reads(".jp-DebuggerVariables-body", "float64 = 49")
}

func TestDebuggerStopsInEveryKindOfFunction(t *testing.T) {
	t.Parallel()
	const earlier = `type point struct{ x int }
func (p point) String() string {
	return fmt.Sprint("at ", p.x)
}
func first[T any](list []T) T {
	return list[0]
}
twice := func(x int) int {
	return 2 * x
}`
	d := startDebugging(t, earlier)
	d.breakAt(earlier, Object{"line": 3}, Object{"line": 6}, Object{"line": 9})
	for i, c := range []struct {
		code          string
		line          int
		stack, locals string
	}{
		{"fmt.Println(point{1})", 0, "point.String:3, cell #:1", "p point = {x:1}"},
		{`first([]string{"a"})`, 0, "first:6, cell #:1", `list []string = [a]`},
		{"twice(4)", 0, "twice:9, cell #:1", "x int = 4"},
		{"%time\n{\n\ts := \"a\"\n\tprintln(s)\n}", 4, "cell #:4", `s string = "a"; twice func(int) int = func(int) int`},
		{"package main\n\nimport \"fmt\"\n\nfunc main() {\n\tfor k := range 1 {\n\t\tfmt.Println(k)\n\t}\n}", 7, "main:7", "k int = 0"},
		{"done := make(chan int)\ngo func(n int) {\n\tdone <- n\n}(3)\n<-done", 3, "a function literal:3", "n int = 3"},
		{"switch v := any(1.5).(type) {\ncase float64:\n\tprintln(v)\n}", 3, "cell #:3", "v float64 = 1.5; done chan int = chan int; twice func(int) int = func(int) int"},
	} {
		d.breakAt(c.code, Object{"line": c.line})
		cell := d.Submit(c.code)
		d.stops("breakpoint, " + strings.ReplaceAll(c.stack, "#", fmt.Sprint(i+2)))
		listing, _ := d.locals(1)
		wantEqual(t, listing, c.locals)
		if strings.Contains(c.code, "chan") {
			time.Sleep(1500 * time.Millisecond) // long enough for a deadlock to be noticed
		}
		d.ask("continue", nil)
		wantEqual(t, d.Wait(cell).Reply["status"], any("ok"))
	}
}
