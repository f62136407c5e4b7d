package editing

import (
	"go/token"
	"regexp"
	"strings"
	"sync"
)

// A Step is a command in a cell, or the Go between commands.
type Step struct {
	Command  string // "%time", "%%bash", "?", "!"; empty for Go
	Argument string // the rest of a command's line
	Line     int    // of a command, from 1
	// Go is the cell with all but this step's Go blanked out, so that lines and columns stay true.
	// A %time, %timeit or %% has the Go that it is for.
	Go string
}

// Steps splits a cell at its commands, which stand where a statement of the cell could begin.
// A leading ! is Go's negation, unless what follows cannot be Go; defined says which names exist.
func Steps(code string, defined func(name string) bool) []Step {
	var steps []Step
	addGo := func(from, to int) {
		if len(statements(code[from:to])) > 0 {
			steps = append(steps, Step{Go: only(code, from, to)})
		}
	}
	done := 0
	for {
		step, start, end := nextCommand(code, done, defined)
		if step.Command == "" {
			break
		}
		addGo(done, start)
		steps, done = append(steps, step), end
	}
	if done == 0 {
		return []Step{{Go: code}}
	}
	addGo(done, len(code))
	return steps
}

// nextCommand finds the first command at or after from, and the bytes that belong to it.
func nextCommand(code string, from int, defined func(string) bool) (step Step, start, end int) {
	if !strings.ContainsAny(code[from:], "%?!") { // a pasted table need not be scanned
		return Step{}, 0, 0
	}
	all := statements(code[from:])
	for i, words := range all {
		start = from + words[0].start
		line, _, _ := strings.Cut(code[start:], "\n")
		end = start + len(line)
		step = commandOn(strings.TrimSpace(line))
		if step.Command == "!" && isNegation(words, all[:i], defined) || step.Command == "" {
			continue
		}
		step.Line = 1 + strings.Count(code[:start], "\n")
		switch step.Command {
		case "%time", "%%time", "%timeit", "%%timeit":
			body := start + len(step.Command)
			end = timedEnd(code, body, step)
			step.Command, step.Go = "%"+strings.TrimLeft(step.Command, "%"), only(code, body, end)
		case "%%", "%main": // GoNB's, with the Go up to the next command
			body := end
			next, nextStart, _ := nextCommand(code, body, defined)
			end = len(code)
			if next.Command != "" {
				end = nextStart
			}
			step.Command, step.Go = "%%", only(code, body, end)
		}
		return step, start, end
	}
	return Step{}, 0, 0
}

func commandOn(line string) Step {
	switch asked := strings.TrimSpace(strings.Trim(line, "?")); {
	case line == "":
	case line[0] == '%':
		name := strings.Fields(line)[0]
		return Step{Command: name, Argument: strings.TrimSpace(line[len(name):])}
	case line[0] == '?', asked != line && isDottedName(asked):
		return Step{Command: "?", Argument: asked}
	case line[0] == '!':
		return Step{Command: "!", Argument: strings.TrimSpace(line[1:])}
	}
	return Step{}
}

// Fields splits a command's argument at spaces, but not between quotes.
func Fields(argument string) (fields []string) {
	for _, field := range fieldPattern().FindAllString(argument, -1) {
		fields = append(fields, quotedPattern().ReplaceAllString(field, "$1$2$3"))
	}
	return fields
}

const quoted = `"([^"]*)"|'([^']*)'|` + "`([^`]*)`"

var (
	quotedPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(quoted) })
	fieldPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:` + quoted + `|\S)+`) })
)

func isDottedName(text string) bool {
	for part := range strings.SplitSeq(text, ".") {
		if !token.IsIdentifier(part) {
			return false
		}
	}
	return true
}

// isNegation tells !ok and !math.IsNaN(x) from !ls and !pip install.
func isNegation(words []word, earlier [][]word, defined func(string) bool) bool {
	if len(words) < 2 {
		return true
	}
	operand, next := words[1], words[min(2, len(words)-1)]
	if !operand.isName() {
		return operand.kind != token.PERIOD && operand.kind != token.QUO
	}
	if next.kind == token.PERIOD && next.start == operand.end || next.kind == token.LPAREN || operand.kind == token.FUNC {
		return true
	}
	for _, statement := range earlier {
		for _, w := range statement {
			if w.kind == token.IDENT && w.text == operand.text {
				return true
			}
		}
	}
	return defined(operand.text)
}

// timedEnd is the end of the statements that begin on a %time's line, or of the cell if there are none.
func timedEnd(code string, body int, step Step) int {
	if strings.HasPrefix(step.Command, "%%") || len(statements(step.Argument)) == 0 {
		return len(code)
	}
	words := statements(code[body:])[0]
	return body + words[len(words)-1].end
}

// statements groups words by the line ends at which a statement of the cell could end. It leaves out comments.
func statements(code string) [][]word {
	var all [][]word
	depth, ended := 0, true
	for _, w := range scan(code) {
		switch {
		case w.kind == token.COMMENT:
			continue
		case w.kind == token.SEMICOLON && depth == 0 && w.text == "":
			ended = true
			continue
		case w.opens():
			depth++
		case w.closes():
			depth = max(depth-1, 0)
		}
		if ended {
			all, ended = append(all, nil), false
		}
		all[len(all)-1] = append(all[len(all)-1], w)
	}
	return all
}

// only blanks out the code before from and drops that after to.
func only(code string, from, to int) string {
	blanked := []byte(code[:to])
	for i, b := range blanked[:from] {
		if b != '\n' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}
