package recipe

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/heights"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
)

const maxBars = 250_000

// Bars returns a bar from 0 to z[j][i] at x = i, y = j.
func Bars(z [][]float64) (*Recipe, error) {
	columns, err := matrixWidth(z)
	switch {
	case err != nil:
		return nil, fmt.Errorf("Bars: %w", err)
	case columns*len(z) > maxBars:
		return nil, fmt.Errorf("Bars: %d × %d bars are more than the limit of %d; Grid draws so many heights as a surface", columns, len(z), maxBars)
	}
	rows := len(z)
	tops, notes := finitePoints(heights.Nodes(countTo(columns), countTo(rows), z), "bars")
	if len(tops) == 0 {
		return nil, errors.New("Bars: z has no finite value")
	}
	draw := func(j *job) (*drawing.Drawing, error) {
		d, err := drawBars(j, tops)
		if err != nil {
			return nil, err
		}
		d.Notes = append(d.Notes, notes...)
		d.Extent = scale.Limits{scale.Between(-0.5, float64(columns)-0.5), scale.Between(-0.5, float64(rows)-0.5)}
		return d, nil
	}
	return &Recipe{
		Name: fmt.Sprintf("%d × %d bars", columns, rows), Subject: OfCounts, Reads: ReadsZ | ReadsScales | ReadsWhere,
		Hints: drawing.Hints{Scales: scale.Scales{{Marks: scale.Whole}, {Marks: scale.Whole}}}, draw: draw,
	}, nil
}

// drawBars keeps or drops each bar whole, since a cut would show it hollow.
func drawBars(j *job, tops []geom.Vector) (*drawing.Drawing, error) {
	keeps, keepErr := j.keeper()
	tops = slices.DeleteFunc(slices.Clone(tops), func(top geom.Vector) bool { return !keeps(top) })
	if err := keepErr(); err != nil {
		return nil, err
	}
	if len(tops) == 0 {
		return nil, errNowhere
	}
	d, foot := &drawing.Drawing{Tint: drawing.ByTop}, 0.0
	if j.Scales[2].Log {
		all := len(tops)
		tops = slices.DeleteFunc(tops, func(top geom.Vector) bool { return top.Z <= 0 })
		if len(tops) == 0 {
			return nil, scale.NothingForLog(2)
		}
		if len(tops) < all {
			d.Notes = []string{scale.LeftOutOfLog(2)}
		}
		foot = math.Pow(10, math.Floor(math.Log10(geom.BoxOf(tops...).Min.Z/2))) // a log axis has no zero to stand on
	}
	if j.Z.Set && j.Scales[2].Log {
		foot = j.Z.Lo
	}
	d.Surfaces = []drawing.Surface{barSurface(tops, foot, j.Z)}
	return d, nil
}

// boxFaces are the triangles of a box, by the numbers of geom.Box's corners. They face out.
var boxFaces = [...]mesh.Triangle{
	{1, 3, 7}, {1, 7, 5}, {2, 0, 4}, {2, 4, 6}, {3, 2, 6}, {3, 6, 7},
	{0, 1, 5}, {0, 5, 4}, {4, 5, 7}, {4, 7, 6}, {2, 3, 1}, {2, 1, 0},
}

// barSurface shares each corner among its three faces, which need no normals, since they are flat.
func barSurface(tops []geom.Vector, foot float64, limit scale.Span) drawing.Surface {
	const halfWidth, corners = 0.38, 8
	lo, hi := limit.Or(math.Inf(-1), math.Inf(1))
	m := &mesh.Mesh{Positions: make([]geom.Vector, 0, corners*len(tops)), Triangles: make([]mesh.Triangle, 0, len(boxFaces)*len(tops))}
	values := make([]float64, 0, corners*len(tops))
	for _, top := range tops {
		from, to := max(lo, min(foot, top.Z)), min(hi, max(foot, top.Z))
		if from > to || top.Z < lo && foot <= lo {
			continue
		}
		first := int32(len(m.Positions))
		for _, t := range boxFaces {
			m.Triangles = append(m.Triangles, mesh.Triangle{first + t[0], first + t[1], first + t[2]})
		}
		bar := geom.Box{Min: geom.V(top.X-halfWidth, top.Y-halfWidth, from), Max: geom.V(top.X+halfWidth, top.Y+halfWidth, to)}
		for _, corner := range bar.Corners() {
			m.Positions = append(m.Positions, corner)
			values = append(values, top.Z)
		}
	}
	return drawing.Surface{Mesh: m, Values: values, Faceted: true}
}
