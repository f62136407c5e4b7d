package rt

import (
	"runtime"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/abi"
)

// This file is about what a task does inside libraries, where the runtime has no frames of its own.

// catchers start the names of the functions that deal with any panic of what they call: the two
// back ends, lib3d, and the parts of the standard library that report a panic or hand it on.
var catchers = []string{
	module + "kernel/internal/rt.Catch", module + "kernel/internal/rt.(*Frame).", module + "kernel/internal/interpret.(*frame).run",
	module + "lib3d/numeric/vm.(*machine).try", module + "lib3d.", module + "lib3d/internal/", module + "lib3d/classic.", module + "lib3d/numeric.",
	"fmt.(*pp).handleMethods", "iter.Pull", "log/slog.", "text/template.safeCall",
	"net/http.(*conn).serve", "net/http.(*http2serverConn).runHandler", "net/http.(*timeoutHandler).ServeHTTP",
}

const module = "example.com/lib3d-kernel/"

// Rethrow sends a panic on to the caller of a cell's function. On a goroutine that a library started,
// where nothing would catch it and the process would end, it ends only the goroutine and its task.
func Rethrow(p *Panic) {
	g := currentGoroutine()
	if !g.inLibrary || willBeCaught() {
		panic(p)
	}
	g.task.End(p)
	runtime.Goexit()
}

func willBeCaught() bool {
	var stack [32]uintptr
	for skip := 0; ; skip += len(stack) {
		n := runtime.Callers(skip, stack[:])
		if n == 0 {
			return false
		}
		if anyFunction(stack[:n], catchers) {
			return true
		}
	}
}

// anyFunction reports whether the name of any function on a stack has one of the prefixes.
func anyFunction(stack []uintptr, prefixes []string) bool {
	frames := runtime.CallersFrames(stack)
	for more := len(stack) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return true
		}
	}
	return false
}

var (
	// waits are where a goroutine stands while it waits for another, or for the system.
	waits = []string{"runtime.gopark", "runtime.coroswitch", "runtime.cgocall", "runtime.notetsleepg", "syscall."}
	// A goroutine that waits in one of these will compute on by itself.
	pauses = []string{"runtime.mallocgc", "runtime.gc", "runtime.GC", "runtime.stopTheWorld"}
)

// A Census counts goroutines, whether a cell or a library started them.
type Census struct{ Alive, Computing int }

// TakeCensus counts the goroutines of the tasks that are wanted.
func TakeCensus(wanted func(*Task) bool) (census Census) {
	for labels, stack := range abi.Goroutines {
		if labels == nil || !wanted((*goroutine)(labels).task) {
			continue
		}
		census.Alive++
		if len(stack) == 0 || !anyFunction(stack[:1], waits) || anyFunction(stack, pauses) {
			census.Computing++
		}
	}
	return census
}

// Detach takes the calling goroutine out of its task. It is for the kernel's own helpers.
func Detach() { abi.SetLabels(nil) }
