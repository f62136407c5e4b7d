package check

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// variableFile declares a variable. The notebook's types are spelt out, so that they mean this
// trial's; any other type is handed over as it is.
func (t *trial) variableFile(d *Declaration) *ast.File {
	im := imports{paths: map[string]string{}}
	var spelt ast.Expr
	if len(d.uses) > 0 && !t.frozen[d] {
		spelt = t.spell(d.variableType, im)
	}
	if spelt == nil {
		alias := types.NewTypeName(token.NoPos, t.Package, hidden+"typeOf"+d.keys[0], d.variableType)
		t.Package.Scope().Insert(alias)
		spelt = ast.NewIdent(alias.Name())
	}
	spec := &ast.ValueSpec{Names: []*ast.Ident{ast.NewIdent(d.keys[0])}, Type: spelt}
	return newFile(im.declaration(nil), &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{spec}})
}

// spell writes a type, and adds the packages that it needs to im. A module's types get aliases
// instead, since they may be private, or belong to a version that the path no longer means.
func (t *trial) spell(typ types.Type, im imports) ast.Expr {
	aliasPrefix := func(pkg *types.Package) string { return fmt.Sprintf("%s%p_", hidden, pkg) }
	text := types.TypeString(typ, func(pkg *types.Package) (name string) {
		switch {
		case library.SourceOf(pkg) != nil:
			name = aliasPrefix(pkg)
		case pkg.Path() != identity.NotebookPath:
			name = hidden + strings.NewReplacer("/", "_", ".", "_", "-", "_").Replace(pkg.Path())
			im.paths[name] = pkg.Path()
		}
		return name
	})
	for name := range typewalk.Names(typ) {
		if library.SourceOf(name.Pkg()) != nil {
			prefix := aliasPrefix(name.Pkg())
			text = strings.ReplaceAll(text, prefix+".", prefix)
			t.Package.Scope().Insert(types.NewTypeName(token.NoPos, t.Package, prefix+name.Name(), name.Type()))
		}
	}
	spelt, _ := parser.ParseExpr(text)
	return spelt
}
