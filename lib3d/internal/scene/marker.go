package scene

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Markers are small shapes in space, of one size on the picture. Each shows whole if its centre
// is in sight, and otherwise not at all. Nearer ones cover farther ones.
type Markers struct {
	Points []geom.Vector
	// Model maps the points into the camera's world. The zero value is the identity.
	Model  geom.Matrix
	Symbol Symbol
	// Size is the diameter of a disc. The other symbols are made to look as large.
	Size  float64
	Color color.NRGBA
	// Colors, if set, holds a colour for each point, in place of Color. Its alpha is still Color's.
	Colors []color.NRGBA
	// Rim, unless transparent, is the colour of a thin band just inside each marker's edge.
	Rim color.NRGBA
	// Hollow markers have their colour on the edge alone, and Core inside it, which may be transparent.
	// A plus or a cross has no inside, and so neither a rim nor a core.
	Hollow bool
	Core   color.NRGBA
}

// A Symbol is the shape of a marker.
type Symbol uint8

const (
	Disc Symbol = iota
	Square
	Triangle
	Diamond
	DownTriangle
	Plus
	Cross
	Star
)

// Corners returns the outline of the symbol that looks as large as a disc of the given radius, or nil for a disc.
func (s Symbol) Corners(center geom.Point, radius float64) []geom.Point {
	// A spoke is a corner's angle in degrees, clockwise from the top, and its distance in radii.
	type spoke struct{ angle, length float64 }
	var corners []geom.Point
	repeat := func(times int, turn float64, spokes ...spoke) {
		for i := range times {
			for _, spoke := range spokes {
				sin, cos := geom.SinCos(turn + spoke.angle + 360*float64(i)/float64(times))
				corners = append(corners, center.Add(geom.P(sin, -cos).Scale(spoke.length*radius)))
			}
		}
	}
	arm := []spoke{{-12, 1.25}, {12, 1.25}, {45, 1.25 * math.Sqrt2 * math.Sin(geom.Radians(12))}}
	switch s {
	case Square:
		repeat(4, 45, spoke{0, 1.25})
	case Diamond:
		repeat(4, 0, spoke{0, 1.25})
	case Triangle:
		repeat(3, 0, spoke{0, 1.4})
	case DownTriangle:
		repeat(3, 180, spoke{0, 1.4})
	case Plus:
		repeat(4, 0, arm...)
	case Cross:
		repeat(4, 45, arm...)
	case Star:
		repeat(5, 0, spoke{0, 1.45}, spoke{36, 0.64})
	}
	return corners
}

// A Form is how each of some markers is drawn: an outline round the origin, filled, with a band centred on it.
type Form struct {
	// Corners is the outline, or nil for a circle of Radius.
	Corners []geom.Point
	Radius  float64
	// Band is the width of the band, whose corners are round. It may be 0.
	Band float64
	// Hollow tells that the band has the marker's own colour and the inside has Other, and not the reverse.
	Hollow bool
	Other  color.NRGBA
}

// Form returns the markers' form in nominal pixels times scale.
func (m *Markers) Form(scale float64) Form {
	var f Form
	switch {
	case m.Symbol == Plus || m.Symbol == Cross:
	case m.Hollow:
		f = Form{Band: scale * min(max(1, m.Size/6), m.Size/3), Hollow: true, Other: m.Core}
	case m.Rim.A > 0:
		f = Form{Band: scale * min(1, m.Size/6), Other: m.Rim}
	}
	f.Radius = (scale*m.Size - f.Band) / 2
	f.Corners = m.Symbol.Corners(geom.Point{}, f.Radius)
	return f
}

// Reach returns how far from its centre the form extends.
func (f *Form) Reach() float64 {
	reach := f.Radius
	for _, corner := range f.Corners {
		reach = max(reach, corner.Length())
	}
	return reach + f.Band/2
}

// Nodes projects the markers and visits the centre of each that is in front of the camera and reaches into area.
func (m *Markers) Nodes(camera Camera, area geom.Rect, visit func(Node)) {
	if m.Size <= 0 || m.Color.A == 0 {
		return
	}
	projection := camera.Projection(m.Model)
	near, area := projection.Near(), area.Grow(m.Size)
	for i, point := range m.Points {
		seen := projection.ToCamera.Apply(point)
		s := projection.Screen(seen)
		if node := (Node{geom.Point{X: s.X, Y: s.Y}, s.Z, m.Color}); near.Distance(seen) >= 0 && area.Contains(node.Point) {
			if m.Colors != nil {
				node.Color = m.Colors[i]
			}
			visit(node)
		}
	}
}
