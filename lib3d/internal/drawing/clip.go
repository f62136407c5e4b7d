package drawing

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Clipped returns the part of d inside box. What rounding has put just outside is spared.
func (d *Drawing) Clipped(box geom.Box) *Drawing {
	if box == (scale.Limits{}).Box() {
		return d
	}
	loose := scale.Loosened(box)
	out := d.Copy()
	for i := range out.Surfaces {
		s := &out.Surfaces[i]
		if !loose.Contains(s.Bounds.Min) || !loose.Contains(s.Bounds.Max) {
			s.Mesh, s.Values = sample.ClipMesh(s.Mesh, s.Values, box)
			s.Bounds = s.Mesh.Bounds()
		}
	}
	out.Curves = out.Curves[:0]
	for _, c := range d.Curves {
		for _, line := range sample.ClipLine(sample.Line{Points: c.Points, Values: c.Values}, loose) {
			c.Points, c.Values = line.Points, line.Values
			out.Curves = append(out.Curves, c)
		}
	}
	for i, c := range d.Dots {
		out.Dots[i] = c.Keeping(loose.Contains)
	}
	out.Arrows = slices.DeleteFunc(out.Arrows, func(a Arrow) bool { return !loose.Contains(a.From) })
	out.Labels = slices.DeleteFunc(out.Labels, func(l Label) bool { return !loose.Contains(l.At) })
	return out
}

// Keeping returns the dots that pass a test.
func (c Dots) Keeping(keeps func(geom.Vector) bool) Dots {
	if !slices.ContainsFunc(c.Points, func(p geom.Vector) bool { return !keeps(p) }) {
		return c
	}
	var kept Dots
	for i, p := range c.Points {
		if !keeps(p) {
			continue
		}
		kept.Points = append(kept.Points, p)
		if c.Values != nil {
			kept.Values = append(kept.Values, c.Values[i])
		}
		if c.Colors != nil {
			kept.Colors = append(kept.Colors, c.Colors[i])
		}
	}
	return kept
}

// AppendPolylines appends each polyline and a Break after it.
func AppendPolylines(lines []geom.Vector, polylines [][]geom.Vector) []geom.Vector {
	points := 0
	for _, polyline := range polylines {
		points += len(polyline) + 1
	}
	lines = slices.Grow(lines, points)
	for _, polyline := range polylines {
		lines = append(lines, polyline...)
		lines = append(lines, Break)
	}
	return lines
}
