package check

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/lib3d-kernel/kernel/internal/library"
)

// An AfterCall is what must be done with the result of a call to lib3d.
type AfterCall int

const (
	// Settle samples a figure at the end of its method chain, so that it shows its function as it
	// was then and any mistake is raised where it was made.
	Settle AfterCall = iota + 1
	// Sign only tells a figure in the middle of a chain where it was made. Settle does that too.
	Sign
	// Raise turns an error that the cell discards into the cell's own.
	Raise
)

// markFigureCalls finds the calls to lib3d that need more than calling, by their opening parentheses.
func (t *trial) markFigureCalls() map[token.Pos]AfterCall {
	marks := map[token.Pos]AfterCall{}
	for _, file := range t.Files {
		ast.PreorderStack(file, nil, func(node ast.Node, ancestors []ast.Node) bool {
			if invocation, ok := node.(*ast.CallExpr); ok {
				if after := t.afterCall(invocation, ancestors); after != 0 {
					marks[invocation.Lparen] = after
				}
			}
			return true
		})
	}
	return marks
}

func (t *trial) afterCall(invocation *ast.CallExpr, ancestors []ast.Node) AfterCall {
	parent := ancestors[len(ancestors)-1]
	if callee := t.productCallee(invocation); callee != nil && failsSilently(callee) {
		switch parent.(type) {
		case *ast.DeferStmt, *ast.GoStmt:
			t.complain(parent.Pos(), "this would lose the error of "+callee.Name(), "call it inside a function: func() { ... }()")
		}
		if discardsLast(parent) {
			return Raise
		}
	}
	if !t.Info.Types[invocation.Fun].IsValue() || !settles(t.Info.TypeOf(invocation)) {
		return 0
	}
	switch parent := parent.(type) {
	case *ast.ExprStmt:
		if t.syntax.Source.Contains(parent.Pos()) {
			t.complain(parent.Pos(), "this "+noun(t.Info.TypeOf(invocation))+" is made and then dropped",
				"methods return a new one and change nothing: assign it, as in fig = fig.Title(\"...\"), or show it with notebook.Show(...)")
		}
	case *ast.SelectorExpr:
		if outer, ok := ancestors[len(ancestors)-2].(*ast.CallExpr); ok && outer.Fun == parent {
			return Sign
		}
	case *ast.CallExpr:
		if t.productCallee(parent) != nil && settles(t.Info.TypeOf(parent)) {
			return Sign
		}
	}
	return Settle
}

func (t *trial) productCallee(invocation *ast.CallExpr) *types.Func {
	if callee := typeutil.StaticCallee(t.Info, invocation); callee != nil && library.IsProduct(callee.Pkg()) {
		return callee
	}
	return nil
}

func discardsLast(statement ast.Node) bool {
	if assign, ok := statement.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		last, ok := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
		return ok && last.Name == "_"
	}
	_, ok := statement.(*ast.ExprStmt)
	return ok
}

// settles reports whether t is a figure or a table: something that carries its mistake.
func settles(t types.Type) bool {
	if _, ok := t.(*types.Pointer); !ok {
		return false
	}
	method, index, _ := types.LookupFieldOrMethod(t, false, nil, "Settle")
	return len(index) == 1 && library.IsProduct(method.Pkg())
}

func noun(t types.Type) string {
	return types.TypeString(t.(*types.Pointer).Elem(), func(*types.Package) string { return "" })
}
