package standin

import (
	"maps"
	"runtime"
	"runtime/debug"

	"example.com/lib3d-kernel/kernel/internal/standin/testing"
)

// forModules stands in for what a cell is refused, but modules call as a matter of course, mostly to word an
// error. Callers are unknown and no finalizer runs, both of which Go allows. A stack's text is the kernel's.
var forModules = map[string]any{
	"runtime.Caller":       func(int) (pc uintptr, file string, line int, ok bool) { return 0, "", 0, false },
	"runtime.Callers":      unknownCaller,
	"runtime.FuncForPC":    runtime.FuncForPC,
	"runtime.SetFinalizer": func(any, any) {},

	"runtime.Stack":            runtime.Stack,
	"runtime/debug.Stack":      debug.Stack,
	"runtime/debug.PrintStack": debug.PrintStack,

	"testing.RunTests": testing.RunTests,
}

func init() { maps.Copy(Replacements, forModules) }

// unknownCaller gives itself as the only caller, since much code counts on one at least. Code that walks
// up the stack must still come to its end.
func unknownCaller(skip int, callers []uintptr) int {
	const depth = 8
	if skip >= depth {
		return 0
	}
	return runtime.Callers(1, callers[:min(1, len(callers))])
}
