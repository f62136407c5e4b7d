package testing

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// A Case is one of a notebook's test functions.
type Case struct {
	Name  string
	Place cell.Place
	// Func is a func(*T), func(*B) or func(*F), or an Example.
	Func any
}

// Options are those of go test that a notebook has.
type Options struct {
	Pattern        string
	Verbose, Short bool
	BenchTime      time.Duration
}

// A Suite is one run of some cases.
type Suite struct {
	Options
	levels []*regexp.Regexp // the pattern's parts, for tests, their subtests and so on
	out    io.Writer

	mutex sync.Mutex
	// Ran counts the cases that the pattern chose, and Failed names those that failed.
	Ran    int
	Failed []string
	// Failures has the first complaint of each test or subtest.
	Failures []Failure
	// Ended is set unless something, such as os.Exit, has cut the run short.
	Ended bool
}

// A Failure is what a test complained of, and where.
type Failure struct {
	Test, Message string
	Place         *cell.Place
}

// NewSuite fails if the pattern is no regular expression.
func NewSuite(options Options) (*Suite, error) {
	s := &Suite{Options: options, out: os.Stdout}
	for level := range strings.SplitSeq(options.Pattern, "/") {
		pattern, err := regexp.Compile(strings.ReplaceAll(level, " ", "_"))
		if err != nil {
			return nil, err
		}
		s.levels = append(s.levels, pattern)
	}
	return s, nil
}

var running atomic.Pointer[Suite]

// Short reports whether tests are running with -short.
func Short() bool { return cmp.Or(running.Load(), new(Suite)).Short }

// Verbose reports whether tests are running with -v.
func Verbose() bool { return cmp.Or(running.Load(), new(Suite)).Verbose }

// Testing reports whether tests are running.
func Testing() bool { return running.Load() != nil }

// An M is what TestMain is given.
type M struct {
	suite *Suite
	cases []Case
}

// Run runs the cases, and returns the status that go test would exit with.
func (m *M) Run() (code int) {
	root := &common{suite: m.suite}
	root.start(func() {
		for _, c := range m.cases {
			root.runCase(c)
		}
	})
	m.suite.Ended = true
	if root.Failed() {
		fmt.Fprintln(m.suite.out, "FAIL")
		return 1
	}
	if m.suite.Ran > 0 {
		fmt.Fprintln(m.suite.out, "PASS")
	}
	return 0
}

// Run runs cases on a task's goroutine, by way of main unless that is nil.
func (s *Suite) Run(cases []Case, main func(*M)) {
	running.Store(s)
	defer running.Store(nil)
	m := &M{s, cases}
	if main != nil {
		main(m)
	} else {
		m.Run()
	}
}

// An InternalTest is a test for RunTests.
type InternalTest struct {
	Name string
	F    func(*T)
}

// RunTests is how the tests of test helpers run a test that is meant to fail.
func RunTests(_ func(pattern, name string) (bool, error), tests []InternalTest) (ok bool) {
	m := &M{suite: &Suite{out: os.Stdout}}
	for _, test := range tests {
		m.cases = append(m.cases, Case{Name: test.Name, Func: test.F})
	}
	return m.Run() == 0
}

func (c *common) runCase(test Case) {
	switch f := test.Func.(type) {
	case func(*T):
		t := new(T)
		c.run(&t.common, test.Name, &test.Place, func() { f(t) })
	case func(*F):
		target := new(F)
		c.run(&target.common, test.Name, &test.Place, func() { f(target) })
	case func(*B):
		c.runBenchmark(test.Name, &test.Place, f)
	case Example:
		example := new(common)
		c.run(example, test.Name, &test.Place, func() { f.check(example) })
	}
}

// Wants reports whether the pattern chooses a test or subtest.
func (s *Suite) Wants(name string) bool {
	if s == nil {
		return true
	}
	for i, part := range strings.Split(name, "/") {
		if i < len(s.levels) && !s.levels[i].MatchString(part) {
			return false
		}
	}
	return true
}

func (s *Suite) noteFailure(c *common, place *cell.Place, message string) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	const most = 100
	if len(s.Failures) < most && !slices.ContainsFunc(s.Failures, func(f Failure) bool { return f.Test == c.name }) {
		s.Failures = append(s.Failures, Failure{c.name, strings.TrimSpace(message), place})
	}
}

// report prints a case's outcome, or adds a subtest's to its parent's. What passes shows only its name.
func (s *Suite) report(c *common) {
	if s == nil || c.parent == nil {
		return
	}
	verdict, text := "PASS", ""
	c.locked(func() { text = c.output.String() })
	switch {
	case c.Failed():
		verdict = "FAIL"
	case c.Skipped():
		verdict = "SKIP"
	case !s.Verbose:
		text = ""
	}
	report := fmt.Sprintf("--- %s: %s (%.2fs)\n", verdict, c.name, c.took.Seconds())
	if verdict == "PASS" && text == "" && strings.HasPrefix(c.name, "Benchmark") { // its figures say it
		report = ""
	}
	if text != "" {
		report += "    " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ") + "\n"
	}
	if c.parent.parent != nil {
		if verdict == "FAIL" || s.Verbose {
			io.WriteString(c.parent.Output(), report)
		}
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.Ran++
	if verdict == "FAIL" {
		s.Failed = append(s.Failed, c.name)
	}
	io.WriteString(s.out, report)
}
