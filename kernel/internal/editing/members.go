package editing

import (
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/library"
)

func exports(pkg *types.Package) []types.Object {
	var objects []types.Object
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, pkg.Scope().Lookup(name))
		}
	}
	return objects
}

// members lists the fields and methods that a cell can select from a variable of a type, promoted ones too.
func members(t types.Type) []types.Object {
	var objects []types.Object
	consider := func(candidate types.Object) {
		if !accessible(candidate) {
			return
		}
		// The look-up settles which of several with one name wins, if any does.
		if found, _, _ := types.LookupFieldOrMethod(t, true, candidate.Pkg(), candidate.Name()); found != nil && !slices.Contains(objects, found) {
			objects = append(objects, found)
		}
	}
	for pending, next := []*types.Struct{structOf(t)}, 0; next < len(pending) && pending[next] != nil; next++ {
		for field := range pending[next].Fields() {
			consider(field)
			if inner := structOf(field.Type()); field.Embedded() && inner != nil && !slices.Contains(pending, inner) {
				pending = append(pending, inner)
			}
		}
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			consider(method.Obj())
		}
	}
	return objects
}

func accessible(object types.Object) bool {
	return object.Name() != "_" && (object.Exported() || library.Of(object.Pkg()) == nil)
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}
