package lib3d

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// An Expression is a function of x, y and z, or one of its derivatives, whose values can be asked for. It never changes.
// Like Column, its methods panic on a mistake, which in a notebook is an error.
type Expression struct {
	formula *numeric.Formula
	goFunc  func(x, y, z float64) float64
	lets    map[string]float64
	by      []int // the variables by which it is differentiated, in turn
}

// maxOrder bounds the size of a derivative's exact form.
const maxOrder = 30

// Formula reads a formula in x, y and z, for its values and its exact derivatives.
//
//	lib3d.Formula("x^2*y").D("x").At(1, 2) // 4
func Formula(formula string) Expression {
	parsed, err := numeric.Parse(numeric.Value, formula, recipe.SpaceVariables...)
	if err != nil {
		panic(err)
	}
	return Expression{formula: parsed}
}

// FormulaFunc is Formula for a Go function. Its derivatives are exact if it is a plain calculation in a cell, and are otherwise estimated.
func FormulaFunc(f func(x, y, z float64) float64) Expression { return Expression{goFunc: f} }

// Let gives a value to a free name in the formula.
func (e Expression) Let(name string, value float64) Expression {
	if slices.Contains(recipe.SpaceVariables, name) {
		panic(fmt.Errorf("Let(%q, %g): %[1]s is a variable, to which At gives a value", name, value))
	}
	lets := map[string]float64{}
	maps.Copy(lets, e.lets)
	lets[name] = value
	e.lets = lets
	return e
}

// D returns the partial derivative by each of the variables in turn, which are "x", "y" or "z". There may be 30 in all.
func (e Expression) D(variables ...string) Expression {
	e.by = slices.Clone(e.by)
	for _, name := range variables {
		if !slices.Contains(recipe.SpaceVariables, name) {
			panic(fmt.Errorf(`D(%q): the variables are "x", "y" and "z"; for a mixed derivative write D("x", "y")`, name))
		}
		e.by = append(e.by, slices.Index(recipe.SpaceVariables, name))
	}
	if len(variables) == 0 || len(e.by) > maxOrder {
		panic(fmt.Errorf("D: give from 1 to %d variables in all", maxOrder))
	}
	return e
}

// At returns the value at x, y and z, of which those that the formula does not use may be left off the end.
// It is NaN where the function is undefined, or has no such derivative.
func (e Expression) At(point ...float64) float64 {
	value, err := e.at(point)
	if err != nil {
		panic(fmt.Errorf("%s: %w", phrase.Call("At", point...), err))
	}
	return value
}

func (e Expression) at(point []float64) (float64, error) {
	if needed := e.variables(); len(point) < needed || len(point) > 3 {
		return 0, fmt.Errorf("give %s, in that order", strings.Join(recipe.SpaceVariables[:max(needed, min(len(point), 3))], ", "))
	}
	f, err := numeric.FromGo(e.goFunc, recipe.SpaceVariables...)
	if e.formula != nil {
		f, err = numeric.Compile(e.lets, e.formula)
	}
	if err != nil {
		return 0, err
	}
	var at [3]float64
	copy(at[:], point)
	return recipe.Derivative(f, at, e.by)
}

// variables returns how many of x, y and z must have values.
func (e Expression) variables() (count int) {
	for i, names := range [][]string{{"x"}, {"y", "r", "theta"}, {"z", "rho", "phi"}} {
		uses := func(name string) bool {
			_, set := e.lets[name]
			return e.formula != nil && e.formula.Uses(name) && !set
		}
		if slices.ContainsFunc(names, uses) {
			count = i + 1
		}
	}
	return count
}

// String returns the formula, after the derivatives that are taken of it.
func (e Expression) String() string {
	text := "f(x, y, z)"
	if e.formula != nil {
		text = e.formula.String()
	}
	if len(e.by) > 0 {
		text = "(" + text + ")"
	}
	for _, axis := range e.by {
		text = "∂/∂" + recipe.SpaceVariables[axis] + " " + text
	}
	return text
}
