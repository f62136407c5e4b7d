package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// namesElsewhere has lib3d's names for what matplotlib and pandas call otherwise.
var namesElsewhere = map[string]string{
	"xlim": "X", "ylim": "Y", "zlim": "Z", "xrange": "X", "yrange": "Y", "zrange": "Z",
	"savefig": "Save", "alpha": "Opacity", "cmap": "Colormap", "figsize": "Size", "subplots": "Gallery",
	"scatter": "Points2D", "hist": "Histogram", "bar": "Bars2D", "imshow": "Grid", "quiver": "Field2D",
	"readcsv": "ReadTable", "readexcel": "ReadTable", "loadtxt": "ReadTable",
	"dropna": "Complete", "groupby": "Groups", "where": "Filter", "query": "Filter", "columns": "Names", "tocsv": "Save",
}

// gonumFolders says where gonum keeps the packages that are most often used without an import.
var gonumFolders = map[string]string{"stat": "", "mat": "", "floats": "", "optimize": "", "interp": "", "integrate": "", "distuv": "stat/"}

// memberHint suggests a name for the one after a dot, if that is missing from one of lib3d's packages or types.
func (t *trial) memberHint(pos token.Pos) string {
	path := t.enclosing(pos)
	if len(path) < 2 {
		return ""
	}
	selector, ok := path[1].(*ast.SelectorExpr)
	if !ok || selector.Sel != path[0] {
		return ""
	}
	members := t.productMembers(selector.X)
	if members == nil {
		return ""
	}
	typed := selector.Sel.Name
	meant := namesElsewhere[strings.ToLower(strings.ReplaceAll(typed, "_", ""))]
	if !slices.Contains(members, meant) {
		meant = numeric.Nearest(typed, members)
	}
	if meant == "" {
		return "Tab after the dot lists the names that there are"
	}
	return "did you mean " + meant + "?"
}

func (t *trial) productMembers(owner ast.Expr) (names []string) {
	if ident, ok := owner.(*ast.Ident); ok {
		if pkg, ok := t.Info.Uses[ident].(*types.PkgName); ok && library.IsProduct(pkg.Imported()) {
			return slices.DeleteFunc(pkg.Imported().Scope().Names(), func(name string) bool { return !token.IsExported(name) })
		}
	}
	if t.Info.TypeOf(owner) == nil {
		return nil
	}
	for _, method := range typeutil.IntuitiveMethodSet(t.Info.TypeOf(owner), nil) {
		if method.Obj().Exported() && library.IsProduct(method.Obj().Pkg()) {
			names = append(names, method.Obj().Name())
		}
	}
	return names
}

// qualifiedHint finds an undefined name in a package, whatever its case.
func qualifiedHint(name, packageName string) string {
	imported, err := library.Import(library.Named(packageName)[0])
	if err != nil || len(name) < 2 {
		return ""
	}
	for _, member := range imported.Types.Scope().Names() {
		if token.IsExported(member) && strings.EqualFold(member, name) {
			return fmt.Sprintf("did you mean %s.%s?", packageName, member)
		}
	}
	return ""
}

// importPathOf returns the path of the module's package that an undefined name most likely means, or "".
func importPathOf(name string, path []ast.Node) string {
	if loaded := moduleNamed(name); loaded != "" || len(path) < 2 {
		return loaded
	}
	folder, inGonum := gonumFolders[name]
	if _, selected := path[1].(*ast.SelectorExpr); inGonum && selected {
		return "gonum.org/v1/gonum/" + folder + name
	}
	return ""
}

func isCalled(path []ast.Node) bool {
	if len(path) < 2 {
		return false
	}
	invocation, ok := path[1].(*ast.CallExpr)
	return ok && invocation.Fun == path[0]
}
