package link

import (
	"fmt"
	"go/types"
	"reflect"
	"runtime"
	"sync"
	"unsafe"
	"weak"

	"golang.org/x/tools/go/ssa"
)

// An Excuse says why a function was left to yaegi.
type Excuse struct {
	Function, Reason string
	value            weak.Pointer[byte] // tells the func value from a later one at its address
}

// excuses has the excuse of each such func value that returns a number, for as long as the value lives.
var excuses sync.Map // address to excuse

// explained makes the values of an interpreted function known to ExcuseOf.
func (l *Linker) explained(f *ssa.Function, refusal *Refusal, interpreted Maker) Maker {
	if !returnsNumber(f.Signature) {
		return interpreted
	}
	why := Excuse{Function: l.Name(f), Reason: refusal.Error()}
	if place := l.Unit.Place(refusal.Pos); place.Source != nil {
		why.Reason += fmt.Sprintf(" (%v)", place)
	}
	return func(captured []reflect.Value) unsafe.Pointer {
		value, why := interpreted(captured), why
		why.value = weak.Make((*byte)(value))
		address := uintptr(value)
		excuses.Store(address, why)
		runtime.AddCleanup((*byte)(value), func(why Excuse) { excuses.CompareAndDelete(address, why) }, why)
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

// ExcuseOf says why a func value that returns a number is interpreted.
func ExcuseOf(function unsafe.Pointer) (Excuse, bool) {
	found, _ := excuses.Load(uintptr(function))
	why, ok := found.(Excuse)
	return why, ok && why.value.Value() == (*byte)(function)
}
