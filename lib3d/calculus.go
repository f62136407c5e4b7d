package lib3d

import (
	"cmp"
	"errors"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// onNewest draws a part on the newest plot that suits it. If there is none, the mistake is what it needs.
func (f *Figure) onNewest(suits func(*recipe.Recipe) bool, needs string, part func(*recipe.Layer) (recipe.Part, error)) *Figure {
	return f.edit(func(g *Figure) error {
		for i, l := range slices.Backward(g.layers) {
			if !suits(l.Recipe) {
				continue
			}
			p, err := part(g.layers[i])
			if err = cmp.Or(err, p.Function.Err); err == nil {
				g.addPart(i, p)
			}
			return err
		}
		if len(g.layers) == 0 {
			return errEmpty
		}
		return errors.New(needs)
	})
}

// always is for a part that is the same on any plot.
func always(p recipe.Part) func(*recipe.Layer) (recipe.Part, error) {
	return func(*recipe.Layer) (recipe.Part, error) { return p, nil }
}

// focused is for a part that is drawn at a point, which the plot's default ranges are to hold.
func focused(p recipe.Part, at ...float64) func(*recipe.Layer) (recipe.Part, error) {
	return func(l *recipe.Layer) (recipe.Part, error) {
		l.Focus(at...)
		return p, nil
	}
}

func isOf(subjects ...recipe.Subject) func(*recipe.Recipe) bool {
	return func(r *recipe.Recipe) bool { return slices.Contains(subjects, r.Subject) }
}

// onGraph draws a part that needs a derivative on the newest graph of a function of x and y.
func (f *Figure) onGraph(method string, p recipe.Part, at ...float64) *Figure {
	return f.onNewest(isOf(recipe.OfGraph), method+" needs the graph of a function of x and y, from Plot or PlotFunc", focused(p, at...))
}

// onTop draws a part on the newest graph of a function, or where there is none on top of the first layer's surface.
func (f *Figure) onTop(p recipe.Part) *Figure {
	if p.Function.Err != nil {
		return f.fail(p.Function.Err)
	}
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		i := len(g.layers) - 1
		for i > 0 && g.layers[i].Recipe.Subject != recipe.OfGraph {
			i--
		}
		g.addPart(i, p)
		return nil
	})
}

// Path lifts a path in the xy plane onto the newest graph. Its straight steps follow the surface, and it breaks at
// a point that is not finite. A path that stays at one point is a dot.
// In a figure with no graph, it lies on top of the first layer, such as a Grid; so do Mark and Riemann.
func (f *Figure) Path(xs, ys []float64) *Figure {
	path, err := recipe.Path(xs, ys)
	if err != nil {
		return f.fail(err)
	}
	return f.onTop(path)
}

// Constraint draws the curve on the newest graph where an equation in x and y holds, such as "x^2 + y^2 = 1".
// In a figure with no graph, it lies all round the first layer, as Intersect's does.
func (f *Figure) Constraint(equation string) *Figure {
	return f.constrain(recipe.Formulas(numeric.Equation, recipe.PlaneVariables, equation))
}

// ConstraintFunc draws the curve on the newest graph where g(x, y) = 0.
func (f *Figure) ConstraintFunc(g func(x, y float64) float64) *Figure {
	return f.constrain(recipe.GoFunction(g, "x", "y"))
}

// constrain lifts the curve onto a graph or lays it on a flat plot. Any other surface may lie above it more than once.
func (f *Figure) constrain(g recipe.Function) *Figure {
	if f != nil && f.panels != nil {
		return f.eachPanel(func(panel *Figure) *Figure { return panel.constrain(g) })
	}
	if f == nil || len(f.layers) == 0 || f.layers[0].Recipe.Hints.Flat || f.newestLayer(isOf(recipe.OfGraph)) != nil {
		return f.onTop(recipe.Constraint(g))
	}
	return f.onNewest(func(r *recipe.Recipe) bool { return r == f.layers[0].Recipe }, "", always(recipe.Intersect(g)))
}

// Mark puts a dot on the newest graph above (x, y), with a label unless that is empty.
func (f *Figure) Mark(x, y float64, text string) *Figure {
	return f.checkText("Mark", text).onTop(recipe.Mark(x, y, text))
}

// TangentPlane draws a patch of the plane that touches the newest graph above (x, y), and the point where it does.
// It is an error if the function has no derivative there.
func (f *Figure) TangentPlane(x, y float64) *Figure {
	const needs = "TangentPlane needs the graph of a function of x and y, from Plot or PlotFunc; TangentPlaneAt touches any surface, and TangentLine a curve"
	return f.onNewest(isOf(recipe.OfGraph), needs, focused(recipe.TangentPlane(x, y), x, y))
}

// Gradient draws an arrow from the newest graph above (x, y) in the direction of steepest ascent.
// It is tangent to the graph, and from above it points along the gradient.
// On an Implicit2D, it points along the gradient of the equation's left side less its right.
func (f *Figure) Gradient(x, y float64) *Figure {
	const needs = "Gradient needs the graph of a function of x and y, from Plot, or an Implicit2D; TangentPlaneAt shows the normal of any surface"
	return f.onNewest(isOf(recipe.OfGraph, recipe.OfFlatLevel), needs, func(l *recipe.Layer) (recipe.Part, error) {
		l.Focus(x, y)
		if l.Recipe.Subject == recipe.OfFlatLevel {
			return recipe.LevelGradient(geom.V(x, y, 0)), nil
		}
		return recipe.Gradient(x, y), nil
	})
}

// Gradients draws the newest graph's gradient as nx by ny arrows on the floor of the box, or on its ContourMap.
// The arrows share one scale, on which the longest fills its cell. There may be 200 each way.
func (f *Figure) Gradients(nx, ny int) *Figure {
	if min(nx, ny) < 1 || max(nx, ny) > 200 {
		return f.failf("Gradients(%d, %d): each count runs from 1 to 200", nx, ny)
	}
	return f.onGraph("Gradients", recipe.Gradients(nx, ny))
}

// SliceX cuts the newest plot with the plane x = at, and draws the plane and the curve where they meet.
func (f *Figure) SliceX(at float64) *Figure { return f.slice(0, at) }

// SliceY cuts the newest plot with the plane y = at, and draws the plane and the curve where they meet.
func (f *Figure) SliceY(at float64) *Figure { return f.slice(1, at) }

// SliceZ cuts the newest plot with the plane z = at, and draws the plane and the curve where they meet.
func (f *Figure) SliceZ(at float64) *Figure { return f.slice(2, at) }

func (f *Figure) slice(axis int, at float64) *Figure {
	if !scale.Finite(at) {
		return f.failf("Slice%c(%g): the place must be a finite number", "XYZ"[axis], at)
	}
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		g.addPart(g.newest.layer, recipe.Slice(axis, at))
		return nil
	})
}
