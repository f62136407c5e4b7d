package main

import (
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/lib3d-kernel/kernel/internal/library/comments"
)

// docComments reads a package's doc comments, keyed as comments.Index keys them.
func docComments(filenames []string) (map[string]string, error) {
	var files []*ast.File
	for _, name := range filenames {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return comments.Index(files...), nil
}
