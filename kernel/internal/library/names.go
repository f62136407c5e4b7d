package library

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/library/product"
	"example.com/lib3d-kernel/kernel/internal/library/standard"
)

// Paths lists every import path as a user would write it.
var Paths = sync.OnceValue(func() []string {
	paths := append(slices.Collect(maps.Keys(standard.Symbols)), "syscall", "unsafe")
	for full := range product.Symbols {
		paths = append(paths, path.Base(full))
	}
	slices.Sort(paths)
	return paths
})

// Name returns the name of the package with an import path.
func Name(importPath string) string {
	return path.Base(strings.TrimSuffix(importPath, "/v2"))
}

// Named returns the paths of the packages with a name, the likeliest first.
func Named(name string) []string { return slices.Clip(pathsByName()[name]) }

var pathsByName = sync.OnceValue(func() map[string][]string {
	rank := map[string]int{"math/rand/v2": -2, "math/rand": -1, "text/template": -1, "text/scanner": -1}
	index := map[string][]string{}
	for _, importPath := range slices.SortedStableFunc(slices.Values(Paths()), func(a, b string) int { return cmp.Compare(rank[a], rank[b]) }) {
		index[Name(importPath)] = append(index[Name(importPath)], importPath)
	}
	return index
})

// fullPath expands "classic" and "lib3d/classic" to the path that a Go program imports.
func fullPath(importPath string) string {
	for full := range product.Symbols {
		if strings.HasSuffix(full, "/"+importPath) {
			return full
		}
	}
	return importPath
}
