package recipe

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
)

// Line returns the line through points, which it keeps. It breaks at any that is not finite.
func Line(points []geom.Vector) (*Recipe, error) {
	draw := func(j *job) (*drawing.Drawing, error) {
		d := &drawing.Drawing{Curves: []drawing.Curve{{Points: points, Values: j.Values}}}
		if j.Values != nil {
			d.Tint = drawing.ByValue
		}
		if lone := lonePoints(points, j.Values); lone.Points != nil {
			d.Dots = []drawing.Dots{lone}
		}
		if gaps := countNotFinite(points); gaps > 0 {
			d.Notes = []string{fmt.Sprintf("broke the line at %s with a value that is missing or not finite", phrase.Count(gaps, "point"))}
		}
		return d, nil
	}
	return &Recipe{Name: "line through " + phrase.Count(len(points), "point"), Reads: ReadsValues, Count: len(points), draw: draw}, nil
}

// lonePoints returns the points between two gaps, which are in no segment and would go unseen.
func lonePoints(points []geom.Vector, values []float64) (lone drawing.Dots) {
	gap := func(i int) bool { return i < 0 || i == len(points) || !points[i].Finite() }
	for i, p := range points {
		if !gap(i-1) || gap(i) || !gap(i+1) {
			continue
		}
		lone.Points = append(lone.Points, p)
		if values != nil {
			lone.Values = append(lone.Values, values[i])
		}
	}
	return lone
}
