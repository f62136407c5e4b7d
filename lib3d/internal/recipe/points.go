package recipe

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
)

// cloudTint colours a cloud by height once it is so dense that one colour would show only its outline.
func cloudTint(points int) drawing.Tint {
	if points > 10_000 {
		return drawing.ByHeight
	}
	return drawing.Plain
}

// Points returns a marker at each point, which it keeps.
func Points(points []geom.Vector) (*Recipe, error) {
	draw := func(j *job) (*drawing.Drawing, error) { return drawPoints(j, points, 2), nil }
	return &Recipe{Name: phrase.Count(len(points), "point"), Reads: ReadsValues, Count: len(points), draw: draw}, nil
}

// drawPoints returns the points that are finite, with their values, and their errors along the upright axis.
func drawPoints(j *job, points []geom.Vector, upright int) *drawing.Drawing {
	kept, notes := finitePoints(points, "points")
	dots := drawing.Dots{Points: kept}
	for i, value := range j.Values {
		if points[i].Finite() {
			dots.Values = append(dots.Values, value)
		}
	}
	d := &drawing.Drawing{Dots: []drawing.Dots{dots}, Tint: cloudTint(len(kept)), Notes: notes}
	if j.Values != nil {
		d.Tint = drawing.ByValue
	}
	addErrorBars(d, j, points, upright)
	return d
}
