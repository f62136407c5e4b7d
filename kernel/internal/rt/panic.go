package rt

import (
	"errors"
	"fmt"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A Panic is a panic on its way up through a cell's functions. recover in a cell sees only its Value.
type Panic struct {
	Kind  Kind
	Value any
	// Trace has the calls it has left, innermost first.
	Trace []TracedCall
}

// A TracedCall is a function and the place that it had reached.
type TracedCall struct {
	Function string
	Place    cell.Place
	More     int // how many calls after this one are left out
}

// Kind says why a goroutine is unwinding. Only an ordinary panic can be recovered.
type Kind uint8

// The kinds of panic.
const (
	Ordinary  Kind = iota
	Interrupt      // the task was stopped
	Failure        // the kernel cannot go on with the cell; Value is an error
	Exit           // os.Exit or log.Fatal, which skip deferred calls; Value is an error
	Goexit
)

// AsPanic returns what was thrown as a Panic, which it may be already.
func AsPanic(thrown any) *Panic {
	if p, ok := thrown.(*Panic); ok {
		return p
	}
	return &Panic{Value: thrown}
}

const maxTrace = 12

// addCall extends the trace, counting repeats. When it is full, the outermost call is still kept.
func (p *Panic) addCall(function string, place cell.Place) {
	last := len(p.Trace) - 1
	switch {
	case place.Source == nil:
	case last >= 0 && p.Trace[last].Place == place:
		p.Trace[last].More++
	case len(p.Trace) == maxTrace:
		p.Trace[last-1].More += 1 + p.Trace[last].More
		p.Trace[last] = TracedCall{Function: function, Place: place}
	default:
		p.Trace = append(p.Trace, TracedCall{Function: function, Place: place})
	}
}

func (p *Panic) Error() string {
	if p.Kind == Interrupt {
		return "interrupted"
	}
	return fmt.Sprint(p.Value)
}

// Unwrap returns the value if it is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// Fail ends the running cell with an error that it cannot recover from.
func Fail(err error) { Abort(Failure, err) }

func checkStack() {
	const surelyFits = 1 << 20
	if used := abi.StackInUse(); used > surelyFits && used > maxStack() {
		FailEntry(errors.New("stack overflow: calls are nested too deep; does the recursion ever stop?"))
	}
}

// FailEntry is Fail for a call that has not begun, so that its caller is the first to hear of it.
func FailEntry(err error) {
	p := &Panic{Kind: Failure, Value: err}
	currentGoroutine().task.Stop(p)
	Rethrow(p)
}

// Abort unwinds the calling goroutine and stops the rest of its task. Stopping the task also
// defeats compiled code that swallows panics, as fmt does.
func Abort(kind Kind, err error) {
	p := &Panic{Kind: kind, Value: err}
	currentGoroutine().task.Stop(p)
	panic(p)
}
