// Package editing answers questions about a cell that is still being typed: what could come next,
// what a name means, whether the cell is finished, and which of its lines are commands.
package editing

import (
	"go/scanner"
	"go/token"
	"strings"
)

// A word is a token and the bytes that it covers. The semicolon that a line's end implies covers none.
type word struct {
	kind       token.Token
	text       string
	start, end int
	unclosed   bool // a string, rune or comment that lacks its end
}

// scan splits code into words, comments included, whatever mistakes it has.
func scan(code string) []word {
	var (
		s        scanner.Scanner
		words    []word
		unclosed bool
	)
	file := token.NewFileSet().AddFile("", -1, len(code))
	report := func(_ token.Position, message string) {
		unclosed = unclosed || strings.HasSuffix(message, "not terminated")
	}
	// The scanner drops carriage returns from raw strings and comments, which would shorten them.
	s.Init(file, []byte(strings.ReplaceAll(code, "\r", " ")), report, scanner.ScanComments)
	for {
		unclosed = false
		pos, kind, text := s.Scan()
		switch {
		case kind == token.EOF:
			return words
		case kind == token.SEMICOLON && text == "\n":
			text = ""
		case text == "":
			text = kind.String()
		}
		start := file.Offset(pos)
		words = append(words, word{kind, text, start, min(start+len(text), len(code)), unclosed})
	}
}

var closers = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

func (w word) opens() bool { return closers[w.kind] != token.ILLEGAL }

func (w word) closes() bool {
	return w.kind == token.RPAREN || w.kind == token.RBRACK || w.kind == token.RBRACE
}

// isName includes keywords, since "ran" may be on its way to "rand" by way of "range".
func (w word) isName() bool { return w.kind == token.IDENT || w.kind.IsKeyword() }

// openBrackets returns the indexes of the brackets left open, outermost first, and whether all the others match.
func openBrackets(words []word) (open []int, matched bool) {
	matched = true
	for i, w := range words {
		switch last := len(open) - 1; {
		case w.opens():
			open = append(open, i)
		case !w.closes():
		case last >= 0 && closers[words[open[last]].kind] == w.kind:
			open = open[:last]
		default:
			matched = false
		}
	}
	return open, matched
}
