package editing

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// placeholder stands for the name being typed, so that the cell parses.
const placeholder = "_ʘ"

// Complete lists what the text before the cursor could be the start of.
func Complete(notebook *check.Notebook, code string, cursor int) engine.Completions {
	if completions, ok := completeCommand(code, cursor); ok {
		return completions
	}
	code = goOnly(code)
	start, end := cursor, cursor
	if w, ok := wordAt(scan(code), cursor); ok {
		switch {
		case w.isName():
			start, end = w.start, w.end
		case w.kind == token.STRING && w.encloses(cursor):
			return completeString(notebook, code, w, cursor)
		case w.encloses(cursor), w.kind.IsLiteral():
			return engine.Completions{}
		}
	}
	prefix := code[start:cursor]
	return narrow(candidates(notebook, code[:start]+placeholder+code[end:], start, prefix), prefix, cursor)
}

// candidates lists what could stand where the placeholder is, and at least all that starts with prefix.
func candidates(notebook *check.Notebook, code string, start int, prefix string) []engine.Match {
	end := start + len(placeholder)
	if before := significant(code[:start]); len(before) > 0 {
		switch before[len(before)-1].kind {
		case token.PERIOD:
			return describeAll(locate(notebook, code, start, end, func(s site) bool { return s.selectable() != nil }).selectable())
		case token.BREAK, token.CONTINUE, token.GOTO:
			return describeAll(locate(notebook, code, start, end, func(site) bool { return true }).labels())
		}
	}
	earlier := slices.DeleteFunc(notebook.Names(), func(name string) bool {
		return !strings.HasPrefix(strings.ToLower(name), strings.ToLower(prefix))
	})
	s := locate(notebook, code, start, end, func(site) bool { return true }, earlier...)
	matches := describeAll(s.unusedKeys())
	if matches != nil && prefix == "" {
		return matches
	}
	matches = append(matches, describeAll(s.visible())...)
	for _, name := range earlier {
		if s.Package.Scope().Lookup(name) == nil {
			matches = append(matches, engine.Match{Text: name, Kind: "package"})
		}
	}
	return append(matches, alwaysInScope()...)
}

// wordAt returns the word that the cursor is in or at the end of.
func wordAt(words []word, cursor int) (word, bool) {
	i := slices.IndexFunc(words, func(w word) bool { return w.start < cursor && cursor <= w.end })
	if i < 0 {
		return word{}, false
	}
	return words[i], true
}

// encloses reports whether typing at the cursor would add to this string, rune or comment.
func (w word) encloses(cursor int) bool {
	quoted := w.kind == token.STRING || w.kind == token.CHAR || w.kind == token.COMMENT
	return quoted && (cursor < w.end || w.unclosed || strings.HasPrefix(w.text, "//"))
}

// narrow keeps the first of each name that starts with prefix. If there is none it overlooks case,
// so that lib3d.pl finds Plot.
func narrow(candidates []engine.Match, prefix string, cursor int) engine.Completions {
	found := engine.Completions{Start: cursor - len(prefix), End: cursor}
	seen := map[string]bool{}
	for _, fold := range []func(string) string{strings.Clone, strings.ToLower} {
		for _, match := range candidates {
			if strings.HasPrefix(fold(match.Text), fold(prefix)) && !seen[match.Text] {
				seen[match.Text], found.Matches = true, append(found.Matches, match)
			}
		}
		if found.Matches != nil {
			break
		}
	}
	return found
}

func describeAll(objects []types.Object) []engine.Match {
	var matches []engine.Match
	for _, object := range objects {
		if object.Name() != placeholder && object.Name() != "_" {
			matches = append(matches, engine.Match{Text: object.Name(), Kind: Kind(object), Signature: Signature(object)})
		}
	}
	return matches
}

// unusedKeys lists the fields that the struct literal around the name does not set yet.
func (s site) unusedKeys() []types.Object {
	t, elements := s.literal()
	if t == nil {
		return nil
	}
	used := map[string]bool{}
	for _, element := range elements {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			used[types.ExprString(pair.Key)] = true
		} else if element != s.path[0] {
			return nil // its fields go by position
		}
	}
	var keys []types.Object
	for field := range structOf(t).Fields() {
		if accessible(field) && !used[field.Name()] {
			keys = append(keys, field)
		}
	}
	return keys
}

func (s site) labels() []types.Object {
	var labels []types.Object
	for _, object := range s.Info.Defs {
		if label, ok := object.(*types.Label); ok {
			labels = append(labels, label)
		}
	}
	slices.SortFunc(labels, func(a, b types.Object) int { return cmp.Compare(a.Name(), b.Name()) })
	return labels
}

// alwaysInScope lists the packages, which import themselves, and Go's own names and keywords.
var alwaysInScope = sync.OnceValue(func() []engine.Match {
	var matches []engine.Match
	for _, importPath := range library.Paths() {
		if name := library.Name(importPath); library.Named(name)[0] == importPath {
			matches = append(matches, engine.Match{Text: name, Kind: "package", Signature: importPath})
		}
	}
	for _, name := range types.Universe.Names() {
		matches = append(matches, describeAll([]types.Object{types.Universe.Lookup(name)})...)
	}
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		matches = append(matches, engine.Match{Text: keyword.String(), Kind: "keyword"})
	}
	slices.SortFunc(matches, func(a, b engine.Match) int { return cmp.Compare(a.Text, b.Text) })
	return matches
})
