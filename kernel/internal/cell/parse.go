package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"
)

// Syntax is a parsed cell. Its positions are those of the cell's own text.
type Syntax struct {
	Source       *Source
	Declarations []ast.Decl // imports, constants, types, functions and methods
	Statements   []ast.Stmt // var declarations among them
	IsProgram    bool       // it has a package clause
	Quiet        bool       // it ends with a semicolon, which hides its value
}

// Parse parses a cell. With its Problems it still returns what it could make out.
func Parse(count int, text string) (*Syntax, Problems) {
	if len(text) > MaxSize {
		return &Syntax{Source: newSource(count, "")}, Problems{{Message: fmt.Sprintf("the cell has %d bytes; the limit is %d", len(text), MaxSize)}}
	}
	syntax := &Syntax{Source: newSource(count, text)}
	var imports, declarations, statements []piece
	for i, p := range split(text) {
		switch {
		case i == 0 && p.token(0) == token.PACKAGE && p.token(1) == token.IDENT && len(p.lexemes) == 2:
			syntax.IsProgram = true
		case p.token(0) == token.IMPORT:
			imports = append(imports, p)
		case p.isDeclaration():
			declarations = append(declarations, p)
		default:
			statements = append(statements, p)
			syntax.Quiet = text[p.end-1] == ';'
		}
	}
	var problems Problems
	for _, group := range [][]piece{imports, declarations} {
		syntax.Declarations = append(syntax.Declarations, syntax.Source.parse("", group, "", &problems)...)
	}
	if wrapped := syntax.Source.parse("func _() {", statements, "\n}", &problems); len(wrapped) > 0 {
		body := wrapped[0].(*ast.FuncDecl).Body
		syntax.Statements = body.List
		if body.Rbrace.IsValid() && Offset(body.Rbrace) < statements[len(statements)-1].end {
			problems = append(problems, Problem{Place: syntax.Source.Place(body.Rbrace), Message: "syntax error: this } closes nothing"})
		}
	}
	problems.Sort()
	return syntax, problems
}

// ParseFile parses a file of a package.
func ParseFile(part Part, text string, comments bool) (*Source, *ast.File, Problems) {
	if len(text) > MaxSize {
		return newSource(0, ""), nil, Problems{{Message: fmt.Sprintf("%s has %d bytes; the limit is %d", part.Name, len(text), MaxSize)}}
	}
	source := newSource(0, text)
	source.Parts = []Part{part}
	mode := parser.SkipObjectResolution
	if comments {
		mode |= parser.ParseComments
	}
	file, err := parser.ParseFile(filesBefore(source.File.Base()), "", text, mode)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return source, nil, Problems{{Place: source.Place(source.Pos(list[0].Pos.Offset)), Message: "syntax error: " + list[0].Msg}}
	}
	return source, file, nil
}

// ParseAgain parses a function's body, given its braces. A syntax error comes as one of go/types.
func (s *Source) ParseAgain(body *ast.BlockStmt) (*ast.BlockStmt, error) {
	const opening = "func()"
	text := opening + s.Between(body.Pos(), body.End())
	literal, err := parser.ParseExprFrom(filesBefore(int(body.Pos())-len(opening)), "", text, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return body, types.Error{Pos: body.Pos() + token.Pos(list[0].Pos.Offset-len(opening)), Msg: "syntax error: " + list[0].Msg}
	}
	return literal.(*ast.FuncLit).Body, nil
}

// filesBefore returns a set in which the parser puts its file at base, which is after the last one.
func filesBefore(base int) *token.FileSet {
	files := token.NewFileSet()
	files.AddFile("", base-1, 0)
	return files
}

// parse reads some pieces as a Go file in which the rest of the cell is blank.
func (s *Source) parse(opening string, pieces []piece, closing string, problems *Problems) []ast.Decl {
	if len(pieces) == 0 {
		return nil
	}
	opening = "package p;" + opening + "\n"
	text := []byte(opening + strings.Repeat(" ", pieces[len(pieces)-1].end) + closing)
	for _, p := range pieces {
		if p.start > 0 && s.Text[p.start-1] == '\n' {
			text[len(opening)+p.start-1] = '\n'
		}
		copy(text[len(opening)+p.start:], s.Text[p.start:p.end])
	}
	file, err := parser.ParseFile(filesBefore(s.File.Base()-len(opening)), "", text, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// What follows the first error is mostly its echo.
		*problems = append(*problems, s.syntaxError(list[0].Pos.Offset-len(opening), list[0].Msg))
	}
	return file.Decls
}

func (s *Source) syntaxError(offset int, message string) Problem {
	if end := len(strings.TrimRight(s.Text, " \t\r\n")); offset >= end {
		offset = end
		message = strings.NewReplacer("found '}'", "found the end of the cell", "found 'EOF'", "found the end of the cell").Replace(message)
	}
	place := s.Place(s.Pos(offset))
	return Problem{place, "syntax error: " + message, syntaxHint(place, message)}
}

// syntaxHint recognises habits from other languages.
func syntaxHint(place Place, message string) string {
	_, line, _ := place.Line()
	first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch {
	case strings.HasPrefix(first, "#"):
		return "Go's comments start with //"
	case strings.HasPrefix(first, "."):
		return "to continue a chain on the next line, end the line before with the dot"
	case strings.Contains(message, "found assignment"):
		return "compare with ==, since = assigns"
	case strings.Contains(message, "'?'"):
		return "Go has no ? : operator; use if and else"
	case strings.Contains(message, "escape sequence"):
		return "text with backslashes, such as TeX or a Windows path, goes in backquotes, as in `$\\sin x$`"
	case strings.Contains(message, "rune literal"):
		return `strings take double quotes, as in "x*y"`
	case strings.Contains(message, "expecting ]"):
		return "a slice is written with its type, as in []float64{1, 2, 3}"
	case first == "for" && strings.Contains(line, " in "):
		return "write for i := range 3 { ... }, or for i, x := range xs { ... }"
	case first == "def":
		return "write func name(x float64) float64 { ... }"
	case first == "while":
		return "Go's while is spelt for: for x < 10 { ... }"
	case first == "else":
		return "else must be on the same line as the } before it"
	case first == "func" && !strings.HasPrefix(line, first):
		return "inside a function, write name := func(...) { ... }"
	case (first == "import" || first == "from") && !strings.ContainsAny(line, `"(`):
		return `Go's imports are quoted, as in import "math", and in a cell packages import themselves`
	}
	return ""
}
