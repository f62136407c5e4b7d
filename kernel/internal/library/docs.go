package library

import (
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/lib3d-kernel/kernel/internal/library/comments"
	"example.com/lib3d-kernel/kernel/internal/source"
)

// Doc returns the doc comment of "Name", "Type.Method" or "Type.Field", or the package's own for "".
func (p *Package) Doc(key string) string {
	if p.docs == nil {
		return ""
	}
	return p.docs()[key]
}

// readDocs parses a loaded package again, since comments would slow every first import.
func readDocs(importPath string) map[string]string {
	files, _ := parse(importPath, token.NewFileSet(), parser.ParseComments)
	return comments.Index(files...)
}

func readSourceDocs(p *source.Package) map[string]string {
	files := make([]*ast.File, len(p.Sources))
	for i, text := range p.Sources {
		files[i], _ = parser.ParseFile(token.NewFileSet(), "", text.Text, parser.ParseComments|parser.SkipObjectResolution)
	}
	return comments.Index(files...)
}
