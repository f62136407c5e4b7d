// Package modules brings the packages of Go modules into a notebook.
//
// The go command finds, fetches and verifies them, so the user's settings hold. It works on a copy of
// the notebook's go.mod, or on an empty one, to which the versions from %require are added.
package modules

import (
	"context"
	"maps"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/source"
)

// A Set is the packages that a notebook has loaded, and the versions that it has chosen. It never
// changes, so a cell that fails just keeps the earlier one.
type Set struct {
	folder   string
	pins     map[string]string // the versions from %require, by module
	found    map[string]string // those in use, which later imports keep to
	noted    map[string]bool   // the modules that the user has been told to pin
	sums     []byte            // the go.sum that goes with them
	packages map[string]*loaded
	listed   map[string]string // for each of those, the choices under which the go command last gave it
}

// loaded is a package, with what tells whether it is still the one that its path means.
type loaded struct {
	*source.Package
	module  string
	digest  string
	imports []*loaded
	// editable is set if it or a package that it needs is local. Any other changes only with the choices.
	editable bool
}

// New returns the empty set for a notebook in a folder.
func New(folder string) *Set {
	return &Set{
		folder: folder, pins: map[string]string{}, found: map[string]string{}, noted: map[string]bool{},
		packages: map[string]*loaded{}, listed: map[string]string{},
	}
}

// Packages returns the packages by import path.
func (s *Set) Packages() map[string]*source.Package {
	packages := map[string]*source.Package{}
	for path, p := range s.packages {
		packages[path] = p.Package
	}
	return packages
}

func (s *Set) clone() *Set {
	next := *s
	next.pins, next.found, next.listed = maps.Clone(s.pins), maps.Clone(s.found), maps.Clone(s.listed)
	next.noted, next.packages = maps.Clone(s.noted), maps.Clone(s.packages)
	return &next
}

// A Change is what some imports add to a set.
type Change struct {
	*Set
	// Added has the packages that were read, each after those that it imports.
	Added []*source.Package
	// Replaced has the paths of those that take the place of an earlier one.
	Replaced []string
	// Unpinned has the module and version of each import that nothing gave a version for.
	Unpinned []string
}

// Import loads packages, unless they are built in or loaded and unchanged. progress hears of downloads.
// The error is a [cell.Problems] if it lies in a package's source.
func (s *Set) Import(ctx context.Context, paths []string, progress func(string)) (*Change, error) {
	change := &Change{Set: s}
	paths = slices.DeleteFunc(slices.Clone(paths), library.IsBuiltIn)
	if len(paths) == 0 {
		return change, nil
	}
	w, err := s.workspace(progress)
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !w.mayProvide(path) || s.isCurrent(path, w) })
	if len(paths) == 0 {
		return change, nil
	}
	change.Set = s.clone()
	for written := true; len(paths) > 0; written = false {
		listed, err := w.list(ctx, paths)
		if err != nil {
			return nil, err
		}
		if written {
			change.noteUnpinned(listed, w)
		}
		if err := change.load(ctx, listed, w); err != nil {
			return nil, err
		}
		paths = change.orphans()
	}
	change.sums = w.sums
	return change, nil
}

// isCurrent spares a cell that is run again the wait for the go command.
func (s *Set) isCurrent(path string, w *workspace) bool {
	p := s.packages[path]
	return p != nil && !p.editable && s.listed[path] == w.choices && (w.given[p.module] != "" || s.noted[p.module])
}

// orphans lists the packages that import one which has since been replaced.
func (s *Set) orphans() (paths []string) {
	for path, p := range s.packages {
		if slices.ContainsFunc(p.imports, func(imported *loaded) bool { return s.packages[imported.Types.Path()] != imported }) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
