package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/library/comments"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// hidden marks the names that the kernel adds. It is a letter, so that they parse.
const hidden = "ᐧ"

// A Declaration is an import, a variable, a type, a function, a method or a group of constants.
type Declaration struct {
	Source *cell.Source
	// Node is nil for an import or a variable.
	Node ast.Decl

	keys         []string // the names it declares, or "Type.Method"
	receiver     string
	importPath   string
	variableType types.Type
	imports      imports
	// uses has the package-level names it mentions, and headerUses those outside a function's body.
	uses, headerUses nameSet
}

// ImportPath is "" unless the declaration is an import.
func (d *Declaration) ImportPath() string { return d.importPath }

type nameSet map[string]bool

// declarationsOf splits a declaration into those that can be redefined alone.
func declarationsOf(source *cell.Source, decl ast.Decl) (list []*Declaration) {
	add := func(node ast.Decl, keys ...string) *Declaration {
		d := &Declaration{Source: source, Node: node, keys: keys, uses: mentions(node)}
		d.headerUses = d.uses
		list = append(list, d)
		return d
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		key := comments.FuncName(decl)
		if d := add(decl, key); decl.Recv != nil && key != decl.Name.Name {
			d.receiver = key[:len(key)-len(decl.Name.Name)-1]
		}
	case *ast.GenDecl:
		if decl.Tok != token.TYPE {
			add(decl, identNames(valueNames(decl))...)
			break
		}
		for _, spec := range decl.Specs {
			add(&ast.GenDecl{Doc: decl.Doc, TokPos: spec.Pos(), Tok: token.TYPE, Specs: []ast.Spec{spec}}, spec.(*ast.TypeSpec).Name.Name)
		}
	}
	return list
}

func newVariable(source *cell.Source, name string, t types.Type) *Declaration {
	d := &Declaration{Source: source, keys: []string{name}, variableType: t, uses: nameSet{}}
	for typeName := range typewalk.Names(t) {
		if identity.InNotebook(typeName) {
			d.uses[typeName.Name()] = true
		}
	}
	d.headerUses = d.uses
	return d
}

// narrowUses replaces the guess made from syntax by what the type checker found.
func (d *Declaration) narrowUses(info *types.Info) {
	d.uses = usedNames(info, d.Node)
	d.headerUses = d.uses
	if function, ok := d.Node.(*ast.FuncDecl); ok && !isGeneric(function) {
		d.headerUses = usedNames(info, withoutBody(function))
	}
}

func usedNames(info *types.Info, node ast.Node) nameSet {
	names := nameSet{}
	for object := range packageLevelUses(info, node) {
		names[object.Name()] = true
	}
	for child := range ast.Preorder(node) {
		if ident, ok := child.(*ast.Ident); ok && info.Uses[ident] != nil && library.SourceOf(info.Uses[ident].Pkg()) != nil {
			names[strconv.Quote(info.Uses[ident].Pkg().Path())] = true // see Notebook.Reload
		}
	}
	return names
}

// packageLevelUses returns the notebook's package-level objects that node refers to.
func packageLevelUses(info *types.Info, node ast.Node) map[types.Object]bool {
	objects := map[types.Object]bool{}
	for child := range ast.Preorder(node) {
		if ident, ok := child.(*ast.Ident); ok {
			if object := info.Uses[ident]; object != nil && identity.InNotebook(object) && object.Parent() == object.Pkg().Scope() {
				objects[object] = true
			}
		}
	}
	return objects
}

// mentions returns every name in node that could refer to something at package level.
func mentions(node ast.Node) nameSet {
	names := nameSet{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			names[node.Name] = true
		case *ast.SelectorExpr:
			ast.Inspect(node.X, visit)
			return false
		}
		return true
	}
	ast.Inspect(node, visit)
	return names
}

func isGeneric(function *ast.FuncDecl) bool {
	if function.Recv != nil {
		for node := range ast.Preorder(function.Recv) {
			switch node.(type) {
			case *ast.IndexExpr, *ast.IndexListExpr:
				return true
			}
		}
	}
	return function.Type.TypeParams != nil
}

func withoutBody(function *ast.FuncDecl) *ast.FuncDecl {
	header := *function
	header.Body = nil
	return &header
}

func valueNames(decl *ast.GenDecl) (names []*ast.Ident) {
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			names = append(names, spec.Names...)
		}
	}
	return names
}

func identNames(idents []*ast.Ident) []string {
	names := make([]string, len(idents))
	for i, ident := range idents {
		names[i] = ident.Name
	}
	return names
}
