package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxGroup is the greatest length of a formula or a group, in bytes. It bounds the search for an end that never comes.
const maxGroup = 4096

// token returns the command or character that s starts with.
func token(s string) string {
	_, length := utf8.DecodeRuneInString(s)
	if strings.HasPrefix(s, `\`) {
		length += len(commandName(s[1:]))
	}
	return s[:length]
}

// commandName returns the letters that s starts with, or else its first byte if that is ASCII.
func commandName(s string) string {
	end := strings.IndexFunc(s, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	switch {
	case end < 0:
		return s
	case end == 0 && s[0] <= unicode.MaxASCII:
		return s[:1]
	}
	return s[:end]
}

// bracketed splits s after the balanced group that it starts with.
func bracketed(s string, open, shut byte) (inner, rest string, ok bool) {
	if s == "" || s[0] != open {
		return "", s, false
	}
	depth := 0
	for i := 0; i < min(len(s), maxGroup); i++ {
		switch s[i] {
		case '\\':
			i++
		case open:
			depth++
		case shut:
			depth--
			if depth == 0 {
				return s[1:i], s[i+1:], true
			}
		}
	}
	return "", s, false
}

// cutAt splits s round the first token that is separator and lies in no group, pair of brackets or environment.
func cutAt(s, separator string) (before, after string, found bool) {
	depth := 0
	for i := 0; i < min(len(s), maxGroup); {
		t := token(s[i:])
		if t == separator && depth == 0 {
			return s[:i], s[i+len(t):], true
		}
		switch t {
		case "{", `\left`, `\begin`:
			depth++
		case "}", `\right`, `\end`:
			depth--
		}
		i += len(t)
	}
	return s, "", false
}

// splitAt splits s round each token that cutAt would find.
func splitAt(s, separator string) (parts []string) {
	for more := true; more; {
		var part string
		part, s, more = cutAt(s, separator)
		parts = append(parts, part)
	}
	return parts
}

// scriptArgument splits s after what a ^ or _ applies to: a group, a command, a number or a letter.
func scriptArgument(s string) (inner, rest string, ok bool) {
	for _, pair := range [...]string{"{}", "()"} {
		if inner, rest, ok := bracketed(s, pair[0], pair[1]); ok {
			return inner, rest, true
		}
	}
	body := strings.TrimLeft(s, "+-−")
	first, length := utf8.DecodeRuneInString(body)
	switch {
	case first == '\\':
		length = commandLength(body)
	case unicode.IsDigit(first):
		number := body[:len(body)-len(strings.TrimLeft(body, "0123456789."))]
		length = max(length, len(strings.TrimRight(number, ".")))
	case !unicode.IsLetter(first) && first != '*':
		return "", s, false
	}
	length += len(s) - len(body)
	return s[:length], s[length:], true
}

// commandLength returns the length of the command that s starts with and of its arguments in braces, as in x_\mathrm{max}.
func commandLength(s string) int {
	name := token(s)
	rest := s[len(name):]
	for range commands()[name[1:]].arguments {
		_, rest, _ = bracketed(rest, '{', '}')
	}
	return len(s) - len(rest)
}

// dollars splits s after the formula that it starts with, between single or double dollar signs.
func dollars(s string) (inner, rest string, ok bool) {
	fence := "$"
	if strings.HasPrefix(s, "$$") {
		fence = "$$"
	}
	s = s[len(fence):]
	for i := 0; i < min(len(s), maxGroup); i++ {
		if s[i] == '\\' {
			i++
		} else if s[i] == '$' {
			inner = s[:i]
			rest, ok = strings.CutPrefix(s[i:], fence)
			return inner, rest, ok && isFormula(inner, rest)
		}
	}
	return "", "", false
}

// isFormula tells a formula from what lies between two prices. Unless it is plainly TeX, it has no space
// just inside its dollar signs and no digit just after them, as in Pandoc's Markdown.
func isFormula(inner, rest string) bool {
	trimmed := strings.Trim(inner, " ")
	if trimmed == "" {
		return false
	}
	padded := inner[0] == ' ' && inner[len(inner)-1] == ' '
	if trimmed[0] == '\\' || padded && strings.ContainsAny(inner, `\^`) {
		return true
	}
	first, _ := utf8.DecodeRuneInString(trimmed)
	if !unicode.IsDigit(first) && holdsCommand(inner) {
		return true
	}
	next, _ := utf8.DecodeRuneInString(rest)
	// As in "cost ($) and price ($)" or "$/kg,$/lb".
	unit := len(inner) > 1 && strings.ContainsRune(")/", first)
	return trimmed == inner && !unicode.IsDigit(next) && !unit
}

func holdsCommand(s string) bool {
	for _, after := range strings.Split(s, `\`)[1:] {
		if name := commandName(after); len(name) > 1 && known(name) {
			return true
		}
	}
	return false
}

// joinEnvironments puts on one line each formula that has an environment, since matrices are often typed on several.
func joinEnvironments(text string) string {
	if !strings.Contains(text, `\begin{`) {
		return text
	}
	parts := strings.Split(text, "$")
	for i := 1; i < len(parts)-1; i++ {
		if strings.Contains(parts[i], `\begin{`) {
			parts[i] = strings.Join(strings.Fields(parts[i]), " ")
		}
	}
	return strings.Join(parts, "$")
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// withDollars rewrites the formulas that stand between \( and \), which LaTeX reads as it does dollar signs.
func withDollars(text string) string {
	if !strings.Contains(text, `\(`) {
		return text
	}
	var rewritten strings.Builder
	for text != "" {
		t := token(text)
		text = text[len(t):]
		if t == `\(` {
			if inner, rest, closed := cutAt(text, `\)`); closed {
				t, text = "$"+strings.TrimSpace(inner)+"$", rest
			}
		}
		rewritten.WriteString(t)
	}
	return rewritten.String()
}
