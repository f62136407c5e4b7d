package recipe

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/heights"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/table"
)

// SurfaceOfRows returns the surface through a point for each row of a table, or one for each of its data sets.
func SurfaceOfRows(points []geom.Vector, t *table.Table) (*Recipe, error) {
	sets, whole := t.Sets(), t.Whole()
	// Some programs leave two blank lines after each row of a net, where gnuplot leaves one.
	if len(sets) == 1 || !slices.ContainsFunc(sets, func(s table.Set) bool { return isSurface(points[s.Start:s.End], s, whole) }) {
		return surfaceOfSet(points, whole)
	}
	var parts []*Recipe
	var empty []geom.Vector
	for _, set := range sets {
		rows := points[set.Start:set.End:set.End]
		if !slices.ContainsFunc(rows, geom.Vector.Finite) {
			empty = append(empty, rows...)
			continue
		}
		part, err := surfaceOfSet(rows, set)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	r := together(phrase.Count(len(parts), "surface"), parts)
	_, r.notes = finitePoints(empty, "rows")
	return r, nil
}

// isSurface reports whether a set is a surface by itself, and not a row of a net, a track or a level curve.
func isSurface(points []geom.Vector, set, whole table.Set) bool {
	if _, _, _, isGrid := heights.FindGrid(points); set.Blocks > 1 || isGrid && len(points) > 4 {
		return true
	}
	box := geom.BoxOf(points...)
	size := box.Size()
	if whole.BlockLength > 0 || !(size.X > 0 && size.Y > 0 && size.Z > 0) {
		return false
	}
	// A track keeps near the chord between its ends.
	first, chord := points[0], points[len(points)-1].Sub(points[0])
	return slices.ContainsFunc(points, func(p geom.Vector) bool {
		off := p.Sub(first).Cross(chord).Z
		return off*off > 0.04*(chord.X*chord.X+chord.Y*chord.Y)*(size.X*size.X+size.Y*size.Y)
	})
}

func surfaceOfSet(points []geom.Vector, set table.Set) (*Recipe, error) {
	if xs, ys, z, ok := heights.FindGrid(points); ok {
		grid, err := Grid(xs, ys, z)
		if unplaced := heights.CountUnplaced(points); unplaced > 0 && err == nil {
			grid.notes = []string{fmt.Sprintf("left out %s with no x or y", phrase.Count(unplaced, "row"))}
		}
		return grid, err
	}
	if set.BlockLength > 0 {
		return Net(points, set.BlockLength)
	}
	return Scattered(points)
}

// together returns one plot of several surfaces of data, which share their colours.
func together(name string, parts []*Recipe) *Recipe {
	const mostNotes = 4
	r := &Recipe{Name: name}
	for _, part := range parts {
		r.Reads |= part.Reads
	}
	r.draw = func(j *job) (*drawing.Drawing, error) {
		all := &drawing.Drawing{Tint: drawing.ByHeight}
		for i, part := range parts {
			d, err := part.draw(j)
			if err != nil {
				return nil, err
			}
			all.Surfaces = append(all.Surfaces, d.Surfaces...)
			all.Curves = append(all.Curves, d.Curves...)
			all.Dots = append(all.Dots, d.Dots...)
			named := func(note string) string { return fmt.Sprintf("in data set %d, %s", i+1, note) }
			all.Notes = append(all.Notes, list.Map(slices.Concat(part.notes, d.Notes), named)...)
		}
		if more := len(all.Notes) - mostNotes; more > 0 {
			all.Notes = append(all.Notes[:mostNotes], "and "+phrase.Count(more, "more such note"))
		}
		return all, nil
	}
	return r
}
