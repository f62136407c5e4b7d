package cell

import (
	"go/scanner"
	"go/token"
)

// A lexeme is a token and where it starts.
type lexeme struct {
	token  token.Token
	offset int
}

// A piece is a top-level declaration or statement, or a part of a statement that has semicolons in its header.
type piece struct {
	lexemes    []lexeme
	start, end int // start includes the comments before it
}

// split cuts a cell at the semicolons, written or implied, that are outside all brackets.
func split(text string) []piece {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, 0)
	var pieces []piece
	var current piece
	for depth := 0; ; {
		pos, tok, _ := s.Scan()
		offset := file.Offset(pos)
		switch tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth = max(depth-1, 0)
		}
		if tok != token.EOF && (tok != token.SEMICOLON || depth > 0) {
			current.lexemes = append(current.lexemes, lexeme{tok, offset})
			continue
		}
		if current.end = min(offset+1, len(text)); len(current.lexemes) > 0 {
			pieces = append(pieces, current)
		} else if len(pieces) > 0 && tok == token.SEMICOLON { // the second of "for ; ;"
			pieces[len(pieces)-1].end = current.end
		}
		if tok == token.EOF {
			return pieces
		}
		current = piece{start: current.end}
	}
}

func (p piece) token(i int) token.Token {
	if i >= len(p.lexemes) {
		return token.EOF
	}
	return p.lexemes[i].token
}

// isDeclaration is false for var, which a cell can treat as a statement.
func (p piece) isDeclaration() bool {
	switch p.token(0) {
	case token.IMPORT, token.CONST, token.TYPE:
		return true
	case token.FUNC:
		return p.token(1) == token.IDENT || p.isMethod()
	}
	return false
}

// isMethod tells "func (r T) Name(" from a literal such as "func(x int) T {".
func (p piece) isMethod() bool {
	depth := 0
	for i := 1; i < len(p.lexemes); i++ {
		switch p.token(i) {
		case token.LPAREN:
			depth++
		case token.RPAREN:
			if depth--; depth == 0 {
				return p.token(i+1) == token.IDENT && p.token(i+2) == token.LPAREN
			}
		}
	}
	return false
}
