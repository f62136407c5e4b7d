// Package lower turns a checked cell into functions in a small core of Go that yaegi gets right.
//
// The SSA builder does the first half: it instantiates generics, makes conversions explicit, and
// turns switches, tuples, named results and range loops into jumps and single assignments. This
// package writes each SSA function as labelled statements with one effect each, over shapes, and
// links functions, variables and types to their places in the running program.
package lower

import (
	"reflect"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/rtype"
)

// A Program is the run-time side of a notebook that outlives its names: types and their methods.
type Program struct {
	// InterpretOnly keeps even numeric code on yaegi, so that tests can compare the two ways.
	InterpretOnly bool
	// CalledBack is set once compiled code may wake a goroutine at any time, so that no wait is a sure deadlock.
	CalledBack bool

	declared map[identity.Key]reflect.Type // by key with methods
	methods  map[string]*rtype.Slot

	// A type gets a new form whenever a method is added to it or to a type inside it.
	forms  sync.RWMutex
	keys   map[reflect.Type]identity.Key
	latest map[identity.Key]reflect.Type
}

// NewProgram returns a program with no types.
func NewProgram() *Program {
	return &Program{
		declared: map[identity.Key]reflect.Type{}, methods: map[string]*rtype.Slot{},
		keys: map[reflect.Type]identity.Key{}, latest: map[identity.Key]reflect.Type{},
	}
}

type form struct {
	key identity.Key
	typ reflect.Type
}

// adopt makes forms the latest, and reports whether any of them replaces another.
func (p *Program) adopt(forms []form) (replaced bool) {
	p.forms.Lock()
	defer p.forms.Unlock()
	for _, f := range forms {
		replaced = replaced || p.latest[f.key] != nil && p.latest[f.key] != f.typ
		p.keys[f.typ], p.latest[f.key] = f.key, f.typ
	}
	return replaced
}

// Latest returns the newest form of a type.
func (p *Program) Latest(t reflect.Type) reflect.Type {
	p.forms.RLock()
	key, known := p.keys[t]
	latest := p.latest[key]
	p.forms.RUnlock()
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		if element := p.Latest(t.Elem()); element != t.Elem() {
			return reflect.PointerTo(element)
		}
	}
	if known {
		return latest
	}
	return t
}
