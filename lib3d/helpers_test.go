package lib3d

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func imageOf(t testing.TB, f *Figure) *image.RGBA {
	t.Helper()
	img, err := f.Image()
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.RGBA)
}

func pixelAt(img *image.RGBA, px, py float64) color.RGBA {
	return img.RGBAAt(int(math.Floor(px)), int(math.Floor(py)))
}

// colorAbove returns a function that gives the colour of the pixel on which a point lands.
func colorAbove(t testing.TB, f *Figure) func(x, y, z float64) color.RGBA {
	t.Helper()
	img := imageOf(t, f)
	return func(x, y, z float64) color.RGBA {
		px, py := f.Project(x, y, z)
		return pixelAt(img, px, py)
	}
}

func meshOf(t testing.TB, f *Figure) *mesh.Mesh {
	t.Helper()
	m, err := f.surfacesShown()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func stageOf(t testing.TB, f *Figure) *stage.Stage {
	t.Helper()
	s, err := f.stage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// textsOf returns every label in the picture.
func textsOf(t testing.TB, f *Figure) (texts []string) {
	t.Helper()
	s, err := f.scene(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, view := range s.Views {
		for _, label := range view.Labels {
			texts = append(texts, label.Text)
		}
	}
	return texts
}

func wantMistake(t testing.TB, f *Figure, cause string) {
	t.Helper()
	if err := f.Err(); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one with %q", err, cause)
	}
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func reddish(c color.RGBA) bool { return int(c.R) > int(c.B)+30 && int(c.R) > int(c.G)+30 }
func bluish(c color.RGBA) bool  { return int(c.B) > int(c.R)+30 && int(c.B) > int(c.G)+30 }

func countPixels(img *image.RGBA, matches func(color.RGBA) bool) (n int) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if matches(img.RGBAAt(x, y)) {
				n++
			}
		}
	}
	return n
}

// differingPixels counts the pixels in which some channel differs by more than tolerance.
func differingPixels(a, b *image.RGBA, tolerance int) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for k := range 4 {
			if d := int(a.Pix[i+k]) - int(b.Pix[i+k]); max(d, -d) > tolerance {
				n++
				break
			}
		}
	}
	return n
}
