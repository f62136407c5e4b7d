package editing

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// A site is a name in a checked cell.
type site struct {
	*check.Checked
	notebook *check.Notebook
	pos      token.Pos
	path     []ast.Node // the name, then the nodes around it; empty if the parser lost it
}

// Declared lists the notebook's constants, variables, types and functions by name.
func Declared(notebook *check.Notebook) []types.Object {
	nothing, _ := cell.Parse(0, "")
	names := notebook.Names()
	scope := notebook.Partial(nothing, names...).Package.Scope()
	var objects []types.Object
	for _, name := range names {
		if object := scope.Lookup(name); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// locate checks readings of the code until one makes sense of the name from start to end.
// If none does, it returns the first, which knows the most about scope. The earlier names in also
// are in its scope even if the code does not mention them.
func locate(notebook *check.Notebook, code string, start, end int, understood func(site) bool, also ...string) site {
	var first site
	for i, reading := range readings(code, end) {
		syntax, _ := cell.Parse(0, reading)
		s := site{Checked: notebook.Partial(syntax, also...), notebook: notebook, pos: syntax.Source.Pos(start)}
		s.path = pathTo(syntax, s.pos)
		if s.path != nil && understood(s) {
			return s
		}
		if i == 0 {
			first = s
		}
	}
	return first
}

func pathTo(syntax *cell.Syntax, pos token.Pos) (path []ast.Node) {
	search := func(root ast.Node) {
		ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
			if _, isName := node.(*ast.Ident); isName && node.Pos() == pos {
				path = slices.Concat(stack, []ast.Node{node})
				slices.Reverse(path)
			}
			return path == nil
		})
	}
	for _, declaration := range syntax.Declarations {
		search(declaration)
	}
	for _, statement := range syntax.Statements {
		search(statement)
	}
	return path
}

// around returns the node so many levels out from the name, or nil.
func (s site) around(levels int) ast.Node {
	if levels >= len(s.path) {
		return nil
	}
	return s.path[levels]
}

// operand returns x if the name is the y of x.y.
func (s site) operand() ast.Expr {
	if selector, ok := s.around(1).(*ast.SelectorExpr); ok && selector.Sel == s.path[0] {
		return selector.X
	}
	return nil
}

// literal returns the type of the struct literal in which the name could be a key, and its elements.
func (s site) literal() (types.Type, []ast.Expr) {
	element, outer := s.around(0), s.around(1)
	if pair, ok := outer.(*ast.KeyValueExpr); ok && pair.Key == element {
		outer = s.around(2)
	}
	literal, ok := outer.(*ast.CompositeLit)
	if !ok || literal.Type == element {
		return nil, nil
	}
	t := s.Info.TypeOf(literal)
	if t == nil {
		t = s.Info.TypeOf(literal.Type)
	}
	if structOf(t) == nil {
		return nil, nil
	}
	return t, literal.Elts
}

// packageNamed returns the package that an expression names, imported or not, or nil.
func (s site) packageNamed(expr ast.Node) *types.Package {
	name, ok := expr.(*ast.Ident)
	if !ok {
		return nil
	}
	switch object := s.Info.ObjectOf(name).(type) {
	case *types.PkgName:
		return object.Imported()
	case nil:
		paths := library.Named(name.Name)
		if earlier := s.notebook.Lookup(name.Name); earlier != nil && earlier.ImportPath() != "" {
			paths = []string{earlier.ImportPath()}
		}
		if paths != nil {
			pkg, _ := library.Importer.Import(paths[0])
			return pkg
		}
	}
	return nil
}

// object returns what the name means, or nil.
func (s site) object() types.Object {
	name, ok := s.around(0).(*ast.Ident)
	if !ok {
		return nil
	}
	if object := s.Info.ObjectOf(name); object != nil {
		return object
	}
	candidates := s.selectable()
	if t, _ := s.literal(); t != nil {
		candidates = members(t)
	}
	if i := slices.IndexFunc(candidates, func(o types.Object) bool { return o.Name() == name.Name }); i >= 0 {
		return candidates[i]
	}
	if pkg := s.packageNamed(name); pkg != nil && s.operand() == nil {
		return types.NewPkgName(token.NoPos, nil, name.Name, pkg)
	}
	return nil
}

// selectable lists what may follow the dot before the name.
func (s site) selectable() []types.Object {
	operand := s.operand()
	if operand == nil {
		return nil
	}
	if pkg := s.packageNamed(operand); pkg != nil {
		return exports(pkg)
	}
	if t := s.Info.TypeOf(operand); t != nil {
		return members(t)
	}
	return nil
}

// visible lists the names in scope, innermost first, without Go's own.
func (s site) visible() []types.Object {
	var scopes []*types.Scope
	for _, scope := range s.Info.Scopes {
		if scope.Contains(s.pos) {
			scopes = append(scopes, scope)
		}
	}
	slices.SortFunc(scopes, func(a, b *types.Scope) int { return cmp.Compare(b.Pos(), a.Pos()) })
	scopes = append(scopes, s.Package.Scope())
	for _, file := range s.Files {
		if slices.ContainsFunc(file.Decls, s.holdsStatements) {
			scopes = append(scopes, s.Info.Scopes[file]) // for dot imports
		}
	}
	var objects []types.Object
	for _, scope := range scopes {
		for _, name := range scope.Names() {
			if declaredBy, object := scope.LookupParent(name, s.pos); declaredBy == scope && name == check.Visible(name) {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func (s site) holdsStatements(declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	return ok && function.Body == s.Statements
}

// declared returns where a cell declared an object. Its Source is nil for the library's.
func (s site) declared(object types.Object) cell.Place {
	if place := s.Place(object.Pos()); place.Source != nil || object.Parent() != s.Package.Scope() {
		return place
	}
	// The notebook keeps only the type and the cell of a variable.
	earlier := s.notebook.Lookup(object.Name())
	if earlier == nil {
		return cell.Place{}
	}
	for _, words := range statements(earlier.Source.Text) {
		for i, w := range words {
			if w.text == object.Name() && w.kind == token.IDENT && (words[0].kind == token.VAR || definesAfter(words, i)) {
				return cell.Place{Source: earlier.Source, Offset: w.start}
			}
		}
	}
	return cell.Place{}
}

// definesAfter reports whether words is a short declaration with words[i] on its left.
func definesAfter(words []word, i int) bool {
	end := slices.IndexFunc(words, func(w word) bool { return w.kind != token.IDENT && w.kind != token.COMMA })
	return end > i && words[end].kind == token.DEFINE
}
