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

// Watch starts noting the plotted functions and the hot code that do not run at full speed. The
// function that it returns stops that, and gives one sentence for each.
func Watch() (stop func() []string) {
	var mutex sync.Mutex
	var sentences []string
	add := func(sentence string) {
		mutex.Lock()
		defer mutex.Unlock()
		if sentence != "" && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	stopPlots := numeric.ObserveSlow(func(function unsafe.Pointer) { add(whySampledSlowly(function)) })
	stopCounting := link.WatchInterpreter()
	return func() []string {
		stopPlots()
		for _, why := range stopCounting() {
			add(why.String())
		}
		mutex.Lock()
		defer mutex.Unlock()
		return sentences
	}
}

func whySampledSlowly(function unsafe.Pointer) string {
	closure := vm.ClosureOf(function)
	if closure == nil {
		if why := link.ExcuseOf(function); why != nil {
			return why.String()
		}
		return ""
	}
	name, impurity := cmp.Or(closure.Owner().(*owner).Name, "a function"), closure.Impurity()
	if impurity == nil {
		return ""
	}
	if why := link.ExcuseOf(impurity.Callee); why != nil {
		return fmt.Sprintf("%s calls %s, which stayed on the slow path: %s", name, why.Function, why.Reason)
	}
	return fmt.Sprintf("%s was sampled on the slow path, a point at a time on one core: %s", name, impurity.Reason)
}
