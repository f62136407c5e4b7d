package library

import (
	"reflect"

	"example.com/lib3d-kernel/kernel/internal/standin/testing"
)

// Symbol returns a compiled function, or a pointer to a variable. It is invalid if there is none.
func (p *Package) Symbol(name string) reflect.Value {
	for _, table := range []map[string]any{halves, testing.Symbols} {
		if symbol := table[p.path+"."+name]; symbol != nil {
			return reflect.ValueOf(symbol)
		}
	}
	return reflect.ValueOf(p.symbols()[name])
}

// Type returns the compiled type with a name, or nil. Private types are found through the API
// that hands them out.
func (p *Package) Type(name string) reflect.Type {
	if symbol := p.Symbol(name); symbol.IsValid() {
		return symbol.Type().Elem()
	}
	var queue []reflect.Type
	for _, symbol := range p.symbols() {
		queue = append(queue, reflect.TypeOf(symbol))
	}
	seen := map[reflect.Type]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] || t.PkgPath() != "" && t.PkgPath() != p.path {
			continue
		}
		if t.Name() == name {
			return t
		}
		seen[t] = true
		queue = appendMentioned(queue, t)
	}
	return nil
}

func appendMentioned(list []reflect.Type, t reflect.Type) []reflect.Type {
	for method := range t.Methods() {
		list = append(list, method.Type)
	}
	switch t.Kind() {
	case reflect.Map:
		list = append(list, t.Key(), t.Elem())
	case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
		list = append(list, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type, reflect.PointerTo(field.Type))
		}
	case reflect.Func:
		for in := range t.Ins() {
			list = append(list, in)
		}
		for out := range t.Outs() {
			list = append(list, out)
		}
	}
	return list
}
