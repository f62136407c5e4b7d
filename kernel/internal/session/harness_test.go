package session

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// screen is a Frontend that keeps what it is shown.
type screen struct {
	mutex    sync.Mutex
	displays []engine.Display
}

func (s *screen) Display(d engine.Display) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.displays = append(s.displays, d)
}
func (*screen) Clear(bool)       {}
func (*screen) Comm(engine.Comm) {}
func (*screen) Input(context.Context, string) (string, error) {
	return "", errors.New("no input")
}

// A tester runs cells on a fresh session and collects what they print.
type tester struct {
	*Session
	t       testing.TB
	screen  *screen
	printed *os.File
	count   int
}

// ran is all that a cell produced.
type ran struct {
	engine.Outcome
	stdout   string
	displays []engine.Display
}

func newTester(t testing.TB) *tester {
	writer, err := os.CreateTemp("", "stdout") // under Wine 8, t.TempDir cannot be removed
	if err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(writer.Name())
	if err != nil {
		t.Fatal(err)
	}
	frontend := new(screen)
	s := &tester{Session: New(frontend), t: t, screen: frontend, printed: reader}
	stdout := os.Stdout
	os.Stdout = writer
	t.Cleanup(func() {
		s.Reset()
		os.Stdout = stdout
		writer.Close()
		reader.Close()
		os.Remove(writer.Name())
	})
	return s
}

func (s *tester) run(code string) ran { return s.runFor(time.Minute, code) }

// runFor interrupts the cell if it is still running after a time.
func (s *tester) runFor(limit time.Duration, code string) ran {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	s.count++
	s.screen.displays = nil
	outcome := s.Execute(ctx, engine.Cell{Code: code, Count: s.count})
	printed, err := io.ReadAll(s.printed)
	if err != nil {
		s.t.Fatal(err)
	}
	return ran{outcome, string(printed), s.screen.displays}
}

// mustRun returns what a cell printed, followed by its result.
func (s *tester) mustRun(code string) string {
	s.t.Helper()
	r := s.run(code)
	if r.Error != nil {
		s.t.Fatalf("%s\nfailed: %s", code, r.traceback())
	}
	return r.stdout + r.result()
}

func (r ran) result() string {
	text, _ := r.Result["text/plain"].(string)
	return text
}

func (r ran) traceback() string {
	if r.Error == nil {
		return ""
	}
	if len(r.Error.Traceback) == 0 {
		return r.Error.Name + ": " + r.Error.Value
	}
	return strings.NewReplacer("\x1b[1m", "", "\x1b[0m", "").Replace(strings.Join(r.Error.Traceback, "\n"))
}
