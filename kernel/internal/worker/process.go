package worker

import (
	"context"
	"crypto/rand"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// drainTimeout bounds the wait for a dead child's last text, since a daemon that it started may hold the pipes.
const drainTimeout = 500 * time.Millisecond

// A process is the parent's end of one child.
type process struct {
	cmd       *exec.Cmd
	group     processGroup
	console   *pacer
	output    output
	lastWords lastWords
	aborted   atomic.Bool

	sending  sync.Mutex
	requests *gob.Encoder

	debugRequests *json.Encoder
	debugReplies  chan event
	isStopped     bool
	stoppedThread int

	replies chan reply
	prompts chan string
	done    chan struct{} // closed once the child is gone and its output delivered
	failure *engine.Error // why; set before done is closed
}

type pipe struct{ ours, theirs *os.File }

// openPipes returns a pipe to the child, three from it, and another to it.
func openPipes() (pipes [5]pipe, err error) {
	for i := range pipes {
		var failed error
		pipes[i].ours, pipes[i].theirs, failed = os.Pipe()
		err = errors.Join(err, failed)
	}
	pipes[0].ours, pipes[0].theirs = pipes[0].theirs, pipes[0].ours
	pipes[4].ours, pipes[4].theirs = pipes[4].theirs, pipes[4].ours
	return pipes, err
}

func startProcess(command []string, dir string, console engine.Console) (*process, error) {
	paced := &pacer{Console: console, updates: map[string]engine.Display{}}
	p := &process{
		cmd:     exec.Command(command[0], command[1:]...),
		console: paced,
		output:  output{console: paced},
		replies: make(chan reply, 1),
		prompts: make(chan string, 1),
		done:    make(chan struct{}),
	}
	p.cmd.Dir = dir
	pipes, err := openPipes()
	requests, events, stdout, stderr, debug := pipes[0], pipes[1], pipes[2], pipes[3], pipes[4]
	if err == nil {
		p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = stdout.theirs, &p.lastWords, drainTimeout
		numbers := bequeath(p.cmd, requests.theirs, events.theirs, stdout.theirs, stderr.theirs, debug.theirs)
		p.cmd.Env = append(p.cmd.Environ(), pipesVariable+"="+strings.Trim(fmt.Sprint(numbers), "[]"))
		p.group, err = startGroup(p.cmd)
	}
	for _, pipe := range pipes {
		pipe.theirs.Close()
	}
	closeOurs := func() {
		for _, pipe := range pipes {
			pipe.ours.Close()
		}
	}
	if err != nil {
		closeOurs()
		return nil, fmt.Errorf("starting the process that runs cells: %w", err)
	}
	// No text begins with this byte, so none is held back as the possible start of a marker.
	marker := []byte("\xff" + rand.Text())
	p.requests = gob.NewEncoder(requests.ours)
	p.requests.Encode(marker)
	p.debugRequests, p.debugReplies = json.NewEncoder(debug.ours), make(chan event, 1)
	go func() {
		p.relay(gob.NewDecoder(events.ours), marker, stdout.ours, stderr.ours)
		close(p.done)
		closeOurs()
	}()
	return p, nil
}

// relay passes the child's text and events to the console, in order, until the child dies.
func (p *process) relay(events *gob.Decoder, marker []byte, texts ...io.Reader) {
	var gates [len(streams)]gate
	for i := range gates {
		gates[i] = gate{reached: make(chan struct{}, 1), open: make(chan struct{}, 1), ended: make(chan struct{})}
		go func() {
			defer close(gates[i].ended)
			splitAtMarkers(texts[i], marker, func(text []byte) { p.output.write(i, text) }, gates[i].wait)
		}()
	}
	for {
		var e event
		if events.Decode(&e) != nil {
			break
		}
		if !e.followsText() {
			p.deliver(e)
			continue
		}
		for _, g := range gates {
			g.awaitArrival()
		}
		p.output.flush(e.Kind == eventReply)
		p.deliver(e)
		for _, g := range gates {
			g.release()
		}
	}
	p.group.close()
	p.cmd.Wait()
	deadline, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	for _, g := range gates {
		g.drain(deadline)
	}
	p.output.flush(true)
	p.console.flush()
	p.failure = explain(p.lastWords.String(), p.cmd.ProcessState, p.aborted.Load())
	p.endStop()
	p.console.Lost()
}

// A gate holds a stream's reader at a marker until the marker's event has been delivered.
type gate struct{ reached, open, ended chan struct{} }

func (g gate) wait() {
	select {
	case g.reached <- struct{}{}:
		<-g.open
	case <-g.open: // only once it is closed
	}
}

func (g gate) awaitArrival() {
	select {
	case <-g.reached:
	case <-g.ended:
	}
}

func (g gate) release() {
	select {
	case g.open <- struct{}{}:
	case <-g.ended:
	}
}

func (g gate) drain(deadline context.Context) {
	close(g.open)
	select {
	case <-g.ended:
	case <-deadline.Done():
	}
}

func (p *process) deliver(e event) {
	switch e.Kind {
	case eventReply:
		p.console.flush()
		p.replies <- e.Reply
	case eventDisplay:
		p.console.Display(e.Display)
	case eventClear:
		p.output.renew()
		p.console.Clear(e.Wait)
	case eventComm:
		p.console.Comm(e.Comm)
	case eventDebug:
		p.deliverDebugEvent(e.Debug)
	case eventDebugReply:
		p.debugReplies <- e
	case eventPrompt:
		p.console.flush()
		p.dropPrompt()
		p.prompts <- e.Prompt
	}
}

// send ignores errors: they mean that the child has died, which relay notices.
func (p *process) send(r request) {
	p.sending.Lock()
	defer p.sending.Unlock()
	p.requests.Encode(&r)
}

// dropPrompt forgets a prompt that its asker gave up before the user saw it.
func (p *process) dropPrompt() {
	select {
	case <-p.prompts:
	default:
	}
}

// call sends a request and waits for its reply. It reports false if the child dies first.
func (p *process) call(ctx context.Context, r request) (reply, bool) {
	withdraw := func() {}
	defer func() { withdraw() }()
	p.dropPrompt()
	p.send(r)
	for interrupt := ctx.Done(); ; {
		select {
		case answer := <-p.replies:
			return answer, true
		case <-p.done:
			return reply{}, false
		case <-interrupt:
			interrupt = nil
			p.output.interrupt()
			p.send(request{Kind: requestInterrupt})
		case prompt := <-p.prompts:
			withdraw()
			withdraw = p.ask(ctx, prompt)
		}
	}
}

// ask prompts the user and sends the child the answer, unless the question is withdrawn first.
func (p *process) ask(ctx context.Context, prompt string) (withdraw func()) {
	ctx, cancel := context.WithCancel(ctx)
	var asking sync.WaitGroup
	asking.Go(func() {
		if line, err := p.console.Input(ctx, prompt); ctx.Err() == nil {
			p.send(request{Kind: requestInput, Text: line, EOF: err != nil})
		}
	})
	return func() {
		cancel()
		asking.Wait()
	}
}

func (p *process) abort() {
	p.aborted.Store(true)
	p.cmd.Process.Kill()
}
