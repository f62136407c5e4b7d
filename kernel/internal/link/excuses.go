package link

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
)

// An Excuse says why a function, or a loop among a cell's statements, was left to the interpreter.
type Excuse struct{ Function, Reason string }

// String returns a sentence.
func (e *Excuse) String() string { return e.Function + " stayed on the slow path: " + e.Reason }

// excuse records the first reason that f was refused for.
func (l *Linker) excuse(f *ssa.Function, refusal *Refusal) {
	if l.excuses[f] != nil {
		return
	}
	why := &Excuse{Function: cmp.Or(l.Name(f), "a loop"), Reason: refusal.Error()}
	if place := l.Unit.Place(refusal.Pos); place.Source != nil {
		why.Reason += fmt.Sprintf(" (%v)", place)
	}
	l.excuses[f] = why
}

// Excuse returns why f or a loop in it is interpreted, or nil if that is by choice. It comes after [Linker.Loops].
func (l *Linker) Excuse(f *ssa.Function) *Excuse {
	if l.Program.InterpretOnly {
		return nil
	}
	if header := flow.Tangle(f); header != nil {
		l.excuse(f, &Refusal{Pos: flow.Position(header.Instrs), What: "a goto into the middle of a loop"})
	}
	return l.excuses[f]
}

// hotSteps is how many calls and turns of loops take the interpreter a few milliseconds.
const hotSteps = 2000

type tally struct {
	sync.Mutex
	steps map[*Excuse]int
}

var watching atomic.Pointer[tally]

// Worked counts the calls and turns of loops that the interpreter has made under e.
func (e *Excuse) Worked(steps int) {
	if t := watching.Load(); t != nil {
		t.Lock()
		defer t.Unlock()
		t.steps[e] += steps
	}
}

// WatchInterpreter starts counting. The function that it returns stops that, and lists what was hot, hottest first.
func WatchInterpreter() (stop func() []*Excuse) {
	t := &tally{steps: map[*Excuse]int{}}
	outer := watching.Swap(t)
	return func() []*Excuse {
		watching.Store(outer)
		t.Lock()
		defer t.Unlock()
		maps.DeleteFunc(t.steps, func(_ *Excuse, steps int) bool { return steps < hotSteps })
		return slices.SortedFunc(maps.Keys(t.steps), func(a, b *Excuse) int {
			return cmp.Or(t.steps[b]-t.steps[a], strings.Compare(a.String(), b.String()))
		})
	}
}

// An excused is a func value and its excuse.
type excused struct {
	why   *Excuse
	value weak.Pointer[byte] // tells the func value from a later one at its address
}

// excuses has the excuse of each interpreted func value that returns a number, for as long as the value lives.
var excuses sync.Map // address to excused

func returnsNumber(signature *types.Signature) bool {
	if signature.Results().Len() == 0 {
		return false
	}
	basic, ok := signature.Results().At(0).Type().Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsNumeric|types.IsBoolean) != 0
}

// explained makes the values of an interpreted function known to ExcuseOf.
func explained(f *ssa.Function, why *Excuse, interpreted Maker) Maker {
	if !returnsNumber(f.Signature) {
		return interpreted
	}
	return func(captured []reflect.Value) unsafe.Pointer {
		value := interpreted(captured)
		entry, address := excused{why, weak.Make((*byte)(value))}, uintptr(value)
		excuses.Store(address, entry)
		runtime.AddCleanup((*byte)(value), func(entry excused) { excuses.CompareAndDelete(address, entry) }, entry)
		return value
	}
}

// ExcuseOf says why a func value that returns a number is interpreted, or is nil.
func ExcuseOf(function unsafe.Pointer) *Excuse {
	found, _ := excuses.Load(uintptr(function))
	if entry, ok := found.(excused); ok && entry.value.Value() == (*byte)(function) {
		return entry.why
	}
	return nil
}
