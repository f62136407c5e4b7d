package link

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
)

// A Statement is a point at which a debugger can stop.
type Statement struct {
	Source *cell.Source
	Line   int
	Locals []string // the variables in scope
	// Function is where the enclosing function starts.
	Function token.Pos
	// InYield is set in the body of a range over a function, which runs as a call of its own.
	InYield bool
}

// A stepper puts a call of the hook before each line's first statement, with the addresses of the variables in scope.
type stepper struct {
	*Linker
	hook       *types.Func
	statements []*Statement
	lists      map[*[]ast.Stmt][]ast.Stmt
}

// announceStatements has the unit's functions call Program.BeforeStatement. It returns the declarations that
// this needs, and a function that puts the syntax back.
func (l *Linker) announceStatements() (needed []ast.Decl, restore func()) {
	before := l.Program.BeforeStatement
	if before == nil {
		return nil, func() {}
	}
	parameters := types.NewTuple(types.NewParam(0, nil, "", types.Typ[types.Int]), types.NewParam(0, nil, "", types.NewSlice(types.Universe.Lookup("any").Type())))
	hook := types.NewFunc(0, l.Unit.Package, "before statement", types.NewSignatureType(nil, nil, nil, parameters, nil, true))
	s := &stepper{Linker: l, hook: hook, lists: map[*[]ast.Stmt][]ast.Stmt{}}
	l.stepped = map[ast.Node]bool{}
	for _, file := range l.Unit.Files {
		s.walk(file, nil, Statement{})
	}
	statements := s.statements
	l.hooks[hook.Name()] = func(index int, locals ...any) { before(statements[index], locals) }
	name := ast.NewIdent(hook.Name())
	l.Unit.Info.Defs[name] = hook
	return []ast.Decl{&ast.FuncDecl{Name: name, Type: &ast.FuncType{Params: &ast.FieldList{}}}}, func() {
		for list, original := range s.lists {
			*list = original
		}
	}
}

// walk visits a node. last is the statement announced most lately on the way to it.
func (s *stepper) walk(node ast.Node, scope *types.Scope, last Statement) {
	info := s.Unit.Info
	if own := info.Scopes[node]; own != nil {
		scope = own
	}
	var list *[]ast.Stmt
	switch node := node.(type) {
	case *ast.FuncDecl:
		s.stepped[node], scope, last = true, info.Scopes[node.Type], Statement{Function: node.Pos()}
	case *ast.FuncLit:
		s.stepped[node], scope, last = true, info.Scopes[node.Type], Statement{Function: node.Pos()}
	case *ast.RangeStmt:
		_, overFunction := info.TypeOf(node.X).Underlying().(*types.Signature)
		s.stepped[node], last.Line, last.InYield = true, 0, last.InYield || overFunction
	case *ast.ForStmt:
		last.Line = 0 // each turn is announced, even on the loop's own line
	case *ast.BlockStmt:
		list = &node.List
	case *ast.CaseClause:
		list = &node.Body
	case *ast.CommClause:
		list = &node.Body
	}
	var rewritten []ast.Stmt
	ast.Inspect(node, func(child ast.Node) bool {
		if child == node || child == nil {
			return true
		}
		statement, ok := child.(ast.Stmt)
		if ok && list != nil && !isHeader(node, statement) {
			rewritten = append(rewritten, s.announce(statement, scope, &last)...)
			rewritten = append(rewritten, statement)
		}
		s.walk(child, scope, last)
		return false
	})
	if list != nil && s.lists[list] == nil {
		s.lists[list], *list = *list, rewritten
	}
}

func isHeader(owner ast.Node, statement ast.Stmt) bool {
	clause, ok := owner.(*ast.CommClause)
	return ok && clause.Comm == statement
}

// announce returns the call to put before a statement, unless its line has had one.
func (s *stepper) announce(statement ast.Stmt, scope *types.Scope, last *Statement) []ast.Stmt {
	switch statement.(type) {
	case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
		return nil
	}
	pos, info := statement.Pos(), s.Unit.Info
	place := s.Unit.Place(pos)
	if !pos.IsValid() || place.Source == nil {
		return nil
	}
	line := place.Source.File.PositionFor(place.Source.Pos(place.Offset), false).Line
	if line == last.Line {
		return nil
	}
	last.Source, last.Line = place.Source, line
	announced := *last
	index, callee := &ast.BasicLit{Kind: token.INT, ValuePos: pos}, &ast.Ident{Name: s.hook.Name(), NamePos: pos}
	call := &ast.CallExpr{Fun: callee, Lparen: pos, Args: []ast.Expr{index}}
	info.Types[index] = types.TypeAndValue{Type: types.Typ[types.Int], Value: constant.MakeInt64(int64(len(s.statements)))}
	info.Types[call] = types.TypeAndValue{Type: types.NewTuple()}
	info.Uses[callee] = s.hook
	for _, variable := range s.localsAt(scope, pos) {
		name := &ast.Ident{Name: variable.Name(), NamePos: pos}
		address := &ast.UnaryExpr{Op: token.AND, OpPos: pos, X: name}
		info.Uses[name] = variable
		info.Types[address] = types.TypeAndValue{Type: types.NewPointer(variable.Type())}
		call.Args = append(call.Args, address)
		announced.Locals = append(announced.Locals, check.Visible(variable.Name()))
	}
	s.statements = append(s.statements, &announced)
	return []ast.Stmt{&ast.ExprStmt{X: call}}
}

// localsAt returns the local variables that a statement could name, in the order of their declarations.
func (s *stepper) localsAt(innermost *types.Scope, pos token.Pos) (locals []*types.Var) {
	for scope := innermost; scope != nil && scope != s.Unit.Package.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			found, object := innermost.LookupParent(name, pos)
			variable, ok := object.(*types.Var)
			if ok && found == scope && name != "_" && variable.Pkg() == s.Unit.Package {
				locals = append(locals, variable)
			}
		}
	}
	slices.SortFunc(locals, func(a, b *types.Var) int { return int(a.Pos() - b.Pos()) })
	return locals
}
