package accelerate

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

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
		if why, ok := link.ExcuseOf(function); ok {
			return fmt.Sprintf("%s stayed on the slow path: %s", functionName(why.Function), why.Reason)
		}
		return ""
	}
	name, impurity := functionName(closure.Owner().(*owner).Name), closure.Impurity()
	if impurity == nil {
		return ""
	}
	if why, ok := link.ExcuseOf(impurity.Callee); ok {
		return fmt.Sprintf("%s calls %s, which stayed on the slow path: %s", name, functionName(why.Function), why.Reason)
	}
	return fmt.Sprintf("%s was sampled on the slow path, a point at a time on one core: %s", name, impurity.Reason)
}
