package source

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// EmbedPackage stands in for package embed, whose values only the compiler can make.
var EmbedPackage = Outline{Path: "embed", GoVersion: GoVersion, Files: []File{{"embed.go", `
// Package embed gives a module's package the files that its go:embed lines name.
package embed

import (
	"io/fs"
	"testing/fstest"
)

// An FS is a read-only tree of embedded files.
type FS struct{ files fstest.MapFS }

func (f FS) Open(name string) (fs.File, error)          { return f.files.Open(name) }
func (f FS) ReadDir(name string) ([]fs.DirEntry, error) { return f.files.ReadDir(name) }
func (f FS) ReadFile(name string) ([]byte, error)       { return f.files.ReadFile(name) }
`}}}

// embed shares out the files that the go command has found among the variables that ask for them.
func (p *Package) embed(files map[string][]byte) (problems cell.Problems) {
	p.Embeds = map[*types.Var]any{}
	p.eachVariables(func(_ *ast.File, decl *ast.GenDecl, spec *ast.ValueSpec) {
		patterns := append(embedPatterns(decl.Doc), embedPatterns(spec.Doc)...)
		if patterns == nil {
			return
		}
		tree := fstest.MapFS{}
		var content []byte
		for name, data := range files {
			if slices.ContainsFunc(patterns, func(pattern string) bool { return embeds(pattern, name) }) {
				tree[name], content = &fstest.MapFile{Data: data, Mode: 0o444}, data
			}
		}
		variable := p.info.Defs[spec.Names[0]].(*types.Var)
		switch t := variable.Type(); {
		case types.Unalias(t).String() == "embed.FS":
			p.Embeds[variable] = tree
		case len(tree) == 1 && types.Identical(t.Underlying(), types.Typ[types.String]):
			p.Embeds[variable] = string(content)
		case len(tree) == 1 && types.Identical(t.Underlying(), types.NewSlice(types.Typ[types.Byte])):
			p.Embeds[variable] = slices.Clip(slices.Clone(content))
		default:
			problems = append(problems, cell.Problem{Place: p.Place(spec.Pos()), Message: "go:embed needs an embed.FS, or one file for a string or []byte"})
		}
	})
	return problems
}

func embedPatterns(doc *ast.CommentGroup) (patterns []string) {
	if doc == nil {
		return nil
	}
	for _, comment := range doc.List {
		directive, ok := ast.ParseDirective(comment.Slash, comment.Text)
		if !ok || directive.Tool != "go" || directive.Name != "embed" {
			continue
		}
		arguments, _ := directive.ParseArgs() // the go command has read them too
		for _, argument := range arguments {
			patterns = append(patterns, argument.Arg)
		}
	}
	return patterns
}

// embeds reports whether a pattern names a file, or a folder above it that does not hide it.
func embeds(pattern, name string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
		if !all && strings.ContainsAny(path.Base(name)[:1], "._") {
			return false
		}
	}
	return false
}
