package compose

import (
	"errors"
	"image"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// Rows returns the number of rows that so many panels fill.
func Rows(panels, columns int) int { return (panels + columns - 1) / columns }

// addGallery divides a part of the picture evenly among a gallery's panels, under its title.
func (p *Picture) addGallery(gallery Panel, viewport image.Rectangle) error {
	if gallery.Look.Title != "" && !gallery.Look.Bare {
		viewport.Min.Y = p.addHeading(gallery.Look.Title, viewport)
	}
	columns, rows := gallery.Columns, Rows(len(gallery.Panels), gallery.Columns)
	corner := func(column, row int) image.Point {
		return viewport.Min.Add(image.Pt(viewport.Dx()*column/columns, viewport.Dy()*row/rows))
	}
	for i, panel := range gallery.Panels {
		column, row := i%columns, i/columns
		cell := image.Rectangle{Min: corner(column, row), Max: corner(column+1, row+1)}
		if cell.Empty() {
			return errors.New("Size: the picture is too small to give each figure a pixel")
		}
		if err := p.add(panel, cell); err != nil {
			return err
		}
	}
	return nil
}

// addHeading writes a title across the top of a viewport, and returns the row at which it ends.
func (p *Picture) addHeading(text string, viewport image.Rectangle) int {
	theme := p.theme(p.Scene.Background, viewport)
	theme.Unit = max(theme.Unit, min(1, sizeOf(viewport).X/DefaultWidth))
	theme = p.fitToPage(theme)
	title := theme.Heading(text, geom.Rect{Max: sizeOf(viewport)}.Grow(-10*theme.Unit))
	band := viewport
	band.Max.Y = band.Min.Y + min(viewport.Dy()/2, int(math.Ceil(title.Bounds().Max.Y+2*theme.Unit)))
	p.titles = append(p.titles, scene.View{Viewport: band, Labels: []scene.Label{title}})
	return band.Max.Y
}
