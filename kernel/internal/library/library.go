// Package library holds the packages that cells can import: their types, doc comments and compiled
// symbols. It needs no Go toolchain at run time.
package library

import (
	"archive/zip"
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/library/product"
	"example.com/lib3d-kernel/kernel/internal/library/standard"
	"example.com/lib3d-kernel/kernel/internal/source"
)

//go:generate go run ./generate standard
//go:generate go run ./generate product

// genericSource has the standard library's generic code, which cannot be compiled in advance, and
// twins of a few functions that are faster when compiled with the cell.
//
//go:embed generic
var genericSource embed.FS

// A Package is an importable package.
type Package struct {
	Types *types.Package
	// Source is set if the package is a module's, and so has no compiled symbols.
	Source *source.Package

	files   []*ast.File // only if it has generic code
	info    *types.Info
	path    string
	symbols func() map[string]any
	docs    func() map[string]string
}

var (
	fileSet = token.NewFileSet()
	mutex   sync.Mutex
	loaded  = map[string]*Package{"unsafe": {Types: types.Unsafe}}
)

// Importer imports the library's packages for go/types.
var Importer types.Importer = importer(Import)

type importer func(importPath string) (*Package, error)

func (load importer) Import(importPath string) (*types.Package, error) {
	p, err := load(importPath)
	if err != nil {
		return nil, err
	}
	return p.Types, nil
}

// Import loads a package on first use. lib3d's packages also answer to their short paths.
func Import(importPath string) (*Package, error) {
	mutex.Lock()
	defer mutex.Unlock()
	return load(importPath)
}

// Of returns the library's record of a package, or nil for a notebook's own.
func Of(pkg *types.Package) *Package {
	mutex.Lock()
	defer mutex.Unlock()
	if pkg == nil {
		return nil
	}
	if p := modules.all[pkg]; p != nil {
		return p
	}
	return loaded[pkg.Path()]
}

// IsBuiltIn reports whether a package is compiled into the kernel.
func IsBuiltIn(importPath string) bool {
	return importPath == "unsafe" || symbolsOf(fullPath(importPath)) != nil
}

func symbolsOf(importPath string) func() map[string]any {
	if IsPartial(importPath) {
		return partial[importPath].symbols
	}
	if symbols := standard.Symbols[importPath]; symbols != nil {
		return symbols
	}
	return product.Symbols[importPath]
}

// Generics returns the syntax from which generic code is instantiated, or nil if the package has none.
func (p *Package) Generics() ([]*ast.File, *types.Info) {
	if p.Source != nil {
		return p.Source.Generics()
	}
	return p.files, p.info
}

// IsProduct reports whether pkg is one of lib3d's packages or notebook.
func IsProduct(pkg *types.Package) bool {
	return pkg != nil && product.Symbols[pkg.Path()] != nil
}

func load(importPath string) (*Package, error) {
	importPath = fullPath(importPath)
	if p := loaded[importPath]; p != nil {
		return p, nil
	}
	if p := modules.current[importPath]; p != nil {
		return modules.all[p.Types], nil
	}
	symbols := symbolsOf(importPath)
	if symbols == nil {
		return nil, notFound(importPath)
	}
	files, err := parse(importPath, fileSet, 0)
	if err != nil {
		return nil, err
	}
	p := &Package{path: importPath, symbols: sync.OnceValue(symbols), docs: sync.OnceValue(func() map[string]string { return readDocs(importPath) })}
	dropTwins(files[0], files[1:])
	p.matchCompiled(files[0])
	if len(files) > 1 {
		p.files, p.info = files, source.NewInfo()
	}
	config := types.Config{Importer: importer(load), Error: func(problem error) {
		// A stub's functions have no bodies, which is a soft error.
		if err == nil && !problem.(types.Error).Soft {
			err = problem
		}
	}}
	p.Types, _ = config.Check(importPath, fileSet, files, p.info)
	if err != nil {
		return nil, err
	}
	loaded[importPath] = p
	return p, nil
}

var standardStubs = sync.OnceValues(func() (*zip.Reader, error) {
	return zip.NewReader(strings.NewReader(standard.Stubs), int64(len(standard.Stubs)))
})

// parse returns a package's stub, followed by its generic code if it has any.
func parse(importPath string, into *token.FileSet, mode parser.Mode) ([]*ast.File, error) {
	stub, err := readStub(importPath)
	if err != nil {
		return nil, err
	}
	sources := [][]byte{stub}
	if generic, err := genericSource.ReadFile("generic/" + strings.ReplaceAll(importPath, "/", "_") + ".txt"); err == nil {
		sources = append(sources, generic)
	}
	files := make([]*ast.File, len(sources))
	for i, text := range sources {
		if files[i], err = parser.ParseFile(into, importPath, text, mode|parser.SkipObjectResolution); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func readStub(importPath string) ([]byte, error) {
	if IsPartial(importPath) {
		return partial[importPath].stub(), nil
	}
	if product.Symbols[importPath] != nil {
		return product.Stubs.ReadFile(path.Base(importPath) + ".txt")
	}
	archive, err := standardStubs()
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(archive, importPath+".txt")
}
