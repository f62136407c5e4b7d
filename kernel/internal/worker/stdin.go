package worker

import (
	"context"
	"io"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

const stdinPoll = 10 * time.Millisecond

// stdin gives each interactive cell a fresh pipe as os.Stdin, so that no cell reads what was typed
// for another. Between such cells the pipe is at its end.
type stdin struct {
	reader *os.File
}

type asker func(ctx context.Context, prompt string) (string, error)

// open starts a cell's input. Whenever the cell blocks reading, it is fed the line that ask returns.
// The input ends with ctx or with finish, which reports whether a prompt went unanswered.
func (s *stdin) open(ctx context.Context, ask asker) (finish func() bool, err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	if s.reader != nil {
		s.reader.Close()
	}
	s.reader = reader
	// The File is overwritten in place, for a bufio.Reader that an earlier cell made holds its address.
	*os.Stdin = *reader
	raw, _ := reader.SyscallConn() // fails only for a nil File

	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { writer.Close() }) // frees the reader, and feed if it is writing
	unanswered := make(chan bool, 1)
	go func() { unanswered <- feed(ctx, &readWatcher{file: raw}, writer, ask) }()
	return func() bool {
		cancel()
		return <-unanswered
	}, nil
}

func feed(ctx context.Context, watcher *readWatcher, writer *os.File, ask asker) (unanswered bool) {
	defer writer.Close()
	for watcher.awaitBlockedRead(ctx) {
		line, err := ask(ctx, "")
		if err != nil {
			return err != io.EOF
		}
		writer.WriteString(line + "\n")
	}
	return false
}

// A readWatcher notices a goroutine that is blocked reading a file. A reader holds the file's
// read lock, so a probe that takes the same lock stalls for exactly as long.
type readWatcher struct {
	file    syscall.RawConn
	probing atomic.Bool
}

func (w *readWatcher) awaitBlockedRead(ctx context.Context) bool {
	// Seen once, it might be a reader on its way out with the last byte.
	for sightings := 0; sightings < 2; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(stdinPoll):
		}
		if w.probing.CompareAndSwap(false, true) {
			go w.probe()
			sightings = 0
		} else if !hasUnreadBytes(w.file) && probeIsParked() {
			sightings++
		} else {
			sightings = 0
		}
	}
	return true
}

func (w *readWatcher) probe() {
	w.file.Read(func(uintptr) bool { return true })
	w.probing.Store(false)
}

// probeIsParked tells a probe that waits for the lock from one that a busy machine has not yet run.
func probeIsParked() bool {
	const slack = 16
	goroutines := make([]runtime.StackRecord, runtime.NumGoroutine()+slack)
	n, ok := runtime.GoroutineProfile(goroutines)
	for i := 0; ok && i < n; i++ {
		frames, parked := runtime.CallersFrames(goroutines[i].Stack()), false
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			parked = parked || strings.HasSuffix(frame.Function, "Semacquire")
			if parked && strings.HasSuffix(frame.Function, "(*readWatcher).probe") {
				return true
			}
		}
	}
	return false
}
