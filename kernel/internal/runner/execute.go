package runner

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// abortGrace is how long an interrupted cell has before it is ended by force.
const abortGrace = time.Second

// Options say how to execute a notebook.
type Options struct {
	AllowErrors bool          // go on after a cell fails
	Timeout     time.Duration // for each cell; zero means none
	Progress    io.Writer     // gets a line as each cell starts, and the failures that are allowed
}

// Execute runs the code cells on supervisor, whose console must be recorder, and returns the first failure.
// Like nbclient, it honours the cell tags skip-execution and raises-exception.
func (n *Notebook) Execute(ctx context.Context, supervisor engine.Supervisor, recorder *Recorder, options Options) error {
	cells := slices.DeleteFunc(slices.Clone(n.cells), (*cell).skipped)
	for i, c := range cells {
		fmt.Fprintf(options.Progress, "  [%d/%d] %s\n", i+1, len(cells), c.summary())
		c.count = i + 1
		recorder.enter(c)
		outcome := execute(ctx, supervisor, engine.Cell{Code: c.source, Count: i + 1}, options.Timeout)
		if failure := outcome.Error; failure != nil {
			recorder.add(&output{kind: "error", failure: failure}, "")
			report := withoutColour(strings.Join(failure.Lines(), "\n"))
			if ctx.Err() != nil || !options.AllowErrors && !slices.Contains(c.tags, "raises-exception") {
				return fmt.Errorf("%s failed: %s\n%s", c.name(), c.summary(), report)
			}
			fmt.Fprintln(options.Progress, report)
		} else if len(outcome.Result) > 0 {
			recorder.add(&output{kind: "execute_result", data: outcome.Result, count: i + 1}, "")
		} else if len(outcome.Page) > 0 { // JupyterLab too shows help under the cell
			recorder.add(&output{kind: "display_data", data: outcome.Page}, "")
		}
	}
	return nil
}

func execute(ctx context.Context, supervisor engine.Supervisor, c engine.Cell, timeout time.Duration) engine.Outcome {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the cell took longer than %v", timeout))
		defer cancel()
	}
	finished := make(chan struct{})
	defer close(finished)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(abortGrace):
			supervisor.Abort()
		}
	})()
	outcome := supervisor.Execute(ctx, c)
	if ctx.Err() != nil {
		outcome.Error = &engine.Error{Name: "Interrupted", Value: context.Cause(ctx).Error()}
	}
	return outcome
}

func (c *cell) name() string {
	name := fmt.Sprintf("cell %d (In[%d]", c.number, c.count)
	if id, ok := c.json["id"].(string); ok {
		name += ", id " + id
	}
	return name + ")"
}

func (c *cell) summary() string {
	first, _, _ := strings.Cut(strings.TrimSpace(c.source), "\n")
	return fmt.Sprintf("%.70s", strings.TrimSpace(first))
}

func withoutColour(text string) string {
	return regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
}
