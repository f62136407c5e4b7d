package classic

import (
	"cmp"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// An Eye takes points from the world to the eye, by subtracting its position, and from there to the
// screen, by dividing by z. It looks down −z, and y is up. Its picture is a wireframe.
type Eye struct {
	// X, Y and Z are its position.
	X, Y, Z float64
	// Width and Height are the screen's size in pixels; 640 × 480 by default.
	Width, Height int
	// Corrected mends the two faults of the classic formula, which mirrors x and stretches the
	// picture unless it is square.
	Corrected bool
	// Model is what the picture shows. By default it is the Pyramid, which an eye left at the
	// origin steps back to (0, 0, 100) to see.
	Model Wireframe
}

// Project returns where a point lands on the screen, from the top left.
// A point level with the eye or behind it lands nowhere, and ok is false.
func (e Eye) Project(x, y, z float64) (sx, sy float64, ok bool) {
	p := e.fromWorld(geom.V(x, y, z))
	if p.Z >= 0 || !p.Finite() {
		return 0, 0, false
	}
	s := e.toScreen(p)
	return s.X, s.Y, true
}

// Pixel is Project, rounded to the nearest pixel.
func (e Eye) Pixel(x, y, z float64) (column, row int, ok bool) {
	sx, sy, ok := e.Project(x, y, z)
	if !ok || max(math.Abs(sx), math.Abs(sy)) > math.MaxInt32 {
		return 0, 0, false
	}
	return int(math.Round(sx)), int(math.Round(sy)), true
}

func (e Eye) fromWorld(p geom.Vector) geom.Vector { return p.Sub(geom.V(e.X, e.Y, e.Z)) }

func (e Eye) toScreen(p geom.Vector) geom.Point {
	columns, rows := e.size()
	w, h := float64(columns), float64(rows)
	if e.Corrected {
		return geom.P(p.X/-p.Z*w+w/2, p.Y/p.Z*w+h/2)
	}
	return geom.P(p.X/p.Z*w+w/2, p.Y/p.Z*h+h/2)
}

// Line draws the part of the segment from a to b that is in front of the eye.
func (e Eye) Line(c *Canvas, a, b geom.Vector, paint color.Color, width float64) {
	e.Wireframe(c, segment(a, b), paint, width)
}

// Wireframe draws the parts of a model's edges that are in front of the eye.
func (e Eye) Wireframe(c *Canvas, model Wireframe, paint color.Color, width float64) {
	if !c.ok(cmp.Or(checkPoints("the Eye", geom.V(e.X, e.Y, e.Z)), checkSize(e.size()), model.check())) {
		return
	}
	var lines [][]geom.Point
	for _, edge := range model.Edges {
		a, b := e.fromWorld(model.Corners[edge[0]]), e.fromWorld(model.Corners[edge[1]])
		// Cut the edge just in front of the eye, before dividing: at z = 0 there is no quotient.
		near := geom.Plane{Normal: geom.V(0, 0, -1), Offset: 1e-10 * max(a.Length(), b.Length())}
		if a, b, ok := near.ClipSegment(a, b); ok && near.Offset > 0 {
			lines = append(lines, []geom.Point{pixelCenter(e.toScreen(a)), pixelCenter(e.toScreen(b))})
		}
	}
	c.Polylines(lines, paint, width)
}

func pixelCenter(p geom.Point) geom.Point { return geom.P(math.Round(p.X)+0.5, math.Round(p.Y)+0.5) }

// Draw draws the model at the top left of a canvas.
func (e Eye) Draw(c *Canvas) {
	if e.Model.Corners == nil && e.Model.Edges == nil {
		e.Model = Pyramid()
		if e.X == 0 && e.Y == 0 {
			e.Z = cmp.Or(e.Z, 100)
		}
	}
	e.Wireframe(c.Clip(frame(e.size())), e.Model, color.Black, 1.5)
}

// Canvas returns the picture on a canvas of its own.
func (e Eye) Canvas() *Canvas {
	width, height := e.size()
	return drawn(width, height, e.Draw)
}

func (e Eye) size() (width, height int) { return cmp.Or(e.Width, 640), cmp.Or(e.Height, 480) }
