package classic_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
)

func TestShapesCoverTheirArea(t *testing.T) {
	middle := geom.P(50, 50)
	notch := []geom.Point{{X: 10, Y: 10}, {X: 90, Y: 10}, {X: 90, Y: 90}, middle, {X: 10, Y: 90}}
	for name, test := range map[string]struct {
		draw func(*classic.Canvas)
		area float64
	}{
		"rectangle":  {func(c *classic.Canvas) { c.Fill(classic.Rectangle(10.3, 20.6, 30, 40), nil) }, 1200},
		"ellipse":    {func(c *classic.Canvas) { c.Fill(classic.Ellipse(middle, 40, 20), nil) }, 800 * math.Pi},
		"concave":    {func(c *classic.Canvas) { c.Fill(notch, nil) }, 4800},
		"huge":       {func(c *classic.Canvas) { c.Fill(classic.Rectangle(-1e12, -1e12, 2e12, 1e12+25), nil) }, 2500},
		"off canvas": {func(c *classic.Canvas) { c.Fill(classic.Rectangle(200, 0, 10, 10), nil) }, 0},
		"no points":  {func(c *classic.Canvas) { c.Fill(nil, nil); c.Outline(nil, nil, 1) }, 0},
		"line":       {func(c *classic.Canvas) { c.Line(geom.P(20, 10), geom.P(80, 90), nil, 4) }, 400 + 4*math.Pi},
		"thin line":  {func(c *classic.Canvas) { c.Line(geom.P(-1e12, 30), geom.P(1e12, 30), nil, 0.4) }, 40},
		"outline":    {func(c *classic.Canvas) { c.Outline(classic.Ellipse(middle, 30, 30), nil, 2) }, 120 * math.Pi},
		"clipped": {func(c *classic.Canvas) {
			c.Clip(classic.Ellipse(middle, 30, 30)).Clip(classic.Rectangle(0, 0, 50, 100)).Fill(classic.Rectangle(0, 0, 100, 50), nil)
		}, 225 * math.Pi},
		"clipped away": {func(c *classic.Canvas) {
			none := c.Clip(nil)
			none.Line(geom.P(0, 0), middle, nil, 5)
			none.Text("hidden", geom.P(0, 0), nil, 20)
			none.Set(0, 0, nil)
		}, 0},
		"transformed": {func(c *classic.Canvas) {
			c.Transform(classic.Matrix{Dx: 50, Dy: 50}).Transform(classic.Matrix{}.Scale(2, 3).Rotate(25)).Fill(classic.Rectangle(-9, -9, 18, 18), nil)
		}, 1944},
		"scaled to nothing": {func(c *classic.Canvas) {
			c.Transform(classic.Matrix{}.Scale(0, 0).Rotate(40)).Fill(classic.Rectangle(0, 0, 50, 50), nil)
		}, 0},
	} {
		c := classic.NewCanvas(100, 100)
		test.draw(c)
		if got := ink(t, c); math.Abs(got-test.area) > 0.005*test.area {
			t.Errorf("%s: painted %.1f pixels, want %.1f", name, got, test.area)
		}
	}
}

func TestLineMatchesDistanceAtEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Point { return geom.P(random.Float64()*60-10, random.Float64()*60-10) }
	for range 200 {
		a, b, width := point(), point(), 1+random.Float64()*6
		c := classic.NewCanvas(40, 40)
		c.Line(a, b, black, width)
		for i := range 40 * 40 {
			p := geom.P(float64(i%40)+0.5, float64(i/40)+0.5)
			along := min(max(p.Sub(a).Dot(b.Sub(a))/b.Sub(a).Dot(b.Sub(a)), 0), 1)
			cover := min(max(width/2+0.5-p.Distance(a.Lerp(b, along)), 0), 1)
			if got := float64(c.At(i%40, i/40).G); math.Abs(got-255*(1-cover)) > 1 {
				t.Fatalf("line %v to %v, width %v: grey %v at %v, want cover %v", a, b, width, got, p, cover)
			}
		}
	}
}

func TestTranslucentStrokeIsEvenAtItsJoints(t *testing.T) {
	c := classic.NewCanvas(40, 40)
	c.Outline(classic.Rectangle(10, 10, 20, 20), color.NRGBA{A: 128}, 4)
	wantPixel(t, c, 10, 10, classic.RGB(127, 127, 127))
	wantPixel(t, c, 20, 10, classic.RGB(127, 127, 127))
}

func TestImageIsASnapshot(t *testing.T) {
	c := classic.NewCanvas(4, 4)
	before := render(t, c)
	c.Set(1, 2, red)
	c.Set(-1, 9, red)
	wantPixel(t, c, 1, 2, red)
	if before.RGBAAt(1, 2) != white {
		t.Error("drawing changed an image taken earlier")
	}
}

func TestMatrix(t *testing.T) {
	p := classic.Matrix{M11: 1, M12: 2, M21: 3, M22: 4, Dx: 5, Dy: 6}.Apply(geom.P(10, 100))
	near(t, "formula", p.X, 315, p.Y, 426)
	p = classic.Matrix{}.Shift(5, 6).Scale(2, 1).Rotate(90).Apply(geom.P(1, 0))
	near(t, "rotation keeps the shift", p.X, 5, p.Y, 8)
	p = classic.Matrix{}.Shear(0.5, 0).Apply(geom.P(1, 4))
	near(t, "shear", p.X, 3, p.Y, 4)
	m := classic.Matrix{}.Shear(0.3, -0.2).Rotate(70).Shift(4, 9)
	back, _ := m.Inverse()
	p = m.Then(back).Apply(geom.P(7, -3))
	near(t, "inverse", p.X, 7, p.Y, -3)
	if _, ok := (classic.Matrix{}).Scale(1, 0).Inverse(); ok {
		t.Error("a flattening matrix has an inverse")
	}
}

func TestTextureIsPerspectiveCorrect(t *testing.T) {
	ramp := image.NewGray(image.Rect(5, 5, 261, 6))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i)
	}
	// The far end is at z = f, twice as far from the eye as the near end at z = 0.
	for farDepth, u := range map[float64]float64{600: 1.0 / 3, 300: 1.0 / 2} {
		c := classic.NewCanvas(101, 20)
		c.FillTexture(ramp,
			classic.Pin{At: geom.P(0, 0), Depth: 300}, classic.Pin{At: geom.P(101, 0), U: 1, Depth: farDepth},
			classic.Pin{At: geom.P(101, 20), U: 1, V: 1, Depth: farDepth}, classic.Pin{At: geom.P(0, 20), V: 1, Depth: 300})
		for y := range 20 {
			if got := (float64(c.At(50, y).R) + 0.5) / 256; math.Abs(got-u) > 1.0/256 {
				t.Errorf("far depth %v, row %d: u = %.3f at the middle, want %.3f", farDepth, y, got, u)
			}
		}
	}
}

func TestLayout(t *testing.T) {
	square := classic.NewCanvas(60, 60)
	square.Clear(red)
	row := classic.Row(square, classic.Caption("red", square))
	width, height := row.Size()
	if width != 132 || height <= 74 {
		t.Fatalf("the row is %d × %d", width, height)
	}
	wantPixel(t, row, 0, 0, white)
	wantPixel(t, row, 0, height-1, red)
	wantPixel(t, row, 131, 0, red)
	if ink(t, row) <= 2*3600+20 {
		t.Error("the caption is missing")
	}
}

func TestSaveAndShowGiveThePicture(t *testing.T) {
	cube := classic.Cube{TurnY: 30}
	path := filepath.Join(t.TempDir(), "cube.png")
	if err := cube.Save(path); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	bundle, err := cube.MIMEBundle()
	if err != nil || !bytes.Equal(bundle["image/png"].([]byte), saved) {
		t.Fatalf("the notebook's picture is not the file's (error: %v)", err)
	}
	decoded, err := png.Decode(bytes.NewReader(saved))
	if err != nil || color.RGBAModel.Convert(decoded.At(100, 100)) != render(t, cube).At(100, 100) {
		t.Errorf("the file is not the picture (error: %v)", err)
	}
	if cube.Save(filepath.Join(t.TempDir(), "cube.doc")) == nil {
		t.Error("saved in an unknown format")
	}
}
