package source

import (
	"fmt"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"
)

// Generated files spell out fonts and pictures as = []byte{0x00, 0x01, ...}, whose syntax and types would take
// a hundred times the room of the data. Such a literal is turned into a string before the parser sees it.
const longBytes = 1024

// compact returns text of the same length and meaning, so that positions stay true.
func compact(text string) string {
	if !strings.Contains(text, "= []byte{") || len(text) < 3*longBytes {
		return text
	}
	file := token.NewFileSet().AddFile("", -1, len(text))
	edited := []byte(text)
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, 0)
	for {
		pos, tok, _ := s.Scan()
		if tok == token.EOF {
			return string(edited)
		}
		if tok != token.ASSIGN || !strings.HasPrefix(text[file.Offset(pos):], "= []byte{") {
			continue
		}
		data, end := scanBytes(&s)
		if len(data) < longBytes {
			continue
		}
		room := edited[file.Offset(pos) : file.Offset(end)+1]
		if short := fmt.Sprintf("= []byte(%+q)[:%d:%[2]d]", data, len(data)); len(short) <= len(room) {
			copy(room, short+strings.Repeat(" ", len(room)-len(short)))
		}
	}
}

// scanBytes reads a literal up to its closing brace. data is nil unless all its elements are plain numbers.
func scanBytes(s *scanner.Scanner) (data []byte, end token.Pos) {
	for range 4 { // [ ] byte {
		s.Scan()
	}
	for previous := token.COMMA; ; {
		pos, tok, text := s.Scan()
		switch {
		case tok == token.RBRACE:
			return data, pos
		case tok == token.INT && previous == token.COMMA:
			value, err := strconv.ParseUint(text, 0, 8)
			if err != nil {
				return nil, pos
			}
			data = append(data, byte(value))
		case tok != token.COMMA || previous != token.INT:
			return nil, pos
		}
		previous = tok
	}
}
