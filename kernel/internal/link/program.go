// Package link gives the functions, variables and types of a checked cell their places in the running
// program, and has a back end compile each function.
//
// The SSA builder goes first: it instantiates generics, makes conversions explicit, and turns switches,
// tuples, named results and range loops into jumps and single assignments. Calls then go through
// slots, which is how redefinition works, and each declared type gets a real descriptor.
//
// The back ends ask a [Linker] where things are. It knows them only as an [Interpreter], which takes
// any function, and an [Accelerator], which may refuse one.
package link

import (
	"reflect"
	"sync"
	"sync/atomic"
	"weak"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A Program is the run-time side of a notebook that outlives its names: types and their methods.
type Program struct {
	// InterpretOnly offers the accelerator nothing, so that tests can compare the two ways.
	InterpretOnly bool
	// Probes, if set, gets those of the code that is linked from then on.
	Probes *probe.Set
	// CalledBack is set once compiled code may wake a goroutine at any time, so that no wait is a sure deadlock.
	CalledBack atomic.Bool

	linking  sync.Mutex // modules are linked while cells run
	lazy     *moduleLinker
	backEnds BackEnds
	origins  []weak.Pointer[Origin]
	declared map[identity.Key]reflect.Type // by key with methods
	methods  map[string]*abi.Slot

	// A type gets a new form whenever a method is added to it or to a type inside it.
	forms      sync.RWMutex
	generation atomic.Int64
	keys       map[reflect.Type]identity.Key
	latest     map[identity.Key]reflect.Type
}

// NewProgram returns a program with no types.
func NewProgram(backEnds BackEnds) *Program {
	return &Program{
		backEnds: backEnds,
		declared: map[identity.Key]reflect.Type{}, methods: map[string]*abi.Slot{},
		keys: map[reflect.Type]identity.Key{}, latest: map[identity.Key]reflect.Type{},
	}
}

// Successor returns a program with no types, to take p's place. Its methods may take over the entry points of p's.
func (p *Program) Successor() *Program {
	for _, slot := range p.methods {
		abi.Retire(&slot.Target)
	}
	next := NewProgram(p.backEnds)
	next.InterpretOnly, next.Probes = p.InterpretOnly, p.Probes
	return next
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
	p.generation.Add(1)
	return replaced
}

// Generation counts the changes to what Latest returns.
func (p *Program) Generation() int64 { return p.generation.Load() }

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
