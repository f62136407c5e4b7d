package session

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"reflect"
	"strings"
	"text/tabwriter"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/shell"
)

// runSteps runs a cell's commands and the Go between them, up to the first error.
// A cell with a command that does not exist is refused before any of it runs.
func (s *Session) runSteps(ctx context.Context, count int, code string) (outcome engine.Outcome) {
	steps := editing.Steps(code, func(name string) bool {
		return s.notebook.Lookup(name) != nil || types.Universe.Lookup(name) != nil
	})
	for _, step := range steps {
		if mistake := step.Mistake(); mistake != "" {
			return usageError(step, mistake)
		}
	}
	var pages []string
	for _, step := range inRunningOrder(steps) {
		if outcome = s.runStep(ctx, count, step); outcome.Error != nil {
			return outcome
		}
		if page, ok := outcome.Page["text/plain"].(string); ok {
			pages = append(pages, page)
		}
	}
	if pages != nil {
		outcome.Page = engine.Bundle{"text/plain": strings.Join(pages, "\n\n\n")}
	}
	return outcome
}

// inRunningOrder puts versions before the imports that they are for, and a %test that opens a cell after its tests.
func inRunningOrder(steps []editing.Step) []editing.Step {
	if first := steps[0].Command; (first == "%test" || first == "%bench") && len(steps) > 1 && strings.Contains(steps[1].Go, "func ") {
		steps[0], steps[1] = steps[1], steps[0]
	}
	for i := range steps {
		for j := i; j > 0 && steps[j].Command == "%require" && steps[j-1].Command == ""; j-- {
			steps[j], steps[j-1] = steps[j-1], steps[j]
		}
	}
	return steps
}

func (s *Session) runStep(ctx context.Context, count int, step editing.Step) engine.Outcome {
	switch step.Command {
	case "":
		return s.evaluate(ctx, count, step.Go)
	case "%time":
		return s.time(ctx, count, step.Go)
	case "%timeit":
		return s.timeit(ctx, count, step.Go)
	case "%test", "%bench":
		return s.test(ctx, count, step)
	case "%require":
		return s.require(ctx, step)
	case "%sh":
		return runShell(ctx, step)
	case "%%":
		return s.runAsMain(ctx, count, step)
	case "%load":
		return s.load(ctx, count, step)
	case "%who":
		return engine.Outcome{Error: s.supervise(ctx, nil, s.who)} // values have their own String methods
	case "%forget":
		return s.forget(count, step)
	case "%reset":
		s.Reset()
	case "%help", "?":
		if step.Argument == "" {
			fmt.Print(editing.Help())
			break
		}
		help := editing.Explain(s.notebook, step.Argument)
		if help == "" {
			return usageError(step, fmt.Sprintf("no help for %s: it is not declared here or in a package; Tab lists the names that are", step.Argument))
		}
		return engine.Outcome{Page: engine.Bundle{"text/plain": help}}
	}
	return engine.Outcome{}
}

func usageError(step editing.Step, message string) engine.Outcome {
	lines := []string{headline(message), fmt.Sprintf("  line %d", step.Line)}
	return engine.Outcome{Error: &engine.Error{Name: "UsageError", Value: message, Traceback: lines}}
}

// forget opens an exercise's cell, so that an attempt that does not compile leaves no earlier answer to be checked.
func (s *Session) forget(count int, step editing.Step) engine.Outcome {
	for _, name := range step.Names() {
		if d := s.notebook.Lookup(name); d != nil && d.ImportPath() != "" {
			return usageError(step, "%forget takes variables, constants, functions and types; for the import "+name+", use %reset")
		}
	}
	for _, name := range step.Names() {
		s.notebook.Forget(name, count)
	}
	return engine.Outcome{}
}

func runShell(ctx context.Context, step editing.Step) engine.Outcome {
	switch err := shell.Run(ctx, step.Argument); {
	case ctx.Err() != nil:
		return engine.Outcome{Error: interrupted()}
	case err != nil:
		lines := []string{headline("ShellError: " + err.Error()), fmt.Sprintf("  line %d", step.Line)}
		return engine.Outcome{Error: &engine.Error{Name: "ShellError", Value: err.Error(), Traceback: lines}}
	}
	return engine.Outcome{}
}

func (s *Session) who() {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, object := range editing.Declared(s.notebook) {
		value := brief(s.Variable(object.Name()))
		if constant, ok := object.(*types.Const); ok {
			value = constant.Val().String()
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", object.Name(), editing.Kind(object), editing.Signature(object), value)
	}
	columns.Flush()
	for line := range strings.Lines(cmp.Or(table.String(), "No names are declared.")) {
		fmt.Println(strings.TrimSpace(line))
	}
}

// brief describes a variable without looking inside it, where goroutines may be at work.
func brief(v reflect.Value) string {
	const width = 60
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Array:
		return fmt.Sprint("length ", v.Len())
	case reflect.Invalid, reflect.Struct, reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return ""
	}
	text := []rune(strings.Join(strings.Fields(display.Text(v.Interface())), " "))
	if len(text) > width {
		text = append(text[:width], '…')
	}
	return string(text)
}
