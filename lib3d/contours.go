package lib3d

import (
	"errors"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

const maxContours = 500

// Contours draws level curves on the newest plot at about n round heights, up to 500.
func (f *Figure) Contours(n int) *Figure {
	if n < 1 || n > maxContours {
		return f.failf("Contours(%d): the number of levels runs from 1 to %d", n, maxContours)
	}
	return f.restylePlot(func(s *drawing.Style) { s.Contours.Count, s.Contours.Heights, s.Contours.OnSurface = n, nil, true })
}

// ContoursAt draws level curves on the newest plot at exactly these heights.
func (f *Figure) ContoursAt(heights ...float64) *Figure {
	if len(heights) < 1 || len(heights) > maxContours || !scale.Finite(heights...) {
		return f.failf("ContoursAt: give 1 to %d heights, all finite", maxContours)
	}
	heights = slices.Compact(list.Sorted(heights))
	return f.restylePlot(func(s *drawing.Style) { s.Contours.Heights, s.Contours.OnSurface = heights, true })
}

// FloorContours draws the newest plot's level curves on the floor of the box, which is lowered unless Z fixes it.
func (f *Figure) FloorContours() *Figure {
	return f.restylePlot(func(s *drawing.Style) { s.Contours.OnFloor = true })
}

// ContourMap shows the newest plot from above as a flat map: bands of colour between labelled level curves.
// Contours and ContoursAt choose the levels. Paths, marks, constraints and gradients show on the map.
func (f *Figure) ContourMap() *Figure {
	return f.asMap(func(s *drawing.Style) {
		s.Contours.OnSurface = true
		s.Contours.Labelled = true
		s.Contours.Banded = true
	})
}

// ContourLineMap is ContourMap without its bands of colour: labelled level curves on plain paper.
// Color gives them all one colour.
func (f *Figure) ContourLineMap() *Figure {
	return f.asMap(func(s *drawing.Style) {
		s.Contours.OnSurface = true
		s.Contours.Labelled = true
		s.Rendering = drawing.Unseen
	})
}

// HeatMap shows the newest plot from above as a flat map whose colours are its heights, with a colour bar.
// Each height of a Grid fills a cell of its own.
func (f *Figure) HeatMap() *Figure {
	return f.asMap(func(s *drawing.Style) { s.Heat = true }).Colorbar()
}

// asMap shows the newest plot on flat axes, in a style that tells its heights.
func (f *Figure) asMap(style func(*drawing.Style)) *Figure {
	return f.restylePlot(style).restylePlot(func(s *drawing.Style) { s.Unlit = true }).adjust(func(g *Figure) {
		if g.layers[g.newest.layer].Recipe.Hints.Flat {
			g.err = errors.New("a map shows the heights of a surface, such as a Plot or a Grid, and a flat plot has none")
		}
		g.camera = g.camera.Placed(nil, nil)
		g.camera.Flat = true
		g.camera.Parallel = true
	})
}
