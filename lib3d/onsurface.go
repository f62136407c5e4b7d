package lib3d

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const maxNormals = 2500

// eachPanel applies a method that must look at a figure's layers to each figure of a gallery.
func (f *Figure) eachPanel(method func(*Figure) *Figure) *Figure {
	return f.adjust(func(g *Figure) { *g = *method(g) })
}

// onPlot draws a part on the newest plot, passing by points, labels, arrows and fields if there is any other.
func (f *Figure) onPlot(part func(*recipe.Layer) (recipe.Part, error)) *Figure {
	isMain := func(r *recipe.Recipe) bool { return !r.Subject.Accompanies() }
	if f != nil && f.panels != nil {
		return f.eachPanel(func(g *Figure) *Figure { return g.onPlot(part) })
	}
	if f != nil && f.newestLayer(isMain) == nil {
		return f.onNewest(func(*recipe.Recipe) bool { return true }, "", part)
	}
	return f.onNewest(isMain, "", part)
}

// Normals draws arrows that stand square on the newest surface, or on a flat curve. Two counts divide a surface's
// variables; otherwise so many arrows, or as many as their product, are evenly spread. There may be 2,500.
//
// They point out of anything closed, and away from the origin on Spherical. Otherwise they point up from a graph,
// along ∂u × ∂v, towards where an equation's left side exceeds its right, or to the right of a flat curve.
func (f *Figure) Normals(counts ...int) *Figure {
	total := 1.0
	for _, n := range counts {
		total *= float64(max(n, 0))
	}
	if len(counts) < 1 || len(counts) > 2 || total < 1 || total > maxNormals {
		call := phrase.Call("Normals", list.Map(counts, func(n int) float64 { return float64(n) })...)
		return f.failf("%s: give one count or two, for 1 to %d arrows in all", call, maxNormals)
	}
	return f.onPlot(always(recipe.Normals(slices.Clone(counts))))
}

// FieldOn draws a vector field as arrows that start on the newest surface or curve, with lengths in proportion.
// It takes three components in x, y and z, or on a flat plot two. A surface turns translucent, unless Opacity has been set.
func (f *Figure) FieldOn(components ...string) *Figure {
	return f.onPlot(func(l *recipe.Layer) (recipe.Part, error) {
		all, err := l.FieldComponents(components)
		if err != nil {
			return recipe.Part{}, fmt.Errorf("FieldOn: %w", err)
		}
		return fieldOn(l, recipe.Formulas(numeric.Value, recipe.SpaceVariables, all...)), nil
	})
}

// FieldOnFunc is FieldOn for a Go function, which returns the vector at a point. On a flat plot, z is 0.
func (f *Figure) FieldOnFunc(field func(x, y, z float64) (fx, fy, fz float64)) *Figure {
	return f.onPlot(func(l *recipe.Layer) (recipe.Part, error) {
		return fieldOn(l, recipe.GoFunction(field, recipe.SpaceVariables...)), nil
	})
}

func fieldOn(l *recipe.Layer, field recipe.Function) recipe.Part {
	if !l.Recipe.Hints.Flat && !isCurve(l.Recipe) {
		l.Restyle(0, recipe.Veil)
	}
	return recipe.FieldOn(field)
}

// Intersect draws the curves of the newest surface, or the points of the newest curve, at which an equation
// in x, y and z holds. Oriented shows them running anticlockwise round the part where its left side is the less.
//
//	lib3d.Sphere(2).Intersect("(x-1)^2 + y^2 = 1")
func (f *Figure) Intersect(equation string) *Figure {
	return f.onPlot(always(recipe.Intersect(recipe.Formulas(numeric.Equation, recipe.SpaceVariables, equation))))
}

// IntersectFunc is Intersect for the surface g(x, y, z) = 0.
func (f *Figure) IntersectFunc(g func(x, y, z float64) float64) *Figure {
	return f.onPlot(always(recipe.Intersect(recipe.GoFunction(g, recipe.SpaceVariables...))))
}

// TracesX draws the curves in which the planes x = each value cut the newest surface, without the planes.
func (f *Figure) TracesX(values ...float64) *Figure { return f.traces(0, values) }

// TracesY draws the curves in which the planes y = each value cut the newest surface, without the planes.
func (f *Figure) TracesY(values ...float64) *Figure { return f.traces(1, values) }

// TracesZ draws the curves in which the planes z = each value cut the newest surface, without the planes.
func (f *Figure) TracesZ(values ...float64) *Figure { return f.traces(2, values) }

func (f *Figure) traces(axis int, values []float64) *Figure {
	if len(values) < 1 || len(values) > maxContours || !scale.Finite(values...) {
		return f.failf("Traces%c: give 1 to %d values, all finite", "XYZ"[axis], maxContours)
	}
	return f.onPlot(always(recipe.Traces(axis, slices.Compact(list.Sorted(values)))))
}

// ContoursOf draws the level curves of a formula in x, y and z on the newest surface, or across a flat plot, at about
// n round values, up to 500. A surface for which you have chosen no colours takes those of the formula.
func (f *Figure) ContoursOf(formula string, n int) *Figure {
	return f.contoursOf(recipe.Formulas(numeric.Value, recipe.SpaceVariables, formula), n)
}

// ContoursOfFunc is ContoursOf for a Go function of the point.
func (f *Figure) ContoursOfFunc(value func(x, y, z float64) float64, n int) *Figure {
	return f.contoursOf(recipe.GoFunction(value, recipe.SpaceVariables...), n)
}

func (f *Figure) contoursOf(fn recipe.Function, n int) *Figure {
	if n < 1 || n > maxContours {
		return f.failf("ContoursOf(…, %d): the number of levels runs from 1 to %d", n, maxContours)
	}
	return f.onPlot(func(l *recipe.Layer) (recipe.Part, error) { return l.ContoursOf(fn, n), nil })
}
