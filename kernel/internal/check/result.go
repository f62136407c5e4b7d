package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

var errorType = types.Universe.Lookup("error").Type()

// lastExpression returns the expression that ends the cell, or nil.
func (d *draft) lastExpression() ast.Expr {
	if len(d.statements) > 0 {
		if statement, ok := d.statements[len(d.statements)-1].(*ast.ExprStmt); ok {
			return statement.X
		}
	}
	return nil
}

// allowResult forgives the last expression for not being used.
func (t *trial) allowResult() {
	if last := t.lastExpression(); last != nil {
		t.errors = slices.DeleteFunc(t.errors, func(problem types.Error) bool {
			return problem.Pos >= last.Pos() && problem.Pos <= ast.Unparen(last).Pos() && strings.HasSuffix(problem.Msg, "is not used")
		})
	}
}

// resultStatement returns the cell's last statement as it should run: showing its value, if it has one to show.
func (t *trial) resultStatement(last ast.Expr) ast.Stmt {
	results := resultTypes(t.Info.TypeOf(last))
	hook := Show
	if value := t.Info.Types[last].Value; value != nil && results[0] == types.Typ[types.UntypedInt] {
		last = widened(last, value)
	}
	if invocation, ok := ast.Unparen(last).(*ast.CallExpr); ok {
		if len(results) == 0 || t.onlyActs(invocation, results) {
			return &ast.ExprStmt{X: last}
		}
		if t.countsBytes(invocation, results) {
			hook = ShowFailure
		} else if types.Identical(results[len(results)-1], errorType) {
			hook = ShowCall
		}
	}
	if t.syntax.Quiet {
		blanks := make([]ast.Expr, len(results))
		for i := range blanks {
			blanks[i] = &ast.Ident{Name: "_", NamePos: last.Pos()}
		}
		return &ast.AssignStmt{Lhs: blanks, TokPos: last.Pos(), Tok: token.ASSIGN, Rhs: []ast.Expr{last}}
	}
	return &ast.ExprStmt{X: call(hook, last.Pos(), last)}
}

// widened gives a whole constant a type that can hold it.
func widened(expression ast.Expr, value constant.Value) ast.Expr {
	if _, fits := constant.Int64Val(value); fits {
		return expression
	}
	if _, fits := constant.Uint64Val(value); fits {
		return call("uint64", expression.Pos(), expression)
	}
	return call("float64", expression.Pos(), expression)
}

// onlyActs recognises calls with nothing to show: copy, and those of lib3d whose one result is raised.
func (t *trial) onlyActs(invocation *ast.CallExpr, results []types.Type) bool {
	switch callee := typeutil.Callee(t.Info, invocation).(type) {
	case *types.Builtin:
		return callee.Name() == "copy"
	case *types.Func:
		return failsSilently(callee) && len(results) == 1
	}
	return false
}

// countsBytes recognises calls such as Println, whose count nobody wants to see.
func (t *trial) countsBytes(invocation *ast.CallExpr, results []types.Type) bool {
	if !isCountAndError(results) {
		return false
	}
	switch callee := typeutil.Callee(t.Info, invocation).(type) {
	case *types.Var:
		signature, ok := callee.Type().Underlying().(*types.Signature)
		return ok && signature.Variadic() // another name for Printf
	case *types.Func:
		return !identity.InNotebook(callee) && slices.ContainsFunc([]string{"Print", "Fprint", "Scan", "Fscan", "Sscan", "Write", "Copy"}, func(verb string) bool {
			return strings.HasPrefix(callee.Name(), verb)
		})
	}
	return false
}

func isCountAndError(results []types.Type) bool {
	return len(results) == 2 && (results[0] == types.Typ[types.Int] || results[0] == types.Typ[types.Int64]) && types.Identical(results[1], errorType)
}

// failsSilently reports whether a function of lib3d returns an error that a cell must not lose.
func failsSilently(callee *types.Func) bool {
	results := resultTypes(callee.Signature().Results())
	return library.IsProduct(callee.Pkg()) && callee.Name() != "Err" && len(results) > 0 && types.Identical(results[len(results)-1], errorType)
}

func resultTypes(t types.Type) []types.Type {
	if tuple, ok := t.(*types.Tuple); ok {
		return typewalk.Parts(tuple)
	}
	return []types.Type{t}
}
