package host

import "example.com/lib3d-kernel/lib3d/geom"

// A View is how one figure of a picture is seen, for a host that lets the user move it.
type View struct {
	// Area is its part of the picture, in pixels.
	Area geom.Rect

	// A view in space has angles. Eye tells that they come from a point, whose distance they do not give.
	Azimuth, Elevation float64
	Eye                bool

	// A flat view shows the Window x0, x1, y0, y1, in data units, on the pixels of its Frame.
	Flat   bool
	Window [4]float64
	Frame  geom.Rect
	Log    [2]bool
}

// Package lib3d sets these. Each takes a *lib3d.Figure.
var (
	// Views returns a figure's view, or those of a gallery in reading order.
	Views func(figure any) ([]View, error)
	// Sharpened returns the figure with at least a given Resolution, if it is not too large for that.
	Sharpened func(figure any, resolution float64) any
	// Reading returns the coordinates of the point under a pixel as its axes would write them, or "" if there is none.
	Reading func(figure any, pixel geom.Point) string
)
