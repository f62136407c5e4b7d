package library

import (
	"go/ast"
	"slices"
)

// dropTwins removes the functions of a stub that the source has too.
func dropTwins(stub *ast.File, sources []*ast.File) {
	inSource := map[string]bool{}
	for _, source := range sources {
		for _, decl := range source.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil {
				inSource[function.Name.Name] = true
			}
		}
	}
	stub.Decls = slices.DeleteFunc(stub.Decls, func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		return ok && function.Recv == nil && inSource[function.Name.Name]
	})
}
