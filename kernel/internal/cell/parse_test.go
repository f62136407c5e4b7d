package cell

import (
	"go/ast"
	"strings"
	"testing"
)

func TestPiecesKeepTheirPositions(t *testing.T) {
	pieces := []struct {
		text        string
		declaration bool
	}{
		{`import "fmt"`, true},
		{"x := `a\nfunc f() {}`", false},
		{"func (p *P[T]) M(int) {}", true},
		{"func(n int) P { return P{} }(1)", false},
		{"for i := 0; i < 3; i++ { type L int }", false},
		{"type P struct {\n\tX int\n}", true},
		{"var π = 3", false},
		{"for ; ; x++ {}", false},
		{"for x := 0; ; {}", false},
	}
	var text string
	for _, p := range pieces {
		text += p.text + " // note\n"
	}
	syntax, problems := Parse(1, text)
	if problems != nil {
		t.Fatal(problems)
	}
	for _, p := range pieces {
		var node ast.Node
		if p.declaration {
			node, syntax.Declarations = syntax.Declarations[0], syntax.Declarations[1:]
		} else {
			node, syntax.Statements = syntax.Statements[0], syntax.Statements[1:]
		}
		if got := syntax.Source.Between(node.Pos(), node.End()); got != p.text {
			t.Errorf("got %q, want %q", got, p.text)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"x := 1\ny := (2 +":     "cell 1, line 2: syntax error: expected operand, found the end of the cell",
		"func f() {\n\tif\n":    "cell 1, line 2",
		"x := 1\n# note":        "cell 1, line 2: syntax error: illegal character U+0023 '#' Go's comments",
		"x := 1\n}\nfunc g() {": "syntax error",
		"}\nfunc _() {}":        "syntax error",
	} {
		_, problems := Parse(1, text)
		if problems == nil {
			t.Errorf("%q parsed", text)
		} else if got := problems[0].Place.String() + ": " + problems[0].Message + " " + problems[0].Hint; !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"package main\nfunc main() {}", "x := 1; func (T) M() {}; x", "import (\n\"a\"", "/* c", "}}\x00\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		syntax, problems := Parse(1, text)
		for _, problem := range problems {
			if _, line, _ := problem.Place.Line(); !strings.Contains(text, line) {
				t.Errorf("%q is not a line of the cell", line)
			}
		}
		for _, statement := range syntax.Statements {
			if problems == nil && !syntax.Source.Contains(statement.Pos()) {
				t.Errorf("a statement lies outside the cell")
			}
		}
	})
}
