package session

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/standin"
)

// runAsMain runs what follows GoNB's %% line, which there is the body of main. Its variables last as any
// others, unless one would hide from later cells a name that GoNB leaves them.
func (s *Session) runAsMain(ctx context.Context, count int, step editing.Step) engine.Outcome {
	syntax, problems := cell.Parse(count, step.Go)
	if len(problems) > 0 {
		return engine.Outcome{Error: compileError(problems)}
	}
	restore, err := standin.UseArguments(editing.Fields(step.Argument))
	defer restore()
	if err != nil {
		return usageError(step, "%%: "+err.Error())
	}
	if slices.ContainsFunc(syntax.Statements, s.hidesName) {
		last := syntax.Statements[len(syntax.Statements)-1]
		syntax.Statements = []ast.Stmt{&ast.BlockStmt{Lbrace: syntax.Statements[0].Pos(), List: syntax.Statements, Rbrace: last.End()}}
	}
	syntax.Source.IsMain = true
	return s.runSyntax(ctx, syntax, nil)
}

func (s *Session) hidesName(statement ast.Stmt) bool {
	var names []*ast.Ident
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		for _, left := range statement.Lhs {
			if name, ok := left.(*ast.Ident); ok && statement.Tok == token.DEFINE {
				names = append(names, name)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range statement.Decl.(*ast.GenDecl).Specs {
			names = append(names, spec.(*ast.ValueSpec).Names...) // a cell's statements declare only variables
		}
	}
	return slices.ContainsFunc(names, func(name *ast.Ident) bool {
		if earlier := s.notebook.Lookup(name.Name); earlier != nil {
			return !earlier.Source.IsMain
		}
		return library.Named(name.Name) != nil || types.Universe.Lookup(name.Name) != nil
	})
}
