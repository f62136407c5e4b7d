package editing

import (
	"go/token"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// IsComplete says whether a console should run code or ask for another line.
func IsComplete(code string) engine.Completeness {
	steps := Steps(code, func(string) bool { return true })
	last := steps[len(steps)-1]
	words := scan(last.Go)
	open, matched := openBrackets(words)
	if !matched {
		return engine.Completeness{Status: "invalid"}
	}
	var final word
	for _, w := range words {
		switch {
		case w.unclosed && (w.kind == token.COMMENT || w.text[0] == '`'):
			return engine.Completeness{Status: "incomplete"}
		case w.unclosed || w.kind == token.ILLEGAL:
			return engine.Completeness{Status: "invalid"}
		case w.kind != token.COMMENT:
			final = w
		}
	}
	// Go implies a semicolon wherever a statement could end.
	if len(open) > 0 || final.kind != token.SEMICOLON && final != (word{}) {
		return engine.Completeness{Status: "incomplete", Indent: strings.Repeat("    ", max(len(open), 1))}
	}
	if _, problems := cell.Parse(0, last.Go); problems != nil {
		return engine.Completeness{Status: "invalid"}
	}
	return engine.Completeness{Status: "complete"}
}
