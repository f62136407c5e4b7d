package recipe

import (
	"cmp"
	"fmt"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// The default colours of what is drawn on a graph stand out from the default colour map.
var (
	red     = color.NRGBA{0xe0, 0x2d, 0x2d, 255}
	orange  = color.NRGBA{0xf5, 0x9a, 0x3c, 255}
	blue    = color.NRGBA{0x1f, 0x77, 0xff, 255}
	magenta = color.NRGBA{0xd9, 0x33, 0x84, 255}
)

// boldWidth is that of a curve drawn on a surface, in pixels.
const boldWidth = 2.8

// pointAbove returns the point of the graph above (x, y).
func (j *job) pointAbove(method string, x, y float64) (geom.Vector, error) {
	if !scale.Finite(x, y) {
		return geom.Vector{}, fmt.Errorf("%s(%g, %g): the point must be finite", method, x, y)
	}
	evaluator := j.function.Evaluator()
	p := geom.V(x, y, evaluator.At(x, y, 0))
	if evaluator.Err() == nil && !p.Finite() {
		return p, fmt.Errorf("%s(%g, %g): the function is undefined there", method, x, y)
	}
	return p, evaluator.Err()
}

// cellMiddles visits the points of the graph above the middles of nx by ny cells, where it is drawn.
func (j *job) cellMiddles(plan geom.Rect, nx, ny int, visit func(p geom.Vector, cell geom.Point)) error {
	cell := geom.P(plan.Size().X/float64(nx), plan.Size().Y/float64(ny))
	evaluator := j.function.Evaluator()
	keeps, keepErr := j.keeper()
	for row := 0; row < ny && j.ctx.Err() == nil; row++ {
		for column := range nx {
			p := geom.V(plan.Min.X+(float64(column)+0.5)*cell.X, plan.Min.Y+(float64(row)+0.5)*cell.Y, 0)
			if j.where != nil && j.where.Inputs() == 2 && !keeps(p) {
				continue
			}
			p.Z = evaluator.At(p.X, p.Y, 0)
			if keeps(p) {
				visit(p, cell)
			}
		}
	}
	return cmp.Or(evaluator.Err(), keepErr())
}
