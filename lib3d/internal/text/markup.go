package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	scriptScale     = 0.72
	smallestScript  = 0.5
	superscriptRise = 0.4
	subscriptRise   = -0.2
	// maxNesting bounds the parser's recursion. Deeper markup stays as typed.
	maxNesting = 16
	// escapable is what a backslash turns into plain text.
	escapable = `\^_${}%&#`
)

var escaper = strings.NewReplacer(`\`, `\\`, `^`, `\^`, `_`, `\_`, `$`, `\$`)

// Escape returns the markup that shows s exactly as it is, for names that come from data.
func Escape(s string) string { return escaper.Replace(s) }

// A span is text in one style.
type span struct {
	text string
	style
	// stacked starts the span where the one before it starts, as in x_1^2.
	stacked bool
}

type style struct{ size, rise float64 }

// A context is what holds for a stretch of markup.
type context struct {
	style
	math    bool // between dollar signs, where every _ and brace is markup
	nesting int
}

type parser struct {
	spans []span
	// word is the number of letters and digits just before the parser's place.
	word int
	// afterScript and stack tell that a script of one span has just ended, and that another begins.
	afterScript, stack bool
}

func parse(line string) []span {
	var p parser
	p.parse(line, context{style: style{size: 1}})
	return p.spans
}

func (p *parser) parse(s string, c context) {
	c.nesting++
	for s != "" {
		if c.nesting <= maxNesting {
			if rest, ok := p.markup(s, c); ok {
				s = rest
				continue
			}
		}
		plain := len(s)
		if i := strings.IndexAny(s[1:], `\^_${`); i >= 0 {
			plain = 1 + i
		}
		p.emit(s[:plain], c)
		s = s[plain:]
	}
}

// markup reads the markup that s starts with, if any, and returns what follows it.
func (p *parser) markup(s string, c context) (rest string, ok bool) {
	var inner string
	switch s[0] {
	case '\\':
		return p.command(s[1:], c)
	case '^':
		if inner, rest, ok = scriptArgument(s[1:]); ok {
			p.script(inner, superscriptRise, c)
		}
	case '_':
		if inner, rest, ok = scriptArgument(s[1:]); ok && (c.math || p.isSubscript(s[1:], rest)) {
			p.script(inner, subscriptRise, c)
			return rest, true
		}
		return "", false
	case '$':
		if inner, rest, ok = dollars(s); ok {
			c.math = true
			p.parse(inner, c)
		}
	case '{':
		if inner, rest, ok = bracketed(s, '{', '}'); ok && c.math {
			p.parse(inner, c)
		}
		ok = ok && c.math
	}
	return rest, ok
}

// isSubscript tells x_1 and z_{max} from the underscores of sensor_1 and x_max.
func (p *parser) isSubscript(argument, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	first, _ := utf8.DecodeRuneInString(argument)
	return first == '{' || p.word <= 1 && len(p.spans) > 0 && (inWord(first) || first == '\\') && !inWord(next) && next != '_'
}

func (p *parser) script(inner string, rise float64, c context) {
	c.style = style{max(c.size*scriptScale, smallestScript), c.rise + rise*c.size}
	before := len(p.spans)
	p.stack = p.afterScript
	p.parse(strings.ReplaceAll(inner, "-", "−"), c)
	p.afterScript, p.stack, p.word = len(p.spans) == before+1, false, 1
}

// command reads what follows a backslash.
func (p *parser) command(s string, c context) (rest string, ok bool) {
	if s != "" && strings.IndexByte(escapable, s[0]) >= 0 {
		p.emit(s[:1], c)
		return s[1:], true
	}
	name := commandName(s)
	rest = s[len(name):]
	if symbol, ok := symbols()[name]; ok {
		p.emit(symbol, c)
		if c.math && utf8.RuneCountInString(symbol) == 1 && p.word > 0 && len(rest) > 1 && inWord(rune(rest[1])) {
			rest = strings.TrimPrefix(rest, " ")
		}
		return rest, true
	}
	expansion, rest, ok := expand(name, rest)
	if ok {
		p.parse(expansion, c)
	}
	return rest, ok
}

func (p *parser) emit(s string, c context) {
	s = strings.Map(func(r rune) rune {
		if c.math && r == '-' {
			return '−'
		}
		return printable(r)
	}, s)
	for _, r := range s {
		if p.word++; !inWord(r) && r != '_' {
			p.word = 0
		}
	}
	if last := len(p.spans) - 1; last >= 0 && p.spans[last].style == c.style {
		p.spans[last].text += s
	} else if s != "" {
		p.spans = append(p.spans, span{s, c.style, p.stack})
	}
	p.afterScript, p.stack = false, false
}

// scriptArgument splits s after what a ^ or _ applies to: a group, a command, a number or a letter.
func scriptArgument(s string) (inner, rest string, ok bool) {
	if inner, rest, ok = bracketed(s, '{', '}'); ok {
		return inner, rest, true
	}
	if inner, rest, ok = bracketed(s, '(', ')'); ok {
		return inner, rest, true
	}
	body := strings.TrimLeft(s, "+-−")
	first, length := utf8.DecodeRuneInString(body)
	switch {
	case first == '\\':
		length += len(commandName(body[1:]))
	case unicode.IsDigit(first):
		length = max(length, len(strings.TrimRight(body[:len(body)-len(strings.TrimLeft(body, "0123456789."))], ".")))
	case !unicode.IsLetter(first) && first != '*':
		return "", "", false
	}
	length += len(s) - len(body)
	return s[:length], s[length:], true
}

// bracketed splits s after the balanced group that it starts with.
func bracketed(s string, open, shut byte) (inner, rest string, ok bool) {
	if s == "" || s[0] != open {
		return "", "", false
	}
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case open:
			depth++
		case shut:
			if depth--; depth == 0 {
				return s[1:i], s[i+1:], true
			}
		}
	}
	return "", "", false
}

// dollars splits s after the formula that it starts with. Prices are told apart as in Pandoc's Markdown:
// a formula has no space just inside its dollar signs, and no digit just after them.
func dollars(s string) (inner, rest string, ok bool) {
	inner, rest, ok = strings.Cut(s[1:], "$")
	next, _ := utf8.DecodeRuneInString(rest)
	return inner, rest, ok && inner != "" && strings.TrimSpace(inner) == inner && !unicode.IsDigit(next)
}

// commandName returns the letters that s starts with, or else its first byte.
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

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
