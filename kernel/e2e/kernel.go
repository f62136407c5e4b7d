package e2e

import (
	"maps"
	"slices"
	"testing"
	"time"
)

// A Channel is one of a client's sockets.
type Channel string

// The channels.
const (
	Shell   Channel = "shell"
	Control Channel = "control"
	Stdin   Channel = "stdin"
	IOPub   Channel = "iopub"
)

// A Message is a Jupyter message, as jupyter_client sends or receives it.
type Message struct {
	Type     string
	Parent   string // the id of the request that caused it
	Content  Object
	Metadata Object
	Buffers  [][]byte
}

// A Kernel is a running kernel with a jupyter_client connected. Its methods end the test on any trouble.
type Kernel struct {
	Dir            string // the kernel's working folder, empty at first
	PID            int
	ConnectionFile string

	t       testing.TB
	backlog map[Channel][]Message // received while waiting for something else
}

// A Connection says how to connect to a kernel. Its zero value means Jupyter's defaults.
type Connection struct {
	Name              string // of the kernelspec
	Transport, Scheme string
	Unsigned          bool
	Variables         map[string]string // added to the kernel's environment
}

// Start starts a kernel that lasts until the test ends.
func Start(t testing.TB) *Kernel { return StartWith(t, Connection{}) }

// StartWith is Start with a connection of another kind.
func StartWith(t testing.TB, c Connection) *Kernel {
	t.Helper()
	k := &Kernel{Dir: t.TempDir(), t: t, backlog: map[Channel][]Message{}}
	k.call("start", Object{"name": c.Name, "directory": k.Dir, "transport": c.Transport, "scheme": c.Scheme, "unsigned": c.Unsigned, "variables": c.Variables}, k)
	t.Cleanup(k.Shutdown)
	return k
}

func (k *Kernel) call(command string, arguments Object, result any) {
	k.t.Helper()
	Must(k.t, client.call(Testbed(k.t), k.Dir, command, arguments, result))
}

// Send sends a message and returns its id.
func (k *Kernel) Send(channel Channel, m Message) (id string) {
	k.t.Helper()
	content := Object{}
	maps.Copy(content, m.Content)
	k.call("send", Object{"channel": channel, "kind": m.Type, "content": content, "metadata": m.Metadata, "buffers": m.Buffers}, &id)
	return id
}

// Await returns the first message on a channel that is wanted. Others are kept for later calls.
func (k *Kernel) Await(channel Channel, wanted func(Message) bool) Message {
	k.t.Helper()
	if i := slices.IndexFunc(k.backlog[channel], wanted); i >= 0 {
		m := k.backlog[channel][i]
		k.backlog[channel] = slices.Delete(k.backlog[channel], i, i+1)
		return m
	}
	for start := time.Now(); time.Since(start) < Patience; {
		var m Message
		// A short wait, since parallel tests share the client's process.
		if k.call("receive", Object{"channel": channel, "seconds": 0.02}, &m); m.Type == "" {
			continue
		}
		if wanted(m) {
			return m
		}
		k.backlog[channel] = append(k.backlog[channel], m)
	}
	k.t.Fatalf("the awaited message never came on %s; others: %.2000s", channel, describe(k.backlog[channel]))
	return Message{}
}

// Next returns the next message on a channel that the request with this id caused.
func (k *Kernel) Next(channel Channel, id string) Message {
	k.t.Helper()
	return k.Await(channel, func(m Message) bool { return m.Parent == id })
}

// Outputs returns what a request published up to its idle, without status and execute_input.
func (k *Kernel) Outputs(id string) (outputs []Message) {
	k.t.Helper()
	for {
		switch m := k.Next(IOPub, id); {
		case m.Content["execution_state"] == "idle":
			return outputs
		case m.Type != "status" && m.Type != "execute_input":
			outputs = append(outputs, m)
		}
	}
}

// Wait returns all that came of a request on the shell.
func (k *Kernel) Wait(id string) Result {
	k.t.Helper()
	return Result{Outputs: k.Outputs(id), Reply: k.Next(Shell, id).Content}
}

// Request sends a request on the shell and returns the content of its reply.
func (k *Kernel) Request(kind string, content Object) Object {
	k.t.Helper()
	return k.Wait(k.Send(Shell, Message{Type: kind, Content: content})).Reply
}

// Submit sends a cell and returns the request's id.
func (k *Kernel) Submit(code string) string {
	k.t.Helper()
	return k.Send(Shell, Message{Type: "execute_request", Content: Object{"code": code}})
}

// Try runs a cell, which may fail.
func (k *Kernel) Try(code string) Result {
	k.t.Helper()
	return k.Wait(k.Submit(code))
}

// Run runs a cell, which must succeed and leave stderr empty.
func (k *Kernel) Run(code string) Result {
	k.t.Helper()
	r := k.Try(code)
	if r.Reply["status"] != "ok" || r.Stream("stderr") != "" {
		k.t.Fatalf("%s\n--- %v: %s%s", code, r.Reply["status"], r.Failure(), r.Stream("stderr"))
	}
	return r
}

// Interrupt interrupts the kernel as Jupyter's stop button does.
func (k *Kernel) Interrupt() { k.call("interrupt", nil, nil) }

// Signal sends a signal to the kernel's process group.
func (k *Kernel) Signal(number int) { k.call("signal", Object{"number": number}, nil) }

// Restart restarts the kernel on the same ports.
func (k *Kernel) Restart() { k.call("restart", nil, nil) }

// Shutdown ends the kernel as Jupyter does.
func (k *Kernel) Shutdown() { k.call("shutdown", nil, nil) }
