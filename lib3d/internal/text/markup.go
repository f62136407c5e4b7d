package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	scriptScale    = 0.72
	smallestScript = 0.5
	// maxNesting bounds the parser's recursion. Deeper markup stays as typed.
	maxNesting = 24
	// escapable is what a backslash turns into plain text.
	escapable = `\^_${}%&#`
	// longWord is the number of letters from which a formula keeps the spaces round them.
	longWord = 3
)

var escaper = strings.NewReplacer(`\`, `\\`, `^`, `\^`, `_`, `\_`, `$`, `\$`)

// Escape returns the markup that shows s exactly as it is, for names that come from data.
// A tab or a new line that would read as the start of a command with its backslash lost becomes a space.
func Escape(s string) string {
	markup := escaper.Replace(s)
	if checkQuotes(markup) == nil {
		return markup
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(controls, r) {
			return ' '
		}
		return r
	}, markup)
}

// Prefix returns the first n characters of markup. If that would cut a formula, it ends it at the last place where it can.
func Prefix(markup string, n int) string {
	end := 0
	for ; n > 0 && end < len(markup); n-- {
		_, length := utf8.DecodeRuneInString(markup[end:])
		end += length
	}
	for i := 0; i < end; {
		next := i + len(token(markup[i:]))
		if markup[i] == '$' {
			if _, rest, ok := dollars(markup[i:]); ok {
				next = len(markup) - len(rest)
				if next > end {
					return markup[:i] + soundStart(strings.Trim(markup[i:end], "$"))
				}
			}
		}
		i = next
	}
	return markup[:end]
}

// soundStart returns the longest start of a formula that has no mistake, between dollar signs.
func soundStart(formula string) string {
	for formula = strings.TrimSpace(formula); formula != ""; {
		var p parser
		p.set("$"+formula+"$", context{size: 1})
		if p.sawFormula && p.mistake == nil {
			return "$" + formula + "$"
		}
		_, length := utf8.DecodeLastRuneInString(formula)
		formula = strings.TrimSpace(formula[:len(formula)-length])
	}
	return ""
}

// A context is what holds for a stretch of markup.
type context struct {
	size float64
	face Face
	// formula is what stands between the dollar signs round the stretch, if any.
	formula string
	// math is TeX's mode: every _ and brace is markup, and the spacing is by rule and not as typed.
	math bool
	// leaning makes letters italic, and alphabet replaces them.
	leaning  bool
	alphabet *alphabet
	// display sets fractions and operators large, with limits above and below. script sets them tight.
	display, script bool
	nesting         int
}

// smaller returns the context of a script.
func (c context) smaller() context {
	c.size, c.display, c.script = max(c.size*scriptScale, smallestScript), false, true
	return c
}

// A parser sets one line. Each argument is first cut out of the markup and then set, so it never backtracks.
type parser struct {
	// word is the number of letters and digits just before the parser's place, and started tells that anything is.
	word                int
	started, sawFormula bool
	mistake             error
}

// fail notes a mistake if it is in a formula.
func (p *parser) fail(c context, format string, args ...any) {
	if c.formula != "" && p.mistake == nil {
		p.mistake = fmt.Errorf("%s in $%s$", fmt.Sprintf(format, args...), strings.Map(printable, c.formula))
	}
}

// set typesets a stretch of markup.
func (p *parser) set(s string, c context) box {
	c.nesting++
	r := row{parser: p, context: c}
	if c.nesting > maxNesting {
		p.fail(c, "more than %d levels of nesting", maxNesting)
		r.emit(s)
		s = ""
	}
	for s != "" {
		rest, ok := r.markup(s)
		if !ok {
			rest = r.plain(s)
		}
		s = rest
	}
	return r.box()
}

// A row gathers the atoms of a stretch of markup. Commands such as \bf change its context for what follows.
type row struct {
	*parser
	context
	atoms []atom
}

// plain reads what s starts with as text, and returns what follows it.
func (r *row) plain(s string) string {
	length := len(s)
	if r.math {
		length = len(token(s))
	} else if i := strings.IndexAny(s[1:], `\^_${`); i >= 0 {
		length = 1 + i
	}
	r.emit(s[:length])
	return s[length:]
}

// markup reads the markup that s starts with, if any, and returns what follows it.
func (r *row) markup(s string) (rest string, ok bool) {
	switch s[0] {
	case '\\':
		return r.command(s[1:])
	case '^', '_':
		return r.scriptAfter(s[0], s[1:])
	case '$':
		return r.formulaAt(s)
	}
	if !r.math {
		return "", false
	}
	switch s[0] {
	case '{':
		inner, rest, ok := bracketed(s, '{', '}')
		if ok {
			r.add(ordinary, r.set(inner, r.context))
			return rest, true
		}
		r.fail(r.context, "a { is never closed")
	case '}':
		r.fail(r.context, "a } closes nothing")
	case '\'':
		rest = strings.TrimLeft(s, "'")
		r.primes(len(s) - len(rest))
		return rest, true
	case '~':
		r.space(spaceWidth)
		return s[1:], true
	case ' ', '\t', '\f', '\b', '\a', '\v', '\r':
		return r.blank(s), true
	}
	return "", false
}

func (r *row) formulaAt(s string) (rest string, ok bool) {
	inner, rest, ok := dollars(s)
	if ok {
		c := r.context
		c.formula, c.math, c.leaning = inner, true, true
		r.sawFormula = true
		r.add(ordinary, r.set(inner, c))
	}
	return rest, ok
}

// blank reads white space in a formula. TeX drops it all, but here words stay apart, as in $wind speed$.
func (r *row) blank(s string) (rest string) {
	rest = s[1:]
	next := len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsLetter))
	nextWord := utf8.RuneCountInString(rest[:next])
	if last := r.last(); last != nil && last.class == ordinary && r.word > 0 && nextWord > 0 {
		if !r.leaning || max(r.word, nextWord) >= longWord {
			r.space(spaceWidth)
		}
	}
	r.word = 0
	return rest
}

// scriptAfter reads what follows a ^ or a _.
func (r *row) scriptAfter(mark byte, s string) (rest string, ok bool) {
	if r.math {
		s = strings.TrimLeft(s, " ")
	}
	inner, rest, ok := scriptArgument(s)
	if !ok && r.math && s != "" && !strings.Contains("{}^_", s[:1]) {
		inner = token(s)
		rest, ok = s[len(inner):], true
	}
	if !ok && r.math {
		r.fail(r.context, "%c has nothing to set", mark)
	}
	if !ok || mark == '_' && !r.math && !r.isSubscript(s, rest) {
		return "", false
	}
	if inner != "" && strings.ReplaceAll(inner, `\prime`, "") == "" && mark == '^' {
		r.primes(strings.Count(inner, `\prime`))
	} else {
		r.attach(mark, r.set(strings.ReplaceAll(inner, "-", "−"), r.smaller()))
	}
	r.word = 1
	return rest, true
}

// isSubscript tells x_1 and z_{max} from the underscores of sensor_1 and x_max.
func (r *row) isSubscript(argument, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	first, _ := utf8.DecodeRuneInString(argument)
	return first == '{' || r.word <= 1 && r.started && (inWord(first) || first == '\\') && !inWord(next) && next != '_'
}

// primes adds primes as a superscript. The font has them raised already.
func (r *row) primes(n int) {
	var lowered box
	lowered.put(letters(strings.Repeat("′", n), r.face&Bold, r.size), 0, -superscriptRise*r.size)
	r.attach('^', lowered)
}

// emit adds text with no markup in it.
func (r *row) emit(s string) {
	s = strings.Map(printable, s)
	for _, char := range s {
		r.word++
		if !inWord(char) && char != '_' {
			r.word = 0
		}
		if r.math {
			r.character(char)
		}
	}
	if !r.math {
		r.atoms = append(r.atoms, atom{text: strings.Map(r.alphabet.letter, s), face: r.face, size: r.size})
	}
	r.started = true
}

// character adds one character of a formula.
func (r *row) character(char rune) {
	switch char {
	case '-':
		char = '−'
	case '*':
		char = '∗'
	}
	if strings.ContainsRune(sums+integrals, char) {
		r.bigOperator(char)
		return
	}
	char = r.alphabet.letter(char)
	face := r.face
	if r.leaning && (unicode.Is(unicode.Latin, char) || unicode.Is(unicode.Greek, char) && unicode.IsLower(char)) {
		face |= Italic
	}
	r.atoms = append(r.atoms, atom{class: classOf(char), text: string(char), face: face, size: r.size})
}
