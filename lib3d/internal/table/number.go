package table

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"example.com/lib3d-kernel/lib3d/internal/decimal"
)

var spreadsheetErrors = []string{"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"}

var missingWords = []string{"", "na", "n/a", "n.a.", "nan", "-nan", "+nan", "<na>", "null", "none", "missing", "#n/a", "#nv", "-", "--", "–", "—", "?", "."}

// isMissing reports whether a cell says that it has no value.
func isMissing(cell []byte) bool {
	return len(cell) <= len("missing") && slices.ContainsFunc(missingWords, func(word string) bool {
		return len(word) == len(cell) && strings.EqualFold(word, string(cell))
	})
}

// isIdentifier reports whether a cell is digits that a float64 would not give back, as in a postcode or a long serial number.
func isIdentifier(cell []byte) bool {
	const exactDigits = 15
	if len(cell) < 2 || cell[0] != '0' && len(cell) <= exactDigits {
		return false
	}
	return !slices.ContainsFunc(cell, func(b byte) bool { return b-'0' > 9 })
}

// A number is a cell's value and the unit or currency sign typed beside it, if any.
type number struct {
	value   float64
	unit    string
	glued   bool // whether no space parts the two
	side    byte // 'N', 'S', 'E' or 'W', in place of a unit. The value is as written
	angular bool // whether side can only be a point of the compass
}

// parseNumber reads a number as programs or people write it, with mark for its decimal point.
func parseNumber(cell []byte, mark byte) (number, bool) {
	if x, n := decimal.Prefix(cell, mark); n > 0 && n == len(cell) {
		return number{value: x}, true
	}
	if len(cell) > 64 || !mayStartNumber(cell) {
		return number{}, false
	}
	text, sign := cutSign(tidy(cell))
	if strings.EqualFold(text, "inf") || strings.EqualFold(text, "infinity") || text == "∞" {
		return number{value: sign * math.Inf(1)}, true
	}
	bare := strings.TrimLeftFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == ' ' })
	digits := strings.TrimRightFunc(bare, isUnitRune)
	unit := strings.TrimSpace(text[:len(text)-len(bare)] + bare[len(digits):])
	plain := ungroup(digits, mark)
	if i := bytes.IndexAny(plain, "dD"); i > 0 && i+1 < len(plain) && (plain[i+1] == '+' || plain[i+1] == '-') {
		plain[i] = 'e' // Fortran's double precision
	}
	x, n := decimal.Prefix(plain, mark)
	read := number{value: sign * x, unit: unit, glued: !strings.HasPrefix(bare[len(digits):], " ")}
	read.side, read.angular = cutSide(unit)
	if read.side != 0 {
		read.unit = ""
	}
	return read, n > 0 && n == len(plain) && !(sign < 0 && x < 0) && !strings.Contains(read.unit, " ")
}

// numbersAmong returns the values of the words that are numbers.
func numbersAmong(words []string, mark byte) (values []float64) {
	for _, word := range words {
		if n, ok := parseNumber([]byte(word), mark); ok {
			values = append(values, n.value)
		}
	}
	return values
}

// mayStartNumber turns most words away before the slow work.
func mayStartNumber(cell []byte) bool {
	return len(cell) > 0 && (cell[0]|0x20 < 'a' || cell[0]|0x20 > 'z' || len(cell) >= 3 && bytes.EqualFold(cell[:3], []byte("inf")))
}

// tidy replaces typographers' and full-width characters with plain ones, and drops a comment after the number.
func tidy(cell []byte) string {
	text, _, _ := strings.Cut(width.Fold.String(string(cell)), " #")
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '−' || r == '–':
			return '-'
		case r == '’':
			return '\''
		case r == '\uFEFF' || unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text))
}

// cutSign takes off a minus sign, whether before, after, or written as accountants' brackets.
func cutSign(text string) (rest string, sign float64) {
	for _, form := range [...][2]string{{"-", ""}, {"", "-"}, {"(", ")"}} {
		if inner, ok := strings.CutPrefix(text, form[0]); ok {
			if inner, ok = strings.CutSuffix(inner, form[1]); ok {
				return inner, -1
			}
		}
	}
	return strings.TrimPrefix(text, "+"), 1
}

func isUnitRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.Is(unicode.Sc, r) || strings.ContainsRune(" %‰°/²³", r)
}

// ungroup drops the marks between thousands, if they are all alike and three digits apart.
func ungroup(text string, mark byte) []byte {
	const digits = "0123456789"
	rest := strings.TrimLeft(text, digits)
	lead := len(text) - len(rest)
	if lead < 1 || lead > 3 || text[0] == '0' || rest == "" || rest[0] == mark || !strings.Contains(",.' ", rest[:1]) {
		return []byte(text)
	}
	plain, between := []byte(text[:lead]), rest[0]
	for rest != "" && rest[0] == between {
		after := strings.TrimLeft(rest[1:], digits)
		if len(rest)-len(after) != 4 {
			return []byte(text)
		}
		plain, rest = append(plain, rest[1:4]...), after
	}
	return append(plain, rest...)
}

// anyNumber reads a cell with either decimal mark, for as long as the file's is unknown.
func anyNumber(cell []byte) (number, bool) {
	if n, ok := parseNumber(cell, '.'); ok {
		return n, true
	}
	return parseNumber(cell, ',')
}

func isNumber(cell []byte) bool {
	_, ok := anyNumber(cell)
	return ok
}
