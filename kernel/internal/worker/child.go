package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// pipesVariable holds the numbers of the pipes that the child inherits.
const pipesVariable = "LIB3D_WORKER_PIPES"

// A child is the worker process's end of the link, and its Engine's Frontend.
type child struct {
	engine   engine.Engine
	stdin    stdin
	current  atomic.Pointer[call]
	requests syscall.RawConn

	mu     sync.Mutex
	marker []byte
	marked [2]*os.File // the child's own handles on the two streams, which a cell cannot close
	events *gob.Encoder

	printed [2]*os.File // the handles that cells use
}

// Serve is the main function of the process that Start starts. It returns only if that is not how the
// process began, and ends the process, and those that cells started, when the parent goes.
func Serve(newEngine func(engine.Frontend) engine.Engine) error {
	var numbers [5]uintptr
	if _, err := fmt.Sscan(os.Getenv(pipesVariable), &numbers[0], &numbers[1], &numbers[2], &numbers[3], &numbers[4]); err != nil {
		return fmt.Errorf("only the kernel can start a worker: %w", err)
	}
	os.Unsetenv(pipesVariable)
	// Unlike signal.Ignore, this is not inherited by the programs that cells start.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGPIPE)
	volunteerForOOMKiller()
	widen(numbers[1])

	pipe := adoptPolled(numbers[0], "requests")
	requests := gob.NewDecoder(pipe)
	c := &child{
		events: gob.NewEncoder(adopt(numbers[1], "events")),
		marked: [2]*os.File{adopt(numbers[2], "stdout"), adopt(numbers[3], "stderr")},
	}
	c.requests, _ = pipe.SyscallConn() // fails only for a nil File
	// The process's own standard error is left to the Go runtime's last words.
	// These copies keep the collector from closing the descriptors of the files that get replaced.
	defer runtime.KeepAlive([]any{*os.Stdin, os.Stderr})
	os.Stderr = new(os.File)
	c.printed = [2]*os.File{os.Stdout, os.Stderr}
	if err := c.reopen(1); err != nil {
		return err
	}
	log.SetOutput(os.Stderr)

	if requests.Decode(&c.marker) == nil {
		debugRequests := adoptPolled(numbers[4], "debug requests")
		calls := make(chan func(), 1)
		go func() {
			c.engine = newEngine(c)
			go c.serveDebugger(debugRequests)
			for call := range calls {
				call()
			}
		}()
		c.listen(requests, calls)
	}
	exitWithDescendants()
	return nil
}

// listen returns when the parent has gone. It never waits for the Engine.
func (c *child) listen(requests *gob.Decoder, calls chan<- func()) {
	for {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		switch r.Kind {
		case requestInterrupt:
			c.current.Load().cancel()
		case requestInput:
			c.current.Load().answers.Add(1)
			select {
			case c.current.Load().input <- r:
			default:
			}
		default:
			next := newCall(r)
			c.current.Store(next)
			calls <- func() {
				answer := c.answer(next)
				next.cancel()
				c.send(event{Kind: eventReply, Reply: answer})
			}
		}
	}
}

// A call is a request to the Engine, with what the parent says about it later.
type call struct {
	request
	ctx    context.Context
	cancel context.CancelFunc
	input  chan request
	asking sync.Mutex // the user answers one question at a time

	prompts, answers atomic.Int64
}

func newCall(r request) *call {
	ctx, cancel := context.WithCancel(context.Background())
	return &call{request: r, ctx: ctx, cancel: cancel, input: make(chan request, 1)}
}

func (c *child) answer(call *call) (r reply) {
	defer func() {
		// A fault in completion, say, must not cost the user's variables.
		if cause := recover(); cause != nil {
			r = reply{Outcome: engine.Outcome{Error: &engine.Error{Name: "InternalError", Value: fmt.Sprint(cause)}}}
		}
	}()
	defer c.watchForInterrupt(call)()
	switch call.Kind {
	case requestExecute:
		r.Outcome = portableOutcome(c.execute(call))
	case requestComplete:
		r.Completions = c.engine.Complete(call.Text, call.Cursor)
	case requestInspect:
		r.Help = portable(c.engine.Inspect(call.Text, call.Cursor))
	case requestIsComplete:
		r.Completeness = c.engine.IsComplete(call.Text)
	case requestComm:
		c.engine.Comm(call.ctx, call.Comm)
	}
	return r
}

func (c *child) execute(call *call) (outcome engine.Outcome) {
	for i, file := range c.printed {
		if _, err := file.Stat(); errors.Is(err, os.ErrClosed) { // by an earlier cell
			c.reopen(i)
		}
	}
	if !call.Cell.Interactive {
		return c.engine.Execute(call.ctx, call.Cell)
	}
	finish, err := c.stdin.open(call.ctx, c.Input)
	if err != nil {
		fmt.Fprintln(os.Stderr, "This cell cannot read input:", err)
		return c.engine.Execute(call.ctx, call.Cell)
	}
	defer func() {
		// The cell took the interrupt for the end of its input, and may have gone on to finish.
		if unanswered := finish(); unanswered && call.ctx.Err() != nil && outcome.Error == nil {
			outcome = engine.Outcome{Error: &engine.Error{Name: "Interrupted", Value: "interrupted while waiting for input"}}
		}
	}()
	return c.engine.Execute(call.ctx, call.Cell)
}

// reopen gives cells a new handle on a stream, in the File whose address they already have.
func (c *child) reopen(stream int) error {
	number, err := duplicate(c.marked[stream])
	if err == nil {
		*c.printed[stream] = *adopt(number, "/dev/"+string(streams[stream]))
	}
	return err
}

// send ignores errors: they mean that the parent has gone, which listen notices.
func (c *child) send(e event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.followsText() {
		for _, stream := range c.marked {
			stream.Write(c.marker)
		}
	}
	c.events.Encode(&e)
}

func (c *child) Input(ctx context.Context, prompt string) (string, error) {
	call := c.current.Load()
	if call == nil || !call.Cell.Interactive {
		return "", errors.New("this front end does not take input")
	}
	call.asking.Lock()
	defer call.asking.Unlock()
	if err := call.ctx.Err(); err != nil {
		return "", err
	}
	call.prompts.Add(1)
	c.send(event{Kind: eventPrompt, Prompt: prompt})
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-call.ctx.Done():
		return "", call.ctx.Err()
	case line := <-call.input:
		if line.EOF {
			return "", io.EOF
		}
		return line.Text, nil
	}
}

func (c *child) Display(display engine.Display) {
	display.Data = portable(display.Data)
	c.send(event{Kind: eventDisplay, Display: display})
}

func (c *child) Clear(wait bool)          { c.send(event{Kind: eventClear, Wait: wait}) }
func (c *child) Comm(message engine.Comm) { c.send(event{Kind: eventComm, Comm: message}) }
