package lower

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"unsafe"
	"weak"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An excuse says why a function was left to yaegi.
type excuse struct {
	function, reason string
	value            weak.Pointer[byte] // tells the func value from a later one at its address
}

// excuses has the excuse of each such func value that returns a number, for as long as the value lives.
var excuses sync.Map // address to excuse

type maker = func(captured []reflect.Value) unsafe.Pointer

// explained makes the values of an interpreted function known to WatchPlots.
func (l *Linker) explained(f *ssa.Function, interpreted maker) maker {
	if l.program.InterpretOnly || f.Name() == check.Body || !returnsNumber(f.Signature) {
		return interpreted
	}
	_, refusal := l.numeric.Function(f)
	why := excuse{function: functionName(l.Name(f)), reason: refusal.Error()}
	if place := l.Unit.Place(refusal.Pos); place.Source != nil {
		why.reason += fmt.Sprintf(" (%v)", place)
	}
	return func(captured []reflect.Value) unsafe.Pointer {
		value, why := interpreted(captured), why
		why.value = weak.Make((*byte)(value))
		address := uintptr(value)
		excuses.Store(address, why)
		runtime.AddCleanup((*byte)(value), func(why excuse) { excuses.CompareAndDelete(address, why) }, why)
		return value
	}
}

func returnsNumber(signature *types.Signature) bool {
	if signature.Results().Len() == 0 {
		return false
	}
	basic, ok := signature.Results().At(0).Type().Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsNumeric|types.IsBoolean) != 0
}

func functionName(name string) string { return cmp.Or(name, "a function") }

// WatchPlots starts noting the plotted functions that do not run at full speed. The function that
// it returns stops that, and gives one sentence for each.
func WatchPlots() (stop func() []string) {
	var mutex sync.Mutex
	var sentences []string
	stopObserving := numeric.ObserveSlow(func(function unsafe.Pointer) {
		mutex.Lock()
		defer mutex.Unlock()
		if sentence := whySlow(function); sentence != "" && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	})
	return func() []string {
		stopObserving()
		mutex.Lock()
		defer mutex.Unlock()
		return sentences
	}
}

func whySlow(function unsafe.Pointer) string {
	closure := vm.ClosureOf(function)
	if closure == nil {
		if why, ok := excuseOf(function); ok {
			return fmt.Sprintf("%s stayed on the slow path: %s", why.function, why.reason)
		}
		return ""
	}
	name, impurity := functionName(closure.Host().(*host).name), closure.Impurity()
	if impurity == nil {
		return ""
	}
	if why, ok := excuseOf(impurity.Callee); ok {
		return fmt.Sprintf("%s calls %s, which stayed on the slow path: %s", name, why.function, why.reason)
	}
	return fmt.Sprintf("%s was sampled on the slow path, a point at a time on one core: %s", name, impurity.Reason)
}

func excuseOf(function unsafe.Pointer) (excuse, bool) {
	found, _ := excuses.Load(uintptr(function))
	why, ok := found.(excuse)
	return why, ok && why.value.Value() == (*byte)(function)
}
