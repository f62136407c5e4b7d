// Package check keeps a notebook's declarations and judges each new cell against them with go/types.
//
// A notebook is one Go package. A cell is checked together with the declarations it needs and those
// that depend on what it redefines, so the work follows the cell and not the length of the notebook.
package check

import (
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unsafe"
)

// A Notebook is what the cells so far have declared.
type Notebook struct {
	recompiling bool

	scope      map[string]*Declaration
	methods    map[string]map[string]*Declaration // by type name, then method key
	dependants map[string]map[*Declaration]bool
	bindings   map[string]*Binding
	dotImports []string
	// lastGuess is the package that an ambiguous name such as rand last imported.
	lastGuess map[string]string
	// pending has names that changed after their dependants were last compiled.
	pending nameSet
}

// New returns an empty notebook.
func New() *Notebook {
	return &Notebook{
		scope: map[string]*Declaration{}, methods: map[string]map[string]*Declaration{},
		dependants: map[string]map[*Declaration]bool{}, bindings: map[string]*Binding{},
		lastGuess: map[string]string{}, pending: nameSet{},
	}
}

// Names lists the notebook's imports, constants, variables, types and functions.
func (n *Notebook) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.scope)), func(name string) bool {
		return strings.Contains(name, hidden) || strings.Contains(name, ".")
	})
}

// Lookup returns the declaration of "name" or "Type.Method", or nil.
func (n *Notebook) Lookup(key string) *Declaration { return n.scope[key] }

// Binding returns the binding of a name, or nil.
func (n *Notebook) Binding(name string) *Binding { return n.bindings[name] }

// Reload has the next cell compile again what uses a module's package, since the path now means another.
func (n *Notebook) Reload(importPath string) { n.pending[strconv.Quote(importPath)] = true }

// Forget takes away the meaning of a variable, constant, function or type, if it has one. A type takes with it the methods from its own cell.
// What uses it is then as after any redefinition that breaks it.
func (n *Notebook) Forget(name string, count int) {
	if n.scope[name] == nil {
		return
	}
	for key, method := range n.methods[name] {
		if method.Source == n.scope[name].Source {
			n.put(key, nil)
			n.rebind(key, nil, count)
		}
	}
	n.put(name, nil)
	n.put(name+hidden, nil)
	delete(n.bindings, name+hidden)
	n.rebind(name, nil, count)
	n.pending[name] = true
}

// put makes d, which may be nil, the meaning of key.
func (n *Notebook) put(key string, d *Declaration) {
	old := n.scope[key]
	delete(n.scope, key)
	if old != nil {
		delete(n.methods[old.receiver], key)
		if !slices.ContainsFunc(old.keys, func(other string) bool { return n.scope[other] == old }) {
			for name := range old.uses {
				if delete(n.dependants[name], old); len(n.dependants[name]) == 0 {
					delete(n.dependants, name)
				}
			}
		}
	}
	if d == nil {
		return
	}
	n.scope[key] = d
	if d.receiver != "" {
		insert(n.methods, d.receiver, key, d)
	}
	for name := range d.uses {
		insert(n.dependants, name, d, true)
	}
}

func insert[K comparable, V any](index map[string]map[K]V, name string, key K, value V) {
	if index[name] == nil {
		index[name] = map[K]V{}
	}
	index[name][key] = value
}

// A Binding is where a name lives while the program runs. It outlasts redefinitions that compiled
// code cannot tell apart: a variable of the same type, a function of the same signature.
type Binding struct {
	Name string
	// Address is a variable's storage or a function's slot, and Type is a variable's. Linking sets them.
	Address unsafe.Pointer
	Type    reflect.Type
	// Shared is set once a pointer to the variable may exist. It then does not outlast a redefinition.
	Shared bool

	fingerprint string
	replacedIn  atomic.Int64 // one more than the count of the cell that replaced it, or 0
}

// ReplacedIn says whether code compiled against b is out of date, and since which cell.
func (b *Binding) ReplacedIn() (count int, replaced bool) {
	count = int(b.replacedIn.Load())
	return count - 1, count != 0
}

// rebind makes b, which may be nil, the binding of name.
func (n *Notebook) rebind(name string, b *Binding, count int) {
	if old := n.bindings[name]; old != nil && old != b {
		old.replacedIn.Store(int64(count) + 1)
	}
	if delete(n.bindings, name); b != nil {
		b.replacedIn.Store(0)
		n.bindings[name] = b
	}
}

// VariableType returns the type of a variable, or nil if name is not one.
func (n *Notebook) VariableType(name string) types.Type {
	if d := n.scope[name]; d != nil {
		return d.variableType
	}
	return nil
}

// Value returns the variable itself, or the zero Value if b is not a variable's.
func (b *Binding) Value() reflect.Value {
	if b == nil || b.Type == nil {
		return reflect.Value{}
	}
	return reflect.NewAt(b.Type, b.Address).Elem()
}
