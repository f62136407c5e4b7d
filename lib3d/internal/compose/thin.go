package compose

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

const (
	// thinFrom is the number of points past which a curve on flat axes is thinned to what can be seen.
	thinFrom = 5000
	// columnsToPixel keeps a thinned curve right at a printer's resolution too.
	columnsToPixel = 4
)

// thinned returns a curve that inks the same pixels under a parallel projection. Of each run of points in one
// narrow column of the picture it keeps the first, the highest, the lowest and the last, so that no spike is lost.
func thinned(c drawing.Curve, projection scene.Projection) drawing.Curve {
	if len(c.Points) < thinFrom {
		return c
	}
	toPixels := projection.ToCamera[0]
	columnOf := func(p geom.Vector) float64 { return math.Floor((toPixels[0]*p.X + toPixels[3]) * columnsToPixel) }
	out := c
	out.Points, out.Values = nil, nil
	for first := 0; first < len(c.Points); {
		column := columnOf(c.Points[first])
		lowest, highest, last := first, first, first
		for last+1 < len(c.Points) && c.Points[last].Finite() && c.Points[last+1].Finite() && columnOf(c.Points[last+1]) == column {
			last++
			if y := c.Points[last].Y; y < c.Points[lowest].Y {
				lowest = last
			} else if y > c.Points[highest].Y {
				highest = last
			}
		}
		for _, i := range slices.Compact([]int{first, min(lowest, highest), max(lowest, highest), last}) {
			out.Points = append(out.Points, c.Points[i])
			if c.Values != nil {
				out.Values = append(out.Values, c.Values[i])
			}
		}
		first = last + 1
	}
	return out
}
