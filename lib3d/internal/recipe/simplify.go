package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// simplified returns a curve of the plane without the points that lie on the way between others, to a twentieth of a
// pixel. The area under a curve costs a sliver for each point, and slivers are the slowest thing to draw.
func simplified(points []geom.Vector, scales scale.Scales) []geom.Vector {
	const tolerance = 5e-5
	if len(points) < 3 {
		return points
	}
	bounds := geom.BoxOf(points...)
	size := scales.ToPlot(bounds.Max).Sub(scales.ToPlot(bounds.Min))
	place := func(i int) geom.Point {
		p := scales.ToPlot(points[i])
		return geom.P(p.X/size.X, p.Y/max(size.Y, 1e-300))
	}
	// From each point that is kept, a wedge of the directions that pass near all that follow narrows until one is outside it.
	kept := []geom.Vector{points[0]}
	from, lo, hi := place(0), -math.Pi, math.Pi
	for i := 1; i < len(points); i++ {
		way := place(i).Sub(from)
		angle := math.Atan2(way.Y, way.X)
		if !(lo <= angle && angle <= hi) || way.Length() < place(i-1).Distance(from) {
			kept = append(kept, points[i-1])
			from, lo, hi = place(i-1), -math.Pi, math.Pi
			way = place(i).Sub(from)
			angle = math.Atan2(way.Y, way.X)
		}
		lo, hi = max(lo, angle-tolerance/way.Length()), min(hi, angle+tolerance/way.Length())
	}
	return append(kept, points[len(points)-1])
}
