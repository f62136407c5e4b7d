package testing

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A T is a test.
type T struct{ common }

// Run runs a subtest, until it ends or calls Parallel.
func (t *T) Run(name string, f func(*T)) bool {
	sub := new(T)
	return t.run(&sub.common, name, t.here(), func() { f(sub) })
}

// Parallel waits until the parent's function has returned.
func (t *T) Parallel() {
	if t.parallel {
		panic("testing: t.Parallel called multiple times")
	}
	if t.changesProcess {
		panic(parallelConflict)
	}
	t.parallel = true
	if t.parent == nil {
		return
	}
	t.parent.locked(func() { t.parent.waiting = append(t.parent.waiting, &t.common) })
	t.took += time.Since(t.started)
	close(t.yielded)
	await(t.parent.barrier)
	t.started = time.Now()
}

// Deadline reports that there is none, since an interrupt ends a test.
func (t *T) Deadline() (time.Time, bool) { return time.Time{}, false }

// Setenv and Chdir are declared here, as in Go's own T.

func (t *T) Setenv(key, value string) { t.common.Setenv(key, value) }
func (t *T) Chdir(dir string)         { t.common.Chdir(dir) }

// await is a wait that counts towards a deadlock, and that an interrupt ends.
func await(event <-chan struct{}) {
	rt.Asleep(func() {
		select {
		case <-event:
		case <-rt.CurrentTask().Context().Done():
			rt.Unwind()
		}
	})
}

// run starts sub below c, if the pattern asks for it. It reports whether sub has not failed so far.
func (c *common) run(sub *common, name string, place *cell.Place, body func()) bool {
	sub.suite, sub.parent, sub.name, sub.place = c.suite, c, c.subtestName(name), place
	if !c.suite.Wants(sub.name) {
		return true
	}
	sub.start(body)
	return !sub.Failed()
}

func (c *common) subtestName(wanted string) string {
	var name strings.Builder
	for _, r := range wanted {
		switch {
		case unicode.IsSpace(r):
			name.WriteByte('_')
		case !strconv.IsPrint(r):
			name.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			name.WriteRune(r)
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.names == nil {
		c.names = map[string]int{}
	}
	earlier := c.names[name.String()]
	c.names[name.String()]++
	if earlier > 0 || wanted == "" {
		fmt.Fprintf(&name, "#%02d", earlier)
	}
	return strings.TrimPrefix(c.name+"/", "/") + name.String()
}

// start gives body a goroutine, so that FailNow can end it, and waits until it ends or calls Parallel.
func (c *common) start(body func()) {
	task := rt.CurrentTask()
	c.yielded, c.barrier, c.done = make(chan struct{}), make(chan struct{}), make(chan struct{})
	c.context, c.cancel = context.WithCancel(task.Context())
	c.started = time.Now()
	task.Go(func() {
		defer c.finish()
		c.attempt(body)
		c.locked(func() { c.finished = true })
	}, nil)
	await(c.yielded)
	task.Poll()
}

// attempt fails the test for a panic, where go test would abandon all the others.
func (c *common) attempt(step func()) {
	switch p := rt.Catch(step); {
	case p == nil:
	case p.Kind == rt.Goexit:
		c.complain("the test called runtime.Goexit")
	case p.Kind != rt.Ordinary || c.suite == nil:
		rt.CurrentTask().End(p)
	default:
		c.complainOf(p)
	}
}

func (c *common) complainOf(p *rt.Panic) {
	text, place := "panic: "+p.Error(), c.here()
	if len(p.Trace) > 0 {
		place = &p.Trace[0].Place
	}
	trace := ""
	for _, call := range p.Trace {
		trace += fmt.Sprintf("\n%v, in %s", call.Place, call.Function)
	}
	c.complainAt(place, text, trace)
}

// finish runs the parallel subtests and the clean-ups, and reports. Each step is deferred, so that it
// is taken even if an interrupt or a clean-up's FailNow ends the one before.
func (c *common) finish() {
	defer c.report()
	defer c.cleanUp()
	defer c.cancel()
	if !c.finished && rt.CurrentTask().Cause() == nil {
		c.complain("the test's goroutine ended early: a subtest may have called FailNow on its parent")
	}
	c.took += time.Since(c.started)
	close(c.barrier)
	for _, sub := range c.waiting {
		await(sub.done)
	}
}

func (c *common) cleanUp() {
	var last func()
	c.locked(func() {
		if n := len(c.cleanups); n > 0 {
			last, c.cleanups = c.cleanups[n-1], c.cleanups[:n-1]
		}
	})
	if last != nil {
		defer c.cleanUp()
		c.attempt(last)
	}
}

func (c *common) report() {
	if rt.CurrentTask().Cause() == nil {
		c.suite.report(c)
	}
	close(c.done)
	if !c.parallel {
		close(c.yielded)
	}
}
