package standin

// Refused names the parts of the library that would give a wrong answer in a cell, and a way round.
// A key is a package's path and a name, which may be that of a field or method.
var Refused = map[string]string{
	"runtime.Caller":           seesTheKernel,
	"runtime.Callers":          seesTheKernel,
	"runtime.FuncForPC":        seesTheKernel,
	"runtime.Stack":            seesTheKernel,
	"runtime/debug.Stack":      seesTheKernel,
	"runtime/debug.PrintStack": seesTheKernel,
	"log.Lshortfile":           seesTheKernel,
	"log.Llongfile":            seesTheKernel,
	"log/slog.AddSource":       seesTheKernel,
	"log/slog.PC":              seesTheKernel,

	"runtime/debug.SetMaxStack": "the kernel limits recursion itself",
	"runtime.SetFinalizer":      hasOtherTypes,
	"runtime.AddCleanup":        hasOtherTypes,

	"testing.AllocsPerRun":      countsTheKernel,
	"testing.AllocsPerOp":       countsTheKernel,
	"testing.AllocedBytesPerOp": countsTheKernel,
	"testing.MemAllocs":         countsTheKernel,
	"testing.MemBytes":          countsTheKernel,
	"testing.MemString":         countsTheKernel,

	"testing.Main":          needsGoTest,
	"testing.MainStart":     needsGoTest,
	"testing.RunTests":      needsGoTest,
	"testing.RunBenchmarks": needsGoTest,
	"testing.RunExamples":   needsGoTest,
	"testing/slogtest.Run":  "call slogtest.TestHandler",
}

const (
	seesTheKernel   = "it would describe the kernel's own stack; let the cell panic to see a trace by cell and line"
	hasOtherTypes   = "the kernel allocates values under other types; release resources with defer"
	countsTheKernel = "it would count the kernel's allocations, not those of compiled code; measure them with go test"
	needsGoTest     = "it is meant for the programs that go test builds; %test and %bench run a notebook's tests"
)
