package check

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/identity"
)

// Given is the name by which a unit knows a stopped call's local name. That of a variable is a pointer to it.
func Given(name string) string { return hidden + hidden + name }

// CheckWithin judges statements as if they were in a function that has some local names. The unit is never committed.
//
// A first trial declares those as locals, so that they hide and are hidden as in Go. A second reaches each variable through its pointer.
func (n *Notebook) CheckWithin(syntax *cell.Syntax, locals []types.Object, unseen []string) (*Unit, cell.Problems) {
	d := newDraft(n, syntax)
	if len(syntax.Declarations) > 0 || len(d.own) > 0 {
		return nil, cell.Problems{{Message: "imports, functions, types and constants can be declared only in a cell"}}
	}
	block := &ast.BlockStmt{List: d.statements}
	var body []ast.Stmt
	mentioned := mentions(block)
	for _, object := range locals {
		if mentioned[object.Name()] {
			body = append(body, d.give(object))
		}
	}
	for _, name := range unseen {
		if mentioned[name] {
			return nil, cell.Problems{{Message: name + " cannot be seen here, since this function does not use it: choose the frame that declares it"}}
		}
	}
	body = append(body, block)
	first := (&trial{draft: d, body: body}).run()
	first.allowResult()
	if len(first.errors) > 0 || len(d.problems) > 0 {
		return nil, first.allProblems()
	}
	if last := d.lastExpression(); last != nil {
		block.List = append(slices.Clone(block.List[:len(block.List)-1]), first.resultStatement(last))
	}
	body = slices.DeleteFunc(body, func(statement ast.Stmt) bool {
		definition, isVariable := statement.(*ast.AssignStmt)
		if isVariable {
			first.followPointer(block, first.Info.Defs[definition.Lhs[0].(*ast.Ident)])
		}
		return isVariable
	})
	second := (&trial{draft: d, body: body, withBodies: true}).run()
	if len(second.errors) > 0 {
		return nil, second.allProblems()
	}
	unit := &Unit{Checked: second.Checked, AfterCalls: second.markFigureCalls(), trial: second}
	unit.bind()
	return unit, d.problems
}

// give returns a statement that declares a local name.
func (d *draft) give(object types.Object) ast.Stmt {
	name, given := ast.NewIdent(object.Name()), ast.NewIdent(Given(object.Name()))
	if _, isVariable := object.(*types.Var); isVariable {
		d.scope[given.Name] = newVariable(d.syntax.Source, given.Name, types.NewPointer(object.Type()))
		return &ast.AssignStmt{Lhs: []ast.Expr{name}, Tok: token.DEFINE, Rhs: []ast.Expr{&ast.StarExpr{X: given}}}
	}
	d.given = append(d.given, object)
	decl := &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{&ast.TypeSpec{Name: name, Assign: 1, Type: given}}}
	if _, isConstant := object.(*types.Const); isConstant {
		decl = &ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}, Values: []ast.Expr{given}}}}
	}
	return &ast.DeclStmt{Decl: decl}
}

// inPackage declares a given constant or type anew.
func inPackage(pkg *types.Package, object types.Object) types.Object {
	if c, ok := object.(*types.Const); ok {
		return types.NewConst(token.NoPos, pkg, Given(c.Name()), c.Type(), c.Val())
	}
	return types.NewTypeName(token.NoPos, pkg, Given(object.Name()), object.Type())
}

func (t *trial) followPointer(root ast.Node, variable types.Object) {
	astutil.Apply(root, nil, func(c *astutil.Cursor) bool {
		if ident, ok := c.Node().(*ast.Ident); ok && t.Info.Uses[ident] == variable {
			pointer := &ast.Ident{Name: Given(ident.Name), NamePos: ident.Pos()}
			c.Replace(&ast.ParenExpr{Lparen: ident.Pos(), X: &ast.StarExpr{Star: ident.Pos(), X: pointer}, Rparen: ident.End() - 1})
		}
		return true
	})
}

// Redefined returns the variables that the cell's statements have defined by a position, and that take their names only when the cell ends.
func (u *Unit) Redefined(pos token.Pos) (variables []types.Object) {
	for _, def := range u.definitions {
		follows := func(later ast.Stmt) bool { return later.Pos() <= pos && pos < later.End() }
		if def.name != def.object.Name() && slices.ContainsFunc(u.trial.statements[def.statement+1:], follows) {
			variables = append(variables, u.Package.Scope().Lookup(def.name))
		}
	}
	return variables
}

// Adopt returns the binding of a variable for a value to be copied to, and declares it if the name is free.
func (n *Notebook) Adopt(name string, t types.Type, count int) (*Binding, error) {
	fingerprint := (&trial{Checked: Checked{Keys: new(identity.Keys)}}).fingerprint(types.NewVar(token.NoPos, nil, name, t))
	switch old := n.bindings[name]; {
	case !token.IsIdentifier(name) || name == "_" || name == "init":
		return nil, errors.New(`"` + name + `" cannot name a variable`)
	case old != nil && old.fingerprint == fingerprint:
		return old, nil
	case n.scope[name] != nil:
		return nil, errors.New("the notebook already uses the name " + name + " for something else")
	}
	empty, _ := cell.Parse(count, "")
	n.put(name, newVariable(empty.Source, name, t))
	n.rebind(name, &Binding{Name: name, fingerprint: fingerprint}, count)
	n.pending[name] = true
	return n.bindings[name], nil
}

// Outline returns a cell's declarations, and a function with its statements as they will run.
func Outline(syntax *cell.Syntax) (decls []ast.Decl) {
	d, body := newDraft(New(), syntax), new(ast.BlockStmt)
	for _, own := range d.own {
		decls = append(decls, own.Node)
	}
	for _, statement := range d.statements {
		if varDecl(statement) != nil {
			body.List = append(body.List, assignments(statement)...)
		} else {
			body.List = append(body.List, statement)
		}
	}
	return append(decls, &ast.FuncDecl{Name: ast.NewIdent(Body), Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: body})
}
