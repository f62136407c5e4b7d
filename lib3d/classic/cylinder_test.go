package classic_test

import (
	"image"
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
)

var lidGrey = classic.RGB(127, 127, 127)

func TestCylinderRamp(t *testing.T) {
	for _, want := range []struct{ light, peak, left, right, edge float64 }{
		{-90, -100, -300, 100, 255}, {-45, -70, -240, 100, 210}, {-15, -25, -150, 100, 102}, {0, 0, -100, 100, 0},
		{20, 34, -100, 168, 129}, {40, 64, -100, 228, 199}, {60, 86, -100, 272, 236}, {90, 100, -100, 300, 255},
	} {
		cyl := classic.Cylinder{Width: 200, Height: 10, LightAngle: want.light}
		left, peak, right := cyl.Ramp()
		near(t, "ramp", left, want.left, peak, want.peak, right, want.right)

		litEdge, darkEdge := 20, 219
		if want.light > 0 {
			litEdge, darkEdge = darkEdge, litEdge
		}
		// A pixel's centre is half a pixel in from the edge.
		c := cyl.Canvas()
		if lit, dark := c.At(litEdge, 25).R, c.At(darkEdge, 25).R; math.Abs(float64(lit)-want.edge) > 1 || dark > 1 {
			t.Errorf("light %v: the edges are %d and %d, want %v and 0", want.light, lit, dark, want.edge)
		}
	}
	if grey := (classic.Cylinder{LightAngle: -45, Naive: true}).Canvas().At(20, 100).R; grey > 5 {
		t.Errorf("the naive ramp is %d at its lit edge", grey)
	}
}

func TestCylinderEnds(t *testing.T) {
	for eye, dy := range map[float64]int{0: 0, 10: 17, 20: 34, 45: 70, -20: 34} {
		cyl := classic.Cylinder{Width: 200, Height: 300, EyeAngle: eye, LightColor: red}
		near(t, "end radius", cyl.EndRadius(), float64(dy))
		img := render(t, cyl)
		if got, want := inked(img), image.Rect(20, 20, 220, 320+2*dy); got != want || got != img.Rect.Inset(20) {
			t.Errorf("eye %v: the cylinder fills %v of %v, want %v", eye, got, img.Rect, want)
		}
	}
	above, below := classic.Cylinder{EyeAngle: 20}.Canvas(), classic.Cylinder{EyeAngle: -20}.Canvas()
	wantPixel(t, above, 60, 54, lidGrey)
	wantPixel(t, below, 60, 354, lidGrey)
	wantPixel(t, above, 60, 354, below.At(60, 54))
	wantPixel(t, above, 22, 385, white)
}

func TestOddCylinderLeavesNoColumnUnpainted(t *testing.T) {
	for _, light := range []float64{-90, -33, 0, 61, 90} {
		c := classic.Cylinder{Width: 101, Height: 11, LightAngle: light, DarkColor: red, LightColor: red}.Canvas()
		for x := 20; x < 121; x++ {
			wantPixel(t, c, x, 25, red)
		}
		near(t, "area", ink(t, c), 101*11)
	}
}

func TestCylinderFollowsItsMatrix(t *testing.T) {
	cyl := classic.Cylinder{Width: 60, Height: 80, LightAngle: -40, EyeAngle: 25, X: 70, Y: 70}
	upright, turned := classic.NewCanvas(140, 140), classic.NewCanvas(150, 140)
	cyl.Draw(upright)
	cyl.Matrix = classic.Matrix{}.Shift(10, 0).Rotate(90)
	cyl.Draw(turned)
	for i := range 140 * 140 {
		x, y := i%140, i/140
		if a, b := upright.At(x, y).R, turned.At(149-y, x).R; math.Abs(float64(a)-float64(b)) > 8 {
			t.Fatalf("(%d, %d) is %d upright and %d turned", x, y, a, b)
		}
	}
	if img := render(t, cyl); inked(img) != img.Rect.Inset(20) {
		t.Errorf("alone, it fills %v of %v", inked(img), img.Rect)
	}
}

func TestHistogramBarsAreInProportion(t *testing.T) {
	c := classic.Histogram{Values: []float64{1, 2, -1}, LightAngle: 10, Width: 324}.Canvas()
	var tops, bottoms [3]float64
	for bar := range 3 {
		for y := range 360 {
			if p := c.At(62+100*bar, y); p.B > p.R {
				if bottoms[bar] = float64(y + 1); tops[bar] == 0 {
					tops[bar] = float64(y)
				}
			}
		}
	}
	unit := bottoms[0] - tops[0]
	if unit < 50 || math.Abs(bottoms[1]-tops[1]-2*unit) > 2 || math.Abs(bottoms[2]-bottoms[0]-unit) > 2 {
		t.Errorf("the bars run from %v to %v", tops, bottoms)
	}
}
