package classic_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
)

var (
	white = classic.RGB(255, 255, 255)
	black = classic.RGB(0, 0, 0)
	red   = classic.RGB(255, 0, 0)
)

// near compares pairs of numbers, got then want, to the four decimals of the reference values.
func near(t *testing.T, what string, pairs ...float64) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !(math.Abs(pairs[i]-pairs[i+1]) <= 5.1e-5) {
			t.Errorf("%s: got %v, want %v", what, pairs[i], pairs[i+1])
		}
	}
}

func render(t *testing.T, p classic.Picture) *image.RGBA {
	t.Helper()
	img, err := p.Image()
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.RGBA)
}

// ink returns the area that is painted, in pixels' worth of black.
func ink(t *testing.T, p classic.Picture) (area float64) {
	t.Helper()
	img := render(t, p)
	for i := 1; i < len(img.Pix); i += 4 {
		area += float64(255-img.Pix[i]) / 255
	}
	return area
}

// inked returns the bounds of all that is not white.
func inked(img *image.RGBA) (bounds image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y) != white {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func wantPixel(t *testing.T, c *classic.Canvas, x, y int, want color.RGBA) {
	t.Helper()
	if got := c.At(x, y); got != want {
		t.Errorf("pixel (%d, %d) is %v, want %v (error: %v)", x, y, got, want, c.Err())
	}
}

func BenchmarkDemos(b *testing.B) {
	demos := []struct {
		name    string
		picture classic.Picture
	}{
		{"Window", classic.Window{}},
		{"Eye", classic.Eye{}},
		{"Cube", classic.Cube{TurnX: -20, TurnY: 30}},
		{"TexturedCube", classic.Cube{TurnX: -20, TurnY: 30, Texture: classic.Checkerboard()}},
		{"Cylinder", classic.Cylinder{LightAngle: -45, EyeAngle: 20}},
		{"Histogram", classic.Histogram{Values: []float64{3, 1, 4, 1, 5, 9, 2, 6}}},
		{"Horizon", classic.Horizon{Style: classic.Net}},
		{"Horizon100", classic.Horizon{Style: classic.Net, Extent: 100, Step: 0.1, Width: 1000}},
	}
	for _, demo := range demos {
		b.Run(demo.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := demo.picture.Image(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
