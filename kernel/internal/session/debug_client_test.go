package session

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/lib3d-kernel/kernel/internal/debugger"
)

type object = map[string]any

// A client is a tester with a debugger's front end.
type client struct {
	*tester
	screen
	stops   chan object
	ended   chan ran
	thread  any // that stopped last
	topmost any // its innermost frame
}

func newClient(t testing.TB, tier tier, earlierCells ...string) *client {
	c := &client{tester: tier.newTester(t), stops: make(chan object, 1), ended: make(chan ran, 1)}
	c.debugger = debugger.New(debugged{c.Session}, c)
	for _, code := range earlierCells {
		c.mustRun(code)
	}
	c.ask("attach", nil)
	t.Cleanup(func() { c.ask("disconnect", nil) })
	return c
}

func (c *client) DebugEvent(text json.RawMessage) {
	var event struct {
		Event string
		Body  object
	}
	if json.Unmarshal(text, &event) == nil && event.Event == "stopped" {
		c.stops <- event.Body
	}
}

// try returns a response's body, or its message if it is a failure.
func (c *client) try(command string, arguments object) (body object, failure string) {
	request, _ := json.Marshal(object{"command": command, "arguments": arguments})
	text, _ := c.Debug(request)
	var response struct {
		Body    object
		Message string
	}
	json.Unmarshal(text, &response)
	return response.Body, response.Message
}

func (c *client) ask(command string, arguments object) object {
	c.t.Helper()
	body, failure := c.try(command, arguments)
	if failure != "" {
		c.t.Fatalf("%s: %s", command, failure)
	}
	return body
}

func (c *client) setBreakpoints(code string, breakpoints ...object) []any {
	path := c.ask("dumpCell", object{"code": code})["sourcePath"]
	return c.ask("setBreakpoints", object{"source": object{"path": path}, "breakpoints": breakpoints})["breakpoints"].([]any)
}

func (c *client) breakAt(code string, lines ...int) []any {
	var breakpoints []object
	for _, line := range lines {
		breakpoints = append(breakpoints, object{"line": line})
	}
	return c.setBreakpoints(code, breakpoints...)
}

func (c *client) start(code string) { go func() { c.ended <- c.run(code) }() }

func (c *client) want(got, want any) {
	c.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Errorf("(-want +got):\n%s", diff)
	}
}

// stop waits for one, and returns its reason and its stack.
func (c *client) stop() string {
	c.t.Helper()
	select {
	case event := <-c.stops:
		c.thread = event["threadId"]
		c.topmost = c.ask("stackTrace", object{"threadId": c.thread})["stackFrames"].([]any)[0].(object)["id"]
		if text, ok := event["text"]; ok {
			return fmt.Sprintf("%v (%v): %s", event["reason"], text, c.stack(c.thread))
		}
		return fmt.Sprintf("%v: %s", event["reason"], c.stack(c.thread))
	case r := <-c.ended:
		c.t.Fatalf("the cell ended: %s%s", r.stdout, r.traceback())
	case <-time.After(time.Minute):
		c.t.Fatal("the cell did not stop")
	}
	return ""
}

// stack describes a thread's calls with their locals, but for those of the notebook.
func (c *client) stack(thread any) string {
	var calls []string
	for _, frame := range c.ask("stackTrace", object{"threadId": thread})["stackFrames"].([]any) {
		frame := frame.(object)
		call := fmt.Sprintf("%v:%v", frame["name"], frame["line"])
		scope := c.ask("scopes", object{"frameId": frame["id"]})["scopes"].([]any)[0].(object)
		for _, v := range c.ask("variables", scope)["variables"].([]any) {
			if name := v.(object)["name"].(string); c.notebook.Lookup(name) == nil {
				call += fmt.Sprintf(" %s=%v", name, v.(object)["value"])
			}
		}
		calls = append(calls, call)
	}
	return strings.Join(calls, " < ")
}

func (c *client) step(command string) string {
	c.t.Helper()
	c.ask(command, object{"threadId": c.thread})
	return c.stop()
}

// finish lets the cell run on, and returns what it showed.
func (c *client) finish() string {
	c.t.Helper()
	c.ask("continue", nil)
	select {
	case r := <-c.ended:
		return r.stdout + r.result() + r.traceback()
	case <-c.stops:
		c.t.Fatal("the cell stopped again")
		return ""
	}
}

func (c *client) valueOf(expression string) string {
	body, failure := c.try("evaluate", object{"expression": expression, "frameId": c.topmost})
	if failure != "" {
		return "error: " + failure
	}
	return body["result"].(string)
}
