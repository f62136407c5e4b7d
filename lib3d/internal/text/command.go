package text

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A command is a TeX command that is more than a symbol.
type command struct {
	arguments int
	// inFormulas keeps a command as typed outside dollar signs, where it is more likely part of a path.
	inFormulas bool
	// set adds the command to a row, given the markup of its arguments.
	set func(r *row, arguments []string)
	// read stands for set in a command with a syntax of its own. It returns what follows the command.
	read func(r *row, s string) (rest string, ok bool)
}

func known(name string) bool {
	_, isCommand := commands()[name]
	_, isSymbol := symbols()[name]
	return isCommand || isSymbol
}

// command reads what follows a backslash.
func (r *row) command(s string) (rest string, ok bool) {
	name := commandName(s)
	rest = s[len(name):]
	if len(name) == 1 && strings.Contains(escapable, name) {
		r.emit(name)
		return rest, true
	}
	if symbol, ok := symbols()[name]; ok {
		r.symbol(symbol)
		return rest, true
	}
	c, ok := commands()[name]
	switch {
	case !ok:
		r.fail(r.context, `unknown command \%s`, name)
		return "", false
	case c.inFormulas && r.formula == "":
		return "", false
	case c.read != nil:
		return c.read(r, rest)
	}
	arguments := make([]string, c.arguments)
	for i := range arguments {
		arguments[i], rest, ok = r.argument(rest)
		if !ok {
			r.fail(r.context, `\%s lacks an argument`, name)
			return "", false
		}
	}
	c.set(r, arguments)
	return rest, true
}

// argument splits s after a group in braces or, in a formula, after one character or command.
func (r *row) argument(s string) (inner, rest string, ok bool) {
	if r.math {
		s = strings.TrimLeft(s, " ")
	}
	if !r.math || s == "" || strings.Contains("{}^_", s[:1]) {
		return bracketed(s, '{', '}')
	}
	length := len(token(s))
	if s[0] == '\\' {
		length = commandLength(s)
	}
	return s[:length], s[length:], true
}

func (r *row) symbol(s string) {
	if char, _ := utf8.DecodeRuneInString(s); strings.ContainsRune(sums+integrals, char) {
		r.bigOperator(char)
		return
	}
	r.emit(s)
	if r.math {
		// A space after a command only ends its name.
		r.word = 0
	}
}

var (
	commandTable map[string]command
	commandsOnce sync.Once
)

// commands returns the commands by name. The table cannot be a variable's initial value, since its entries lead back to it.
func commands() map[string]command {
	commandsOnce.Do(func() {
		t := table{}
		t.addStyles()
		t.addSpaces()
		t.addOperators()
		t.addFractions()
		t.addAccents()
		t.addFences()
		t.addEnvironments()
		commandTable = t
	})
	return commandTable
}

type table map[string]command

// add enters a command under each of some names that spaces separate.
func (t table) add(names string, c command) {
	for name := range strings.FieldsSeq(names) {
		t[name] = c
	}
}

func (t table) addStyles() {
	upright := func(c *context) { c.face, c.leaning, c.alphabet = c.face&Bold, false, nil }
	bold := func(c *context) { c.face, c.leaning = Bold, false }
	italic := func(c *context) { c.face |= Italic }
	styled := func(names string, changes ...func(*context)) {
		t.add(names, command{arguments: 1, set: func(r *row, arguments []string) {
			c := r.context
			for _, change := range changes {
				change(&c)
			}
			r.add(ordinary, r.set(arguments[0], c))
		}})
	}
	prose := func(c *context) { c.math, c.leaning = false, false }
	styled("mathrm mathsf mathtt mathdefault mathregular", upright)
	styled("mathbf", bold)
	styled("mathit", italic)
	styled("boldsymbol bm pmb", func(c *context) { c.face |= Bold })
	styled("text textrm textsf texttt textnormal mbox", upright, prose)
	styled("textbf", prose, func(c *context) { c.face |= Bold })
	styled("textit emph", prose, italic)
	blackboard := func(c *context) { c.face, c.alphabet = 0, &doubleStruck }
	script := func(c *context) { c.face, c.alphabet = Ornate, &calligraphic }
	styled("mathbb Bbb", blackboard)
	styled("mathcal mathscr", script)
	for _, set := range strings.Fields("N Z Q R C") { // nearly every preamble defines these
		t[set] = command{inFormulas: true, set: func(r *row, _ []string) { t["mathbb"].set(r, []string{set}) }}
	}
	styled("mathfrak", func(c *context) { c.face, c.alphabet = Ornate, &fraktur })

	switches := func(name string, change func(*context)) {
		t[name] = command{inFormulas: true, set: func(r *row, _ []string) { change(&r.context) }}
	}
	switches("rm", upright)
	switches("bf", bold)
	switches("it", italic)
	switches("cal", script)
	switches("displaystyle", func(c *context) { c.display, c.script = true, false })
	switches("textstyle", func(c *context) { c.display = false })
	switches("scriptstyle", func(c *context) { *c = c.smaller() })
}

func (t table) addSpaces() {
	widths := map[string]float64{
		",": 0.2, "thinspace": 0.2, ":": 0.25, "medspace": 0.25, ";": spaceWidth, " ": spaceWidth, "!": -thinGap, "negthinspace": -thinGap,
		"enspace": 0.5, "quad": 1, "qquad": 2,
	}
	for name, width := range widths {
		t[name] = command{inFormulas: name == ":", set: func(r *row, _ []string) { r.space(width) }}
	}
	t["hspace"] = command{read: (*row).hspace}
	t["phantom"] = command{arguments: 1, set: func(r *row, arguments []string) {
		room := r.set(arguments[0], r.context)
		room.runs = nil
		r.add(ordinary, room)
	}}
}

// hspace reads a length, as it would be in a document of 10 points.
func (r *row) hspace(s string) (rest string, ok bool) {
	const widest = 100 // ems
	length, rest, _ := bracketed(strings.TrimPrefix(s, "*"), '{', '}')
	length = strings.ReplaceAll(length, " ", "")
	for unit, ems := range map[string]float64{"em": 1, "ex": 0.43, "pt": 0.1, "mm": 0.285, "cm": 2.85, "in": 7.23} {
		number, found := strings.CutSuffix(length, unit)
		if count, err := strconv.ParseFloat(number, 64); found && err == nil && math.Abs(count*ems) <= widest {
			r.space(count * ems)
			return rest, true
		}
	}
	r.fail(r.context, `\hspace needs a length in braces, such as {1em}`)
	return "", false
}
