// Package text typesets labels in DejaVu Sans, for every format alike.
//
// A label's text may hold TeX. Between dollar signs it is set as TeX would, and Check reports mistakes.
// Elsewhere the same commands work, but letters stay upright, spaces stay as typed, and so does whatever
// is not clearly markup: wind_speed, $5, C:\data. A newline starts a new line.
//
// The parser reads a line into a row of atoms, each of which becomes a box; fractions, roots, accents,
// brackets and matrices are boxes built of boxes. What comes out is runs of glyphs, which Stamps turns
// into pixels and the vector formats write as text.
package text

import (
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Label is text at a place on a picture. Lengths are in pixels, with y down.
type Label struct {
	Text string
	// Size is the font's size: the height of an em. Digits are 0.73 of it high.
	Size  float64
	Bold  bool
	Color color.NRGBA

	// At is where the label's anchor goes.
	At geom.Point
	// Anchor is a point of the label's box, in fractions of the box from its top left corner:
	// (0.5, 0.5) centres the label on At, and (1, 0.5) ends it there. Anchor.X aligns its lines too.
	Anchor geom.Point
	// Angle turns the label anticlockwise about its anchor, in degrees.
	Angle float64
	// Halo, unless transparent, is the colour of a glow that keeps the text readable on a busy ground.
	Halo color.NRGBA
}

// Measure returns the width and height of a label's box. The box of one plain line is Size high,
// with digits and capitals in its middle; fractions and the like make it as tall as their ink.
func Measure(text string, size float64) geom.Point { return Label{Text: text, Size: size}.Extent() }

// Extent returns the width and height of the label's box, before it is turned.
func (l Label) Extent() geom.Point { return l.layout().extent.Scale(l.Size) }

// Corners returns the corners of the label's box on the picture, in order round it.
func (l Label) Corners() [4]geom.Point {
	corners := geom.Rect{Max: l.Extent()}.Translate(l.origin()).Corners()
	turn := newTurn(l.Angle)
	for i, corner := range corners {
		corners[i] = l.At.Add(turn.apply(corner))
	}
	return corners
}

// Bounds returns the upright rectangle round the label's box on the picture.
func (l Label) Bounds() geom.Rect {
	corners := l.Corners()
	return geom.RectOf(corners[:]...)
}

// HaloWidth returns how far the halo reaches beyond the glyphs.
func (l Label) HaloWidth() float64 { return max(0.16*l.Size, 1) }

// A Run is a stretch of a label in one face and size on one baseline. A Drawn one has one glyph and no text.
type Run struct {
	Text string
	Face Face
	// Glyphs is shared and must not be changed.
	Glyphs []Placed
	// Start is the left end of the baseline, from the label's anchor, before the label is turned.
	Start       geom.Point
	Size, Width float64
}

// A Placed is a glyph so many ems along its run.
type Placed struct {
	*Glyph
	X float64
}

// Runs returns the label's text, with its markup resolved.
func (l Label) Runs() []Run {
	layout, origin := l.layout(), l.origin()
	runs := make([]Run, len(layout.runs))
	for i, r := range layout.runs {
		indent := (layout.extent.X - r.lineWidth) * min(max(l.Anchor.X, 0), 1)
		r.Start = origin.Add(r.Start.Add(geom.Point{X: indent}).Scale(l.Size))
		r.Size, r.Width = r.Size*l.Size, r.Width*l.Size
		runs[i] = r.Run
	}
	return runs
}

// Outline returns the contours of one of the label's runs, on the picture.
func (l Label) Outline(run Run) []Contour {
	turn := newTurn(l.Angle)
	return run.outline(l.At.Add(turn.apply(run.Start)), turn, func(_ *Glyph, h float64) float64 { return h * run.Size })
}

// outline returns the run's contours when it starts at origin. height converts a height from ems to pixels.
func (r Run) outline(origin geom.Point, turn turn, height func(*Glyph, float64) float64) (outline []Contour) {
	for _, g := range r.Glyphs {
		for _, c := range g.Outline {
			outline = append(outline, c.Map(func(p geom.Point) geom.Point {
				return origin.Add(turn.apply(geom.P((g.X+p.X)*r.Size, -height(g.Glyph, p.Y))))
			}))
		}
	}
	return outline
}

// origin returns the top left corner of the box, from the anchor.
func (l Label) origin() geom.Point {
	extent := l.Extent()
	return geom.Point{X: -l.Anchor.X * extent.X, Y: -l.Anchor.Y * extent.Y}
}

// A turn is an anticlockwise rotation on a picture whose y runs down.
type turn struct{ sin, cos float64 }

func newTurn(degrees float64) turn {
	sin, cos := geom.SinCos(degrees)
	return turn{sin, cos}
}

func (t turn) apply(p geom.Point) geom.Point {
	return geom.Point{X: p.X*t.cos + p.Y*t.sin, Y: p.Y*t.cos - p.X*t.sin}
}

func (t turn) rightAngled() bool { return t.sin == 0 || t.cos == 0 }
