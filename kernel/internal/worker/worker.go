package worker

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// A Worker is an engine.Supervisor whose Engine lives in a child process. When the child dies, the Worker
// says why and starts another.
type Worker struct {
	command []string
	dir     string
	console engine.Console

	reviving   sync.Mutex              // guards process, unreported and settings, since Debug may come during a call
	process    *process                // nil if the last child has died
	calling    atomic.Pointer[process] // set during a call
	unreported *engine.Error           // a death that no cell has shown yet
	settings   debugSettings
}

// Start runs command, a program and its arguments, which must call Serve. Cells run in dir, or in the
// current folder if that is empty. Start does not wait for the Engine to be ready.
func Start(command []string, dir string, console engine.Console) (*Worker, error) {
	w := &Worker{command: command, dir: dir, console: console}
	_, err := w.revive()
	return w, err
}

// Close ends the child and every process that its cells started.
func (w *Worker) Close() {
	if w.process != nil {
		w.process.abort()
		<-w.process.done
	}
}

// Abort ends the call in progress by killing the child.
func (w *Worker) Abort() {
	if p := w.calling.Load(); p != nil {
		p.abort()
	}
}

// revive makes sure that there is a living child.
func (w *Worker) revive() (p *process, err error) {
	w.reviving.Lock()
	defer w.reviving.Unlock()
	if w.process != nil {
		select {
		case <-w.process.done:
			w.unreported = w.process.failure
		default:
			return w.process, nil
		}
	}
	w.process, err = startProcess(w.command, w.dir, w.console)
	if err == nil {
		w.settings.restore(w.process)
	}
	return w.process, err
}

// takeUnreported returns a child's death, if no cell has shown it yet.
func (w *Worker) takeUnreported() (death *engine.Error) {
	w.reviving.Lock()
	defer w.reviving.Unlock()
	death, w.unreported = w.unreported, nil
	return death
}

// call returns the child's reply, or else its death as the reply's error.
func (w *Worker) call(ctx context.Context, r request) reply {
	p, err := w.revive()
	if err != nil {
		return reply{Outcome: engine.Outcome{Error: &engine.Error{Name: "FatalError", Value: err.Error()}}}
	}
	if r.Kind == requestExecute || r.Kind == requestComm {
		p.output.renew()
		p.console.renew()
	}
	if r.Kind == requestExecute {
		if death := w.takeUnreported(); death != nil {
			w.console.Print(engine.Stderr, "Since the last cell: "+strings.Join(death.Lines(), "\n")+"\n")
		}
	}
	w.calling.Store(p)
	defer w.calling.Store(nil)
	answer, alive := p.call(ctx, r)
	if !alive && r.Kind == requestExecute {
		answer.Outcome.Error = p.failure
		w.reviving.Lock()
		defer w.reviving.Unlock()
		w.unreported = nil
		if w.process == p {
			w.process = nil
		}
	}
	return answer
}

// Execute runs a cell.
func (w *Worker) Execute(ctx context.Context, cell engine.Cell) engine.Outcome {
	return w.call(ctx, request{Kind: requestExecute, Cell: cell}).Outcome
}

// Complete lists what may be typed at the cursor.
func (w *Worker) Complete(code string, cursor int) engine.Completions {
	return w.call(context.Background(), request{Kind: requestComplete, Text: code, Cursor: cursor}).Completions
}

// Inspect describes the name at the cursor.
func (w *Worker) Inspect(code string, cursor int) engine.Bundle {
	return w.call(context.Background(), request{Kind: requestInspect, Text: code, Cursor: cursor}).Help
}

// IsComplete says whether code is ready to run.
func (w *Worker) IsComplete(code string) engine.Completeness {
	return w.call(context.Background(), request{Kind: requestIsComplete, Text: code}).Completeness
}

// Comm passes on a widget's message.
func (w *Worker) Comm(ctx context.Context, message engine.Comm) {
	w.call(ctx, request{Kind: requestComm, Comm: message})
}
