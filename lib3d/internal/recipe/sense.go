package recipe

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// turning returns twice the area that closed curves enclose anticlockwise, or zero if any is open.
func turning(curves []drawing.Curve) (area float64) {
	for _, c := range curves {
		for _, run := range drawing.Runs(c.Points) {
			if run[0].Distance(run[len(run)-1]) > 1e-7*geom.BoxOf(run...).Size().Length() {
				return 0
			}
			for i := 2; i < len(run); i++ {
				area += run[i-1].Sub(run[0]).Cross(run[i].Sub(run[0])).Z
			}
		}
	}
	return area
}

// sense is −1 if a plot is closed and the normals that its function gives point in, and otherwise 1.
func sense(plot *drawing.Drawing) float64 {
	if plot.Flat && turning(plot.Curves) < 0 || !plot.Flat && plot.InsideOut() {
		return -1
	}
	return 1
}

// sense is that of a level set, whose function's gradient gives its normals.
func (f form) sense(plot *drawing.Drawing) float64 {
	if f.level == nil || !plot.Flat {
		return sense(plot)
	}
	return sense(&drawing.Drawing{Curves: risingToTheRight(plot.Curves, f.level), Hints: plot.Hints})
}

// risingToTheRight returns level curves in the direction in which their function is greater on their right.
func risingToTheRight(curves []drawing.Curve, level *numeric.Func) []drawing.Curve {
	gradient := level.Gradient().Evaluator()
	curves = slices.Clone(curves)
	for k, c := range curves {
		var votes float64
		for i := 1; i < len(c.Points); i += 1 + len(c.Points)/16 {
			if vote := vectorAt(gradient, c.Points[i]).Normalize().Cross(c.Points[i].Sub(c.Points[i-1]).Normalize()).Z; !math.IsNaN(vote) {
				votes += vote
			}
		}
		if votes < 0 {
			curves[k] = reversed(c)
		}
	}
	return curves
}

func reversed(c drawing.Curve) drawing.Curve {
	c.Points = slices.Clone(c.Points)
	slices.Reverse(c.Points)
	return c
}

// directed returns level curves that run anticlockwise if they are closed, and otherwise have the greater values on their right.
func directed(curves []drawing.Curve, level *numeric.Func) []drawing.Curve {
	curves = risingToTheRight(curves, level)
	if turning(curves) >= 0 {
		return curves
	}
	for k, c := range curves {
		curves[k] = reversed(c)
	}
	return curves
}
