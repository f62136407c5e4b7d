package standin

import (
	"maps"
	"runtime"
	"runtime/debug"

	"example.com/lib3d-kernel/kernel/internal/standin/testing"
)

// forModules stands in for what a cell is refused, but modules call as a matter of course. No finalizer
// runs, which Go allows, and the text of a stack is the kernel's.
var forModules = map[string]any{
	"runtime.Caller":         caller,
	"runtime.Callers":        callers,
	"runtime.CallersFrames":  callersFrames,
	"(*runtime.Frames).Next": nextFrame,
	"runtime.FuncForPC":      funcForPC,
	"runtime.SetFinalizer":   func(any, any) {},

	"runtime.Stack":            runtime.Stack,
	"runtime/debug.Stack":      debug.Stack,
	"runtime/debug.PrintStack": debug.PrintStack,

	"testing.RunTests": testing.RunTests,
}

func init() { maps.Copy(Replacements, forModules) }
