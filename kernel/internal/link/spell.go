package link

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// A speller writes types as the compiler does for %T, which differs from go/types in spacing and aliases.
type speller struct {
	enclosing   map[*types.TypeName][]types.Type
	inArguments bool // type arguments name their packages by path
}

func (s speller) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return basicTypes[t.Kind()].String()
	case *types.Named:
		return s.named(t)
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return "map[" + s.spell(t.Key()) + "]" + s.spell(t.Elem())
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + s.spell(t.Elem())
	case *types.Signature:
		return "func" + s.signature(t)
	case *types.Struct:
		return braced("struct", s.fields(t))
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Id()+s.signature(method.Signature()))
		}
		return braced("interface", methods)
	}
	return t.String()
}

func (s speller) named(t *types.Named) string {
	name := t.Obj().Name()
	if pkg := t.Obj().Pkg(); pkg != nil && s.inArguments {
		name = pkg.Path() + "." + name
	} else if pkg != nil {
		name = pkg.Name() + "." + name
	}
	var groups []string
	for _, group := range [][]types.Type{s.enclosing[t.Obj()], typewalk.Parts(t)} {
		var arguments []string
		for _, argument := range group {
			arguments = append(arguments, speller{s.enclosing, true}.spell(argument))
		}
		if arguments != nil {
			groups = append(groups, strings.Join(arguments, ","))
		}
	}
	if groups == nil {
		return name
	}
	return name + "[" + strings.Join(groups, ";") + "]"
}

func (s speller) fields(t *types.Struct) (fields []string) {
	for i := range t.NumFields() {
		text := s.spell(t.Field(i).Type())
		if !t.Field(i).Embedded() {
			text = t.Field(i).Name() + " " + text
		}
		if t.Tag(i) != "" {
			text += " " + strconv.Quote(t.Tag(i))
		}
		fields = append(fields, text)
	}
	return fields
}

func (s speller) signature(t *types.Signature) string {
	parameters, results := s.tuple(t.Params()), s.tuple(t.Results())
	if last := len(parameters) - 1; t.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := "(" + strings.Join(parameters, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.Join(append([]string{text}, results...), " ")
}

func (s speller) tuple(t *types.Tuple) (parts []string) {
	for v := range t.Variables() {
		parts = append(parts, s.spell(v.Type()))
	}
	return parts
}

func braced(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}
