package lib3d

import (
	"cmp"
	"errors"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/compose"
)

const maxPanels = 400

// Row shows figures side by side. It is a Gallery of one row.
func Row(figures ...*Figure) *Figure { return Gallery(max(len(figures), 1), figures...) }

// Gallery shows up to 400 figures in rows of so many columns, each with its own axes and camera.
// Size, Resolution, PrintWidth, TextSize, Title and Background apply to the whole; other methods apply to every figure in it.
func Gallery(columns int, figures ...*Figure) *Figure {
	g := (*Figure)(nil).clone()
	switch {
	case columns < 1:
		return g.failf("Gallery: the number of columns must be at least 1, not %d", columns)
	case len(figures) == 0 || len(figures) > maxPanels:
		return g.failf("a Row or Gallery takes 1 to %d figures, not %d", maxPanels, len(figures))
	case slices.Contains(figures, nil):
		return g.fail(errors.New("a figure in the Row or Gallery is nil"))
	}
	g.panels, g.columns = slices.Clone(figures), min(columns, len(figures))
	for _, panel := range figures {
		g.err = cmp.Or(g.err, panel.err)
		g.look.Resolution = max(g.look.Resolution, panel.look.Resolution)
		g.look.TextSize = cmp.Or(g.look.TextSize, panel.look.TextSize)
	}
	first := figures[0].look.Background
	if first != nil && !slices.ContainsFunc(figures, func(f *Figure) bool { return f.look.Paper() != *first }) {
		g.look.Background = first
	}
	return g
}

// gallerySize gives the panels the largest size that any has asked for, or else a share of a notebook's width.
func (f *Figure) gallerySize() (width, height int) {
	for _, panel := range f.panels {
		if panel.look.Size != [2]int{} || panel.panels != nil {
			w, h := panel.DisplaySize()
			width, height = max(width, w), max(height, h)
		}
	}
	heading := 0
	if width == 0 {
		width = max(200, min(compose.DefaultWidth, (720+160*min(f.columns, 3))/f.columns))
		height = min(compose.DefaultHeight, width*7/8)
		heading = min(height/2, f.look.PrintedHeading(width*f.columns))
	}
	return width * f.columns, heading + height*compose.Rows(len(f.panels), f.columns)
}
