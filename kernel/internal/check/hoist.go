package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// A definition is a variable that a top-level statement declares.
type definition struct {
	object    *types.Var
	statement int
	// name is the variable's name in this cell. It is a hidden one if the cell first uses what the
	// name meant before; the rest of the notebook then sees the change when the cell ends.
	name string
}

// definitions finds the variables that the cell's statements declare, which the first trial saw as locals.
func (t *trial) definitions() (list []definition) {
	for i, statement := range t.statements {
		for _, ident := range definedBy(statement) {
			if object, ok := t.Info.Defs[ident].(*types.Var); ok && ident.Name != "_" {
				list = append(list, definition{object, i, ident.Name})
			}
		}
	}
	return list
}

func definedBy(statement ast.Stmt) (names []*ast.Ident) {
	if decl := varDecl(statement); decl != nil {
		return valueNames(decl)
	}
	if assign, ok := statement.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		for _, left := range assign.Lhs {
			if ident, ok := left.(*ast.Ident); ok {
				names = append(names, ident)
			}
		}
	}
	return names
}

// usesEarlierMeaning reports whether the cell needs what a name meant before, up to its new definition.
func (t *trial) usesEarlierMeaning(def definition) bool {
	name := def.object.Name()
	if t.sharesStorage(def) {
		return t.wrapsItself(def)
	}
	if t.lookup(name) == nil && t.imports.paths[name] == "" && types.Universe.Lookup(name) == nil {
		return false
	}
	before := &ast.BlockStmt{List: t.statements[:def.statement+1]}
	for node := range ast.Preorder(before) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name && t.Info.Uses[ident] != nil {
			if scope := t.Info.Uses[ident].Parent(); scope == t.Package.Scope() || scope == types.Universe || scope == t.Info.Scopes[t.Files[1]] {
				return true
			}
		}
	}
	return t.reachedByCalls(before)[name]
}

// sharesStorage reports whether a definition can simply assign to the variable that it replaces.
func (t *trial) sharesStorage(def definition) bool {
	old := t.notebook.VariableType(def.object.Name())
	return old != nil && t.Keys.Of(old) == t.Keys.Of(def.object.Type()) && !t.notebook.bindings[def.object.Name()].Shared
}

// wrapsItself recognises f := func() { f() }, where the literal means the earlier f.
func (t *trial) wrapsItself(def definition) bool {
	for node := range ast.Preorder(t.statements[def.statement]) {
		if literal, ok := node.(*ast.FuncLit); ok && packageLevelUses(t.Info, literal)[t.Package.Scope().Lookup(def.name)] {
			return true
		}
	}
	return false
}

// hoist turns the cell's variables into the package's, and returns its statements with assignments
// in place of definitions. t is the trial that found the definitions.
func (t *trial) hoist(definitions []definition) (body []ast.Stmt) {
	renamed := false
	for i, def := range definitions {
		if t.usesEarlierMeaning(def) {
			definitions[i].name, renamed = hidden+def.name, true
		}
	}
	for _, def := range definitions {
		t.rename(def)
		t.define(def)
	}
	done := 0
	for i, statement := range t.statements {
		before := done
		for done < len(definitions) && definitions[done].statement == i {
			done++
		}
		if done == before {
			body = append(body, statement)
			continue
		}
		body = append(body, assignments(statement)...)
		body = append(body, &ast.ExprStmt{X: call(Defined, token.NoPos, &ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(done)})})
	}
	for _, statement := range body {
		if assign, ok := statement.(*ast.AssignStmt); ok && !renamed {
			t.liftLiteral(assign)
		}
	}
	return body
}

func (t *trial) define(def definition) {
	if other := t.scope[def.name]; other != nil && other.importPath == "" {
		t.complain(def.object.Pos(), def.name+" redeclared in this cell", "")
		return
	}
	t.scope[def.name] = newVariable(t.syntax.Source, def.name, def.object.Type())
	delete(t.imports.paths, def.name)
}

func (t *trial) rename(def definition) {
	if def.name == def.object.Name() {
		return
	}
	for node := range ast.Preorder(t.Statements) {
		if ident, ok := node.(*ast.Ident); ok && t.Info.ObjectOf(ident) == def.object {
			ident.Name = def.name
		}
	}
}

func assignments(statement ast.Stmt) (list []ast.Stmt) {
	decl := varDecl(statement)
	if decl == nil {
		assign := *statement.(*ast.AssignStmt)
		assign.Tok, assign.Rhs = token.ASSIGN, slices.Clone(assign.Rhs)
		return []ast.Stmt{&assign}
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		assign := &ast.AssignStmt{TokPos: spec.Pos(), Tok: token.ASSIGN, Rhs: slices.Clone(spec.Values)}
		for _, name := range spec.Names {
			assign.Lhs = append(assign.Lhs, name)
			if spec.Values == nil && name.Name != "_" {
				list = append(list, &ast.ExprStmt{X: call(Zero, name.Pos(), &ast.UnaryExpr{OpPos: name.Pos(), Op: token.AND, X: name})})
			}
		}
		if spec.Values != nil {
			list = append(list, assign)
		}
	}
	return list
}

// liftLiteral gives the literal of "name = func..." a declaration, so that it follows redefinitions
// as a declared function does.
func (t *trial) liftLiteral(assign *ast.AssignStmt) {
	for i, right := range assign.Rhs {
		name, isName := assign.Lhs[i].(*ast.Ident)
		if literal, ok := right.(*ast.FuncLit); ok && isName && name.Name != "_" && t.scope[name.Name+hidden] == nil {
			t.declare(&ast.FuncDecl{Name: &ast.Ident{Name: name.Name + hidden, NamePos: literal.Pos()}, Type: literal.Type, Body: literal.Body})
			assign.Rhs[i] = &ast.Ident{Name: name.Name + hidden, NamePos: literal.Pos()}
		}
	}
}
