package classic_test

import (
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
)

func TestWindowProjects(t *testing.T) {
	var w classic.Window
	for _, want := range []struct{ z, c, x, y float64 }{
		{-100, 1.21, 110.5, -10.5}, {0, 1, 100, 0}, {100, 0.81, 90.5, 9.5}, {500, 0.25, 62.5, 37.5},
		{900, 0.01, 50.5, 49.5}, {1000, 0, 50, 50}, {5000, 0, 50, 50},
	} {
		x, y := w.Project(100, 0, want.z)
		near(t, "(100, 0, z)", w.Shrink(want.z), want.c, x, want.x, y, want.y)
	}
	x, y := w.Project(50, 0, 250)
	near(t, "the midpoint of (0, 0, 0) and (100, 0, 500)", x, 50, y, 21.875)
}

func TestWindowSetUp(t *testing.T) {
	w := classic.Window{Left: -10, Bottom: 5, Width: 40, Plane: 100, Depth: 200, Horizon: 0.75, PixelWidth: 400, PixelHeight: 200}
	x, y := w.VanishingPoint()
	near(t, "vanishing point", x, 10, y, 20, w.Shrink(200), 0.25)
	corner := w.Pixel(geom.V(0, 15, 100))
	near(t, "a square of side 10 at the bottom left", corner.X, 100, corner.Y, 100)
	wantPixel(t, w.Canvas(), 7, 49, black)
}

func TestWindowDraws(t *testing.T) {
	if edges := len(classic.Floor().Edges); edges != 121+21 {
		t.Errorf("the floor has %d lines", edges)
	}
	var w classic.Window
	if got := inked(render(t, w)); got.Min.Y != 249 || got.Max.Y != 500 || got.Dx() != 500 {
		t.Errorf("the floor and horizon fill %v", got)
	}
	c := classic.NewCanvas(500, 500)
	w.Polygon(c, []geom.Vector{geom.V(0, 0, 500), geom.V(100, 0, 500), geom.V(100, 100, 500), geom.V(0, 100, 500)}, red)
	if area := ink(t, c); area < 15620 || area > 15630 {
		t.Errorf("a wall at z = 500 covers %v pixels, want 125²", area)
	}
	w.Line(c, geom.V(0, 0, 0), geom.V(100, 0, 500), black, 3)
	wantPixel(t, c, 156, 406, black) // the middle of the straight segment
	wantPixel(t, c, 250, 390, white) // where the middle of the line in space lands
}
