package library

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/source"
)

// modules has the packages of modules that the notebook has imported.
var modules struct {
	current map[string]*source.Package
	// all also has those that a newer version has replaced, since values of their types live on.
	all   map[*types.Package]*Package
	texts map[int]*cell.Source // by range of positions
}

// UseModules says which packages of modules there are to import, by path.
func UseModules(current map[string]*source.Package) {
	mutex.Lock()
	defer mutex.Unlock()
	if len(current) == 0 || modules.all == nil {
		modules.all, modules.texts = map[*types.Package]*Package{}, map[int]*cell.Source{}
	}
	modules.current = current
	for _, p := range current {
		if modules.all[p.Types] != nil {
			continue
		}
		modules.all[p.Types] = &Package{Types: p.Types, Source: p, docs: sync.OnceValue(func() map[string]string { return readSourceDocs(p) })}
		for _, text := range p.Sources {
			modules.texts[cell.Range(text.Pos(0))] = text
		}
	}
}

// HasModules reports whether any module's package is loaded.
func HasModules() bool {
	mutex.Lock()
	defer mutex.Unlock()
	return len(modules.all) > 0
}

// ModulePaths lists the packages of modules that are loaded and meant for import.
func ModulePaths() []string {
	mutex.Lock()
	defer mutex.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(modules.current)), func(path string) bool {
		return slices.Contains(strings.Split(path, "/"), "internal")
	})
}

// SourceOf returns the source of a module's package, or nil for any other.
func SourceOf(pkg *types.Package) *source.Package {
	if p := Of(pkg); p != nil {
		return p.Source
	}
	return nil
}

// Place finds a position in a module's source.
func Place(pos token.Pos) cell.Place {
	mutex.Lock()
	defer mutex.Unlock()
	if text := modules.texts[cell.Range(pos)]; text != nil {
		return text.Place(pos)
	}
	return cell.Place{}
}

func notFound(importPath string) error {
	if strings.HasPrefix(importPath, ".") || strings.HasPrefix(importPath, "/") {
		return fmt.Errorf("%s is a folder, not an import path: start with the module path from its go.mod, or %%load the folder", importPath)
	}
	return fmt.Errorf("package %s is not built into the kernel, and is in no module: built in are lib3d, classic, notebook and the portable part of the standard library", importPath)
}
