package link

import (
	"go/types"

	"example.com/lib3d-kernel/kernel/internal/library"
)

// createImports tells the SSA builder of the packages that the unit's code names, and of those whose generic code it may reach.
func (l *Linker) createImports() {
	for _, imported := range l.Unit.Package.Imports() {
		l.create(imported)
		l.createGenerics(imported)
	}
	// A variable can have atomic.Pointer's generic methods though the cell does not name the package.
	for _, selection := range l.Unit.Info.Selections {
		l.createGenerics(selection.Obj().Pkg())
	}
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
