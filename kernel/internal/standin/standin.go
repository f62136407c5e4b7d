// Package standin has what a cell gets in place of the parts of the library that would misbehave in
// a kernel, and names the parts that it cannot have.
package standin

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"log"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"
	"weak"

	"example.com/lib3d-kernel/kernel/internal/rt"
)

// Replacements stand in for the library functions that would end the process, outlast an
// interrupt, or start a goroutine whose panic nobody catches. Keys are types.Func.FullName.
var Replacements = map[string]any{
	"os.Exit":        func(status int) { rt.Abort(rt.Exit, ExitStatus(status)) },
	"runtime.Goexit": func() { panic(&rt.Panic{Kind: rt.Goexit}) },

	"flag.Parse":            func() { _ = parseFlags(flag.CommandLine, Arguments[1:]) }, // a mistake ends the cell
	"(*flag.FlagSet).Parse": parseFlags,

	"log.Fatal":             func(v ...any) { fatal(log.Default(), fmt.Sprint(v...)) },
	"log.Fatalf":            func(format string, v ...any) { fatal(log.Default(), fmt.Sprintf(format, v...)) },
	"log.Fatalln":           func(v ...any) { fatal(log.Default(), fmt.Sprintln(v...)) },
	"(*log.Logger).Fatal":   func(l *log.Logger, v ...any) { fatal(l, fmt.Sprint(v...)) },
	"(*log.Logger).Fatalf":  func(l *log.Logger, format string, v ...any) { fatal(l, fmt.Sprintf(format, v...)) },
	"(*log.Logger).Fatalln": func(l *log.Logger, v ...any) { fatal(l, fmt.Sprintln(v...)) },

	"time.Sleep": sleep,
	"time.AfterFunc": func(d time.Duration, f func()) *time.Timer {
		return time.AfterFunc(d, rt.CurrentTask().Guarded(f))
	},
	"context.AfterFunc": func(ctx context.Context, f func()) func() bool {
		return context.AfterFunc(ctx, rt.CurrentTask().Guarded(f))
	},
	"(*sync.WaitGroup).Go": goInGroup,

	"(*sync.WaitGroup).Wait":  waitForGroup,
	"(*sync.Cond).Wait":       waitForSignal,
	"(*sync.Mutex).Lock":      lockMutex,
	"(*sync.Mutex).Unlock":    unlockMutex,
	"(*sync.RWMutex).Lock":    lockToWrite,
	"(*sync.RWMutex).Unlock":  unlockWriter,
	"(*sync.RWMutex).RLock":   lockToRead,
	"(*sync.RWMutex).RUnlock": unlockReader,

	"sort.Slice":       sortSlice,
	"sort.SliceStable": sortSliceStably,

	"runtime.NumGoroutine":          countGoroutines,
	"(reflect.Value).Pointer":       addressAsNumber,
	"(reflect.Value).UnsafePointer": address,

	// The compiled halves of generic code. The handles here are one pointer, as the cell's side expects.
	"slices.sortFrom": sortFrom,
	"iter.pull":       pull,
	"unique.intern":   unique.Make[any],
	"weak.weaken":     weak.Make[byte],
	"weak.strengthen": weak.Pointer[byte].Value,
}

// CallsBack reports whether using a part of the library can wake a cell's goroutine at any later time.
func CallsBack(path, name string) bool {
	return name == "AfterFunc" || slices.Contains([]string{"net", "net/http", "net/http/httptest", "os/exec", "os/signal"}, path)
}

// ExitStatus is the argument of os.Exit.
type ExitStatus int

func (s ExitStatus) Error() string { return fmt.Sprintf("the cell called os.Exit(%d)", int(s)) }

func fatal(logger *log.Logger, message string) {
	logger.Print(message)
	rt.Abort(rt.Exit, errors.New("log.Fatal: "+strings.TrimSuffix(message, "\n")))
}

func sleep(d time.Duration) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	defer rt.StartWaiting().End()
	select {
	case <-timer.C:
	case <-rt.CurrentTask().Context().Done():
		rt.Unwind()
	}
}

// goInGroup stops the task for a panic before the group is done, so that Wait's caller does not go on.
func goInGroup(group *sync.WaitGroup, f func()) {
	group.Add(1)
	rt.CurrentTask().Go(f, group)
}

func pull(seq func(yield func() bool)) (next func() bool, stop func()) {
	advance, stop := iter.Pull(func(yield func(struct{}) bool) { seq(func() bool { return yield(struct{}{}) }) })
	return func() bool { _, ok := advance(); return ok }, stop
}
