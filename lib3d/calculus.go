package lib3d

import (
	"errors"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const maxBoxes = 100_000

// onNewest draws a part on the newest plot of a subject. If there is none, the mistake is what it needs.
func (f *Figure) onNewest(subject recipe.Subject, p recipe.Part, needs string) *Figure {
	return f.edit(func(g *Figure) error {
		for i, l := range slices.Backward(g.layers) {
			if l.Recipe.Subject == subject {
				g.addPart(i, p)
				return nil
			}
		}
		if len(g.layers) == 0 {
			return errEmpty
		}
		return errors.New(needs)
	})
}

// onGraph draws a part that needs a derivative on the newest graph of a function.
func (f *Figure) onGraph(method string, p recipe.Part) *Figure {
	return f.onNewest(recipe.OfGraph, p, method+" needs the graph of a function, from Plot or PlotFunc")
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
// In a figure with no graph, it lies on top of the first layer, such as a Grid; so do Constraint, Mark and Riemann.
func (f *Figure) Path(xs, ys []float64) *Figure {
	path, err := recipe.Path(xs, ys)
	if err != nil {
		return f.fail(err)
	}
	return f.onTop(path)
}

// Constraint draws the curve on the newest graph where an equation in x and y holds, such as "x^2 + y^2 = 1".
func (f *Figure) Constraint(equation string) *Figure {
	return f.onTop(recipe.Constraint(recipe.Formulas(numeric.Equation, recipe.PlaneVariables, equation)))
}

// ConstraintFunc draws the curve on the newest graph where g(x, y) = 0.
func (f *Figure) ConstraintFunc(g func(x, y float64) float64) *Figure {
	return f.onTop(recipe.Constraint(recipe.GoFunction(g, "x", "y")))
}

// Mark puts a dot on the newest graph above (x, y), with a label unless that is empty.
func (f *Figure) Mark(x, y float64, text string) *Figure {
	return f.checkText("Mark", text).onTop(recipe.Mark(x, y, text))
}

// TangentPlane draws the plane that touches the newest graph above (x, y), and the point where it does.
// It is an error if the function has no derivative there.
func (f *Figure) TangentPlane(x, y float64) *Figure {
	return f.onGraph("TangentPlane", recipe.TangentPlane(x, y))
}

// Gradient draws an arrow from the newest graph above (x, y) in the direction of steepest ascent.
// It is tangent to the graph, and from above it points along the gradient.
func (f *Figure) Gradient(x, y float64) *Figure { return f.onGraph("Gradient", recipe.Gradient(x, y)) }

// Gradients draws the newest graph's gradient as nx by ny arrows on the floor of the box, or on its ContourMap.
// The arrows share one scale, on which the longest fills its cell. There may be 200 each way.
func (f *Figure) Gradients(nx, ny int) *Figure {
	if min(nx, ny) < 1 || max(nx, ny) > 200 {
		return f.failf("Gradients(%d, %d): each count runs from 1 to 200", nx, ny)
	}
	return f.onGraph("Gradients", recipe.Gradients(nx, ny))
}

// Riemann takes a count for each variable of the newest graph, and draws so many boxes, or rectangles on a Plot2D,
// from zero to the height at the middle of each cell. Their signed sum is written under the plot, and RiemannSum
// returns it. Cells whose middle Where drops get no box. There may be 100,000.
func (f *Figure) Riemann(counts ...int) *Figure {
	call := phrase.Call("Riemann", list.Map(counts, func(n int) float64 { return float64(n) })...)
	boxes := 1.0
	for _, n := range counts {
		boxes *= float64(max(n, 0))
	}
	switch {
	case boxes < 1 || boxes > maxBoxes:
		return f.failf("%s: the number of boxes runs from 1 to %d", call, maxBoxes)
	case len(counts) == 1:
		return f.onNewest(recipe.OfFlatGraph, recipe.FlatRiemann(counts[0]), call+": one count needs a Plot2D; a surface takes one each for x and y")
	case len(counts) != 2 || f.allFlat():
		return f.failf("%s: give one count for a Plot2D, or one each for x and y of a surface", call)
	}
	nx, ny := counts[0], counts[1]
	// A translucent graph is hard to make out among the boxes without its rim.
	return f.onTop(recipe.Riemann(nx, ny)).restylePlot(func(s *drawing.Style) { s.Rim = true })
}

// RiemannSum returns the signed volume of the boxes that Riemann drew last. It is NaN if the figure has none, or a mistake.
func (f *Figure) RiemannSum() float64 {
	sum := math.NaN()
	p, err := f.picture(host.Context())
	if err != nil {
		return sum
	}
	for _, s := range p.Stages {
		for _, piece := range s.Pieces {
			if r := piece.Reading; r != nil && r.Name == recipe.RiemannSum {
				sum = r.Value
			}
		}
	}
	return sum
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
