package lib3d

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

const maxPanels = 400

// Row shows figures side by side. It is a Gallery of one row.
func Row(figures ...*Figure) *Figure { return Gallery(max(len(figures), 1), figures...) }

// Gallery shows up to 400 figures in rows of so many columns, each with its own axes and camera.
// Size, Resolution, Title and Background apply to the whole; other methods apply to every figure in it.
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
		g.look.resolution = max(g.look.resolution, panel.look.resolution)
	}
	first := figures[0].look.background
	if first != nil && !slices.ContainsFunc(figures, func(f *Figure) bool { return *cmp.Or(f.look.background, &white) != *first }) {
		g.look.background = first
	}
	return g
}

func (f *Figure) rows() int { return (len(f.panels) + f.columns - 1) / f.columns }

// gallerySize gives the panels the largest size that any has asked for, or else a share of a notebook's width.
func (f *Figure) gallerySize() (width, height int) {
	for _, panel := range f.panels {
		if panel.look.size != [2]int{} || panel.panels != nil {
			w, h := panel.DisplaySize()
			width, height = max(width, w), max(height, h)
		}
	}
	if width == 0 {
		width = max(200, min(defaultWidth, (720+160*min(f.columns, 3))/f.columns))
		height = min(defaultHeight, width*7/8)
	}
	return width * f.columns, height * f.rows()
}

func (p *picture) addGallery(ctx context.Context, f *Figure, viewport image.Rectangle) error {
	if f.look.title != "" && !f.look.bare {
		theme := themeFor(p.scene.Background, viewport)
		theme.Unit = max(theme.Unit, min(1, sizeOf(viewport).X/defaultWidth))
		title := theme.Heading(f.look.title, geom.Rect{Max: sizeOf(viewport)}.Grow(-10*theme.Unit))
		band := viewport
		band.Max.Y = band.Min.Y + min(viewport.Dy()/2, int(math.Ceil(title.Bounds().Max.Y+2*theme.Unit)))
		p.titles = append(p.titles, scene.View{Viewport: band, Labels: []scene.Label{title}})
		viewport.Min.Y = band.Max.Y
	}
	corner := func(column, row int) image.Point {
		return viewport.Min.Add(image.Pt(viewport.Dx()*column/f.columns, viewport.Dy()*row/f.rows()))
	}
	for i, panel := range f.panels {
		column, row := i%f.columns, i/f.columns
		cell := image.Rectangle{Min: corner(column, row), Max: corner(column+1, row+1)}
		if cell.Empty() {
			return errors.New("Size: the picture is too small to give each figure a pixel")
		}
		if err := p.add(ctx, panel, cell); err != nil {
			return err
		}
	}
	return nil
}
