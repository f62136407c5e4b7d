package recipe

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/heights"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
)

// maxScattered is the most points through which Scattered makes a surface.
const maxScattered = 20_000_000

// Scattered returns the surface through points in any order, which it keeps.
func Scattered(points []geom.Vector) (*Recipe, error) {
	if len(points) > maxScattered {
		return nil, fmt.Errorf("Scattered: %d points are more than the limit of %d million", len(points), maxScattered/1_000_000)
	}
	draw := func(j *job) (*drawing.Drawing, error) { return drawScattered(j, points) }
	return &Recipe{Name: "surface through " + phrase.Count(len(points), "point"), Reads: ReadsMaxEdge, draw: draw}, nil
}

func drawScattered(j *job, points []geom.Vector) (*drawing.Drawing, error) {
	kept, notes := finitePoints(points, "points")
	s, err := heights.Scattered(j.ctx, kept, j.MaxEdge)
	if err != nil {
		return nil, err
	}
	d := drawHeights(s.Surface, drawing.Surface{})
	switch {
	case s.InLine:
		d.Notes = []string{"drew points, since their x and y lie on one line and make no surface"}
	case s.Dropped > 0 && j.MaxEdge == 0:
		notes = append(notes, fmt.Sprintf("dropped %s at the rim that would stand as false walls (MaxEdge(2) keeps all)", phrase.Count(s.Dropped, "sliver")))
	}
	if s.Repeats > 0 {
		notes = append(notes, fmt.Sprintf("averaged %s with others at the same x and y (Points shows each)", phrase.Count(s.Repeats, "point")))
	}
	d.Notes = append(notes, d.Notes...)
	return d, nil
}
