package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

// fakeSupervisor runs cells that are single words.
type fakeSupervisor struct {
	console engine.Console
	proceed chan struct{} // ends a "stuck" cell
	comms   chan engine.Comm
}

func plain(text string) engine.Bundle { return engine.Bundle{"text/plain": text} }

func (h *fakeSupervisor) Execute(ctx context.Context, cell engine.Cell) engine.Outcome {
	h.console.Print(engine.Stdout, cell.Code)
	switch cell.Code {
	case "wait":
		<-ctx.Done()
	case "stuck":
		<-h.proceed
	case "fail":
	case "ask":
		line, err := h.console.Input(ctx, "name?")
		return engine.Outcome{Result: plain(fmt.Sprint(line, err))}
	case "show":
		h.console.Display(engine.Display{Data: engine.Bundle{"image/png": []byte{1, 2, 3}}, ID: "d"})
		h.console.Display(engine.Display{ID: "d", Update: true})
		h.console.Clear(true)
		return engine.Outcome{Page: plain("help")}
	default:
		outcome := engine.Outcome{Result: plain(fmt.Sprint(cell.ID, cell.Interactive)), Expressions: map[string]engine.Outcome{}}
		for name, code := range cell.Expressions {
			outcome.Expressions[name] = engine.Outcome{Result: plain(code)}
		}
		return outcome
	}
	return engine.Outcome{Error: &engine.Error{Name: "Failed", Value: cell.Code}}
}

func (h *fakeSupervisor) Abort() { h.proceed <- struct{}{} }

func (h *fakeSupervisor) Complete(code string, cursor int) engine.Completions {
	start := strings.LastIndex(code[:cursor], " ") + 1
	return engine.Completions{Start: start, End: cursor, Matches: []engine.Match{{Text: code[start:cursor], Kind: "function"}}}
}

func (h *fakeSupervisor) Inspect(string, int) engine.Bundle { return nil }

func (h *fakeSupervisor) IsComplete(code string) engine.Completeness {
	return engine.Completeness{Status: code, Indent: "\t"}
}

func (h *fakeSupervisor) Comm(_ context.Context, message engine.Comm) { h.comms <- message }

// A client speaks to a Server over real sockets.
type client struct {
	t                            *testing.T
	supervisor                   *fakeSupervisor
	codec                        *wire.Codec
	shell, control, stdin, iopub *zmq4.Conn
	served                       chan struct{}
}

func (c *client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func connect(t *testing.T) *client {
	c := &client{t: t, served: make(chan struct{})}
	dir, err := os.MkdirTemp("", "s") // t.TempDir can be too long for a socket's path
	c.must(err)
	connection := wire.Connection{
		Transport: "ipc", IP: filepath.Join(dir, "k"), Key: "key", SignatureScheme: "hmac-sha256",
		ShellPort: 1, ControlPort: 2, StdinPort: 3, IOPubPort: 4, HeartbeatPort: 5,
	}
	s, err := Listen(connection, log.New(io.Discard, "", 0))
	c.must(err)
	c.codec, _ = wire.NewCodec("hmac-sha256", "key")
	c.supervisor = &fakeSupervisor{console: s.Console(), proceed: make(chan struct{}, 1), comms: make(chan engine.Comm, 8)}
	dial := func(port int, kind zmq4.SocketType) *zmq4.Conn {
		network, address := connection.Address(port)
		raw, err := net.Dial(network, address)
		c.must(err)
		raw.SetDeadline(time.Now().Add(time.Minute))
		t.Cleanup(func() { raw.Close() })
		conn, err := zmq4.Open(raw, null.Security(), kind, zmq4.SocketIdentity("client"), false, nil)
		c.must(err)
		return conn
	}
	c.shell, c.control, c.stdin, c.iopub = dial(1, zmq4.Dealer), dial(2, zmq4.Dealer), dial(3, zmq4.Dealer), dial(4, zmq4.Sub)
	c.must(c.iopub.SendMsg(zmq4.NewMsgString("\x01")))
	c.expect(c.iopub, "", "iopub_welcome", `"subscription":""`)
	go func() {
		defer close(c.served)
		if err := errors.Join(s.Serve(t.Context(), c.supervisor), os.Remove(dir)); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { <-c.served })
	c.expect(c.iopub, "", "status", "starting")
	return c
}

func (c *client) post(conn *zmq4.Conn, message wire.Message) (id string) {
	frames, id, err := c.codec.Encode(message)
	c.must(errors.Join(err, conn.SendMsg(zmq4.NewMsgFrom(frames...))))
	return id
}

func (c *client) send(conn *zmq4.Conn, kind, content string) (id string) {
	return c.post(conn, wire.Message{Type: kind, Content: json.RawMessage(content)})
}

func (c *client) execute(code string) (id string) {
	return c.send(c.shell, "execute_request", `{"code":"`+code+`"}`)
}

// expect checks the next message's parent and type, and that its content holds each part.
func (c *client) expect(conn *zmq4.Conn, parent, kind string, parts ...string) wire.Request {
	c.t.Helper()
	received, err := conn.RecvMsg()
	c.must(err)
	m, err := c.codec.Decode(received.Frames)
	c.must(err)
	ok := m.Type == kind && m.ParentID == parent
	for _, part := range parts {
		ok = ok && strings.Contains(string(m.Content), part)
	}
	if !ok {
		c.t.Fatalf("got %s %s with parent %q\nwant %s %s with parent %q", m.Type, m.Content, m.ParentID, kind, parts, parent)
	}
	return m
}

// published checks iopub messages, each given as its type and a part of its content.
func (c *client) published(parent string, messages ...string) {
	c.t.Helper()
	for _, message := range messages {
		kind, part, _ := strings.Cut(message, " ")
		c.expect(c.iopub, parent, kind, part)
	}
}

func (c *client) ask(conn *zmq4.Conn, name, content string, parts ...string) {
	c.t.Helper()
	c.expect(conn, c.send(conn, name+"_request", content), name+"_reply", parts...)
}

const busy, idle = "status busy", "status idle"

func TestExecuteOptions(t *testing.T) {
	c := connect(t)
	id := c.post(c.shell, wire.Message{Type: "execute_request", Metadata: []byte(`{"cellId":"c1"}`), Content: object{"code": "a", "user_expressions": object{"e": "1+1"}}})
	c.published(id, busy, `execute_input "execution_count":1`, `stream "text":"a"`, "execute_result c1true", idle)
	c.expect(c.shell, id, "execute_reply", `"status":"ok"`, `"e":{"data":{"text/plain":"1+1"}`)

	silent := c.send(c.shell, "execute_request", `{"code":"fail","silent":true}`)
	c.published(silent, busy, idle)
	c.expect(c.shell, silent, "execute_reply", `"execution_count":1`, `"traceback":["Failed: fail"]`)
	c.supervisor.console.Print(engine.Stdout, "late")
	c.published(id, "stream late")

	id = c.send(c.shell, "execute_request", `{"code":"b","store_history":false,"allow_stdin":false}`)
	c.published(id, busy, `execute_input "execution_count":1`, "stream b", "execute_result false", idle)
}

func TestRichOutput(t *testing.T) {
	c := connect(t)
	id := c.execute("show")
	c.published(id, busy, "execute_input", "stream",
		`display_data {"data":{"image/png":"AQID"},"metadata":{},"transient":{"display_id":"d"}}`,
		`update_display_data "data":{}`, `clear_output "wait":true`, idle)
	c.expect(c.shell, id, "execute_reply", `"source":"page"`)
}

func TestErrorAbortsQueuedCellsOnly(t *testing.T) {
	c := connect(t)
	failing, queued, info := c.execute("fail"), c.execute("a"), c.send(c.shell, "kernel_info_request", "{}")
	c.expect(c.shell, failing, "execute_reply", `"status":"error"`)
	c.expect(c.shell, queued, "execute_reply", `"status":"aborted"`)
	c.expect(c.shell, info, "kernel_info_reply", `"status":"ok"`)
	c.published(failing, busy, "execute_input", "stream", "error Failed", idle)
	c.published(queued, busy, idle)

	failing, queued = c.send(c.shell, "execute_request", `{"code":"fail","stop_on_error":false}`), c.execute("a")
	c.expect(c.shell, failing, "execute_reply", `"status":"error"`)
	c.expect(c.shell, queued, "execute_reply", `"status":"ok"`, `"execution_count":3`)
}

func TestControlAnswersWhileACellRuns(t *testing.T) {
	c := connect(t)
	id := c.execute("wait")
	c.published(id, busy, "execute_input", "stream")
	c.ask(c.control, "kernel_info", "{}", `"supported_features":["debugger"]`, `"pygments_lexer":"go"`)
	c.ask(c.control, "interrupt", "{}", "ok")
	c.expect(c.shell, id, "execute_reply", "Failed")
	c.ask(c.control, "interrupt", "{}", "ok")
	c.ask(c.shell, "execute", `{"code":"a"}`, `"status":"ok"`)
}

func TestSecondInterruptUsesForce(t *testing.T) {
	c := connect(t)
	id := c.execute("stuck")
	c.published(id, busy, "execute_input", "stream")
	c.ask(c.control, "interrupt", "{}")
	c.ask(c.control, "interrupt", "{}")
	c.expect(c.shell, id, "execute_reply", "Failed")
}

func TestShutdownEndsAStuckCell(t *testing.T) {
	c := connect(t)
	c.published(c.execute("stuck"), busy, "execute_input", "stream")
	c.ask(c.control, "shutdown", `{"restart":true}`, `"restart":true`)
	<-c.served
}

func TestInput(t *testing.T) {
	c := connect(t)
	var stale wire.Request
	for value, want := range map[string]string{"Ada": "Ada", endOfInput: "EOF"} {
		id := c.execute("ask")
		prompt := c.expect(c.stdin, id, "input_request", `"prompt":"name?"`)
		if stale.ID != "" {
			c.post(c.stdin, wire.Message{Type: "input_reply", Parent: stale.Header, Content: object{"value": "stale"}})
		}
		c.post(c.stdin, wire.Message{Type: "input_reply", Parent: prompt.Header, Content: object{"value": value}})
		c.published(id, busy, "execute_input", "stream", "execute_result "+want, idle)
		stale = prompt
	}
}

func TestCursorsCountCodePoints(t *testing.T) {
	c := connect(t)
	c.ask(c.shell, "complete", `{"code":"𝒳é πx yz","cursor_pos":5}`, `"matches":["πx"]`, `"cursor_start":3`, `"cursor_end":5`, `"type":"function"`)
	c.ask(c.shell, "complete", `{"code":"π","cursor_pos":99}`, `"cursor_end":1`)
	c.ask(c.shell, "complete", `{"code":"π","cursor_pos":-1}`, `"cursor_end":0`)
	c.ask(c.shell, "inspect", `{"code":"x"}`, `"found":false`, `"data":{}`)
	c.ask(c.shell, "is_complete", `{"code":"incomplete"}`, `{"indent":"\t","status":"incomplete"}`)
	c.ask(c.shell, "is_complete", `{"code":"invalid"}`, `{"status":"invalid"}`)
}

func TestHistory(t *testing.T) {
	c := connect(t)
	for _, code := range []string{"a[0]", "b", "a[0]"} {
		c.ask(c.shell, "execute", `{"code":"`+code+`"}`)
	}
	for query, want := range map[string]string{
		`"tail","n":2`:                          `[[1,2,"b"],[1,3,"a[0]"]]`,
		`"tail","n":1,"output":true`:            `[[1,3,["a[0]","true"]]]`,
		`"range","start":1,"stop":2`:            `[[1,1,"a[0]"]]`,
		`"range","session":-1`:                  `[]`,
		`"search","pattern":"?[*"`:              `[[1,1,"a[0]"],[1,3,"a[0]"]]`,
		`"search","pattern":"a*","unique":true`: `[[1,3,"a[0]"]]`,
	} {
		c.ask(c.shell, "history", `{"hist_access_type":`+query+`}`, `"history":`+want)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var h history
	for line := range 100 {
		h.add(entry{line: line, input: strings.Repeat("x", maxHistoryBytes/10)})
	}
	if len(h.entries) != 9 || h.entries[8].line != 99 {
		t.Errorf("kept %d entries", len(h.entries))
	}
}

func TestComms(t *testing.T) {
	c := connect(t)
	c.supervisor.console.Comm(engine.Comm{Kind: engine.CommOpen, ID: "w", Target: "widget", Metadata: []byte(`{"v":2}`), Buffers: [][]byte{{7}}})
	if m := c.expect(c.iopub, "", "comm_open", `"target_name":"widget"`, `"data":{}`); string(m.Metadata) != `{"v":2}` || m.Buffers[0][0] != 7 {
		t.Errorf("got %+v", m)
	}
	id := c.post(c.shell, wire.Message{Type: "comm_open", Content: object{"comm_id": "c", "target_name": "other"}, Buffers: [][]byte{{9}}})
	c.published(id, busy, idle)
	if m := <-c.supervisor.comms; m.ID != "c" || m.Target != "other" || m.Request != id || m.Buffers[0][0] != 9 || m.More {
		t.Errorf("got %+v", m)
	}
	c.ask(c.shell, "comm_info", `{"target_name":"widget"}`, `"comms":{"w":{"target_name":"widget"}}`)
	c.supervisor.console.Lost()
	c.ask(c.shell, "comm_info", `{}`, `"comms":{}`)
}

func TestInboxLooksAheadWithoutLosingItsOrder(t *testing.T) {
	in := newInbox(t.Context())
	in.put(wire.Request{Type: "first"})
	in.put(wire.Request{Type: "second"})
	if a, b, all := in.nextType(), in.nextType(), in.takeAll(0); a != "first" || b != "first" || len(all) != 2 || all[1].Type != "second" || in.nextType() != "" {
		t.Errorf("saw %s, %s and took %v", a, b, all)
	}
}

func TestBadMessagesDoNoHarm(t *testing.T) {
	c := connect(t)
	forger, _ := wire.NewCodec("hmac-sha256", "guess")
	forged, _, _ := forger.Encode(wire.Message{Type: "shutdown_request", Content: object{}})
	genuine, id, _ := c.codec.Encode(wire.Message{Type: "execute_request", Content: object{"code": "a"}})
	for _, frames := range [][][]byte{forged, {[]byte("junk")}, genuine, genuine} {
		c.must(c.shell.SendMsg(zmq4.NewMsgFrom(frames...)))
	}
	c.expect(c.shell, id, "execute_reply")
	c.ask(c.shell, "execute", `{"code":42}`, "BadRequest")
	c.ask(c.control, "debug", `{}`, "not supported")
	c.ask(c.shell, "execute", `{"code":"a"}`, `"execution_count":2`)
}
