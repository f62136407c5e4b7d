package recipe

import (
	"cmp"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Gradient returns an arrow from a graph above (x, y) in the direction of steepest ascent.
func Gradient(x, y float64) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		at, slope, err := j.tangentAt("Gradient", x, y)
		if err != nil {
			return nil, err
		}
		d := markAt(at, "")
		d.Trimmed, d.Square = true, drawing.SquareInPlan
		size := plot.Bounds().Size()
		if math.Abs(slope.X)*size.X+math.Abs(slope.Y)*size.Y <= 1e-8*size.Z {
			d.Notes = []string{fmt.Sprintf("the gradient at (%g, %g) is zero", x, y)}
			return d, nil
		}
		way := geom.V(slope.X, slope.Y, slope.Dot(slope))
		length := lengthInBox(way, plot)
		if longer := max(size.X, size.Y); longer <= drawing.MostSquared*min(size.X, size.Y) {
			length = lengthInBox(way.Mul(geom.V(size.X/longer, size.Y/longer, 1)), plot) // x and y will share a scale
		}
		d.Arrows = []drawing.Arrow{{From: at, To: at.Add(way.Scale(0.22 / length))}}
		return d, nil
	}
	return Part{Style: drawing.Style{Color: &red, OnTop: true}, Thin: true, draw: draw}
}

// Gradients returns a graph's gradient as nx by ny arrows on the floor, the longest of which fills its cell.
func Gradients(nx, ny int) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		var points, slopes []geom.Vector
		evaluator, longest := j.function.Evaluator(), 0.0
		err := j.cellMiddles(j.shownPlan(plot), nx, ny, func(p geom.Vector, cell geom.Point) {
			if slope, ok := j.slope(evaluator, p); ok {
				points = append(points, p)
				slopes = append(slopes, geom.V(slope.X, slope.Y, 0))
				longest = max(longest, math.Hypot(slope.X/cell.X, slope.Y/cell.Y))
			}
		})
		d := &drawing.Drawing{Trimmed: true, OnFloor: true, Hints: drawing.Hints{Square: drawing.SquareInPlan}}
		top := plot.Bounds().Max.Z // a height that no log axis cuts off before they reach the floor
		for i, p := range points {
			middle, half := geom.V(p.X, p.Y, top), slopes[i].Scale(0.48/cmp.Or(longest, 1))
			d.Arrows = append(d.Arrows, drawing.Arrow{From: middle.Sub(half), To: middle.Add(half), Value: p.Z})
		}
		return d, cmp.Or(err, evaluator.Err())
	}
	return Part{Thin: true, draw: draw}
}

// LevelGradient returns an arrow from a point of the plane along the gradient of a level curve's function.
func LevelGradient(at geom.Vector) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		var gradient geom.Vector
		for axis := range 2 {
			slope, err := Derivative(j.function, [3]float64{at.X, at.Y}, []int{axis})
			if err != nil || !scale.Finite(slope) {
				return nil, cmp.Or(err, fmt.Errorf("Gradient(%g, %g): the function has no derivative there", at.X, at.Y))
			}
			gradient = gradient.WithComponent(axis, slope)
		}
		d := markAt(at, "")
		d.Square = drawing.SquareInPlan
		if gradient == (geom.Vector{}) {
			d.Notes = []string{fmt.Sprintf("the gradient at (%g, %g) is zero", at.X, at.Y)}
			return d, nil
		}
		d.Arrows = []drawing.Arrow{{From: at, To: at.Add(gradient.Normalize().Scale(0.12 * plot.Bounds().Extend(at).Size().Length()))}}
		return d, nil
	}
	return Part{Style: drawing.Style{Color: &blue}, Thin: true, draw: draw}
}
