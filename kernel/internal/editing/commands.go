package editing

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// commands is the one list behind %help, completion and Shift-Tab.
var commands = []struct{ name, usage, doc string }{
	{"%help", "%help", "Show this help."},
	{"%who", "%who", "List the names that cells have declared, with their types and values."},
	{"%time", "%time statement", "Time a statement; alone on its line, the rest of the cell."},
	{"%timeit", "%timeit statement", "Time a quick statement by running it many times."},
	{"%test", "%test [pattern]", "Run the Test, Example and Fuzz functions; a failure fails the cell. Takes -v, -short and -cell."},
	{"%bench", "%bench [pattern]", "Run the Benchmark functions. Takes -benchtime."},
	{"%forget", "%forget names", "Forget some variables, constants, functions or types, if they are declared."},
	{"%reset", "%reset", "Forget every name that cells have declared."},
	{"%load", "%load file.go", "Run Go files, or a folder of them, as a cell, keeping their declarations."},
	{"%require", "%require path version", "Choose the version of a module that cells import."},
	{"%sh", "%sh command", "Run a line in the system's shell."},
}

// Help is the text of %help.
func Help() string {
	var text strings.Builder
	text.WriteString(`A cell is Go: imports, declarations and statements in any order. Its last value is shown.
The standard library, lib3d, classic and notebook import themselves.
Any other Go module takes a written import, as in import "gonum.org/v1/gonum/mat".

    lib3d.Plot("sin(x) * cos(y)")

Tab completes: lib3d.<Tab> lists what can be drawn, and fig.<Tab> what a figure can do.
Shift-Tab explains the name or call at the cursor.

`)
	for _, command := range commands {
		fmt.Fprintf(&text, "%-23s%s\n", command.usage, command.doc)
	}
	fmt.Fprintf(&text, "%-23s%s\n", "?name", "Show a name's signature and documentation, as in ?lib3d.Plot or ?notebook.")
	return text.String()
}

// habits says what to do here in place of the IPython commands that begin with each of some words.
var habits = []struct{ words, advice string }{
	{"matplotlib pylab gui config", `figures need no set-up: end a cell with one, as in lib3d.Plot("x*y"), or call notebook.Orbit(fig) to turn it`},
	{"pip pip3 conda mamba uv go *go goflags goworkfix autoget noautoget track", "there is nothing to install: a written import fetches its module, and %require path version pins it"},
	{"load_ext reload_ext autoreload aimport run", "%load file.go runs a Go file, and runs it again when you have changed it"},
	{"prun", "use %time or %timeit"},
	{"args", "put the arguments on the %% line"},
	{"list", "use %who"},
	{"whos who_ls", "use %who"},
	{"magic lsmagic quickref", "use %help"},
	{"pinfo pinfo2 pdoc pdef psource", "use ?name"},
	{"pwd cd ls mkdir rm", "use %sh, or package os: os.Getwd, os.Chdir, os.ReadDir, os.Mkdir, os.Remove"},
	{"env set_env", "use os.Getenv and os.Setenv"},
	{"writefile file cat", "use os.WriteFile and os.ReadFile"},
	{"html HTML markdown latex svg SVG", "use notebook.HTML, notebook.Markdown or notebook.LaTeX"},
	{"bash sh script system sx", shellAdvice},
	{"python python3", "this kernel runs Go; choose a Python kernel for Python"},
	{"capture", "end the cell with a semicolon to hide its value"},
}

const shellAdvice = `%sh runs a line in the shell, and exec.Command("program", "argument").Output() a program`

// Mistake says what is wrong with a step's command, or returns "".
func (step Step) Mistake() string {
	switch argument, _, _ := strings.Cut(step.Argument, "//"); step.Command {
	case "", "?", "%help", "%time", "%test", "%bench", "%%":
	case "%timeit":
		if len(statements(step.Go)) == 0 {
			return "%timeit needs a statement, as in %timeit f(3)"
		}
	case "%sh":
		if step.Argument == "" {
			return "%sh needs a command, as in %sh ls -l"
		}
	case "%require":
		if _, _, ok := step.Requirement(); !ok {
			return "%require needs a module and a version, as in %require gonum.org/v1/gonum v0.17.0"
		}
	case "%who", "%reset":
		if argument = strings.TrimSpace(argument); argument != "" && argument != "-f" { // IPython's "do not ask"
			return step.Command + " takes no argument"
		}
	case "%forget":
		names := step.Names()
		if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !token.IsIdentifier(name) }) {
			return "%forget needs names, as in %forget area radius"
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

// Names returns the names on a %forget line, which may have commas between them.
func (step Step) Names() []string {
	argument, _, _ := strings.Cut(step.Argument, "//")
	return strings.Fields(strings.ReplaceAll(argument, ",", " "))
}

// Requirement returns the module and version on a %require line, which may be joined by @.
func (step Step) Requirement() (path, version string, ok bool) {
	argument, _, _ := strings.Cut(step.Argument, " //")
	fields := Fields(strings.Replace(argument, "@", " ", 1))
	if len(fields) != 2 {
		return "", "", false
	}
	return fields[0], fields[1], true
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
		return completeFile(lastName(file), cursor), true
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

// lastName returns the name that is being typed, which is in quotes if it has spaces.
func lastName(names string) string {
	if strings.Count(names, `"`)%2 == 1 {
		return names[strings.LastIndexByte(names, '"')+1:]
	}
	return names[strings.LastIndexByte(names, ' ')+1:]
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
		case "%time", "%timeit":
			end = start + strings.Index(code[start:], "time") + len(step.Command) - 1
		case "%%":
			line, _, _ := strings.Cut(code[start:], "\n")
			end = start + len(line)
		case "?":
			copy(text[start:], strings.ReplaceAll(code[start:end], "?", " "))
			start = end
		}
		copy(text[start:], strings.Repeat(" ", end-start))
		from = end
	}
}
