package editing

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

var laterDeclaration = regexp.MustCompile(`\n(func|type|const) `)

// readings returns versions of a half-typed cell to try on the type checker, the fullest first.
// All keep the name that ends at cut, and the chain of selectors before it, in their places.
func readings(code string, cut int) []string {
	words := significant(code[:cut])
	closed := code[:cut] + ending(words)
	fuller := []string{code}
	if at := laterDeclaration.FindStringIndex(code[cut:]); at != nil {
		fuller = append(fuller, closed+code[cut+at[0]:])
	}
	fuller = slices.DeleteFunc(fuller, func(text string) bool { _, problems := cell.Parse(0, text); return problems != nil })
	assigned := code[:cut] + " = 0" + ending(words) // the parser drops the b of a bare "a, b"
	return append(fuller, closed, assigned, only(code, chainStart(words), cut))
}

// significant is scan without comments, and without the semicolon that the end of the text implies.
func significant(code string) []word {
	words := slices.DeleteFunc(scan(code), func(w word) bool { return w.kind == token.COMMENT })
	if last := len(words) - 1; last >= 0 && words[last].text == "" && !strings.Contains(code[words[last].start:], "\n") {
		return words[:last]
	}
	return words
}

// A nest is an open bracket and the unfinished header directly inside it.
type nest struct {
	closer     string
	header     token.Token // IF, SWITCH, FOR, RANGE or CASE
	semicolons int
	needsCall  bool // a go or defer is open
}

// ending returns text that finishes every open bracket and statement header.
func ending(words []word) string {
	nests := []nest{{}}
	for _, w := range words {
		switch inner := &nests[len(nests)-1]; {
		case w.opens():
			if w.kind == token.LBRACE && inner.header != token.CASE {
				inner.header = token.ILLEGAL
			}
			nests = append(nests, nest{closer: closers[w.kind].String()})
		case w.closes() && len(nests) > 1:
			nests = nests[:len(nests)-1]
		case w.kind == token.IF, w.kind == token.SWITCH, w.kind == token.FOR, w.kind == token.RANGE, w.kind == token.CASE:
			inner.header, inner.semicolons = w.kind, 0
		case w.kind == token.COLON:
			inner.header = token.ILLEGAL
		case w.kind == token.SEMICOLON:
			inner.semicolons, inner.needsCall = inner.semicolons+1, false
		case w.kind == token.GO, w.kind == token.DEFER:
			inner.needsCall = true
		}
	}
	var text strings.Builder
	for _, n := range slices.Backward(nests) {
		text.WriteString(n.headerEnding() + n.closer)
	}
	return text.String()
}

// headerEnding treats what has been typed as the header's first part, where any simple statement is allowed.
func (n nest) headerEnding() string {
	switch {
	case n.needsCall:
		return "()"
	case n.header == token.ILLEGAL:
		return ""
	case n.header == token.CASE:
		return ":"
	case n.header == token.FOR:
		return strings.Repeat(";", max(2-n.semicolons, 0)) + " {}"
	case n.header != token.RANGE && n.semicolons == 0:
		return "; true {}"
	}
	return " {}"
}

// chainStart returns where the operand that the words end with begins: at a in "1 + a.b(c).d".
func chainStart(words []word) int {
	i := len(words) - 1
	for i > 0 {
		if words[i].closes() {
			i = opener(words, i)
		}
		if i == 0 {
			break
		}
		before := words[i-1]
		attached := words[i].opens() || words[i].kind == token.PERIOD
		if before.kind != token.PERIOD && !(attached && (before.kind == token.IDENT || before.closes())) {
			break
		}
		i--
	}
	return words[i].start
}

// opener returns the index of the bracket that words[i] closes, or 0 if there is none.
func opener(words []word, i int) int {
	for depth := 0; i > 0; i-- {
		if words[i].closes() {
			depth++
		} else if words[i].opens() {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return i
}
