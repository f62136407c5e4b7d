package link

import (
	"go/ast"
	"go/token"
	"go/types"

	"example.com/lib3d-kernel/kernel/internal/library"
)

// createImports tells the SSA builder of the packages that the unit's code names, and of those whose generic code it may reach.
func (l *Linker) createImports() {
	for _, imported := range l.Unit.Package.Imports() {
		if library.IsProduct(imported) && !library.HasModules() { // a module's code may name any of its members
			l.createNamed(imported)
		}
		l.create(imported)
		l.createGenerics(imported)
	}
	// A variable can have atomic.Pointer's generic methods though the cell does not name the package.
	for _, selection := range l.Unit.Info.Selections {
		l.createGenerics(selection.Obj().Pkg())
	}
}

// createNamed gives a package with no generic code only the members that the unit names, since a cell uses few of hundreds.
// The builder makes a member for each name of a constant declaration, whatever it stands for, and methods on demand.
func (l *Linker) createNamed(pkg *types.Package) {
	named := new(ast.ValueSpec)
	seen := map[types.Object]bool{}
	for name, object := range l.Unit.Info.Uses {
		if object.Parent() == pkg.Scope() && !seen[object] {
			seen[object] = true
			named.Names = append(named.Names, name)
		}
	}
	file := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{named}}}}
	l.ssa.CreatePackage(pkg, []*ast.File{file}, &types.Info{Defs: l.Unit.Info.Uses}, true)
}

func (l *Linker) create(pkg *types.Package) {
	if l.ssa.Package(pkg) != nil {
		return
	}
	if known := library.Of(pkg); known != nil {
		files, info := known.Generics()
		l.ssa.CreatePackage(pkg, files, info, true)
	}
}

func (l *Linker) createGenerics(pkg *types.Package) {
	known := library.Of(pkg)
	if known == nil || l.surveyed[pkg] {
		return
	}
	l.surveyed[pkg] = true
	files, _ := known.Generics()
	if files == nil && known.Source == nil {
		return
	}
	if files != nil {
		l.create(pkg)
	}
	for _, imported := range pkg.Imports() {
		if files != nil {
			l.create(imported)
		}
		l.createGenerics(imported)
	}
}
