package numeric

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

type tokenKind int

const (
	endToken tokenKind = iota
	numberToken
	nameToken
	symbolToken
)

type token struct {
	kind   tokenKind
	text   string
	column int
	value  float64 // of a number
}

func (t token) is(symbol string) bool { return t.kind == symbolToken && t.text == symbol }

// String describes t for a message.
func (t token) String() string {
	if t.kind == endToken {
		return "the end"
	}
	return `"` + t.text + `"`
}

// symbols maps each way of writing an operator to the parser's.
var symbols = map[string]string{
	"+": "+", "-": "-", "*": "*", "/": "/", "%": "%", "^": "^", "**": "^", ",": ",", "|": "|", "!": "!",
	"(": "(", ")": ")", "[": "[", "]": "]", "{": "{", "}": "}",
	"<": "<", "<=": "<=", ">": ">", ">=": ">=", "=": "=", "==": "=", "!=": "!=", "&&": "&&", "||": "||",
	"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "∙": "*", "∗": "*", "÷": "/", "∕": "/", "⁄": "/",
	"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "≠": "!=", "∧": "&&", "∨": "||", "¬": "!", "√": "√", "°": "°",
}

var symbolHints = map[rune]string{
	'&':  `write "&&" to join conditions`,
	'\\': "formulas are plain text, not LaTeX: write sin(x), sqrt(x) and (a)/(b)",
	';':  "separate arguments with a comma",
	'.':  "write a product with *, a power with ^, and a decimal as 0.5",
}

var (
	words     = map[string]string{"and": "&&", "or": "||", "not": "!"}
	fractions = map[rune]float64{'½': 1. / 2, '⅓': 1. / 3, '⅔': 2. / 3, '¼': 1. / 4, '¾': 3. / 4}
	// superscripts and their plain forms, in the same order
	raised, lowered = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ˣʸⁿ"), []rune("0123456789+-xyn")
	// packages whose names come along with pasted code
	qualifiers = []string{"math.", "cmplx.", "np.", "numpy."}
)

type scanner struct {
	*Formula
	runes  []rune
	at     int
	tokens []token
}

func (f *Formula) scan() []token {
	s := scanner{Formula: f, runes: []rune(f.text)}
	for s.at < len(s.runes) {
		s.scanToken()
	}
	return append(s.tokens, token{kind: endToken, column: s.at + 1})
}

func (s *scanner) peek(ahead int) rune {
	if s.at+ahead < len(s.runes) {
		return s.runes[s.at+ahead]
	}
	return 0
}

func (s *scanner) take(accept func(rune) bool) string {
	start := s.at
	for s.at < len(s.runes) && accept(s.runes[s.at]) {
		s.at++
	}
	return string(s.runes[start:s.at])
}

func (s *scanner) scanToken() {
	t, r := token{column: s.at + 1}, s.peek(0)
	switch {
	case flattenSpace(r) == ' ':
		s.at++
		return
	case isRaised(r):
		s.scanExponent()
		return
	case isDigit(r) || r == '.' && isDigit(s.peek(1)):
		s.scanNumber(&t)
	case fractions[r] != 0:
		t.kind, t.text, t.value = numberToken, string(r), fractions[r]
		s.at++
	case unicode.IsLetter(r):
		s.scanName(&t)
	default:
		s.scanSymbol(&t)
	}
	s.tokens = append(s.tokens, t)
}

func (s *scanner) scanNumber(t *token) {
	start := s.at
	s.take(func(r rune) bool { return isDigit(r) || r == '.' })
	// In 2e and 2e-x the e is Euler's number.
	if e, next := s.peek(0), s.peek(1); e == 'e' || e == 'E' {
		if isDigit(next) || (next == '+' || next == '-' || next == '−') && isDigit(s.peek(2)) {
			s.at += 2
			s.take(isDigit)
		}
	}
	t.kind, t.text = numberToken, string(s.runes[start:s.at])
	var err error
	if t.value, err = strconv.ParseFloat(strings.ReplaceAll(t.text, "−", "-"), 64); math.IsInf(t.value, 0) {
		s.fail(*t, "the number %s is too large", t.text)
	} else if err != nil {
		s.fail(*t, "%v is not a number", *t)
	}
}

func (s *scanner) scanName(t *token) {
	t.kind = nameToken
	// A Greek letter is a name by itself, so that 2πx is a product.
	if first := s.peek(0); unicode.Is(unicode.Greek, first) {
		s.at++
		t.text = spell(string(first)) + s.take(func(r rune) bool { return isDigit(r) || isSubscript(r) })
		return
	}
	t.text = s.take(func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.Is(unicode.Greek, r) && !isRaised(r) || isDigit(r) || isSubscript(r) || r == '_'
	})
	for _, qualifier := range qualifiers {
		if t.text+string(s.peek(0)) == qualifier && unicode.Is(unicode.Latin, s.peek(1)) && !isRaised(s.peek(1)) {
			s.at++
			s.scanName(t)
			return
		}
	}
	if symbol, ok := words[fold(t.text)]; ok {
		t.kind, t.text = symbolToken, symbol
	}
}

func (s *scanner) scanSymbol(t *token) {
	for length := min(2, len(s.runes)-s.at); length > 0; length-- {
		if symbol, ok := symbols[string(s.runes[s.at:s.at+length])]; ok {
			t.kind, t.text = symbolToken, symbol
			s.at += length
			return
		}
	}
	if hint, ok := symbolHints[s.peek(0)]; ok {
		s.fail(*t, `unexpected "%c"; %s`, s.peek(0), hint)
	}
	s.fail(*t, "unexpected %q", string(s.peek(0)))
}

// scanExponent reads a run of superscripts as ^(...).
func (s *scanner) scanExponent() {
	start := s.at
	plain := scanner{Formula: s.Formula, at: start}
	copy(s.runes[start:], []rune(strings.Map(lower, s.take(isRaised))))
	for plain.runes = s.runes[:s.at]; plain.at < s.at; {
		plain.scanToken()
	}
	symbol := func(text string, column int) token { return token{kind: symbolToken, text: text, column: column} }
	s.tokens = append(s.tokens, symbol("^", start+1), symbol("(", start+1))
	s.tokens = append(append(s.tokens, plain.tokens...), symbol(")", s.at))
}

func lower(r rune) rune {
	for i := range raised {
		if raised[i] == r {
			return lowered[i]
		}
	}
	return r
}

func isRaised(r rune) bool    { return lower(r) != r }
func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isSubscript(r rune) bool { return '₀' <= r && r <= '₉' }

// flattenSpace maps line breaks and the invisible characters of pasted text to a space.
func flattenSpace(r rune) rune {
	if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
		return ' '
	}
	return r
}
