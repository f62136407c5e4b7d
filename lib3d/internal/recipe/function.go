package recipe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Function is what a user gave to be sampled: formulas, one for each output, or a Go function.
type Function struct {
	Variables []string
	Err       error

	parsed []*numeric.Formula
	goFunc any
	beside any // a Go function for a second output, or nil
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

// Parameterised parses the coordinates of a curve or a surface. It refuses those that are all in other names than its parameters.
func Parameterised(method string, parameters []string, texts ...string) Function {
	fn := Formulas(numeric.Value, parameters, texts...)
	var strangers []string
	for _, formula := range fn.parsed {
		strangers = list.AppendNew(strangers, formula.Free()...)
	}
	usual := func(name string) bool {
		return slices.Contains([]string{"theta", "θ", "phi", "φ", "s", "t", "u", "x", "y"}, name)
	}
	if slices.ContainsFunc(parameters, fn.uses) || !slices.ContainsFunc(strangers, usual) {
		return fn
	}
	if len(parameters) == 1 {
		return Function{Err: fmt.Errorf("%s: the parameter is t, whose range T sets; write it in place of %s", method, strangers[slices.IndexFunc(strangers, usual)])}
	}
	return Function{Err: fmt.Errorf("%s: the parameters are u and v, whose ranges U and V set; write them in place of %s (Spherical takes a distance in theta and phi, and Polar a height in r and theta)",
		method, strings.Join(strangers, " and "))}
}

// GoFunction takes a Go function of the given variables.
func GoFunction(f any, variables ...string) Function {
	_, err := numeric.FromGo(f, variables...)
	return Function{Variables: variables, goFunc: f, Err: err}
}

// Beside returns a Go function with another of the same variables for its second output.
func (fn Function) Beside(f any) Function {
	fn.beside, fn.Err = f, cmp.Or(fn.Err, GoFunction(f, fn.Variables...).Err)
	return fn
}

// compile returns nil for no function. A Go function is judged afresh, since what it refers to may have changed.
func (fn Function) compile(lets map[string]float64) (*numeric.Func, error) {
	switch {
	case fn.beside != nil:
		first, _ := numeric.FromGo(fn.goFunc, fn.Variables...) // GoFunction has checked both
		second, _ := numeric.FromGo(fn.beside, fn.Variables...)
		return numeric.Join(first, second), nil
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
	all := make([]*numeric.Func, len(conditions))
	for i, condition := range conditions {
		fn, err := condition.compile(lets)
		if err != nil {
			return nil, err
		}
		all[i] = fn
	}
	return numeric.All(all...), nil
}
