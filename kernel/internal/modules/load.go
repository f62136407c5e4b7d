package modules

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/source"
)

// A loader reads the packages of one listing into a change.
type loader struct {
	*Change
	ctx       context.Context
	workspace *workspace
	visited   map[*packages.Package]bool
}

func (c *Change) load(ctx context.Context, listed []*packages.Package, w *workspace) error {
	l := loader{c, ctx, w, map[*packages.Package]bool{}}
	for _, p := range listed {
		if p.Name == "main" {
			return fmt.Errorf("%s is a program, not a package to import: %%load runs one", p.ID)
		}
		if p.Module == nil && p.ID != "embed" { // a standard package that is not built in, as the check of the cell will say
			continue
		}
		if err := l.visit(p); err != nil {
			return err
		}
	}
	return nil
}

// visit loads a package after those that it imports.
func (l loader) visit(p *packages.Package) error {
	if l.visited[p] {
		return l.ctx.Err()
	}
	l.visited[p] = true
	if p.ID == "embed" {
		return l.read(source.EmbedPackage, &loaded{})
	}
	if err := l.admit(p); err != nil {
		return err
	}
	next := &loaded{module: p.Module.Path, editable: isLocal(p.Module)}
	outline := source.Outline{Path: p.ID, GoVersion: "go1.16", Thorough: next.editable || needsCgo(p)}
	if p.Module.GoVersion != "" {
		outline.GoVersion = "go" + p.Module.GoVersion
	}
	for _, importPath := range slices.Sorted(maps.Keys(p.Imports)) {
		imported := p.Imports[importPath]
		switch {
		case library.IsBuiltIn(importPath) && !library.IsPartial(importPath):
		case library.IsPartial(importPath) || imported.Module == nil && importPath != "embed":
			outline.Lacking = append(outline.Lacking, path.Base(importPath))
		default:
			if err := l.visit(imported); err != nil {
				return err
			}
			if l.packages[importPath] == nil {
				return fmt.Errorf("import cycle not allowed: %s imports %s, which needs it", p.ID, importPath)
			}
			next.imports = append(next.imports, l.packages[importPath])
			next.editable = next.editable || l.packages[importPath].editable
		}
	}
	return l.visitFiles(p, outline, next)
}

// admit refuses a package that the go command has found fault with.
func (l loader) admit(p *packages.Package) error {
	if len(p.GoFiles) == 0 && needsCgo(p) {
		return cgoError(p)
	}
	if len(p.Errors) > 0 {
		return errors.New(strings.TrimPrefix(p.Errors[0].Error(), "-: "))
	}
	l.listed[p.ID] = l.workspace.choices
	if p.Module.Version != "" {
		l.found[p.Module.Path] = p.Module.Version
	}
	return l.workspace.keepTo(p.Module)
}

func (l loader) visitFiles(p *packages.Package, outline source.Outline, next *loaded) error {
	next.digest = p.Dir + " " + p.Module.Version
	if !isLocal(p.Module) && l.has(p.ID, next) {
		return nil
	}
	if err := readFiles(p, &outline); err != nil {
		return err
	}
	if isLocal(p.Module) {
		next.digest = digest(outline)
	}
	err := l.read(outline, next)
	if err != nil && needsCgo(p) && l.ctx.Err() == nil {
		return cgoError(p)
	}
	return err
}

// has reports whether the set has a package just like next.
func (l loader) has(path string, next *loaded) bool {
	known := l.packages[path]
	return known != nil && known.digest == next.digest && slices.Equal(known.imports, next.imports)
}

func (l loader) read(outline source.Outline, next *loaded) error {
	if l.has(outline.Path, next) {
		return nil
	}
	if err := l.ctx.Err(); err != nil {
		return err
	}
	checked, problems := source.Load(outline, l)
	if problems != nil {
		return problems
	}
	if l.packages[outline.Path] != nil {
		l.Replaced = append(l.Replaced, outline.Path)
	}
	next.Package = checked
	l.packages[outline.Path] = next
	l.Added = append(l.Added, checked)
	return nil
}

// Import gives a standard package that is not built in as an empty one, so that only the functions that use it fail.
func (l loader) Import(importPath string) (*types.Package, error) {
	if library.IsBuiltIn(importPath) {
		return library.Importer.Import(importPath)
	}
	if p := l.packages[importPath]; p != nil {
		return p.Types, nil
	}
	empty := types.NewPackage(importPath, path.Base(importPath))
	empty.MarkComplete()
	return empty, nil
}

func readFiles(p *packages.Package, into *source.Outline) error {
	for _, name := range p.GoFiles {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		into.Files = append(into.Files, source.File{Path: name, Text: string(text)})
	}
	if len(p.EmbedFiles) > 0 {
		into.Embedded = map[string][]byte{}
	}
	for _, name := range p.EmbedFiles {
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		into.Embedded[filepath.ToSlash(strings.TrimPrefix(name, p.Dir+string(filepath.Separator)))] = content
	}
	return nil
}

func digest(outline source.Outline) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q", outline.GoVersion, outline.Files)
	for _, name := range slices.Sorted(maps.Keys(outline.Embedded)) {
		fmt.Fprintf(hash, "%q %x", name, sha256.Sum256(outline.Embedded[name]))
	}
	return string(hash.Sum(nil))
}

// needsCgo reports whether a file was left out only because it calls C.
func needsCgo(p *packages.Package) bool {
	withCgo := build.Default
	withCgo.CgoEnabled, withCgo.BuildTags = true, strings.Split(tags, ",")
	return slices.ContainsFunc(p.IgnoredFiles, func(name string) bool {
		if matches, _ := withCgo.MatchFile(filepath.Split(name)); !matches || strings.HasSuffix(name, "_test.go") {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		return err == nil && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
	})
}

func cgoError(p *packages.Package) error {
	return fmt.Errorf("package %s cannot be used in a cell: it needs cgo", p.ID)
}
