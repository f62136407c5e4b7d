package link

import (
	"go/token"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/flow"
)

// BackEnds makes the back ends for one cell. What they compile must not refer back to the linker.
type BackEnds func(*Linker) (Interpreter, Accelerator)

// A Maker makes func values of one function, given what each captures.
type Maker func(captured []reflect.Value) unsafe.Pointer

// An Interpreter compiles any function.
type Interpreter interface {
	Function(*ssa.Function) Maker
}

// An Accelerator compiles what it can make faster.
type Accelerator interface {
	Function(*ssa.Function) (Maker, *Refusal)
	// Loop returns a function that takes the loop's In, and returns an index into its Exits and then
	// its Out. Those of Out that the exit taken does not come after are zero.
	Loop(*flow.Loop) (reflect.Value, *Refusal)
}

// A Refusal says why code was not accelerated.
type Refusal struct {
	Pos  token.Pos
	What string // such as "arithmetic on addresses"
}

// Error returns the reason as a clause.
func (r *Refusal) Error() string { return "it uses " + r.What }

// Maker compiles f with the faster back end that takes it. A cell's own statements run once, so of
// them only the loops are worth accelerating.
func (l *Linker) Maker(f *ssa.Function) Maker {
	defer l.keepPos()()
	if l.Program.InterpretOnly || f.Name() == check.Body {
		return l.interpreter.Function(f)
	}
	accelerated, refusal := l.accelerator.Function(f)
	if refusal == nil {
		return accelerated
	}
	l.excuse(f, refusal)
	return explained(f, l.excuses[f], l.interpreter.Function(f))
}

// A Loop is an accelerated loop, which an interpreted function calls in place of its blocks.
type Loop struct {
	*flow.Loop
	Func reflect.Value
}

// Loops accelerates the outermost of f's loops that can be.
func (l *Linker) Loops(f *ssa.Function) (accelerated []Loop) {
	if l.Program.InterpretOnly || f == l.twinning {
		return nil
	}
	defer l.keepPos()()
	for _, loop := range flow.Loops(f) {
		if slices.ContainsFunc(accelerated, func(outer Loop) bool { return outer.Contains(loop.Header) }) {
			continue
		}
		loop.Survey()
		if function, refusal := l.accelerator.Loop(loop); refusal == nil {
			accelerated = append(accelerated, Loop{loop, function})
		} else {
			l.excuse(f, refusal)
		}
	}
	return accelerated
}

func (l *Linker) keepPos() (restore func()) {
	outer := l.Pos
	return func() { l.Pos = outer }
}
