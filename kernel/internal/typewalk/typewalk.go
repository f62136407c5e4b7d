// Package typewalk visits the parts of go/types types.
package typewalk

import (
	"go/types"
	"iter"
)

// Parts returns the types that are written out in t: the type arguments of a named type, but not
// its underlying type.
func Parts(t types.Type) []types.Type {
	var parts []types.Type
	switch t := t.(type) {
	case *types.Alias:
		return []types.Type{t.Rhs()}
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, argument)
		}
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Signature:
		return append(Parts(t.Params()), Parts(t.Results())...)
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	}
	return parts
}

// Names yields each defined type and alias that is written out in t.
func Names(t types.Type) iter.Seq[*types.TypeName] {
	return func(yield func(*types.TypeName) bool) { names(t, yield) }
}

func names(t types.Type, yield func(*types.TypeName) bool) bool {
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok && !yield(named.Obj()) {
		return false
	}
	for _, part := range Parts(t) {
		if !names(part, yield) {
			return false
		}
	}
	return true
}
