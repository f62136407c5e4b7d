package editing

import (
	"go/token"
	"go/types"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// maxFiles keeps the list from a huge folder quick to send and to show.
const maxFiles = 1000

// completeString completes an import path, or the name of a file given to a function that takes one.
func completeString(notebook *check.Notebook, code string, literal word, cursor int) engine.Completions {
	prefix := code[literal.start+1 : cursor]
	before := significant(code[:literal.start])
	if isImport(before) {
		var paths []engine.Match
		for _, importPath := range slices.Concat(library.Paths(), library.ModulePaths()) {
			paths = append(paths, engine.Match{Text: importPath, Kind: "package"})
		}
		return narrow(paths, prefix, cursor)
	}
	if n := len(before); n >= 2 && before[n-1].kind == token.LPAREN && before[n-2].kind == token.IDENT {
		if function := resolve(notebook, code, before[n-2]).object(); function != nil && takesFile(function) {
			return completeFile(prefix, cursor)
		}
	}
	return engine.Completions{}
}

// isImport reports whether a string after these words is an import path.
func isImport(words []word) bool {
	last := len(words) - 1
	if open, _ := openBrackets(words); len(open) == 1 {
		last = open[0] - 1
	} else if last > 0 && words[last].kind != token.IMPORT && words[last].kind != token.SEMICOLON {
		last-- // past the name that the import gives
	}
	return last >= 0 && words[last].kind == token.IMPORT
}

// takesFile judges by the name of the first parameter; in package os, a "name" is a file's.
func takesFile(function types.Object) bool {
	signature, ok := function.Type().(*types.Signature)
	if !ok || signature.Params().Len() == 0 || function.Pkg() == nil {
		return false
	}
	name := strings.ToLower(signature.Params().At(0).Name())
	return slices.Contains([]string{"path", "file", "filename", "dir"}, name) || name == "name" && function.Pkg().Path() == "os"
}

func completeFile(prefix string, cursor int) engine.Completions {
	folder, begun := path.Split(prefix)
	entries, _ := os.ReadDir(folder + ".") // a folder that cannot be read has nothing to offer
	var files []engine.Match
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if name[0] != '.' || strings.HasPrefix(begun, ".") {
			files = append(files, engine.Match{Text: name, Kind: "path"})
		}
	}
	found := narrow(files, begun, cursor)
	found.Matches = found.Matches[:min(len(found.Matches), maxFiles)]
	return found
}
