package vm

import (
	"reflect"
	"unsafe"
)

// Become makes f's func values run g's code, which takes the same arguments and bindings. Neither may be
// running, and g is of no more use.
func (f *Function) Become(g *Function) {
	past, unbound := new(Function), f.unbound
	past.takeFrom(f) // for the positions of its inlined copies
	f.takeFrom(g)
	f.unbound = unbound
	f.retire()
	g.header = nil
}

// IsUsable reports whether f has not been given up to [Function.Become].
func (f *Function) IsUsable() bool { return f.header != nil }

func (f *Function) takeFrom(g *Function) {
	reflect.ValueOf(f).Elem().Set(reflect.ValueOf(g).Elem())
	f.header.P = unsafe.Pointer(f)
}
