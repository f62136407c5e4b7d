package classic

import (
	"cmp"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Cylinder looks round with no 3D arithmetic at all: it is a rectangle with elliptical ends,
// filled with a gradient. Its units are pixels, with y down.
type Cylinder struct {
	// Width and Height are 200 and 300 by default. Height runs between the centres of the two ends.
	Width, Height float64
	// X and Y are its centre on a shared canvas. Alone, it sits in the middle of its picture.
	X, Y float64
	// DarkColor and LightColor are black and white by default.
	DarkColor, LightColor color.Color
	// LightAngle runs from −90, for light from the left, to 90.
	LightAngle float64
	// EyeAngle runs from −45, for a view from below, to 45.
	EyeAngle float64
	// Matrix maps the cylinder, with the origin at its centre.
	Matrix Matrix
	// Naive makes both edges fully dark, wherever the light is.
	Naive bool
}

// Ramp returns where the gradient is dark, light and dark again, in pixels right of the centre line.
// It is as steep on one side of the peak as on the other, so its end on the lit side is outside the body.
func (cyl Cylinder) Ramp() (left, peak, right float64) {
	radius := cyl.withDefaults().Width / 2
	left, peak, right = -radius, wholePixels(radius, cyl.LightAngle), radius
	switch {
	case cyl.Naive:
	case peak < 0:
		left = 2*peak - right
	case peak > 0:
		right = 2*peak - left
	}
	return left, peak, right
}

// EndRadius returns half the height of the ellipses at its ends.
func (cyl Cylinder) EndRadius() float64 {
	return math.Abs(wholePixels(cyl.withDefaults().Width/2, cyl.EyeAngle))
}

// wholePixels returns radius·sin(angle) without its fraction.
func wholePixels(radius, angle float64) float64 {
	sin, _ := geom.SinCos(angle)
	return float64(int64(radius * sin))
}

// Draw draws the cylinder on a canvas, centred on its X and Y.
func (cyl Cylinder) Draw(c *Canvas) {
	if cyl = cyl.withDefaults(); c.ok(cyl.check()) {
		cyl.paint(c)
	}
}

func (cyl Cylinder) paint(c *Canvas) {
	c = c.Transform(cyl.Matrix.Shift(cyl.X, cyl.Y))
	left, peak, right := cyl.Ramp()
	body, lid := cyl.shapes()
	c.FillGradient(body, Gradient{
		From:  geom.P(left, 0),
		To:    geom.P(right, 0),
		Stops: []Stop{{0, cyl.DarkColor}, {(peak - left) / (right - left), cyl.LightColor}, {1, cyl.DarkColor}},
	})
	c.Fill(lid, mean(rgba(cyl.DarkColor), rgba(cyl.LightColor)))
}

// shapes returns the body, and the flat end that is turned to the eye.
func (cyl Cylinder) shapes() (body, lid []geom.Point) {
	rx, ry, end := cyl.Width/2, cyl.EndRadius(), cyl.Height/2
	if cyl.EyeAngle < 0 {
		ry, end = -ry, -end // the view from below is the view from above, upside down
	}
	body = append(Arc(geom.P(0, end), rx, ry, 0, 180), geom.P(-rx, -end), geom.P(rx, -end))
	return body, Ellipse(geom.P(0, -end), rx, ry)
}

func mean(a, b color.RGBA) color.RGBA {
	half := func(a, b uint8) uint8 { return uint8((int(a) + int(b)) / 2) }
	return color.RGBA{half(a.R, b.R), half(a.G, b.G), half(a.B, b.B), half(a.A, b.A)}
}

// Canvas returns the picture on a canvas just large enough to hold it.
func (cyl Cylinder) Canvas() *Canvas {
	const margin = 20
	if cyl = cyl.withDefaults(); cyl.check() != nil {
		return failed(cyl.check())
	}
	cyl.Matrix.Dx, cyl.Matrix.Dy = 0, 0
	body, lid := cyl.shapes()
	size := geom.RectOf(cyl.Matrix.applyAll(append(body, lid...))...).Grow(margin).Size()
	width, height := ceil(size.X), ceil(size.Y)
	cyl.X, cyl.Y = float64(width)/2, float64(height)/2
	return drawn(width, height, cyl.Draw)
}

func (cyl Cylinder) withDefaults() Cylinder {
	cyl.Width, cyl.Height = cmp.Or(cyl.Width, 200), cmp.Or(cyl.Height, 300)
	cyl.LightColor = cmp.Or(cyl.LightColor, color.Color(color.White))
	return cyl
}

func (cyl Cylinder) check() error {
	return cmp.Or(
		checkLength("Cylinder.Width", cyl.Width),
		checkLength("Cylinder.Height", cyl.Height),
		checkCoordinate("Cylinder.X", cyl.X),
		checkCoordinate("Cylinder.Y", cyl.Y),
		checkRange("LightAngle", cyl.LightAngle, -90, 90),
		checkRange("EyeAngle", cyl.EyeAngle, -45, 45),
		cyl.Matrix.check(),
	)
}
