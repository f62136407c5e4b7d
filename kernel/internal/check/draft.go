package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// A draft is the notebook as it would be with one more cell.
type draft struct {
	notebook *Notebook
	syntax   *cell.Syntax
	imports  imports
	// scope overrides the notebook's. A nil entry removes a declaration.
	scope map[string]*Declaration
	// own has the declarations that the cell writes out, and statements is the rest of it.
	own        []*Declaration
	statements []ast.Stmt
	// given has the constants and types of a stopped call.
	given    []types.Object
	problems cell.Problems
}

func newDraft(notebook *Notebook, syntax *cell.Syntax) *draft {
	d := &draft{
		notebook: notebook, syntax: syntax, scope: map[string]*Declaration{},
		imports: imports{paths: map[string]string{}, dots: notebook.dotImports},
	}
	var nodes []ast.Node
	for _, decl := range syntax.Declarations {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			d.declareImports(general)
		} else {
			d.declare(decl)
			nodes = append(nodes, decl)
		}
	}
	main := d.scope["main"]
	hasMain := main != nil && isFunction(main)
	asPackage := syntax.IsProgram || hasMain || d.scope["init"] != nil || d.refersForward()
	for _, statement := range syntax.Statements {
		if decl := varDecl(statement); decl != nil && asPackage {
			d.declare(decl)
		} else {
			d.statements = append(d.statements, statement)
		}
		nodes = append(nodes, statement)
	}
	if hasMain && len(d.statements) == 0 {
		d.statements = []ast.Stmt{&ast.ExprStmt{X: call("main", token.NoPos)}}
	}
	if syntax.IsProgram { // it means Go's min, whatever an earlier cell did
		for _, name := range types.Universe.Names() {
			if d.scope[name] == nil && notebook.scope[name] != nil {
				d.scope[name] = nil
			}
		}
	}
	d.dropEditedOutMethods()
	d.importTheRest(nodes)
	return d
}

func (d *draft) declare(decl ast.Decl) {
	for _, declaration := range declarationsOf(d.syntax.Source, decl) {
		declaration.imports = d.imports
		d.own = append(d.own, declaration)
		for _, key := range declaration.keys {
			if _, imported := d.imports.paths[key]; imported {
				d.complain(decl.Pos(), key+" is already the name of a package that this cell imports", "")
			}
			d.scope[key] = declaration
		}
		if function, ok := decl.(*ast.FuncDecl); ok && function.Body == nil {
			d.complain(function.Name.Pos(), "missing function body", "the { must be on the same line as func")
		}
	}
}

func (d *draft) complain(pos token.Pos, message, hint string) {
	d.problems = append(d.problems, cell.Problem{Place: d.syntax.Source.Place(pos), Message: message, Hint: hint})
}

func (d *draft) lookup(key string) *Declaration {
	if declaration, ok := d.scope[key]; ok {
		return declaration
	}
	return d.notebook.scope[key]
}

// refersForward reports whether one var needs a later one, which only a package can arrange.
func (d *draft) refersForward() bool {
	isVar := func(s ast.Stmt) bool { return varDecl(s) != nil }
	leading := slices.DeleteFunc(slices.Clone(d.syntax.Statements), func(s ast.Stmt) bool { return !isVar(s) })
	if slices.ContainsFunc(d.syntax.Statements[len(leading):], isVar) {
		return false
	}
	needed := nameSet{}
	for _, statement := range leading {
		for _, spec := range varDecl(statement).Specs {
			spec := spec.(*ast.ValueSpec)
			if slices.ContainsFunc(spec.Names, func(name *ast.Ident) bool { return name.Name != "_" && needed[name.Name] }) {
				return true
			}
			for _, value := range spec.Values {
				d.reach(mentions(value), needed)
			}
		}
	}
	return false
}

// reach adds to reached the names that running code with these names could touch.
func (d *draft) reach(names, reached nameSet) {
	for name := range names {
		if reached[name] {
			continue
		}
		reached[name] = true
		for _, declaration := range append(d.methodsOf(name), d.lookup(name), d.lookup(name+hidden)) {
			if declaration != nil {
				d.reach(declaration.uses, reached)
			}
		}
	}
}

func (d *draft) methodsOf(typeName string) (methods []*Declaration) {
	for key, method := range d.notebook.methods[typeName] {
		if d.lookup(key) == method {
			methods = append(methods, method)
		}
	}
	for _, declaration := range d.own {
		if declaration.receiver == typeName {
			methods = append(methods, declaration)
		}
	}
	return methods
}

// dropEditedOutMethods forgets the methods that stood beside a type when its cell is edited and run
// again without them. Methods from other cells stay, as do all of them if only the type is restated.
func (d *draft) dropEditedOutMethods() {
	for _, declaration := range d.own {
		for _, name := range declaration.keys {
			old := d.notebook.scope[name]
			restatesMethods := slices.ContainsFunc(d.own, func(other *Declaration) bool { return other.receiver == name })
			for key, method := range d.notebook.methods[name] {
				beside := old != nil && method.Source == old.Source && (restatesMethods || old.text() == declaration.text())
				if d.scope[key] == nil && (beside || d.syntax.IsProgram) {
					d.scope[key] = nil
				}
			}
		}
	}
}

func (d *Declaration) text() string {
	if d.Node == nil {
		return ""
	}
	return d.Source.Between(d.Node.Pos(), d.Node.End())
}

func isFunction(d *Declaration) bool {
	_, ok := d.Node.(*ast.FuncDecl)
	return ok
}

func varDecl(statement ast.Stmt) *ast.GenDecl {
	if statement, ok := statement.(*ast.DeclStmt); ok {
		if decl, ok := statement.Decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
			return decl
		}
	}
	return nil
}

func call(name string, pos token.Pos, arguments ...ast.Expr) *ast.CallExpr {
	return &ast.CallExpr{Fun: &ast.Ident{Name: name, NamePos: pos}, Lparen: pos, Args: arguments, Rparen: pos}
}
