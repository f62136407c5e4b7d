package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Polish moves the points of a mesh's level curves sideways onto the function's own, by a step of Newton's method.
// On a gentle slope they are otherwise up to a pixel off, and seen from above they waver. Loose ends stay where they are.
func (c *Contourer) Polish(curves [][]geom.Vector, height float64) {
	if !c.source.isPlainGraph() {
		return
	}
	const nudge, mostNudges = 1.0 / 32, 16 // a nudge is that part of a cell
	cell := c.finest.Scale(finestPerCell)
	var points []*geom.Vector
	var ways []geom.Point
	for _, curve := range curves {
		last := len(curve) - 1
		for i := range curve {
			before, after := i-1, i+1
			if i == 0 || i == last {
				if last < 3 || curve[0] != curve[last] {
					continue
				}
				before, after = last-1, 1
			}
			along := curve[after].Sub(curve[before])
			across := geom.P(-along.Y/cell.Y, along.X/cell.X).Normalize().Scale(nudge)
			points, ways = append(points, &curve[i]), append(ways, geom.P(across.X*cell.X, across.Y*cell.Y))
		}
	}
	value, steps := c.source.function.Evaluator(), make([]float64, len(points))
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	heightsAt := func(nudges func(i int) float64) []float64 {
		for i, p := range points {
			steps[i] = nudges(i)
			xs[i], ys[i] = p.X+steps[i]*ways[i].X, p.Y+steps[i]*ways[i].Y
		}
		heights := make([]float64, len(points))
		value.Batch([][]float64{xs, ys}, [][]float64{heights}) // a function with bounds cannot fail
		return heights
	}
	here, beside := heightsAt(func(int) float64 { return 0 }), heightsAt(func(int) float64 { return 1 })
	there := heightsAt(func(i int) float64 { return (height - here[i]) / (beside[i] - here[i]) })
	lo, hi := c.source.corners()
	for i, p := range points {
		better := math.Abs(there[i]-height) < math.Abs(here[i]-height)/2
		if better && math.Abs(steps[i]) < mostNudges && (geom.Rect{Min: lo, Max: hi}).Contains(geom.P(xs[i], ys[i])) {
			p.X, p.Y = xs[i], ys[i]
		}
	}
}
