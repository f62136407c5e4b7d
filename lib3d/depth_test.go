package lib3d

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

func TestCrossingPlanesShowWhicheverIsNearer(t *testing.T) {
	for _, opacity := range []float64{1, 0.5} {
		a, b := Plot("x").Color("red").Opacity(opacity), Plot("-x").Color("blue").Opacity(opacity)
		for _, f := range []*Figure{a.Add(b), b.Add(a)} {
			above := colorAbove(t, f.View(-90, 90))
			for _, x := range []float64{0.05, 1, 2} {
				if right, left := above(x, 0.3, x), above(-x, 0.3, x); !reddish(right) || !bluish(left) {
					t.Errorf("at opacity %g and x = ±%g: %v and %v", opacity, x, right, left)
				}
			}
		}
	}
}

func TestASphereHidesTheFarSideOfARing(t *testing.T) {
	ring := Curve("1.4cos(t)", "1.4sin(t)", "0").T(0, 2*math.Pi).Color("red")
	above := colorAbove(t, Sphere(1).Color("blue").Add(ring).View(0, 20))
	for angle := -0.4; angle <= 0.4; angle += 0.1 {
		y, x := math.Sincos(angle)
		if front, back := above(1.4*x, 1.4*y, 0), above(-1.4*x, 1.4*y, 0); !reddish(front) || !bluish(back) {
			t.Errorf("at %.1f the near arc is %v and the far one %v", angle, front, back)
		}
	}
}

func TestMarkersShowWholeOrNotAtAll(t *testing.T) {
	dome := Plot("1 - x^2 - y^2").X(-1, 1).Y(-1, 1).Color("gray")
	redPixels := func(f *Figure, z float64) int {
		return countPixels(imageOf(t, f.Add(Points([]float64{0}, []float64{0}, []float64{z}).Color("red").MarkerSize(20))), reddish)
	}
	if n := redPixels(dome, 1); !near(float64(n), 100*math.Pi, 40) {
		t.Errorf("the marker on top has %d pixels", n)
	}
	if n := redPixels(dome, 0.5); n > 0 {
		t.Errorf("the marker inside has %d pixels", n)
	}
}

func TestALiftedCircleIsUnbrokenAndEven(t *testing.T) {
	f := Plot("x*y").X(-1.5, 1.5).Y(-1.5, 1.5).Color("black").Unlit().Constraint("x^2 + y^2 = 1").Color("red").LineWidth(4).View(-55, 55)
	img := imageOf(t, f)
	pixel := func(angle float64) geom.Point {
		y, x := geom.SinCos(angle)
		return geom.P(f.Project(x, y, x*y))
	}
	for angle := 0.0; angle < 360; angle += 3 {
		across, width := pixel(angle+0.1).Sub(pixel(angle)).Normalize().Perpendicular(), 0.0
		for s := -6.0; s < 6; s += 0.1 {
			p := pixel(angle).Add(across.Scale(s))
			width += 0.1 * float64(pixelAt(img, p.X, p.Y).R) / 255
		}
		if !near(width, 4, 0.8) {
			t.Errorf("at %g° the line is %.1f pixels wide", angle, width)
		}
	}
	// From the side, the saddle's near ridge hides the far trough.
	if c := colorAbove(t, f.View(45, 0))(-math.Cos(0.3), -math.Sin(0.3), math.Sin(0.6)/2); reddish(c) {
		t.Error("the circle shows through the surface")
	}
}

func TestATangentPlaneCrossesASaddleAlongTwoLines(t *testing.T) {
	f := Plot("x^2 - y^2").Color("red").Unlit().TangentPlane(0.5, -0.5).Color("blue").Opacity(1).Unlit().View(-90, 90).Parallel().Bare()
	above := colorAbove(t, f)
	left, _ := f.Project(0, 0, 0)
	right, _ := f.Project(1, 0, 0)
	// A pixel's centre is up to 0.71 from the point asked for, so this tests pixels that are within one of the line.
	step := 1.4 * math.Sqrt2 / (right - left)
	for s := 0.25; s < 1.2; s += 0.07 {
		for _, way := range [...]geom.Point{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			x, y := 0.5+s*way.X, -0.5+s*way.Y
			if saddle, plane := above(x+step*way.X, y, 0), above(x-step*way.X, y, 0); !reddish(saddle) || !bluish(plane) {
				t.Errorf("beside (%.2f, %.2f) the colours are %v and %v", x, y, saddle, plane)
			}
		}
	}
}

func TestRiemannBoxesCutThroughTheGraph(t *testing.T) {
	f := Plot("16 - x^2 - 2y^2").X(0, 2).Y(0, 2).Color("blue").Unlit().Opacity(0.4).Riemann(4, 4).Color("red").Unlit()
	if sum := f.RiemannSum(); sum != 48.25 || !slices.Contains(textsOf(t, f), "Riemann sum = 48.25") || !strings.Contains(f.description(), "48.25") {
		t.Errorf("the sum is %g, and the picture says %q", sum, textsOf(t, f))
	}
	above := colorAbove(t, f.View(-90, 90).Parallel())
	for i := range 16 {
		x, y := 0.25+0.5*float64(i%4), 0.25+0.5*float64(i/4)
		if veiled, bare := above(x-0.1, y-0.1, 0), above(x+0.1, y+0.1, 0); !near(float64(veiled.B), 0.4*255, 2) || bare != (color.RGBA{255, 0, 0, 255}) {
			t.Errorf("the box at (%g, %g) is %v uphill and %v downhill", x, y, veiled, bare)
		}
	}
}

func TestTrianglesLeaveNoSeams(t *testing.T) {
	for opacity, want := range map[float64]float64{1: 0, 0.5: 127.5} {
		f := Plot("x*y").Color("black").Unlit().Opacity(opacity).View(-70, 75).Bare()
		above := colorAbove(t, f)
		for x := -2.9; x < 2.9; x += 0.013 {
			for y := -2.9; y < 2.9; y += 0.031 {
				if c := above(x, y, x*y); !near(float64(c.G), want, 1.5) {
					t.Fatalf("at opacity %g, (%g, %g) is %v", opacity, x, y, c)
				}
			}
		}
	}
}

func TestNoSideOfASurfaceIsBlackOrOpen(t *testing.T) {
	moebius := Parametric("(2 + v*cos(u/2))*cos(u)", "(2 + v*cos(u/2))*sin(u)", "v*sin(u/2)").U(0, 2*math.Pi).V(-0.7, 0.7)
	for _, azimuth := range []float64{0, 120, 240} {
		img := imageOf(t, moebius.Color("red").Bare().View(azimuth, 40-azimuth/3).Size(400, 300))
		if dark := countPixels(img, func(c color.RGBA) bool { return c.R < 70 }); dark > 0 || countPixels(img, reddish) < 5000 {
			t.Errorf("from %g the strip has %d black pixels", azimuth, dark)
		}
	}
	sphere := Parametric("sin(v)*cos(u)", "sin(v)*sin(u)", "cos(v)").U(0, 2*math.Pi).V(0, math.Pi)
	above := colorAbove(t, sphere.Color("red").View(-90, 90))
	for x := -0.05; x < 0.05; x += 0.002 {
		for y := -0.05; y < 0.05; y += 0.002 {
			if c := above(x, y, 1); !reddish(c) || !near(float64(c.R), float64(above(0.05, 0, 1).R), 15) {
				t.Fatalf("near the pole, (%g, %g) is %v", x, y, c)
			}
		}
	}
}
