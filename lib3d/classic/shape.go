package classic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Rectangle returns the corners of an upright rectangle, for Fill, Outline or Clip.
func Rectangle(left, top, width, height float64) []geom.Point {
	corners := geom.Rect{Min: geom.P(left, top), Max: geom.P(left+width, top+height)}.Corners()
	return corners[:]
}

// Ellipse returns points round an upright ellipse, for Fill, Outline or Clip.
func Ellipse(center geom.Point, radiusX, radiusY float64) []geom.Point {
	return Arc(center, radiusX, radiusY, 0, 360)
}

// Arc returns points along an upright ellipse between two angles, which turn from +x towards +y.
func Arc(center geom.Point, radiusX, radiusY, from, to float64) []geom.Point {
	// With this many steps, a circle of radius 1000 is true to a tenth of a pixel.
	const steps = 240
	points := make([]geom.Point, steps+1)
	for i := range points {
		sin, cos := geom.SinCos(from + (to-from)*float64(i)/steps)
		points[i] = center.Add(geom.P(radiusX*cos, radiusY*sin))
	}
	return points
}

// frame returns the outline of a whole picture.
func frame(width, height int) []geom.Point { return Rectangle(0, 0, float64(width), float64(height)) }

// floor and ceil give the whole numbers on either side of x.
func floor(x float64) int { return int(math.Floor(x)) }
func ceil(x float64) int  { return int(math.Ceil(x)) }
