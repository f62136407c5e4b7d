package classic

import (
	"cmp"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Window draws depth as a painter does: the farther a point is, the more it is pulled towards one
// vanishing point. x runs right, y up and z away. Its picture is a horizon and a floor.
type Window struct {
	// Left, Bottom and Width say what part of the picture plane shows; Width is 100 by default.
	// The height follows from the picture's shape, so that squares stay square.
	Left, Bottom, Width float64
	// Plane is the z of the picture plane.
	Plane float64
	// Depth is how far beyond the plane the vanishing point is; 1000 by default.
	Depth float64
	// Horizon is the height of the vanishing point, as a fraction of the picture's; 0.5 by default.
	Horizon float64
	// PixelWidth is 500 by default, and PixelHeight the same as PixelWidth.
	PixelWidth, PixelHeight int
}

// Shrink returns how large things at depth z look: 1 on the picture plane, 0 from the vanishing point on.
func (w Window) Shrink(z float64) float64 {
	w = w.withDefaults()
	remaining := max(w.Plane+w.Depth-z, 0) / w.Depth
	return remaining * remaining
}

// VanishingPoint returns where the far distance lands on the picture plane.
func (w Window) VanishingPoint() (x, y float64) {
	w = w.withDefaults()
	height := w.Width * float64(w.PixelHeight) / float64(w.PixelWidth)
	return w.Left + w.Width/2, w.Bottom + height*w.Horizon
}

// Project returns where a point lands on the picture plane, in the window's units, with y up.
func (w Window) Project(x, y, z float64) (sx, sy float64) {
	vx, vy := w.VanishingPoint()
	c := w.Shrink(z)
	return vx + c*(x-vx), vy + c*(y-vy)
}

// Pixel returns where a point lands on a canvas.
func (w Window) Pixel(p geom.Vector) geom.Point {
	w = w.withDefaults()
	x, y := w.Project(p.X, p.Y, p.Z)
	pixelsPerUnit := float64(w.PixelWidth) / w.Width
	return geom.P((x-w.Left)*pixelsPerUnit, float64(w.PixelHeight)-(y-w.Bottom)*pixelsPerUnit)
}

// Line draws the straight segment between the projections of a and b.
func (w Window) Line(c *Canvas, a, b geom.Vector, paint color.Color, width float64) {
	w.Wireframe(c, segment(a, b), paint, width)
}

// Wireframe draws every edge of a model.
func (w Window) Wireframe(c *Canvas, model Wireframe, paint color.Color, width float64) {
	if !c.ok(cmp.Or(w.check(), model.check())) {
		return
	}
	var lines [][]geom.Point
	for _, edge := range model.Edges {
		lines = append(lines, []geom.Point{w.Pixel(model.Corners[edge[0]]), w.Pixel(model.Corners[edge[1]])})
	}
	c.Polylines(lines, paint, width)
}

// Polygon fills the polygon between the projections of its corners. Later ones cover earlier ones,
// so draw from far to near.
func (w Window) Polygon(c *Canvas, corners []geom.Vector, paint color.Color) {
	if !c.ok(cmp.Or(w.check(), checkPoints("a point", corners...))) {
		return
	}
	var polygon []geom.Point
	for _, corner := range corners {
		polygon = append(polygon, w.Pixel(corner))
	}
	c.Fill(polygon, paint)
}

// Floor returns a grid on y = 0 with lines 50 apart: 121 that recede and 21 across.
func Floor() Wireframe {
	var grid Wireframe
	add := func(a, b geom.Vector) {
		grid.Edges = append(grid.Edges, [2]int{len(grid.Corners), len(grid.Corners) + 1})
		grid.Corners = append(grid.Corners, a, b)
	}
	for x := -3000.0; x <= 3000; x += 50 {
		add(geom.V(x, 0, 0), geom.V(x, 0, 1000))
	}
	for z := 0.0; z <= 1000; z += 50 {
		add(geom.V(-3000, 0, z), geom.V(3000, 0, z))
	}
	return grid
}

// Draw draws the floor and the horizon at the top left of a canvas.
func (w Window) Draw(c *Canvas) {
	if w = w.withDefaults(); !c.ok(w.check()) {
		return
	}
	c = c.Clip(frame(w.PixelWidth, w.PixelHeight))
	w.Wireframe(c, Floor(), RGB(70, 110, 160), 1)
	y := w.Pixel(geom.V(0, 0, w.Plane+w.Depth)).Y
	c.Line(geom.P(0, y), geom.P(float64(w.PixelWidth), y), color.Black, 2)
}

// Canvas returns the picture on a canvas of its own.
func (w Window) Canvas() *Canvas {
	w = w.withDefaults()
	return drawn(w.PixelWidth, w.PixelHeight, w.Draw)
}

func (w Window) withDefaults() Window {
	w.Width, w.Depth, w.Horizon = cmp.Or(w.Width, 100), cmp.Or(w.Depth, 1000), cmp.Or(w.Horizon, 0.5)
	w.PixelWidth = cmp.Or(w.PixelWidth, 500)
	w.PixelHeight = cmp.Or(w.PixelHeight, w.PixelWidth)
	return w
}

func (w Window) check() error {
	w = w.withDefaults()
	return cmp.Or(
		checkPoints("the Window's Left, Bottom, Plane", geom.V(w.Left, w.Bottom, w.Plane)),
		checkLength("Window.Width", w.Width),
		checkLength("Window.Depth", w.Depth),
		checkRange("Window.Horizon", w.Horizon, 0, 1),
		checkSize(w.PixelWidth, w.PixelHeight),
	)
}
