package accelerate

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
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
	outer := untranslated.Swap(&add)
	return func() []string {
		untranslated.Store(outer)
		stopPlots()
		for _, why := range stopCounting() {
			add(why.String())
		}
		mutex.Lock()
		defer mutex.Unlock()
		return sentences
	}
}

// untranslated takes the sentences for hot functions that have no machine code, while someone is watching.
var untranslated atomic.Pointer[func(sentence string)]

// Watched returns a copy of a translator whose failures [Watch] hears of.
func Watched(t vm.Translator) *vm.Translator {
	t.Slow = func(f *vm.Function, why error) {
		if add := untranslated.Load(); add != nil {
			(*add)(cmp.Or(f.Owner().(*owner).Name, "a loop") + " was not made machine code: " + why.Error())
		}
	}
	return &t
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
