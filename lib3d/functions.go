package lib3d

import (
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// These constructors draw functions. Each takes a formula, and its Func twin a Go function.

// Plot draws the graph of a formula in x and y, such as "sin(x) * cos(y)", over [-3, 3]² unless X and Y say otherwise.
// Sampling adapts to the function: rims are smooth, jumps stay open and poles are cut.
func Plot(formula string) *Figure {
	return newFigure(recipe.Graph(recipe.Formulas(numeric.Value, recipe.PlaneVariables, formula)))
}

// PlotFunc is Plot for a Go function, which returns NaN where it is undefined.
func PlotFunc(f func(x, y float64) float64) *Figure {
	return newFigure(recipe.Graph(recipe.GoFunction(f, "x", "y")))
}

// Parametric draws the surface whose coordinates are formulas in u and v. Both run from 0 to 2π unless U and V say otherwise.
func Parametric(x, y, z string) *Figure {
	return newFigure(recipe.Parametric(recipe.Parameterised("Parametric", []string{"u", "v"}, x, y, z)))
}

// ParametricFunc is Parametric for a Go function, which returns the point at (u, v).
// U and V set their ranges, which are [0, 2π].
func ParametricFunc(f func(u, v float64) (x, y, z float64)) *Figure {
	return newFigure(recipe.Parametric(recipe.GoFunction(f, "u", "v")))
}

// Polar draws the graph of a formula in r and theta over a disc. U sets the range of r, which is [0, 3],
// and V that of theta, which is [0, 2π].
func Polar(formula string) *Figure {
	return newFigure(recipe.Polar(recipe.Formulas(numeric.Value, []string{"r", "theta"}, formula)))
}

// PolarFunc is Polar for a Go function, which returns the height at radius r and angle theta, in radians.
// U sets the range of r, which is [0, 3], and V that of theta.
func PolarFunc(f func(r, theta float64) float64) *Figure {
	return newFigure(recipe.Polar(recipe.GoFunction(f, "r", "theta")))
}

// Spherical draws the surface whose distance from the origin is a formula in theta, the angle round the z axis
// from +x, and phi, the angle down from +z. U sets the range of theta, which is [0, 2π], and V that of phi, which is [0, π].
func Spherical(formula string) *Figure {
	return newFigure(recipe.Spherical(recipe.Formulas(numeric.Value, []string{"theta", "phi"}, formula)))
}

// SphericalFunc is Spherical for a Go function, which returns the distance from the origin at theta, round the z axis,
// and phi, down from +z, in radians. U and V set their ranges.
func SphericalFunc(f func(theta, phi float64) float64) *Figure {
	return newFigure(recipe.Spherical(recipe.GoFunction(f, "theta", "phi")))
}

// Curve draws the curve whose coordinates are formulas in t, which runs from 0 to 2π unless T says otherwise.
func Curve(x, y, z string) *Figure {
	return newFigure(recipe.Curve(recipe.Parameterised("Curve", []string{"t"}, x, y, z)))
}

// CurveFunc is Curve for a Go function, which returns the point at t. T sets the range of t, which is [0, 2π].
func CurveFunc(f func(t float64) (x, y, z float64)) *Figure {
	return newFigure(recipe.Curve(recipe.GoFunction(f, "t")))
}

// Implicit draws the surface on which an equation in x, y and z holds, such as "x^2 + y^2 - z^2 = 1".
// It looks in [-3, 3]³, which grows to hold a bounded surface, unless X, Y and Z say otherwise.
// A closed surface is watertight, and is saved facing out. Lone lines and points of solutions are drawn as such.
func Implicit(equation string) *Figure {
	return newFigure(recipe.Implicit(recipe.Formulas(numeric.Equation, recipe.SpaceVariables, equation)))
}

// ImplicitFunc is Implicit for the surface f(x, y, z) = 0. It looks in [-3, 3]³, which grows to hold
// a bounded surface, unless X, Y and Z say otherwise.
func ImplicitFunc(f func(x, y, z float64) float64) *Figure {
	return newFigure(recipe.Implicit(recipe.GoFunction(f, recipe.SpaceVariables...)))
}

// Complex draws a formula in z = x + iy, such as "(z^2 - 1)/(z^2 + 1)": its modulus as height and its phase as hue.
// X and Y set the ranges of the real and imaginary parts, which are [-3, 3]. Zeros reach the floor and poles are cut.
func Complex(formula string) *Figure {
	return newFigure(recipe.Complex(recipe.Formulas(numeric.Complex, []string{"z"}, formula)))
}

// ComplexFunc is Complex for a Go function, such as cmplx.Sqrt: its modulus as height and its phase as hue.
// X and Y set the ranges of the real and imaginary parts, which are [-3, 3].
func ComplexFunc(f func(z complex128) complex128) *Figure {
	return newFigure(recipe.Complex(recipe.GoFunction(f, "z")))
}

// Field draws the vector field whose components are formulas in x, y and z, as arrows whose length and colour show its size.
// It fills [-3, 3]³ with 7 × 7 × 5 arrows unless X, Y, Z and Samples say otherwise.
// Samples(15, 15, 1) draws a field in the plane.
func Field(x, y, z string) *Figure {
	return newFigure(recipe.Field(recipe.Formulas(numeric.Value, recipe.SpaceVariables, x, y, z)))
}

// FieldFunc is Field for a Go function, which returns the vector at a point.
// X, Y and Z set the box, which is [-3, 3]³, and Samples the number of arrows each way.
func FieldFunc(f func(x, y, z float64) (fx, fy, fz float64)) *Figure {
	return newFigure(recipe.Field(recipe.GoFunction(f, recipe.SpaceVariables...)))
}
