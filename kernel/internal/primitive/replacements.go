package primitive

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"log"
	"strings"
	"sync"
	"time"

	"example.com/lib3d-kernel/kernel/internal/machine"
)

// Replacements stand in for the library functions that would end the process, outlast an
// interrupt, or start a goroutine whose panic nobody catches. Keys are types.Func.FullName.
var Replacements = map[string]any{
	"os.Exit":        func(status int) { machine.Abort(machine.Exit, ExitStatus(status)) },
	"runtime.Goexit": func() { panic(&machine.Panic{Kind: machine.Goexit}) },
	"flag.Parse":     func() { _ = flag.CommandLine.Parse(nil) }, // a cell has no arguments, so this cannot fail

	"log.Fatal":             func(v ...any) { fatal(log.Default(), fmt.Sprint(v...)) },
	"log.Fatalf":            func(format string, v ...any) { fatal(log.Default(), fmt.Sprintf(format, v...)) },
	"log.Fatalln":           func(v ...any) { fatal(log.Default(), fmt.Sprintln(v...)) },
	"(*log.Logger).Fatal":   func(l *log.Logger, v ...any) { fatal(l, fmt.Sprint(v...)) },
	"(*log.Logger).Fatalf":  func(l *log.Logger, format string, v ...any) { fatal(l, fmt.Sprintf(format, v...)) },
	"(*log.Logger).Fatalln": func(l *log.Logger, v ...any) { fatal(l, fmt.Sprintln(v...)) },

	"time.Sleep": sleep,
	"time.AfterFunc": func(d time.Duration, f func()) *time.Timer {
		return time.AfterFunc(d, machine.CurrentTask().Guarded(f))
	},
	"context.AfterFunc": func(ctx context.Context, f func()) func() bool {
		return context.AfterFunc(ctx, machine.CurrentTask().Guarded(f))
	},
	"(*sync.WaitGroup).Go": goInGroup,

	"iter.pull": pull,
}

// Arguments stands in for os.Args, which holds the kernel's own.
var Arguments = []string{"cell"}

// Refused names the library's functions and constants that would give a wrong answer in a cell, and a way round.
var Refused = map[string]string{
	"runtime.Caller":            seesTheKernel,
	"log.Lshortfile":            seesTheKernel,
	"log.Llongfile":             seesTheKernel,
	"runtime.Callers":           seesTheKernel,
	"runtime.FuncForPC":         seesTheKernel,
	"runtime/debug.Stack":       seesTheKernel,
	"runtime/debug.PrintStack":  seesTheKernel,
	"runtime/debug.SetMaxStack": "the kernel limits recursion itself",
	"runtime.SetFinalizer":      "the kernel allocates values under other types; release resources with defer",
}

const seesTheKernel = "it would describe the kernel's own stack; let the cell panic to see a trace by cell and line"

// ExitStatus is the argument of os.Exit.
type ExitStatus int

func (s ExitStatus) Error() string { return fmt.Sprintf("the cell called os.Exit(%d)", int(s)) }

func fatal(logger *log.Logger, message string) {
	logger.Print(message)
	machine.Abort(machine.Exit, errors.New("log.Fatal: "+strings.TrimSuffix(message, "\n")))
}

func sleep(d time.Duration) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-machine.CurrentTask().Context().Done():
		panic(&machine.Panic{Kind: machine.Interrupt})
	}
}

func goInGroup(group *sync.WaitGroup, f func()) { group.Go(machine.CurrentTask().Guarded(f)) }

func pull(seq func(yield func() bool)) (next func() bool, stop func()) {
	advance, stop := iter.Pull(func(yield func(struct{}) bool) { seq(func() bool { return yield(struct{}{}) }) })
	return func() bool { _, ok := advance(); return ok }, stop
}
