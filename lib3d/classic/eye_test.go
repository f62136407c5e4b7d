package classic_test

import (
	"image"
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
)

func TestEyeProjectsThePyramid(t *testing.T) {
	screen := []geom.Point{geom.P(126.0606, 235.1515), geom.P(313.5354, 94.5455), geom.P(310.8571, 233.1429), geom.P(467.6923, 350.7692)}
	corrected := []image.Point{{514, 234}, {326, 46}, {329, 231}, {172, 388}}
	for i, p := range classic.Pyramid().Corners {
		x, y, _ := classic.Eye{Z: 100}.Project(p.X, p.Y, p.Z)
		near(t, "corner", x, screen[i].X, y, screen[i].Y)
		if column, row, ok := (classic.Eye{Z: 100, Corrected: true}).Pixel(p.X, p.Y, p.Z); !ok || image.Pt(column, row) != corrected[i] {
			t.Errorf("corrected corner %d is at (%d, %d), want %v", i, column, row, corrected[i])
		}
	}
	for _, demo := range []classic.Eye{{}, {Z: 100}} {
		c := demo.Canvas()
		for i, a := range screen {
			for _, b := range screen[:i] {
				if middle := a.Lerp(b, 0.5); c.At(int(middle.X+0.5), int(middle.Y+0.5)).R > 128 {
					t.Errorf("no edge from %v to %v", a, b)
				}
			}
		}
	}
}

func TestEyeClipsWhatIsBehindIt(t *testing.T) {
	eye := classic.Eye{Z: 100, Corrected: true}
	for _, z := range []float64{100, 101} {
		if _, _, ok := eye.Project(1, 1, z); ok {
			t.Errorf("a point at z = %v projects", z)
		}
		// The edge passes to the right of the eye, so it leaves by the right and never comes back.
		eye.Model = classic.Wireframe{Corners: []geom.Vector{geom.V(10, 0, 0), geom.V(10, 0, z)}, Edges: [][2]int{{0, 1}}}
		if got, want := inked(render(t, eye)), image.Rect(383, 239, 640, 242); got != want {
			t.Errorf("an edge to z = %v fills %v, want %v", z, got, want)
		}
	}
	if ink(t, classic.Eye{Z: -100}) != 0 {
		t.Error("a pyramid behind the eye shows")
	}
	if ink(t, classic.Eye{X: 1, Y: 1, Z: 30}) == 0 {
		t.Error("an eye on a corner sees nothing")
	}
}
