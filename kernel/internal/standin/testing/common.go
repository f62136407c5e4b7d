// Package testing is what cells get as Go's package of that name, and runs their tests.
//
// Go's own would name the kernel's files in place of a cell's lines, could not be interrupted, and would
// end the process at the first panic. The types here have the same fields and methods.
package testing

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// TB is what T, B and F have in common.
type TB interface {
	ArtifactDir() string
	Attr(key, value string)
	Chdir(dir string)
	Cleanup(func())
	Context() context.Context
	Error(args ...any)
	Errorf(format string, args ...any)
	Fail()
	FailNow()
	Failed() bool
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Name() string
	Output() io.Writer
	Setenv(key, value string)
	Skip(args ...any)
	SkipNow()
	Skipf(format string, args ...any)
	Skipped() bool
	TempDir() string
}

// common is one test, benchmark or fuzz target. Its zero value works, since tests of test helpers make such.
type common struct {
	suite  *Suite
	parent *common
	name   string
	place  *cell.Place // where it was declared or started

	helpers sync.Map // the symbols of the functions that have called Helper

	mutex                     sync.Mutex
	failed, skipped, finished bool
	output                    strings.Builder
	cleanups                  []func()
	context                   context.Context
	cancel                    context.CancelFunc
	names                     map[string]int // how many subtests have asked for each
	changesProcess, parallel  bool

	started time.Time
	took    time.Duration
	// yielded is closed when the test ends or calls Parallel, barrier when its function has returned, and done when all is over.
	yielded, barrier, done chan struct{}
	waiting                []*common // the subtests that have called Parallel
}

func (c *common) locked(use func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	use()
}

func (c *common) Name() string { return c.name }

func (c *common) Helper() {
	for call := range rt.Calls {
		c.helpers.Store(call.Symbol, true)
		return
	}
}

func (c *common) Fail() {
	for ; c != nil; c = c.parent {
		c.locked(func() { c.failed = true })
	}
}

func (c *common) Failed() (failed bool) {
	c.locked(func() { failed = c.failed })
	return failed
}

func (c *common) Skipped() (skipped bool) {
	c.locked(func() { skipped = c.skipped })
	return skipped
}

func (c *common) FailNow() {
	c.Fail()
	c.locked(func() { c.finished = true })
	runtime.Goexit()
}

func (c *common) SkipNow() {
	c.locked(func() { c.skipped, c.finished = true, true })
	runtime.Goexit()
}

func (c *common) Log(args ...any)                   { c.log(fmt.Sprintln(args...)) }
func (c *common) Logf(format string, args ...any)   { c.log(fmt.Sprintf(format, args...)) }
func (c *common) Error(args ...any)                 { c.complain(fmt.Sprintln(args...)) }
func (c *common) Errorf(format string, args ...any) { c.complain(fmt.Sprintf(format, args...)) }

func (c *common) Fatal(args ...any) {
	c.Error(args...)
	c.FailNow()
}

func (c *common) Fatalf(format string, args ...any) {
	c.Errorf(format, args...)
	c.FailNow()
}

func (c *common) Skip(args ...any) {
	c.Log(args...)
	c.SkipNow()
}

func (c *common) Skipf(format string, args ...any) {
	c.Logf(format, args...)
	c.SkipNow()
}

func (c *common) Attr(key, value string) { c.log("attribute " + key + ": " + value) }

// here is the line that the calling goroutine has reached, outside helpers.
func (c *common) here() *cell.Place {
	for call := range rt.Calls {
		if _, isHelper := c.helpers.Load(call.Symbol); !isHelper {
			return &call.Place
		}
	}
	return c.place
}

func (c *common) log(text string) { c.logAt(c.here(), text) }

func (c *common) logAt(place *cell.Place, text string) {
	text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ") + "\n"
	if place != nil && place.Source != nil {
		text = place.String() + ": " + text
	}
	io.WriteString(c.Output(), text)
}

func (c *common) complain(text string) { c.complainAt(c.here(), text, "") }

// complainAt fails the test. Only its log gets the details, not the summary.
func (c *common) complainAt(place *cell.Place, text, details string) {
	c.logAt(place, text+details)
	c.Fail()
	c.suite.noteFailure(c, place, text)
}

// A logWriter adds to a test's output, or prints at once if that has been reported.
type logWriter struct{ *common }

func (w logWriter) Write(text []byte) (n int, err error) {
	select {
	case <-w.done:
		return fmt.Printf("%s, after it had ended: %s", w.name, text)
	default:
		w.locked(func() { n, err = w.output.Write(text) })
		return n, err
	}
}

func (c *common) Output() io.Writer { return logWriter{c} }

func (c *common) Cleanup(f func()) { c.locked(func() { c.cleanups = append(c.cleanups, f) }) }

func (c *common) Context() context.Context { return c.context }

func (c *common) ArtifactDir() string { return c.TempDir() }

func (c *common) TempDir() string {
	folder, err := os.MkdirTemp("", "test")
	if err != nil {
		c.Fatal("TempDir:", err)
	}
	c.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

const parallelConflict = "testing: test using t.Setenv or t.Chdir can not use t.Parallel"

// changeProcess is for what all goroutines would notice.
func (c *common) changeProcess() {
	for test := c; test != nil; test = test.parent {
		if test.parallel {
			panic(parallelConflict)
		}
	}
	c.changesProcess = true
}

func (c *common) Setenv(key, value string) {
	c.changeProcess()
	earlier, wasSet := os.LookupEnv(key)
	if err := os.Setenv(key, value); err != nil {
		c.Fatal("Setenv:", err)
	}
	c.Cleanup(func() {
		if wasSet {
			os.Setenv(key, earlier)
		} else {
			os.Unsetenv(key)
		}
	})
}

func (c *common) Chdir(dir string) {
	c.changeProcess()
	earlier, err := os.Getwd()
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		err = os.Chdir(dir)
	}
	if err != nil {
		c.Fatal("Chdir:", err)
	}
	c.Setenv("PWD", dir)
	c.Cleanup(func() { os.Chdir(earlier) })
}
