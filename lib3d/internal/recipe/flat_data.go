package recipe

import (
	"fmt"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// denseLine is the number of points past which a line through data is drawn thin, so that its detail shows.
const denseLine = 1000

const readsFlatData = ReadsValues | ReadsScales | ReadsCategories

// ZipFlat returns the points of the plane that two columns give, of which some must be finite.
func ZipFlat(xs, ys []float64) ([]geom.Vector, error) {
	if len(xs) != len(ys) {
		return nil, fmt.Errorf("got %d xs and %d ys, but each point needs one of each", len(xs), len(ys))
	}
	points := make([]geom.Vector, len(xs))
	for i := range points {
		points[i] = geom.V(xs[i], ys[i], 0)
	}
	return points, checkPoints(points, "x and y")
}

// FlatPoints returns a marker at each point of the plane.
func FlatPoints(points []geom.Vector) (*Recipe, error) {
	draw := func(j *job) (*drawing.Drawing, error) {
		placed, notes, err := j.placeFlat(points)
		if err != nil {
			return nil, err
		}
		d := drawPoints(j, placed, 1)
		_, d.Notes = finitePoints(points, "points")
		d.Notes = append(d.Notes, notes...)
		if d.Tint == drawing.ByHeight {
			d.Tint = drawing.Plain
		}
		return d, nil
	}
	return flatData(phrase.Count(len(points), "point"), points, draw), nil
}

// FlatLines returns lines through points of the plane, each but the first of which begins at one of starts.
func FlatLines(points []geom.Vector, starts []int) (*Recipe, error) {
	draw := func(j *job) (*drawing.Drawing, error) {
		placed, notes, err := j.placeFlat(points)
		if err != nil {
			return nil, err
		}
		d := drawLines(j, placed, starts)
		d.Notes = append(gapNotes(points), notes...)
		for i := range d.Curves {
			if len(points) > denseLine {
				d.Curves[i].Width = 1.2
			}
		}
		if j.Fill != nil {
			j.fillDown(d, d.Curves)
		}
		addErrorBars(d, j, placed, 1)
		return d, nil
	}
	r := flatData("line through "+phrase.Count(len(points), "point"), points, draw)
	r.Reads |= ReadsFill
	return r, nil
}

func flatData(name string, points []geom.Vector, draw func(*job) (*drawing.Drawing, error)) *Recipe {
	reach := func() scale.Span { return scale.LimitsOf(geom.BoxOf(points...))[0] }
	return &Recipe{Name: name, Reads: readsFlatData, Count: len(points), Hints: flat, reach: sync.OnceValue(reach), draw: draw}
}

// placeFlat returns points at their categories' places, with gaps for those that a log axis cannot show.
func (j *job) placeFlat(points []geom.Vector) (placed []geom.Vector, notes []string, err error) {
	placed = points
	if j.places != nil {
		placed = list.Map(points, func(p geom.Vector) geom.Vector { return p.WithComponent(0, j.placeOf(p.X)) })
	}
	for axis := range 2 {
		lost := func(p geom.Vector) bool { return p.Component(axis) <= 0 }
		if !j.Scales[axis].Log || !slices.ContainsFunc(placed, lost) {
			continue
		}
		placed = slices.Clone(placed)
		for i, p := range placed {
			if lost(p) {
				placed[i] = drawing.Break
			}
		}
		if !slices.ContainsFunc(placed, geom.Vector.Finite) {
			return nil, nil, scale.NothingForLog(axis)
		}
		notes = append(notes, scale.LeftOutOfLog(axis))
	}
	return placed, notes, nil
}
