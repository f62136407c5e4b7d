package editing

import (
	"fmt"
	"go/constant"
	"go/doc/comment"
	"go/types"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// Kind names the sort of thing that an object is.
func Kind(object types.Object) string {
	switch object := object.(type) {
	case *types.PkgName:
		return "package"
	case *types.TypeName:
		return "type"
	case *types.Label:
		return "label"
	case *types.Const, *types.Nil:
		return "constant"
	case *types.Func:
		if object.Signature().Recv() != nil {
			return "method"
		}
	case *types.Var:
		if object.IsField() {
			return "field"
		}
		return "variable"
	}
	return "function"
}

// typeText writes a type as a cell would.
func typeText(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if library.Of(pkg) == nil {
			return ""
		}
		return pkg.Name()
	})
}

// Signature is the short description that goes beside a completion.
func Signature(object types.Object) string {
	switch object := object.(type) {
	case *types.PkgName:
		return object.Imported().Path()
	case *types.Label:
		return ""
	case *types.Builtin:
		return builtins[object.Name()].signature
	case *types.TypeName:
		switch object.Type().Underlying().(type) {
		case *types.Struct:
			return "struct"
		case *types.Interface:
			return "interface"
		}
		return typeText(object.Type().Underlying())
	}
	return typeText(object.Type())
}

// declaration is the first line of an object's help.
func declaration(object types.Object) string {
	name := object.Name()
	if library.Of(object.Pkg()) != nil && object.Parent() == object.Pkg().Scope() {
		name = object.Pkg().Name() + "." + name
	}
	switch object := object.(type) {
	case *types.Func, *types.Builtin:
		if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
			name = "(" + typeText(method.Signature().Recv().Type()) + ") " + name
		}
		return "func " + name + strings.TrimPrefix(Signature(object), "func")
	case *types.TypeName:
		if object.IsAlias() && object.Pkg() != nil {
			return "type " + name + " = " + typeText(types.Unalias(object.Type()))
		}
		return "type " + name + " " + Signature(object)
	case *types.Label:
		return "label " + name
	case *types.Const:
		value := object.Val().String()
		if x, _ := constant.Float64Val(constant.ToFloat(object.Val())); object.Val().Kind() == constant.Float {
			value = fmt.Sprint(x) // String keeps only six digits
		}
		return "const " + name + " " + Signature(object) + " = " + value
	case *types.Var:
		if object.IsField() {
			return "field " + name + " " + Signature(object)
		}
	}
	return "var " + name + " " + Signature(object)
}

// explain writes an object's help. declared says where the user's own objects come from.
func explain(object types.Object, declared func(types.Object) cell.Place) string {
	if name, ok := object.(*types.PkgName); ok {
		return explainPackage(name.Imported())
	}
	paragraphs := []string{declaration(object), wrap(docOf(object, declared), "")}
	if _, isType := object.(*types.TypeName); isType {
		paragraphs = append(paragraphs, explainMembers(object.Type(), declared)...)
	}
	if place := declared(object); place.Source != nil && (place.Source.Count > 0 || place.Source.Parts != nil) {
		paragraphs = append(paragraphs, "Declared in "+place.String()+".")
	}
	return join(paragraphs)
}

// explainMembers writes a comment that several fields share only once, after the last.
func explainMembers(t types.Type, declared func(types.Object) cell.Place) []string {
	var fields, doc string
	var methods []string
	for _, member := range members(t) {
		if Kind(member) == "method" {
			methods = append(methods, member.Name())
			continue
		}
		if next := wrap(docOf(member, declared), "        "); next != doc {
			fields, doc = fields+doc, next
		}
		fields += fmt.Sprintf("    %s %s\n", member.Name(), Signature(member))
	}
	slices.Sort(methods)
	return []string{section("Fields", fields+doc), section("Methods", list(methods))}
}

func explainPackage(pkg *types.Package) string {
	names := map[string][]string{}
	for _, object := range exports(pkg) {
		names[Kind(object)] = append(names[Kind(object)], object.Name())
	}
	return join([]string{
		fmt.Sprintf("package %s // import %q", pkg.Name(), pkg.Path()), wrap(library.Of(pkg).Doc(""), ""),
		section("Functions", list(names["function"])), section("Types", list(names["type"])),
		section("Constants", list(names["constant"])), section("Variables", list(names["variable"])),
	})
}

func docOf(object types.Object, declared func(types.Object) cell.Place) string {
	if _, ok := object.(*types.Builtin); ok && object.Pkg() == nil {
		return builtins[object.Name()].doc
	}
	if pkg := library.Of(object.Pkg()); pkg != nil {
		return pkg.Doc(docKey(object))
	}
	if place := declared(object); place.Source != nil {
		return commentAt(place)
	}
	return ""
}

// docKey is "Name" or "Type.Name". A field does not know its type, so the package is searched for it.
func docKey(object types.Object) string {
	switch member := object.(type) {
	case *types.Func:
		if receiver := member.Signature().Recv(); receiver != nil {
			t := receiver.Type()
			if pointer, ok := t.(*types.Pointer); ok {
				t = pointer.Elem()
			}
			if named, ok := types.Unalias(t).(*types.Named); ok {
				return named.Obj().Name() + "." + member.Name()
			}
		}
	case *types.Var:
		for _, owner := range exports(member.Pkg()) {
			found, index, _ := types.LookupFieldOrMethod(owner.Type(), true, member.Pkg(), member.Name())
			if Kind(owner) == "type" && found == member.Origin() && len(index) == 1 {
				return owner.Name() + "." + member.Name()
			}
		}
	}
	return object.Name()
}

// commentAt returns the comment lines just above a place, or else the comment that ends its line.
// The syntax tree would not do: it has no doc comments for statements such as f := func() {}.
func commentAt(place cell.Place) string {
	_, line, before := place.Line()
	if isInBrackets(before) {
		return ""
	}
	var doc string
	for above := place.Source.Text[:place.Offset-len(before)]; above != ""; {
		start := strings.LastIndexByte(above[:len(above)-1], '\n') + 1
		text, isComment := strings.CutPrefix(strings.TrimSpace(above[start:]), "//")
		if !isComment {
			break
		}
		doc, above = strings.TrimPrefix(text, " ")+"\n"+doc, above[:start]
	}
	for _, w := range scan(line) {
		if text, isComment := strings.CutPrefix(w.text, "//"); isComment && doc == "" {
			doc = strings.TrimSpace(text)
		}
	}
	return doc
}

// isInBrackets tells a parameter from the function on whose line it stands.
func isInBrackets(before string) bool {
	open, _ := openBrackets(scan(before))
	return len(open) > 0
}

// wrap lays out a doc comment as go doc does.
func wrap(doc, indent string) string {
	parser := comment.Parser{LookupSym: func(string, string) bool { return true }}
	printer := comment.Printer{TextPrefix: indent, TextCodePrefix: indent + "    "}
	return string(printer.Text(parser.Parse(doc)))
}

func list(names []string) string { return wrap(strings.Join(names, ", "), "    ") }

func section(title, body string) string {
	if body == "" {
		return ""
	}
	return title + ":\n" + body
}

func join(paragraphs []string) string {
	var text strings.Builder
	for _, paragraph := range paragraphs {
		if paragraph != "" {
			text.WriteString(strings.TrimRight(paragraph, "\n") + "\n\n")
		}
	}
	return strings.TrimRight(text.String(), "\n")
}
