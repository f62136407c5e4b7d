package check

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"

	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// imports is what the names of packages meant in one cell.
type imports struct {
	paths map[string]string // by name
	dots  []string
}

// declaration imports the packages among names, or all of them if names is nil.
func (im imports) declaration(names nameSet) *ast.GenDecl {
	decl := &ast.GenDecl{Tok: token.IMPORT}
	add := func(name, path string) {
		decl.Specs = append(decl.Specs, &ast.ImportSpec{Name: ast.NewIdent(name), Path: &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(path)}})
	}
	for _, name := range slices.Sorted(maps.Keys(im.paths)) {
		if names == nil || names[name] {
			add(name, im.paths[name])
		}
	}
	for _, path := range im.dots {
		add(".", path)
	}
	return decl
}

// declareImports records the imports that the cell writes out.
func (d *draft) declareImports(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		path, _ := strconv.Unquote(spec.Path.Value)
		if path == "embed" { // the library has it once a module does
			d.complain(spec.Path.Pos(), "a cell cannot embed files", "read them with os.ReadFile, or embed them in a package that you import")
			continue
		}
		pkg, err := library.Import(path)
		if err != nil {
			d.complain(spec.Path.Pos(), err.Error(), "")
			continue
		}
		name := pkg.Types.Name()
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "." && !slices.Contains(d.imports.dots, path) {
			d.imports.dots = append(slices.Clip(d.imports.dots), path)
		} else if name != "." && name != "_" {
			d.imports.paths[name] = path
			d.scope[name] = &Declaration{Source: d.syntax.Source, keys: []string{name}, importPath: path}
		}
	}
}

// importTheRest supplies the packages that earlier cells imported, and those that import themselves.
func (d *draft) importTheRest(nodes []ast.Node) {
	selected := map[string][]string{}
	for _, root := range nodes {
		for node := range ast.Preorder(root) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if base, ok := selector.X.(*ast.Ident); ok {
					selected[base.Name] = append(selected[base.Name], selector.Sel.Name)
				}
			}
		}
	}
	for name, members := range selected {
		if known := d.lookup(name); known != nil {
			if known.importPath != "" {
				d.imports.paths[name] = known.importPath
			}
		} else if path := bestPackage(name, members, d.notebook.lastGuess[name]); path != "" {
			d.imports.paths[name] = path
		}
	}
}

// bestPackage picks the package with a name that has the most of the members: rand.Intn is
// math/rand's and rand.IntN is math/rand/v2's.
func bestPackage(name string, members []string, preferred string) (best string) {
	candidates := library.Named(name)
	if slices.Contains(candidates, preferred) {
		candidates = slices.Insert(candidates, 0, preferred)
	}
	fewestMissing := len(members) + 1
	for _, path := range candidates {
		pkg, err := library.Import(path)
		if err != nil {
			continue
		}
		missing := len(slices.DeleteFunc(slices.Clone(members), func(member string) bool { return pkg.Types.Scope().Lookup(member) != nil }))
		if missing < fewestMissing {
			best, fewestMissing = path, missing
		}
		if missing == 0 {
			break
		}
	}
	return best
}

// refuseDotConflicts keeps a dot import from hiding one of the notebook's own names.
func (d *draft) refuseDotConflicts() {
	for _, path := range d.imports.dots {
		pkg, _ := library.Import(path) // it has been imported
		for _, name := range pkg.Types.Scope().Names() {
			if token.IsExported(name) && d.lookup(name) != nil {
				d.complain(d.syntax.Source.Pos(0), name+" is also declared by import . "+strconv.Quote(path), "choose another name, or %reset to forget the import")
			}
		}
	}
}

// hasReplacedType reports whether a variable's type comes from a module's package that has since been loaded again.
func hasReplacedType(variable *Declaration) bool {
	for name := range typewalk.Names(variable.variableType) {
		if library.SourceOf(name.Pkg()) == nil {
			continue
		}
		if current, err := library.Import(name.Pkg().Path()); err == nil && current.Types != name.Pkg() {
			return true
		}
	}
	return false
}

// moduleNamed returns the path of a module's package that is loaded and has a name, or "".
func moduleNamed(name string) string {
	for _, path := range library.ModulePaths() {
		if pkg, err := library.Import(path); err == nil && pkg.Types.Name() == name {
			return path
		}
	}
	return ""
}
