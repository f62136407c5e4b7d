package recipe

import (
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Function is what a user gave to be sampled: formulas, one for each output, or a Go function.
type Function struct {
	Variables []string
	Err       error

	parsed []*numeric.Formula
	goFunc any
}

// Formulas parses a formula for each output.
func Formulas(kind numeric.Kind, variables []string, texts ...string) Function {
	fn := Function{Variables: variables}
	for _, text := range texts {
		formula, err := numeric.Parse(kind, text, variables...)
		if err != nil {
			return Function{Err: err}
		}
		fn.parsed = append(fn.parsed, formula)
	}
	return fn
}

// GoFunction takes a Go function of the given variables.
func GoFunction(f any, variables ...string) Function {
	_, err := numeric.FromGo(f, variables...)
	return Function{Variables: variables, goFunc: f, Err: err}
}

// compile returns nil for no function. A Go function is judged afresh, since what it refers to may have changed.
func (fn Function) compile(lets map[string]float64) (*numeric.Func, error) {
	switch {
	case fn.goFunc != nil:
		return numeric.FromGo(fn.goFunc, fn.Variables...)
	case fn.parsed != nil:
		return numeric.Compile(lets, fn.parsed...)
	}
	return nil, nil
}

func (fn Function) uses(name string) bool {
	return slices.ContainsFunc(fn.parsed, func(f *numeric.Formula) bool { return f.Uses(name) })
}

func (fn Function) leavesFree(name string) bool {
	return slices.ContainsFunc(fn.parsed, func(f *numeric.Formula) bool { return slices.Contains(f.Free(), name) })
}

// String returns the formulas as they were typed, or f(x, y) for a Go function.
func (fn Function) String() string {
	if fn.parsed == nil {
		return "f(" + strings.Join(fn.Variables, ", ") + ")"
	}
	texts := make([]string, len(fn.parsed))
	for i, formula := range fn.parsed {
		texts[i] = formula.String()
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// allOf returns the condition that holds where all the conditions do, or nil if there are none.
func allOf(conditions []Function, lets map[string]float64) (*numeric.Func, error) {
	var evaluators []*numeric.Evaluator
	var variables []string
	for _, condition := range conditions {
		fn, err := condition.compile(lets)
		if err != nil || len(conditions) == 1 {
			return fn, err
		}
		evaluators = append(evaluators, fn.Evaluator())
		if len(condition.Variables) > len(variables) {
			variables = condition.Variables
		}
	}
	holds := func(a, b, c float64) bool {
		for _, e := range evaluators {
			if e.At(a, b, c) == 1 {
				continue
			}
			if e.Err() != nil {
				panic(e.Err())
			}
			return false
		}
		return true
	}
	switch len(variables) {
	case 0:
		return nil, nil
	case 1:
		return numeric.FromGo(func(a float64) bool { return holds(a, 0, 0) }, variables...)
	case 3:
		return numeric.FromGo(holds, variables...)
	}
	return numeric.FromGo(func(a, b float64) bool { return holds(a, b, 0) }, variables...)
}
