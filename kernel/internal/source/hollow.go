package source

import (
	"go/scanner"
	"go/token"
)

// hollow blanks the bodies of the functions that are not generic, and so moves no position. Parsing them only
// to drop them would leave the declarations scattered thinly over memory that cannot be given back.
func hollow(text string) string {
	file := token.NewFileSet().AddFile("", -1, len(text))
	edited := []byte(text) // only behind the scanner
	var s scanner.Scanner
	s.Init(file, edited, nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, tok, _ := s.Scan()
		switch {
		case tok == token.FUNC && previous == token.SEMICOLON:
			var opening token.Pos
			if opening, tok = findBody(&s); tok != token.LBRACE {
				break
			}
			if closing, _ := skipGroup(&s); closing.IsValid() {
				blank(edited[file.Offset(opening)+1 : file.Offset(closing)])
			}
		case opens(tok):
			skipGroup(&s)
		}
		previous = tok
	}
	if s.ErrorCount > 0 {
		return text
	}
	return string(edited)
}

// findBody reads a declaration after its func. It returns the brace that opens its body, or else the token
// at which it is found to be generic or to have none.
func findBody(s *scanner.Scanner) (token.Pos, token.Token) {
	previous := token.FUNC
	for named := false; ; {
		pos, tok, _ := s.Scan()
		switch {
		case tok == token.SEMICOLON || tok == token.EOF:
			return pos, tok
		case tok == token.LBRACE && previous != token.STRUCT && previous != token.INTERFACE:
			return pos, tok
		case opens(tok):
			_, hasBracket := skipGroup(s)
			if previous == token.FUNC && !named && hasBracket || previous == token.IDENT && !named && tok == token.LBRACK {
				return pos, token.LBRACK
			}
			named = named || previous == token.IDENT
		}
		previous = tok
	}
}

func opens(tok token.Token) bool {
	return tok == token.LPAREN || tok == token.LBRACK || tok == token.LBRACE
}

// skipGroup reads up to what closes the group that has just been opened, and returns where that is, if anywhere.
func skipGroup(s *scanner.Scanner) (closing token.Pos, hasBracket bool) {
	for depth := 1; depth > 0; {
		pos, tok, _ := s.Scan()
		switch {
		case tok == token.EOF:
			return token.NoPos, hasBracket
		case opens(tok):
			depth++
		case tok == token.RPAREN || tok == token.RBRACK || tok == token.RBRACE:
			depth--
		}
		closing, hasBracket = pos, hasBracket || tok == token.LBRACK
	}
	return closing, hasBracket
}

func blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}
