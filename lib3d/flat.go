package lib3d

import (
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// These constructors draw in the plane. A figure has flat axes while all that it holds lies in z = 0.

// Plot2D draws the graph of a formula in x, such as "sin(x)/x", over [-3, 3] unless X says otherwise.
// Added to a plot of data, it spans that. Sampling adapts to the function: jumps stay open and poles are cut.
func Plot2D(formula string) *Figure {
	return newFigure(recipe.FlatGraph(recipe.Formulas(numeric.Value, []string{"x"}, formula)))
}

// Plot2DFunc is Plot2D for a Go function, such as math.Sin, which returns NaN where it is undefined.
func Plot2DFunc(f func(x float64) float64) *Figure {
	return newFigure(recipe.FlatGraph(recipe.GoFunction(f, "x")))
}

// Polar2D draws the curve whose distance from the origin is a formula in theta, which runs from 0 to 2π unless V says otherwise.
func Polar2D(formula string) *Figure {
	return newFigure(recipe.FlatPolar(recipe.Formulas(numeric.Value, []string{"theta"}, formula)))
}

// Polar2DFunc is Polar2D for a Go function, which returns the distance at an angle in radians. V sets its range, which is [0, 2π].
func Polar2DFunc(f func(theta float64) float64) *Figure {
	return newFigure(recipe.FlatPolar(recipe.GoFunction(f, "theta")))
}

// Curve2D draws the curve whose coordinates are formulas in t, which runs from 0 to 2π unless T says otherwise.
func Curve2D(x, y string) *Figure {
	return newFigure(recipe.FlatCurve(recipe.Parameterised("Curve2D", []string{"t"}, x, y)))
}

// Curve2DFunc is Curve2D for a Go function, which returns the point at t. T sets the range of t, which is [0, 2π].
func Curve2DFunc(f func(t float64) (x, y float64)) *Figure {
	return newFigure(recipe.FlatCurve(recipe.GoFunction(f, "t")))
}

// Implicit2D draws the curve on which an equation in x and y holds, such as "x^3 + y^3 = 3x*y".
// An axis with no range holds the whole curve if that is bounded, and otherwise runs over [-3, 3].
func Implicit2D(equation string) *Figure {
	return newFigure(recipe.FlatImplicit(recipe.Formulas(numeric.Equation, recipe.PlaneVariables, equation)))
}

// Implicit2DFunc is Implicit2D for the curve f(x, y) = 0.
func Implicit2DFunc(f func(x, y float64) float64) *Figure {
	return newFigure(recipe.FlatImplicit(recipe.GoFunction(f, "x", "y")))
}

// Region2D shades the part of the plane where a condition holds, such as "2x^2 <= y <= 1 + x^2", and outlines it.
// An axis with no range holds the whole region if that is bounded, and otherwise runs over [-3, 3].
func Region2D(condition string) *Figure {
	return newFigure(recipe.FlatRegion(recipe.Formulas(numeric.Condition, recipe.PlaneVariables, condition)))
}

// Region2DFunc is Region2D for the points at which a Go function returns true.
func Region2DFunc(inside func(x, y float64) bool) *Figure {
	return newFigure(recipe.FlatRegion(recipe.GoFunction(inside, "x", "y")))
}

// Field2D draws the vector field whose components are formulas in x and y, as arrows whose length and colour show its size.
// It fills [-3, 3]² unless X and Y say otherwise, and Samples sets the number of arrows each way.
func Field2D(x, y string) *Figure {
	return newFigure(recipe.FlatField(recipe.Formulas(numeric.Value, recipe.PlaneVariables, x, y)))
}

// Field2DFunc is Field2D for a Go function, which returns the vector at a point.
func Field2DFunc(f func(x, y float64) (fx, fy float64)) *Figure {
	return newFigure(recipe.FlatField(recipe.GoFunction(f, "x", "y")))
}

// SlopeField draws short strokes whose slope is a formula in x and y: the equation y′ = f(x, y).
// StreamlineThrough(x, y, 0) adds the solution through a point, and Streamlines several.
func SlopeField(formula string) *Figure {
	return newFigure(recipe.SlopeField(recipe.Formulas(numeric.Value, recipe.PlaneVariables, formula)))
}

// SlopeFieldFunc is SlopeField for a Go function, which returns the slope at a point.
func SlopeFieldFunc(f func(x, y float64) float64) *Figure {
	return newFigure(recipe.SlopeField(recipe.GoFunction(f, "x", "y")))
}

// Complex2D draws the phase portrait of a formula in z = x + iy: its phase as hue, with a ring of shade wherever its
// modulus doubles. X and Y set the ranges of the real and imaginary parts, which are [-3, 3].
func Complex2D(formula string) *Figure {
	return newFigure(recipe.PhasePortrait(recipe.Formulas(numeric.Complex, []string{"z"}, formula)))
}

// Complex2DFunc is Complex2D for a Go function, such as cmplx.Sqrt.
func Complex2DFunc(f func(z complex128) complex128) *Figure {
	return newFigure(recipe.PhasePortrait(recipe.GoFunction(f, "z")))
}

// FillTo makes the newest Plot or Polar the solid between its graph and the plane z = level, over the part that Where keeps.
// It shades the region between a Plot2D or a Line2D and the line y = level, or between a Polar2D and the circle r = level.
func (f *Figure) FillTo(level float64) *Figure {
	if !scale.Finite(level) {
		return f.failf("FillTo(%g): the level must be a finite number", level)
	}
	const needs = "FillTo needs a graph, a polar curve or a Line2D; Region and Region2D fill where a condition holds"
	return f.editData(recipe.ReadsFill, needs, func(l *recipe.Layer) error {
		l.Fill = &level
		return nil
	})
}

// allFlat reports whether the figure has only flat plots.
func (f *Figure) allFlat() bool {
	return f != nil && len(f.layers) > 0 && f.newestLayer(func(r *recipe.Recipe) bool { return !r.Hints.Flat }) == nil
}
