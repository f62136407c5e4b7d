// Package vector turns a scene into flat paths, images and labels, in the order in which to paint them.
// The SVG and PDF writers are each a Canvas, and know nothing of depth.
//
// Shapes, text, markers and lines, with their hidden parts removed, stay vectors. So do the surfaces of one
// colour in a flat view. Other surfaces are drawn by package raster, and become images among the vectors.
package vector

import (
	"context"
	"image"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A Canvas is a vector format. Its lengths are nominal pixels, with y down. It must not keep what it is given.
type Canvas interface {
	Fill(p Path, c color.NRGBA)
	// Stroke has round joins, and round ends unless dashed. The dashes of each part of the path start at phase.
	Stroke(p Path, s scene.Stroke, phase float64)
	// Mark draws one marker, with the colours of its inside and of its band. Either may be transparent.
	Mark(form *scene.Form, at geom.Point, inside, band color.NRGBA)
	Image(img image.Image, area geom.Rect) error
	Label(l scene.Label)
	// Enter moves the origin, and keeps what is drawn within clip, which is measured from there, until Leave.
	Enter(origin geom.Point, clip Path)
	Leave()
}

// Options are what differs between formats.
type Options struct {
	// ImageScale is the number of pixels of a shaded surface to a nominal pixel.
	ImageScale float64
	// MaxMarkers is the number in a view past which a file is too slow to open. The excess is drawn in an image.
	MaxMarkers int
}

const (
	// SharpScale keeps surfaces sharp on dense screens.
	SharpScale = 2
	printDPI   = 300
)

// PrintScale returns the ImageScale that is fine enough for the scene on paper.
func PrintScale(s *scene.Scene) float64 { return max(SharpScale, s.PointsPerPixel()*printDPI/72) }

// Draw paints the scene on a canvas.
func Draw(ctx context.Context, c Canvas, s *scene.Scene, options Options) error {
	if s.Background.A > 0 {
		c.Fill(rectangle(geom.Rect{Max: geom.P(float64(s.Width), float64(s.Height))}), s.Background)
	}
	for i := range s.Views {
		port := s.Viewport(&s.Views[i])
		sp := space{Canvas: c, Options: options, View: s.Views[i], size: port.Size(), leastScale: s.PixelScale()}
		c.Enter(geom.P(float64(port.Min.X), float64(port.Min.Y)), rectangle(sp.area()))
		if err := sp.draw(ctx); err != nil {
			return err
		}
		c.Leave()
	}
	return ctx.Err()
}

func (sp space) draw(ctx context.Context) error {
	if err := sp.backdrop(ctx); err != nil {
		return err
	}
	for _, area := range sp.Areas {
		sp.fill(area)
	}
	draw := sp.drawDeep
	if strata, ok := sp.strata(); ok {
		draw = strata.draw
	}
	if err := draw(ctx); err != nil {
		return err
	}
	if err := sp.shapes(sp.Overlay); err != nil {
		return err
	}
	for _, label := range sp.Labels {
		if label.Text != "" && label.Size > 0 && label.Bounds().Grow(label.Size).Overlaps(sp.area()) {
			sp.Label(label)
		}
	}
	return nil
}

func (sp space) shapes(shapes []scene.Shape) error {
	for _, s := range shapes {
		if s.Image != nil && !s.Image.Bounds().Empty() {
			if err := sp.Image(s.Image, s.Bounds()); err != nil {
				return err
			}
		}
		if s.Fill.A > 0 && len(s.Points) > 2 {
			p := Polygon(s.Points)
			p.EvenOdd = true
			sp.Fill(p, s.Fill)
		}
		if s.Stroke.Visible() && len(s.Points) > 1 {
			outline := s.Outline()
			var p Path
			p.addPolyline(pointsOf(outline.Nodes))
			sp.Stroke(p, s.Stroke, 0)
			sp.head(outline.Head, s.Stroke.Color)
		}
	}
	return nil
}

func (sp space) head(corners []scene.Node, c color.NRGBA) {
	if corners != nil {
		sp.Fill(Polygon(pointsOf(corners)), c)
	}
}

// Glyphs returns the outlines of those runs of a label that a format does not write as text.
func Glyphs(l scene.Label, wanted func(text.Face) bool) Path {
	var p Path
	for _, run := range l.Runs() {
		if wanted(run.Face) {
			for _, contour := range l.Outline(run) {
				p.addContour(contour)
			}
		}
	}
	return p
}

// Halo returns the stroke along a label's outlines that makes its halo.
func Halo(l scene.Label) scene.Stroke { return scene.Stroke{Color: l.Halo, Width: 2 * l.HaloWidth()} }
