package standin

import (
	"errors"
	"maps"
	"runtime"
)

// forModules stands in for what a cell is refused, but a module must be able to call. Each gives an
// outcome that Go allows: no caller is known, and no finalizer runs.
var forModules = map[string]any{
	"runtime.Caller":       func(int) (pc uintptr, file string, line int, ok bool) { return 0, "", 0, false },
	"runtime.Callers":      func(int, []uintptr) int { return 0 },
	"runtime.FuncForPC":    func(uintptr) *runtime.Func { return nil },
	"runtime.SetFinalizer": func(any, any) {},

	"testing.AllocsPerRun": func(int, func()) float64 {
		panic(errors.New("testing.AllocsPerRun cannot be used in a cell: " + countsTheKernel))
	},
}

func init() { maps.Copy(Replacements, forModules) }
