// Package identity names types by their structure. Each cell is checked afresh, so this is how a
// type that is declared again unchanged stays the same type, and its variables stay usable.
package identity

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// NotebookPath is the import path of the package that cells make up.
const NotebookPath = "main"

// A Key is equal for types that are the same type.
type Key string

// Keys computes keys and remembers them. Its zero value is ready.
type Keys struct {
	// Enclosing has, for a type declared inside an instance of a generic function, its type arguments.
	Enclosing map[*types.TypeName][]types.Type

	named map[namedKind]Key
}

type namedKind struct {
	t           *types.Named
	withMethods bool
}

// InNotebook reports whether a cell declared the object.
func InNotebook(object types.Object) bool {
	return object.Pkg() != nil && object.Pkg().Path() == NotebookPath
}

// Of returns t's key, which does not change when methods are added.
func (k *Keys) Of(t types.Type) Key { return k.key(t, false) }

// WithMethods returns a key that also covers the method signatures of every type inside t.
func (k *Keys) WithMethods(t types.Type) Key { return k.key(t, true) }

func (k *Keys) key(t types.Type, withMethods bool) Key {
	return Key(k.spell(t, func(named *types.Named) string { return string(k.digest(named, withMethods)) }))
}

// digest covers the definitions of all the notebook's types that root leads to, cycles included.
func (k *Keys) digest(root *types.Named, withMethods bool) Key {
	if key, ok := k.named[namedKind{root, withMethods}]; ok {
		return key
	}
	reached := []*types.Named{root}
	number := func(named *types.Named) string {
		i := slices.IndexFunc(reached, func(seen *types.Named) bool { return types.Identical(seen, named) })
		if i < 0 {
			i, reached = len(reached), append(reached, named)
		}
		return fmt.Sprint("#", i)
	}
	hash := sha256.New()
	for i := 0; i < len(reached); i++ {
		named, name := reached[i], reached[i].Obj()
		fmt.Fprintln(hash, name.Name(), k.spellAll(typewalk.Parts(named), number), k.spell(named.Underlying(), number))
		if name.Parent() != name.Pkg().Scope() {
			fmt.Fprintln(hash, "local", cell.Offset(name.Pos()), k.spellAll(k.Enclosing[name], number))
		}
		if withMethods {
			for _, method := range slices.SortedFunc(named.Methods(), func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) }) {
				_, onPointer := method.Signature().Recv().Type().(*types.Pointer)
				fmt.Fprintln(hash, method.Name(), onPointer, k.spell(method.Type(), number))
			}
		}
	}
	if k.named == nil {
		k.named = map[namedKind]Key{}
	}
	key := Key(fmt.Sprintf("%s·%x", root.Obj().Name(), hash.Sum(nil)[:12]))
	k.named[namedKind{root, withMethods}] = key
	return key
}

// spell writes t's structure, leaving the notebook's defined types to the caller.
func (k *Keys) spell(t types.Type, own func(*types.Named) string) string {
	var head string
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.TypeParam:
		return fmt.Sprint("$", t.Index())
	case *types.Named:
		if InNotebook(t.Obj()) {
			return own(t)
		}
		head = t.Obj().Name()
		if t.Obj().Pkg() != nil {
			// The position tells apart two versions of a module's type, and the types inside its functions.
			head = fmt.Sprint(t.Obj().Pkg().Path(), ".", head, "@", t.Obj().Pos(), k.spellAll(k.Enclosing[t.Obj()], own))
		}
	case *types.Pointer:
		head = "*"
	case *types.Slice:
		head = "[]"
	case *types.Map:
		head = "map"
	case *types.Array:
		head = fmt.Sprint("array", t.Len())
	case *types.Chan:
		head = fmt.Sprint("chan", t.Dir())
	case *types.Signature:
		head = fmt.Sprint("func", t.Params().Len(), t.Variadic())
	case *types.Struct:
		head = "struct"
		for i := range t.NumFields() {
			head += fmt.Sprintf(" %s %t %q", t.Field(i).Id(), t.Field(i).Embedded(), t.Tag(i))
		}
	case *types.Interface:
		head = "interface"
		for method := range t.Methods() {
			head += " " + method.Id()
		}
	}
	return head + k.spellAll(typewalk.Parts(types.Unalias(t)), own)
}

func (k *Keys) spellAll(list []types.Type, own func(*types.Named) string) string {
	spelt := make([]string, len(list))
	for i, t := range list {
		spelt[i] = k.spell(t, own)
	}
	return "(" + strings.Join(spelt, ",") + ")"
}
