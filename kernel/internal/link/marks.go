package link

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A test's complaint names a line, but the back ends know lines only while a panic unwinds them. So a function
// that has a testing.T says where it is before each call. One that calls Helper does not, and the line stays its caller's.

type marker struct {
	*Linker
	places    []cell.Place
	originals map[*[]ast.Stmt][]ast.Stmt
}

// markTests returns a function that puts the syntax back.
func (l *Linker) markTests() (restore func()) {
	m := &marker{Linker: l, originals: map[*[]ast.Stmt][]ast.Stmt{}}
	for _, file := range l.Unit.Files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil && m.uses(function.Body, "T", "F", "B", "TB") {
				m.markFunction(function.Body)
			}
		}
	}
	places := m.places
	l.hooks = maps.Clone(l.hooks)
	l.hooks[check.Reach] = func(i int) { rt.Reach(&places[i]) }
	return func() {
		for list, original := range m.originals {
			*list = original
		}
	}
}

// uses reports whether node names a variable of one of package testing's types.
func (m *marker) uses(node ast.Node, names ...string) bool {
	for child := range ast.Preorder(node) {
		ident, _ := child.(*ast.Ident)
		variable, ok := m.Unit.Info.Uses[ident].(*types.Var)
		if !ok {
			continue
		}
		named, ok := types.Unalias(literalType(variable.Type())).(*types.Named)
		if ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "testing" && slices.Contains(names, named.Obj().Name()) {
			return true
		}
	}
	return false
}

func (m *marker) markFunction(body *ast.BlockStmt) {
	var lists []*[]ast.Stmt
	isHelper := false
	// A benchmark's loop is to be timed as it is.
	sparing := !m.uses(body, "T", "F")
	ast.Inspect(body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			m.markFunction(node.Body)
			return false
		case *ast.SelectorExpr:
			isHelper = isHelper || node.Sel.Name == "Helper"
		case *ast.BlockStmt:
			lists = append(lists, &node.List)
		case *ast.CaseClause:
			lists = append(lists, &node.Body)
		case *ast.CommClause:
			lists = append(lists, &node.Body)
		}
		return true
	})
	if isHelper {
		return
	}
	for _, list := range lists {
		var marked []ast.Stmt
		for _, statement := range *list {
			if call := m.firstCall(statement); call != nil && (!sparing || m.uses(call, "B", "TB")) {
				marked = append(marked, m.mark(call.Pos()))
			}
			marked = append(marked, statement)
		}
		m.originals[list], *list = *list, marked
	}
}

// firstCall finds a call that a statement makes before any statement inside it.
func (m *marker) firstCall(statement ast.Stmt) (first *ast.CallExpr) {
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			return false
		case *ast.CallExpr:
			if first == nil && m.Unit.Info.Types[node.Fun].IsValue() {
				first = node
			}
		}
		return first == nil
	})
	return first
}

func (m *marker) mark(pos token.Pos) ast.Stmt {
	number := &ast.BasicLit{ValuePos: pos, Kind: token.INT, Value: strconv.Itoa(len(m.places))}
	m.places = append(m.places, m.Unit.Place(pos))
	call := &ast.CallExpr{Fun: &ast.Ident{Name: check.Reach, NamePos: pos}, Lparen: pos, Args: []ast.Expr{number}, Rparen: pos}
	_ = types.CheckExpr(m.Unit.FileSet, m.Unit.Package, token.NoPos, call, m.Unit.Info) // it only records the types
	return &ast.ExprStmt{X: call}
}
