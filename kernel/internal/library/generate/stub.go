package main

import (
	"bytes"
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// A stub is a package's API as Go source. It imports only what that API mentions. Private fields
// are filled in when it is loaded, and generic code is left to the generic folder.
type stub struct {
	pkg      *types.Package
	docs     map[string]string
	body     bytes.Buffer
	imports  map[string]string // path to local name
	queue    []types.Object
	exported []types.Object
}

func newStub(pkg *types.Package, docs map[string]string) *stub {
	s := &stub{pkg: pkg, docs: docs, imports: map[string]string{}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() && !isGeneric(object.Type()) && available(object.Type()) {
			s.exported = append(s.exported, object)
		}
	}
	s.queue = slices.Clone(s.exported)
	for i := 0; i < len(s.queue); i++ {
		s.declare(s.queue[i])
	}
	return s
}

func (s *stub) source() []byte {
	out := fmt.Appendf(nil, "%spackage %s\n\n", s.comment(""), s.pkg.Name())
	for _, path := range slices.Sorted(maps.Keys(s.imports)) {
		out = fmt.Appendf(out, "import %s %q\n", s.imports[path], path)
	}
	return append(out, s.body.Bytes()...)
}

func (s *stub) declare(object types.Object) {
	name := object.Name()
	s.body.WriteString("\n" + s.comment(name))
	switch object := object.(type) {
	case *types.Const:
		fmt.Fprintf(&s.body, "const %s %s\n", name, s.constant(object))
	case *types.Var:
		fmt.Fprintf(&s.body, "var %s %s\n", name, s.spell(object.Type()))
	case *types.Func:
		fmt.Fprintf(&s.body, "func %s\n", s.signature(object))
	case *types.TypeName:
		named, isNamed := object.Type().(*types.Named)
		if object.IsAlias() || !isNamed {
			fmt.Fprintf(&s.body, "type %s = %s\n", name, s.spell(types.Unalias(object.Type())))
			return
		}
		fmt.Fprintf(&s.body, "type %s %s\n", name, s.underlying(named))
		for method := range named.Methods() {
			if method.Exported() && available(method.Type()) || s.seals(method) {
				receiver := method.Signature().Recv()
				fmt.Fprintf(&s.body, "\n%sfunc (%s %s) %s\n", s.comment(name+"."+method.Name()), receiver.Name(), s.spell(receiver.Type()), s.signature(method))
			}
		}
	}
}

// seals reports whether a private method is asked for by one of the package's public interfaces.
func (s *stub) seals(method *types.Func) bool {
	return !method.Exported() && slices.ContainsFunc(s.exported, func(object types.Object) bool {
		found, _, _ := types.LookupFieldOrMethod(object.Type(), false, s.pkg, method.Name())
		return found != nil && types.IsInterface(object.Type())
	})
}

func (s *stub) signature(f *types.Func) string {
	if !available(f.Type()) {
		return f.Name() + "()"
	}
	return f.Name() + compilerName.ReplaceAllString(strings.TrimPrefix(s.spell(f.Type()), "func"), "")
}

// compilerName matches the names that the compiler gives to some unnamed results.
var compilerName = regexp.MustCompile(`#rv\d+ `)

func (s *stub) underlying(named *types.Named) string {
	var members strings.Builder
	owner := named.Obj().Name() + "."
	switch t := named.Underlying().(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			text := s.field(t.Field(i))
			if tag := t.Tag(i); text != "" && tag != "" {
				text += fmt.Sprintf(" %q", tag)
			}
			if text != "" {
				members.WriteString(s.comment(owner+t.Field(i).Name()) + text + "\n")
			}
		}
		return "struct {\n" + members.String() + "}"
	case *types.Interface:
		if !t.IsMethodSet() {
			return s.spell(t)
		}
		for embedded := range t.EmbeddedTypes() {
			members.WriteString(s.spell(embedded) + "\n")
		}
		for method := range t.ExplicitMethods() {
			members.WriteString(s.comment(owner+method.Name()) + s.signature(method) + "\n")
		}
		return "interface {\n" + members.String() + "}"
	}
	return s.spell(named.Underlying())
}

// field spells a field, or is "" if cells cannot use it.
func (s *stub) field(field *types.Var) string {
	switch {
	case field.Embedded() && available(field.Type()) && !isGeneric(field.Type()):
		return s.spell(field.Type())
	case field.Exported() && available(field.Type()):
		return field.Name() + " " + s.spell(field.Type())
	}
	return ""
}

// spell writes a type, noting the packages and private types that the stub then needs.
func (s *stub) spell(t types.Type) string {
	for name := range typewalk.Names(t) {
		if name.Pkg() == s.pkg && !name.Exported() && !slices.Contains(s.queue, types.Object(name)) {
			s.queue = append(s.queue, name)
		}
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == s.pkg {
			return ""
		}
		s.imports[pkg.Path()] = strings.ReplaceAll(strings.TrimPrefix(pkg.Path(), module), "/", "_") + "_"
		return s.imports[pkg.Path()]
	})
}

// constant spells a constant's type, if it has one, and its exact value.
func (s *stub) constant(c *types.Const) string {
	value := c.Val().ExactString()
	if c.Val().Kind() == constant.Float && !strings.Contains(value, "p") {
		value = strings.Replace(value, "/", ".0/", 1) + ".0" // the exact form is a whole number or a fraction
	}
	switch {
	case c.Type() == types.Typ[types.UntypedRune]:
		return `= '\x00' + ` + value
	case strings.HasPrefix(c.Type().String(), "untyped"):
		return "= " + value
	}
	return s.spell(c.Type()) + " = " + value
}

func (s *stub) comment(key string) string {
	var out strings.Builder
	for line := range strings.Lines(s.docs[key]) {
		out.WriteString(strings.TrimRight("// "+line, " \n") + "\n")
	}
	return out.String()
}

func isGeneric(t types.Type) bool {
	generic, ok := t.(interface{ TypeParams() *types.TypeParamList })
	return ok && generic.TypeParams().Len() > 0
}

// available reports whether cells can import every package that t mentions.
func available(t types.Type) bool {
	for name := range typewalk.Names(t) {
		if name.Pkg() == nil || name.Pkg() == types.Unsafe {
			continue
		}
		path := name.Pkg().Path()
		if leftOut.MatchString(path) || strings.Contains(path, ".") && !slices.Contains(productPackages, path) {
			return false
		}
	}
	return true
}
