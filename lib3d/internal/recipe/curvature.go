package recipe

import (
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const curvatureName = "curvature"

// Coloring is OnPlot for a formula that may also name the plot's curvature.
func (l *Layer) Coloring(text string) Function {
	fn := l.OnPlot(text)
	if !fn.uses(curvatureName) {
		return fn
	}
	return Formulas(numeric.Value, slices.Concat(l.parameters(), SpaceVariables, []string{curvatureName}), text)
}

// withCurvature returns a function from Coloring as one of the plot's parameters, or if it has none of x, y and z.
// The curvature is that of the plot once it is moved.
func (j *job) withCurvature(fn *numeric.Func, plot *drawing.Drawing, move geom.Matrix, parametric bool) (*numeric.Func, error) {
	f := j.form(plot)
	back, invertible := move.Inverse()
	switch {
	case j.Fill != nil || j.recipe.Function.Variables == nil:
	case parametric:
		c := f.charts[0]
		return fn.Given(c.point, curvatureOf(affine(move).Of(c.point)).Of(c.inset())), nil
	case f.level != nil && invertible:
		return fn.Given(levelCurvature(f.level.Of(affine(back)), f.dimension).Of(affine(move))), nil
	case len(f.charts) == 1: // a graph, whose parameters are the first coordinates
		return fn.Given(curvatureOf(affine(move).Of(f.charts[0].point)).Of(affine(geom.Identity()))), nil
	}
	return nil, errors.New("ColorBy: only a curve or a surface that a function gives has a curvature, such as a Curve, a Plot, a Parametric or an Implicit")
}

// inset returns the function that keeps parameters just off the ends of their ranges, where a sphere has its poles.
func (c chart) inset() *numeric.Func {
	var held []string
	for k, span := range c.ranges {
		margin := 1e-6 * (span.Max - span.Min)
		held = append(held, fmt.Sprintf("clamp(%s, %s, %s)", [...]string{"first", "second"}[k], literal(span.Min+margin), literal(span.Max-margin)))
	}
	return combine(len(held), nil, nil, held...)
}

// curvatureOf returns the curvature of a curve, or Gauss's of a surface, as a function of its parameters.
func curvatureOf(point *numeric.Func) *numeric.Func {
	if point.Inputs() == 1 {
		return combine(1, []*numeric.Func{point.D(0), point.D(0, 0)}, componentsOf("u", "v"), "hypot("+crossed[0]+", "+crossed[1]+", "+crossed[2]+")/hypot(ux, uy, uz)^3")
	}
	normal := func(name string) string {
		return fmt.Sprintf("(%[1]sx*%[2]s + %[1]sy*%[3]s + %[1]sz*%[4]s)", name, crossed[0], crossed[1], crossed[2])
	}
	parts := []*numeric.Func{point.D(0), point.D(1), point.D(0, 0), point.D(0, 1), point.D(1, 1)}
	formula := fmt.Sprintf("(%s*%s - %s^2)/(%s^2 + %s^2 + %s^2)^2", normal("l"), normal("n"), normal("m"), crossed[0], crossed[1], crossed[2])
	return combine(2, parts, componentsOf("u", "v", "l", "m", "n"), formula)
}

// levelCurvature returns that of a function's level curves, or Gauss's of its level surfaces, as a function of x, y and z.
func levelCurvature(level *numeric.Func, dimension int) *numeric.Func {
	gradient := level.Gradient()
	parts, names := []*numeric.Func{gradient, gradient.D(0), gradient.D(1), gradient.D(2)}, componentsOf("g", "a", "b", "c")
	if dimension == 1 {
		return combine(3, parts, names, "abs(ax*gy^2 - 2ay*gx*gy + by*gx^2)/hypot(gx, gy)^3")
	}
	// The adjugate of the second derivatives, taken on the gradient twice.
	const squares = "gx^2*(by*cz - bz^2) + gy^2*(ax*cz - az^2) + gz^2*(ax*by - ay^2)"
	const products = "gx*gy*(az*bz - ay*cz) + gx*gz*(ay*bz - az*by) + gy*gz*(ay*az - ax*bz)"
	return combine(3, parts, names, "("+squares+" + 2("+products+"))/(gx^2 + gy^2 + gz^2)^2")
}

// componentsOf names the three components of each of some vectors.
func componentsOf(vectors ...string) (names []string) {
	for _, name := range vectors {
		names = append(names, name+"x", name+"y", name+"z")
	}
	return names
}
