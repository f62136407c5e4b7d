package lib3d

import (
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// A function is what a user gave to be sampled: formulas, one for each output, or a Go function.
type function struct {
	variables []string
	parsed    []*numeric.Formula
	goFunc    any
	err       error
}

func formulas(kind numeric.Kind, variables []string, texts ...string) function {
	fn := function{variables: variables}
	for _, text := range texts {
		formula, err := numeric.Parse(kind, text, variables...)
		if err != nil {
			return function{err: err}
		}
		fn.parsed = append(fn.parsed, formula)
	}
	return fn
}

func goFunction(f any, variables ...string) function {
	_, err := numeric.FromGo(f, variables...)
	return function{variables: variables, goFunc: f, err: err}
}

// compile returns nil for no function. A Go function is judged afresh, since what it refers to may have changed.
func (fn function) compile(lets map[string]float64) (*numeric.Func, error) {
	switch {
	case fn.goFunc != nil:
		return numeric.FromGo(fn.goFunc, fn.variables...)
	case fn.parsed != nil:
		return numeric.Compile(lets, fn.parsed...)
	}
	return nil, nil
}

func (fn function) uses(name string) bool {
	return slices.ContainsFunc(fn.parsed, func(f *numeric.Formula) bool { return f.Uses(name) })
}

// String returns the formulas as they were typed, or f(x, y) for a Go function.
func (fn function) String() string {
	if fn.parsed == nil {
		return "f(" + strings.Join(fn.variables, ", ") + ")"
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
func allOf(conditions []function, lets map[string]float64) (*numeric.Func, error) {
	var evaluators []*numeric.Evaluator
	var variables []string
	for _, condition := range conditions {
		fn, err := condition.compile(lets)
		if err != nil || len(conditions) == 1 {
			return fn, err
		}
		evaluators = append(evaluators, fn.Evaluator())
		if len(condition.variables) > len(variables) {
			variables = condition.variables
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
