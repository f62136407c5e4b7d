package recipe

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
)

// Line returns the line through points, which it keeps. It breaks at any that is not finite.
func Line(points []geom.Vector) (*Recipe, error) { return Lines(points, nil) }

// Lines is Line for several, each but the first of which begins at one of starts.
func Lines(points []geom.Vector, starts []int) (*Recipe, error) {
	draw := func(j *job) (*drawing.Drawing, error) {
		d := drawLines(j, points, starts)
		d.Notes = gapNotes(points)
		addErrorBars(d, j, points, 2)
		return d, nil
	}
	return &Recipe{Name: "line through " + phrase.Count(len(points), "point"), Reads: ReadsValues, Count: len(points), draw: draw}, nil
}

func drawLines(j *job, points []geom.Vector, starts []int) *drawing.Drawing {
	// One curve with breaks is drawn several times faster than many.
	curve := drawing.Curve{Points: parted(points, starts, drawing.Break), Values: parted(j.Values, starts, math.NaN()), Data: true}
	d := &drawing.Drawing{Curves: []drawing.Curve{curve}}
	var lone drawing.Dots
	addLonePoints(&lone, curve.Points, curve.Values)
	if j.Values != nil {
		d.Tint = drawing.ByValue
	}
	if lone.Points != nil {
		d.Dots = []drawing.Dots{lone}
	}
	return d
}

// parted returns items with gap before each of starts.
func parted[T any](items []T, starts []int, gap T) []T {
	if len(items) == 0 || len(starts) == 0 {
		return items
	}
	out, from := make([]T, 0, len(items)+len(starts)), 0
	for _, start := range starts {
		out = append(append(out, items[from:start]...), gap)
		from = start
	}
	return append(out, items[from:]...)
}

func gapNotes(points []geom.Vector) []string {
	gaps := countNotFinite(points)
	if gaps == 0 {
		return nil
	}
	return []string{fmt.Sprintf("broke the line at %s with a value that is missing or not finite", phrase.Count(gaps, "point"))}
}

// addLonePoints adds the points between two gaps, which are in no segment and would go unseen.
func addLonePoints(lone *drawing.Dots, points []geom.Vector, values []float64) {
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
}
