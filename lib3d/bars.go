package lib3d

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/heights"
	"example.com/lib3d-kernel/lib3d/mesh"
)

const maxBars = 250_000

// Bars draws a bar from 0 to z[j][i] at x = i, y = j, coloured by its height. NaN leaves a gap.
func Bars(z [][]float64) *Figure {
	columns, err := matrixWidth(z)
	switch {
	case err != nil:
		return failed(fmt.Errorf("Bars: %w", err))
	case columns*len(z) > maxBars:
		return failed(fmt.Errorf("Bars: %d × %d bars are more than the limit of %d; Grid draws so many heights as a surface", columns, len(z), maxBars))
	}
	tops, notes := finitePoints(heights.Nodes(countTo(columns), countTo(len(z)), z), "bars")
	if len(tops) == 0 {
		return failed(errors.New("Bars: z has no finite value"))
	}
	name := fmt.Sprintf("%d × %d bars", columns, len(z))
	return newFigure(&recipe{name: name, reads: readsZ | readsLogZ | readsWhere, counts: true, draw: func(j *job) (*drawing, error) {
		d, err := drawBars(j, tops)
		if err != nil {
			return nil, err
		}
		d.notes = append(d.notes, notes...)
		d.extent[0], d.extent[1] = span{-0.5, float64(columns) - 0.5, true}, span{-0.5, float64(len(z)) - 0.5, true}
		return d, nil
	}})
}

// drawBars keeps or drops each bar whole, since a cut would show it hollow.
func drawBars(j *job, tops []geom.Vector) (*drawing, error) {
	keeps, keepErr := j.keeper()
	tops = slices.DeleteFunc(slices.Clone(tops), func(top geom.Vector) bool { return !keeps(top) })
	if err := keepErr(); err != nil {
		return nil, err
	}
	if len(tops) == 0 {
		return nil, errNowhere
	}
	d, foot := &drawing{tint: tintTops}, 0.0
	if j.logZ {
		all := len(tops)
		if tops = slices.DeleteFunc(tops, func(top geom.Vector) bool { return top.Z <= 0 }); len(tops) == 0 {
			return nil, errNoLogs
		}
		if len(tops) < all {
			d.notes = []string{noteLogs}
		}
		foot = math.Pow(10, math.Floor(math.Log10(geom.BoxOf(tops...).Min.Z/2))) // a log axis has no zero to stand on
	}
	if j.z.set && j.logZ {
		foot = j.z.lo
	}
	d.surfaces = []surface{barSurface(tops, foot, j.z)}
	return d, nil
}

func barSurface(tops []geom.Vector, foot float64, limit span) surface {
	const halfWidth = 0.38
	lo, hi := limit.or(math.Inf(-1), math.Inf(1))
	var s surface
	var bars []*mesh.Mesh
	for _, top := range tops {
		from, to := max(lo, min(foot, top.Z)), min(hi, max(foot, top.Z))
		if from <= to && (top.Z >= lo || foot > lo) {
			bar := mesh.Box(geom.Box{Min: geom.V(top.X-halfWidth, top.Y-halfWidth, from), Max: geom.V(top.X+halfWidth, top.Y+halfWidth, to)})
			bars, s.values = append(bars, bar), append(s.values, slices.Repeat([]float64{top.Z}, len(bar.Positions))...)
		}
	}
	s.mesh = mesh.Merge(bars...)
	return s
}
