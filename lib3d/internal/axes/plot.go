// Package axes lays out everything around a plot: the camera that frames it, the frame with its grid
// and ticks, the title, the colour bar and the legend. It emits them as scene primitives.
package axes

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A Frame is the space that axes enclose.
type Frame int

const (
	Box  Frame = iota // x, y and z, from any side
	Flat              // x and y, under a camera that looks straight down
)

// A Style is a way to draw a frame.
type Style int

const (
	Ruled    Style = iota // a grid behind the plot, with ticks on its outer edges
	AtOrigin              // arrows through the origin
	None
)

// world returns the box in the camera's world.
func (p *Plot) world() geom.Box { return geom.Box{Min: p.Sides.Scale(-0.5), Max: p.Sides.Scale(0.5)} }

// along converts a plot coordinate on one axis to the camera's world.
func (p *Plot) along(axis int, at float64) float64 {
	return (p.Axes[axis].Fraction(at) - 0.5) * p.Sides.Component(axis)
}

// A Plot is all that decides the layout of one view.
type Plot struct {
	scale.Box
	Theme
	Size  geom.Point
	Frame Frame
	Style Style
	// Camera gives the eye, the target and the kind of projection. Layout finds the centre and the scale.
	Camera scene.Camera
	Zoom   float64
	// Steady makes the framing and the grid the same from every azimuth.
	Steady bool

	Title       string
	Keys        []Key
	Legend      []Entry
	Annotations []Annotation
	// Obstacles are curves, in plot coordinates, that text keeps off.
	Obstacles [][]geom.Vector
	// Hides, if set, reports whether a surface stands between the eye and a point of the camera's world.
	Hides func(geom.Vector) bool
}

// A Theme is the colours and sizes of everything but the data.
type Theme struct {
	Paper, Ink color.NRGBA
	// Unit multiplies default sizes. It is 1 for a picture of 800 × 600.
	Unit float64
	// exact keeps the sizes of text from being rounded to whole pixels.
	exact bool
}

// NewTheme returns the theme for a picture of the given size. A transparent background is taken to lie on white.
func NewTheme(background color.NRGBA, size geom.Point) Theme {
	t := Theme{Paper: background, Ink: color.NRGBA{0x22, 0x26, 0x2c, 255}, Unit: min(size.X/800, size.Y/600)}
	if background.A == 0 {
		t.Paper = color.NRGBA{255, 255, 255, 255}
	}
	t.Paper.A = 255
	if colormap.IsDark(t.Paper) {
		t.Ink = color.NRGBA{0xe8, 0xea, 0xed, 255}
	}
	if t.Unit < 1 {
		// Text must stay legible, so it shrinks more slowly than the picture.
		t.Unit = max(math.Pow(t.Unit, 0.35), 0.7)
	}
	return t
}

// wash returns the ink at a fraction of its strength, which shows on any background.
func (t Theme) wash(strength float64) color.NRGBA {
	c := t.Ink
	c.A = uint8(255 * strength)
	return c
}

func (t Theme) stroke(strength float64) scene.Stroke {
	return scene.Stroke{Color: t.wash(strength), Width: max(1, t.Unit)}
}

// Font sizes in a picture of 800 × 600.
const (
	tickFont  = 13
	nameFont  = 15
	titleFont = 19
)

var centre = geom.P(0.5, 0.5)

// label returns centred text in one of the font sizes. Whole sizes share cached glyphs.
func (t Theme) label(text string, font float64) scene.Label {
	size := font * t.Unit
	if !t.exact {
		size = math.Round(size)
	}
	return scene.Label{Text: text, Size: size, Color: t.Ink, Anchor: centre}
}

// TextSize returns the size of the axes' names, in pixels.
func (t Theme) TextSize() float64 { return nameFont * t.Unit }

// WithTextSize returns the theme scaled so that the axes' names are of exactly that size.
func (t Theme) WithTextSize(pixels float64) Theme {
	t.Unit, t.exact = pixels/nameFont, true
	return t
}

func (t Theme) margin() float64     { return 12 * t.Unit }
func (t Theme) gap() float64        { return 4 * t.Unit }
func (t Theme) tickLength() float64 { return 5 * t.Unit }

func segment(a, b geom.Point, stroke scene.Stroke) scene.Shape {
	return scene.Shape{Points: []geom.Point{a, b}, Stroke: stroke}
}
