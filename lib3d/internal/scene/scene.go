// Package scene describes a picture as plain data: surfaces, lines, markers, flat shapes and labels
// before a camera. Plot types and axes are made of these, and the renderers know nothing else.
//
// All lengths on the picture are nominal pixels, x to the right and y down from the top left corner of
// the view, so the centre of the first pixel is (0.5, 0.5). Scene.Scale multiplies them when it is drawn.
// Nothing that is handed to a renderer is changed or kept by it.
package scene

import (
	"image"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A Scene is a whole picture: one view, or several side by side.
type Scene struct {
	Width, Height int
	// Scale is the number of image pixels to a nominal pixel: 2 for a dense screen. Zero means 1.
	Scale float64
	// PrintWidth is the width on paper, in points of 1/72 inch. Zero means 96 nominal pixels to the inch, as in a browser.
	PrintWidth float64
	// Background may be transparent, as the zero value is.
	Background color.NRGBA
	Views      []View
}

// PixelScale returns the number of image pixels to a nominal pixel.
func (s *Scene) PixelScale() float64 {
	if s.Scale == 0 {
		return 1
	}
	return s.Scale
}

// PointsPerPixel returns the size of a nominal pixel on paper.
func (s *Scene) PointsPerPixel() float64 {
	if s.PrintWidth == 0 {
		return 72.0 / 96
	}
	return s.PrintWidth / float64(s.Width)
}

// Viewport returns the part of the picture that v draws on, in nominal pixels.
func (s *Scene) Viewport(v *View) image.Rectangle {
	if v.Viewport.Empty() {
		return image.Rect(0, 0, s.Width, s.Height)
	}
	return v.Viewport
}

// Pixels converts a rectangle from nominal pixels to image pixels.
func (s *Scene) Pixels(r image.Rectangle) image.Rectangle {
	scale := func(n int) int { return int(math.Round(float64(n) * s.PixelScale())) }
	return image.Rect(scale(r.Min.X), scale(r.Min.Y), scale(r.Max.X), scale(r.Max.Y))
}

// Bounds returns the bounds of the rendered image.
func (s *Scene) Bounds() image.Rectangle { return s.Pixels(image.Rect(0, 0, s.Width, s.Height)) }

// A View is what one camera sees. From back to front it is Backdrop and Areas, then the surfaces, lines and
// markers by their depth, then Overlay, then Labels.
type View struct {
	// Viewport is where the view lies in the picture; nothing is drawn outside it. Empty means all of it.
	Viewport image.Rectangle
	Camera   Camera
	Lighting Lighting

	// Backdrop is the cheapest place for the panes, grid and edges of a box of axes.
	Backdrop []Shape
	Areas    []Area
	Surfaces []Surface
	Lines    []Line
	Markers  []Markers
	Overlay  []Shape
	Labels   []Label
}

// A Label is text on the picture. To label a point in space, project the point.
type Label = text.Label

// A Stroke is the look of a line. One with no width or a transparent colour draws nothing.
type Stroke struct {
	Color color.NRGBA
	Width float64
	// Dash is the lengths of a dash and of the gap after it. Zero is a solid line.
	Dash [2]float64
	// Head is the length of an arrowhead whose tip is the line's last point. Zero is none.
	// A line too short for its head gets a smaller one.
	Head float64
}

// Visible reports whether the stroke draws anything.
func (s Stroke) Visible() bool { return s.Width > 0 && s.Color.A > 0 }

// Dashed reports whether the stroke has gaps.
func (s Stroke) Dashed() bool { return s.Dash[0] > 0 && s.Dash[1] > 0 }

// A Shape is a flat polygon or polyline on the picture. Its image is drawn first, then its fill, then its stroke.
type Shape struct {
	Points []geom.Point
	// Image, if set, is stretched over the bounding rectangle of the points: a colour bar, a phase key.
	Image image.Image
	Fill  color.NRGBA
	// Stroke follows the points, and returns to the first if Closed. Level and upright lines
	// are moved by up to half a pixel to keep them sharp.
	Stroke Stroke
	Closed bool
}

// Bounds returns the bounding rectangle of the shape's points.
func (s *Shape) Bounds() geom.Rect { return geom.RectOf(s.Points...) }

// Rectangle returns the closed outline of r, to be given an image, a fill or a stroke.
func Rectangle(r geom.Rect) Shape {
	corners := r.Corners()
	return Shape{Points: corners[:], Closed: true}
}

// Circle returns the closed outline of a circle, to be given a fill or a stroke.
func Circle(center geom.Point, radius float64) Shape {
	points := make([]geom.Point, 48)
	for i := range points {
		sin, cos := geom.SinCos(360 * float64(i) / float64(len(points)))
		points[i] = center.Add(geom.P(cos, sin).Scale(radius))
	}
	return Shape{Points: points, Closed: true}
}
