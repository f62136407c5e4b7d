package session

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// headline has no colour of its own, since no red is readable on the error backgrounds of both light and dark themes.
func headline(text string) string { return "\x1b[1m" + text + "\x1b[0m" }

func compileError(problems cell.Problems) *engine.Error {
	var messages, lines []string
	for _, problem := range problems {
		messages = append(messages, problem.Message)
		lines = append(lines, explain(problem, headline(problem.Message))...)
	}
	return &engine.Error{Name: "CompileError", Value: strings.Join(messages, "\n"), Traceback: lines}
}

func describeDoubt(doubt cell.Problem) string {
	return strings.Join(explain(doubt, "Note: "+doubt.Message), "\n")
}

func explain(problem cell.Problem, heading string) []string {
	lines := []string{heading}
	if problem.Place.Source != nil {
		lines = append(lines, excerpt(problem.Place, "")...)
	}
	if problem.Hint != "" {
		lines = append(lines, "  hint: "+problem.Hint)
	}
	return lines
}

// excerpt names a place and shows its line, with a caret under it.
func excerpt(place cell.Place, function string) []string {
	const reach = 100 // characters shown on each side of the caret
	_, line, before := place.Line()
	left, right := []rune(strings.TrimLeft(before, " \t")), []rune(strings.TrimPrefix(line, before))
	left, right = left[max(0, len(left)-reach):], right[:min(len(right), reach)]
	where := "  " + place.String()
	if function != "" {
		where += ", in " + function
	}
	return []string{where, "    " + strings.ReplaceAll(string(left)+string(right), "\t", " "), "    " + strings.Repeat(" ", len(left)) + "^"}
}

// runError describes what ended a running cell, with a trace by cell and line.
func runError(p *rt.Panic, inGoroutine bool) *engine.Error {
	name, value := errorName(p), panicText(p)
	heading := name + ": " + value
	if inGoroutine {
		heading += " (in a goroutine)"
	}
	return &engine.Error{Name: name, Value: value, Traceback: append([]string{headline(heading)}, trace(p)...)}
}

func errorName(p *rt.Panic) string {
	switch value := p.Value.(type) {
	case interface{ ErrorName() string }:
		return value.ErrorName()
	case rt.Mistake:
		return "Error"
	}
	return map[rt.Kind]string{rt.Ordinary: "panic", rt.Interrupt: "Interrupted", rt.Failure: "fatal error", rt.Exit: "Exit"}[p.Kind]
}

// panicText may call the user's Error or String method, which may itself go wrong.
func panicText(p *rt.Panic) (text string) {
	if p.Kind == rt.Interrupt {
		return "the cell was interrupted"
	}
	text = fmt.Sprintf("a value of type %T", p.Value)
	rt.NewTask(func(*rt.Panic) {}).Run(func() { text = p.Error() })
	return text
}

// trace starts with the calls of any panic that lib3d turned into this one's error.
func trace(p *rt.Panic) (lines []string) {
	if inner, ok := errors.AsType[*rt.Panic](p.Unwrap()); ok {
		lines = trace(inner)
	}
	for _, call := range blamed(p) {
		lines = append(lines, excerpt(call.Place, call.Function)...)
		if call.More > 0 {
			lines = append(lines, fmt.Sprintf("  ... and %d more calls", call.More))
		}
	}
	return lines
}

// describeStuck traces the other goroutines of a deadlock, those at the same place as one.
func describeStuck(stuck []*rt.Panic) (lines []string) {
	counts := map[string]int{}
	for _, p := range stuck {
		counts[strings.Join(trace(p), "\n")]++
	}
	delete(counts, "")
	for _, place := range slices.Sorted(maps.Keys(counts)) {
		heading := "and a goroutine is asleep at"
		if counts[place] > 1 {
			heading = fmt.Sprintf("and %d goroutines are asleep at", counts[place])
		}
		lines = append(lines, heading)
		lines = append(lines, strings.Split(place, "\n")...)
	}
	return lines
}
