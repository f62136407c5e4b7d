package editing

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// Inspect explains the name at the cursor, or else the innermost call or literal around it.
// It returns "" if there is nothing to say.
func Inspect(notebook *check.Notebook, code string, cursor int) string {
	if help := commandHelp(code, cursor); help != "" {
		return help
	}
	code = goOnly(code)
	if w, ok := wordAt(scan(code), cursor); ok && w.kind == token.STRING && isImport(significant(code[:w.start])) {
		importPath, _ := strconv.Unquote(w.text)
		return explainImport(importPath)
	}
	for _, name := range subjects(code, cursor) {
		if s := resolve(notebook, code, name); s.object() != nil {
			return explain(s.object(), s.declared)
		}
	}
	return ""
}

// Explain answers ?name, where name is an expression such as fig.View, an import path or a command.
func Explain(notebook *check.Notebook, name string) string {
	if strings.Contains(name, "/") && !strings.Contains(name, "(") {
		return explainImport(name)
	}
	return Inspect(notebook, name, len(name))
}

func explainImport(importPath string) string {
	pkg, err := library.Importer.Import(importPath)
	if err != nil {
		return ""
	}
	return explainPackage(pkg)
}

// subjects lists the names that the user may be asking about, the likeliest first.
func subjects(code string, cursor int) []word {
	var names []word
	for _, w := range scan(code) {
		if w.kind == token.IDENT && w.start <= cursor && cursor <= w.end {
			names = append(names, w)
		}
	}
	words := significant(code[:cursor])
	brackets, _ := openBrackets(words)
	if last := len(words) - 1; last >= 0 && words[last].closes() {
		brackets = append(brackets, opener(words, last))
	}
	for _, i := range slices.Backward(brackets) {
		if i > 0 && words[i-1].kind == token.IDENT && words[i].kind != token.LBRACK {
			names = append(names, words[i-1])
		}
	}
	return names[:min(len(names), 3)] // each costs a type check
}

// resolve locates a name of the code.
func resolve(notebook *check.Notebook, code string, name word) site {
	return locate(notebook, code, name.start, name.end, func(s site) bool { return s.object() != nil })
}
