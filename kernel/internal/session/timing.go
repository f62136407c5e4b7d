package session

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"time"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

func (s *Session) time(ctx context.Context, count int, code string) engine.Outcome {
	stopWatching, start := accelerate.Watch(), time.Now()
	outcome := s.evaluate(ctx, count, code)
	took, reasons := time.Since(start), stopWatching()
	if outcome.Error == nil {
		fmt.Println("Wall time:", threeDigits(took))
		for _, reason := range reasons {
			fmt.Println(reason)
		}
	}
	return outcome
}

func threeDigits(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit)
}

// timeit times statements in a loop, as a function that the cell hands over in place of showing it.
func (s *Session) timeit(ctx context.Context, count int, code string) (outcome engine.Outcome) {
	hooks := map[string]any{check.Show: func(values ...any) { fmt.Println(measure(values[0].(func(int)))) }}
	// Only the type checker knows whether the last statement has one value, which must then be kept.
	for _, keep := range []bool{true, false} {
		syntax, problems := cell.Parse(count, code)
		if len(problems) > 0 {
			return engine.Outcome{Error: compileError(problems)}
		}
		syntax.Statements, syntax.Quiet = []ast.Stmt{repeated(syntax.Statements, keep)}, false
		if _, problems := s.notebook.Check(syntax); problems == nil || !keep {
			return s.runSyntax(ctx, syntax, hooks)
		}
	}
	return outcome
}

// repeated writes func(turns int) { for range turns { statements } }. If the last one's value is to be kept,
// it ends with kept := last; if turns < 0 { panic(kept) }, so that it cannot be optimised away.
func repeated(statements []ast.Stmt, keep bool) ast.Stmt {
	var pos, end token.Pos
	if len(statements) > 0 {
		pos, end = statements[0].Pos(), statements[len(statements)-1].End()
	}
	name := func(text string) *ast.Ident { return &ast.Ident{Name: text, NamePos: pos} }
	block := func(list ...ast.Stmt) *ast.BlockStmt { return &ast.BlockStmt{Lbrace: pos, List: list, Rbrace: end} }
	const turns, kept = "%turns", "%kept"
	if last := len(statements) - 1; keep && last >= 0 {
		if value, ok := statements[last].(*ast.ExprStmt); ok {
			never := &ast.BinaryExpr{X: name(turns), Op: token.LSS, Y: &ast.BasicLit{Kind: token.INT, Value: "0"}}
			statements = append(statements[:last],
				&ast.AssignStmt{Lhs: []ast.Expr{name(kept)}, Tok: token.DEFINE, Rhs: []ast.Expr{value.X}},
				&ast.IfStmt{Cond: never, Body: block(&ast.ExprStmt{X: &ast.CallExpr{Fun: name("panic"), Args: []ast.Expr{name(kept)}}})})
		}
	}
	parameters := &ast.FieldList{List: []*ast.Field{{Names: []*ast.Ident{name(turns)}, Type: name("int")}}}
	loop := &ast.RangeStmt{For: pos, X: name(turns), Body: block(statements...)}
	return &ast.ExprStmt{X: &ast.FuncLit{Type: &ast.FuncType{Func: pos, Params: parameters}, Body: block(loop)}}
}

// measure finds a number of turns that takes long enough to time, and then times that several times.
func measure(repeat func(turns int)) string {
	const (
		longEnough = 50 * time.Millisecond
		patience   = 2 * time.Second
		mostRuns   = 7
		mostTurns  = 1e9
	)
	timed := func(turns int) time.Duration {
		start := time.Now()
		repeat(turns)
		return time.Since(start)
	}
	timed(1) // a first call may have to compile
	turns := 1
	for turns < mostTurns && timed(turns) < longEnough {
		turns *= 10
	}
	var runs []time.Duration
	for start := time.Now(); len(runs) < mostRuns && (len(runs) < 3 || time.Since(start) < patience); {
		runs = append(runs, timed(turns))
	}
	slices.Sort(runs)
	each := func(run time.Duration) string {
		if nanoseconds := float64(run) / float64(turns); nanoseconds < 100 {
			return fmt.Sprintf("%.3gns", nanoseconds)
		}
		return threeDigits(run / time.Duration(turns)).String()
	}
	return fmt.Sprintf("%s per loop (median of %d runs of %d; from %s to %s)", each(runs[len(runs)/2]), len(runs), turns, each(runs[0]), each(runs[len(runs)-1]))
}
