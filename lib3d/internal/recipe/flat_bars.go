package recipe

import (
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// maxFlatBars is far more than a picture has pixels for.
const maxFlatBars = 100_000

// FlatBars returns a bar for each value, over its label.
func FlatBars(labels []string, values []float64) (*Recipe, error) {
	switch {
	case len(labels) != len(values):
		return nil, fmt.Errorf("got %d labels and %d values, but each bar needs one of each", len(labels), len(values))
	case len(values) > maxFlatBars:
		return nil, fmt.Errorf("%d bars are more than the limit of %d; Line2D draws so many values as a line", len(values), maxFlatBars)
	case !slices.ContainsFunc(values, func(v float64) bool { return scale.Finite(v) }):
		return nil, errors.New("there is no finite value")
	}
	values = slices.Clone(values)
	hints := flat
	hints.AxisNames = [3]string{drawing.Unnamed, drawing.Unnamed}
	return &Recipe{
		Name: phrase.Count(len(values), "bar"), Subject: OfCounts, Reads: readsFlatData | ReadsY, Count: len(values),
		Hints: hints, categories: slices.Clone(labels), draw: func(j *job) (*drawing.Drawing, error) { return drawFlatBars(j, values) },
	}, nil
}

func drawFlatBars(j *job, values []float64) (*drawing.Drawing, error) {
	const groupWidth = 0.76
	if j.Scales[0].Log {
		return nil, errors.New("LogX: the bars' labels are not numbers")
	}
	width := groupWidth / float64(j.seats)
	tops := make([]geom.Vector, len(values))
	var bars []geom.Rect
	var shades []float64
	for i, value := range values {
		left := j.placeOf(float64(i)) - groupWidth/2 + float64(j.seat)*width
		tops[i] = geom.V(left+width/2, value, 0)
		if !tops[i].Finite() {
			continue
		}
		bars = append(bars, geom.Rect{Min: geom.P(left, 0), Max: geom.P(left+width, value)})
		if j.Values != nil && (value > 0 || !j.Scales[1].Log) {
			shades = append(shades, slices.Repeat(j.Values[i:i+1], 4)...)
		}
	}
	d := j.drawRectangles(bars, 0.8, false)
	if shades != nil {
		d.Surfaces[0].Values, d.Tint = shades, drawing.ByValue
	}
	_, notes := finitePoints(tops, "bars")
	d.Notes = append(d.Notes, notes...)
	d.Extent[0] = scale.Between(-0.6, float64(len(*j.names))-0.4)
	addErrorBars(d, j, tops, 1)
	return d, nil
}
