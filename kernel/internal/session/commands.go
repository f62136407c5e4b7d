package session

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"io"
	"os"
	"reflect"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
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
	for _, step := range steps {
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

func (s *Session) runStep(ctx context.Context, count int, step editing.Step) engine.Outcome {
	switch step.Command {
	case "":
		return s.evaluate(ctx, count, step.Go)
	case "%time":
		return s.time(ctx, count, step.Go)
	case "%load":
		return s.load(ctx, count, step)
	case "%who":
		return engine.Outcome{Error: s.supervise(ctx, nil, s.who)} // values have their own String methods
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

func (s *Session) time(ctx context.Context, count int, code string) engine.Outcome {
	stopWatching, start := accelerate.Watch(), time.Now()
	outcome := s.evaluate(ctx, count, code)
	took, reasons := time.Since(start), stopWatching()
	if outcome.Error == nil {
		fmt.Println("Wall time:", threeDigits(took))
		for _, reason := range reasons {
			fmt.Println(reason)
		}
	}
	return outcome
}

func threeDigits(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit)
}

func (s *Session) load(ctx context.Context, count int, step editing.Step) engine.Outcome {
	path := strings.Trim(step.Argument, "\"'`")
	code, err := readSource(path)
	if err != nil {
		return usageError(step, "%load: "+err.Error())
	}
	outcome := s.evaluate(ctx, count, code)
	if outcome.Error != nil {
		outcome.Error.Traceback = append(outcome.Error.Lines(), fmt.Sprintf("  while loading %s, whose lines count as those of cell %d", path, count))
	}
	return outcome
}

// readSource stops just past the size that the parser refuses.
func readSource(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	code, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), cell.MaxSize+1))
	return string(code), err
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
