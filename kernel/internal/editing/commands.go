package editing

import (
	"fmt"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// commands is the one list behind %help, completion and Shift-Tab.
var commands = []struct{ name, usage, doc string }{
	{"%help", "%help", "Show this help."},
	{"%who", "%who", "List the names that cells have declared, with their types and values."},
	{"%time", "%time statement", "Time a statement; alone on its line, the rest of the cell."},
	{"%reset", "%reset", "Forget every name that cells have declared."},
	{"%load", "%load file.go", "Run a Go file as a cell, keeping its declarations."},
}

// Help is the text of %help.
func Help() string {
	var text strings.Builder
	text.WriteString(`A cell is Go: imports, declarations and statements in any order. Its last value is shown.
The standard library, lib3d, classic and notebook import themselves.

    lib3d.Plot("sin(x) * cos(y)")

Tab completes: lib3d.<Tab> lists what can be drawn, and fig.<Tab> what a figure can do.
Shift-Tab explains the name or call at the cursor.

`)
	for _, command := range commands {
		fmt.Fprintf(&text, "%-17s%s\n", command.usage, command.doc)
	}
	fmt.Fprintf(&text, "%-17s%s\n", "?name", "Show a name's signature and documentation, as in ?lib3d.Plot or ?notebook.")
	return text.String()
}

// habits says what to do here in place of the IPython commands that begin with each of some words.
var habits = []struct{ words, advice string }{
	{"matplotlib pylab gui config", `figures need no set-up: end a cell with one, as in lib3d.Plot("x*y"), or call notebook.Orbit(fig) to turn it`},
	{"pip pip3 conda mamba uv go", "there is nothing to install: the standard library, lib3d, classic and notebook are built in, and %load runs a Go file of your own"},
	{"load_ext reload_ext autoreload aimport run", "%load file.go runs a Go file, and runs it again when you have changed it"},
	{"timeit prun", "use %time, with a loop if the statement is quick"},
	{"whos who_ls", "use %who"},
	{"magic lsmagic quickref", "use %help"},
	{"pinfo pinfo2 pdoc pdef psource", "use ?name"},
	{"pwd cd ls mkdir rm", "use package os: os.Getwd, os.Chdir, os.ReadDir, os.Mkdir, os.Remove"},
	{"env set_env", "use os.Getenv and os.Setenv"},
	{"writefile file cat", "use os.WriteFile and os.ReadFile"},
	{"html HTML markdown latex svg SVG", "use notebook.HTML, notebook.Markdown or notebook.LaTeX"},
	{"bash sh script system sx", shellAdvice},
	{"python python3", "this kernel runs Go; choose a Python kernel for Python"},
	{"capture", "end the cell with a semicolon to hide its value"},
}

const shellAdvice = `run a program with exec.Command("program", "argument").Output(), or open a terminal`

// Mistake says what is wrong with a step's command, or returns "".
func (step Step) Mistake() string {
	switch argument, _, _ := strings.Cut(step.Argument, "//"); step.Command {
	case "", "?", "%help", "%time":
	case "%who", "%reset":
		if argument = strings.TrimSpace(argument); argument != "" && argument != "-f" { // IPython's "do not ask"
			return step.Command + " takes no argument"
		}
	case "%load":
		if argument == "" {
			return "%load needs a file, as in %load helpers.go"
		}
	default:
		return step.advice()
	}
	return ""
}

// advice explains a command that does not exist here.
func (step Step) advice() string {
	var names []string
	for _, command := range commands {
		names = append(names, command.name)
	}
	finding, advice := step.Command+" is not a command of this kernel", "the commands are "+strings.Join(names, ", ")+" and ?name"
	name := strings.TrimLeft(step.Command, "%")
	if step.Command == "!" {
		name, _, _ = strings.Cut(step.Argument, " ")
		finding, advice = fmt.Sprintf("undefined: %s (a leading ! is Go's negation, not a shell command)", name), shellAdvice
	}
	for _, habit := range habits {
		if name != "" && strings.Contains(" "+habit.words+" ", " "+name+" ") {
			advice = habit.advice
		}
	}
	return finding + ": " + advice
}

// lineBefore returns the cursor's line up to it, unindented, if a command could begin there.
func lineBefore(code string, cursor int) string {
	start := strings.LastIndexByte(code[:cursor], '\n') + 1
	if start > 0 && IsComplete(code[:start]).Status == "incomplete" {
		return ""
	}
	return strings.TrimLeft(code[start:cursor], " \t")
}

func completeCommand(code string, cursor int) (engine.Completions, bool) {
	line := lineBefore(code, cursor)
	if file, ok := strings.CutPrefix(line, "%load "); ok {
		return completeFile(strings.TrimLeft(file, ` "`), cursor), true
	}
	if !strings.HasPrefix(line, "%") || strings.ContainsAny(line, " \t") {
		return engine.Completions{}, false
	}
	var matches []engine.Match
	for _, command := range commands {
		matches = append(matches, engine.Match{Text: command.name, Kind: "command", Signature: command.usage})
	}
	return narrow(matches, line, cursor), true
}

// commandHelp explains the command that the cursor is on, if it is on one.
func commandHelp(code string, cursor int) string {
	line := lineBefore(code, cursor)
	for _, command := range commands {
		if line != "" && strings.HasPrefix(command.name, line) && strings.HasPrefix(code[cursor-len(line):], command.name) {
			return command.usage + "\n\n" + command.doc
		}
	}
	return ""
}

// goOnly blanks out a cell's commands. It keeps what %time times and what ? asks about.
func goOnly(code string) string {
	text := []byte(code)
	for from := 0; ; {
		step, start, end := nextCommand(code, from, func(string) bool { return true })
		switch step.Command {
		case "":
			return string(text)
		case "%time":
			end = start + strings.Index(code[start:], "time") + len("time")
		case "?":
			copy(text[start:], strings.ReplaceAll(code[start:end], "?", " "))
			start = end
		}
		copy(text[start:], strings.Repeat(" ", end-start))
		from = end
	}
}
