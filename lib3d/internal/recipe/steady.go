package recipe

import (
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// A history remembers what a layer's Go function was when its parts were sampled. Copies of the layer share it.
type history struct {
	mutex sync.Mutex
	first *numeric.Func
	// changed says that it has not always been the same, or that there is no telling.
	changed bool
}

// see notes the function as it is now, and reports whether it has always been so.
func (h *history) see(now *numeric.Func) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.first == nil {
		h.first = now
	}
	h.changed = h.changed || !numeric.Same(h.first, now)
	return !h.changed
}

// steady reports whether the layer's only Go function is its plot's, and is just as it was for all its samples.
func (l *Layer) steady() bool {
	others := *l
	others.Recipe = new(Recipe)
	if others.CallsGo() || !slices.ContainsFunc(l.parts, func(p *Part) bool { return p.sampled.Done() }) {
		return false
	}
	now, err := l.Recipe.Function.compile(l.lets)
	return err == nil && l.history.see(now)
}
