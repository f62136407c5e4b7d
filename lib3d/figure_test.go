package lib3d

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/lib3d-kernel/lib3d/host"
)

func samePicture(t *testing.T, a, b *Figure) bool {
	t.Helper()
	return bytes.Equal(imageOf(t, a.Size(200, 150)).Pix, imageOf(t, b.Size(200, 150)).Pix)
}

func TestMethodsLeaveTheirFigureAlone(t *testing.T) {
	build := func() *Figure { return Plot("a*x*y").Let("a", 1).Samples(9, 9).Mark(1, 1, "p").Light(0, 40) }
	f := build()
	for name, changed := range map[string]*Figure{
		"Let": f.Let("a", -1), "X": f.X(0, 2), "Color": f.Color("blue"), "Add": f.Add(Plot("x")), "Mark": f.Mark(-1, -1, "q"),
		"Where": f.Where("x > 0"), "View": f.View(10, 10), "Light": f.Light(200, 0), "XLabel": f.XLabel("u"), "Contours": f.Contours(5),
		"Equal": f.Equal(), "SliceY": f.SliceY(0), "Colormap": f.Colormap("magma"), "Wireframe": f.Wireframe(), "Zoom": f.Zoom(2),
		"Unlit": f.Unlit(), "Ambient": f.Ambient(0.9), "Shine": f.Shine(1), "Aspect": f.Aspect(1, 2, 1), "Parallel": f.Parallel(),
		"MeshLines": f.MeshLines(4, 4), "MarkerSize": f.MarkerSize(30), "LookAt": f.LookAt(3, 3, 0), "NoAxes": f.NoAxes(),
	} {
		if samePicture(t, f, changed) {
			t.Errorf("%s changes nothing", name)
		}
	}
	if !samePicture(t, f.Opacity(1), build()) {
		t.Error("the figure has changed")
	}
}

func TestSlicesAreCopied(t *testing.T) {
	xs, heights := []float64{-1, 2}, []float64{0, 1}
	f := Plot("x*y").Path(xs, xs).ContoursAt(heights...)
	xs[0], heights[0] = 0, -4
	if !samePicture(t, f, Plot("x*y").Path([]float64{-1, 2}, []float64{-1, 2}).ContoursAt(0, 1)) {
		t.Error("the figure follows the caller's slices")
	}
}

func TestStylesGoToTheNewestLayer(t *testing.T) {
	f := Plot("0").X(-2, -1).Add(Plot("0").X(1, 2)).Color("red").Unlit().View(-90, 90)
	above := colorAbove(t, f)
	if reddish(above(-1.5, 0, 0)) || !reddish(above(1.5, 0, 0)) {
		t.Errorf("the layers are %v and %v", above(-1.5, 0, 0), above(1.5, 0, 0))
	}
	if m := meshOf(t, f); !near(m.Area(), 12, 1e-9) {
		t.Errorf("the layers did not keep their domains: area %g", m.Area())
	}
	if m := meshOf(t, f.X(0, 0.5)); !near(m.Area(), 6, 1e-9) {
		t.Errorf("X did not reach both layers: area %g", m.Area())
	}
}

func TestOnlyNewSamplesCallTheFunction(t *testing.T) {
	amplitude, calls := 1.0, 0
	f := PlotFunc(func(x, y float64) float64 { calls++; return amplitude * x }).Samples(5, 5)
	if calls != 0 {
		t.Fatal("sampled before it was needed")
	}
	if err := f.Settle(); err != nil {
		t.Fatal(err)
	}
	amplitude, calls = 2, 0
	styled := f.View(10, 20).Color("red").Contours(3).FloorContours().HiddenLine().Equal().AxesAtOrigin().Size(99, 99).
		Let("a", 1).Add(Plot("0")).SliceX(0).Colorbar().Title("t").Parallel().Zoom(2)
	if imageOf(t, Row(styled, f)); calls != 0 {
		t.Errorf("style and camera made %d calls", calls)
	}
	for name, g := range map[string]*Figure{"X": f.X(-3, 3), "Samples": f.Samples(4), "TangentPlane": f.TangentPlane(0, 0)} {
		if top := stageOf(t, g).Pieces[0].Within.Max.Z; top != 6 {
			t.Errorf("after %s the graph reaches %g, not 6", name, top)
		}
	}
	if top := meshOf(t, f).Bounds().Max.Z; top != 3 {
		t.Errorf("the first figure now reaches %g", top)
	}
}

func TestFreeNames(t *testing.T) {
	f := Plot("a*x")
	if err := f.Settle(); err != nil {
		t.Errorf("Settle: %v", err)
	}
	wantMistake(t, f, "Let")
	for want, g := range map[float64]*Figure{
		6: f.Let("a", 1).Let("a", 2), 9: f.Let("a", 3).Add(f.Let("a", 1)), 12: Plot("0").Let("a", 4).Add(f), 15: f.Add(f).Let("a", 5),
	} {
		if top := meshOf(t, g).Bounds().Max.Z; top != want {
			t.Errorf("reaches %g, want %g", top, want)
		}
	}
}

func TestMistakesNameTheirCause(t *testing.T) {
	f, nan := Plot("x*y"), math.NaN()
	for cause, g := range map[string]*Figure{
		"sinn": Plot("sinn(x)"), "X(1, 1): the range is empty": f.X(1, 1), "lower end must come first": f.Y(2, 1),
		"Z(NaN, 1)": f.Z(nan, 1), "too narrow": f.X(1, 1+1e-15), "±1e+300": f.X(-1e308, 1e308), "z axis would pass": Plot("1e305 + 1e304x"),
		`unknown colour "redd"`: f.Color("redd").X(1, 1), "viridis": f.Colormap("virdis"), "at least 2 colours": f.ColormapOf("red"),
		"Opacity(1.5)": f.Opacity(1.5), "at least 1 pixel": f.Size(0, 10), "16384": f.Size(20000, 10), "100 million": f.Size(8000, 8000).Resolution(2),
		"at least 2 samples": f.Samples(1, 5), "30 million": f.Samples(1e6, 1e6), "3 counts": f.Samples(4, 4, 4),
		"View(NaN": f.View(nan, 0), "LookAt": f.Eye(0, 0, 0), "Zoom(0)": f.Zoom(0), "Aspect(1, 0, 1)": f.Aspect(1, 0, 1),
		"is a variable": f.Let("x", 1), "not a name": f.Let("2a", 1), "nothing in the figure has that parameter": f.T(0, 1),
		"positive range": f.Z(0, 5).LogZ(), "Contours(0)": f.Contours(0), "Riemann(0, 4)": f.Riemann(0, 4),
		"2 xs and 1 ys": f.Path([]float64{1, 2}, []float64{1}), "undefined there": Plot("sqrt(x)").Mark(-1, 0, ""),
		"outside the graph's domain": f.X(-3, 3).TangentPlane(9, 0), "SliceX(NaN)": f.SliceX(math.NaN()), "needs the graph": Sphere(1).Gradient(0, 0), "needs a surface": Text(0, 0, 0, "a").Mark(0, 0, ""),
		"is nil": f.Add(nil), "cannot be a layer": f.Add(Row(f)), "columns": Gallery(0, f), "1 to 400": Row(), "Opacity(2)": Row(f, f).Opacity(2),
		"modulus": Complex("z").Where("abs(z) < 1"),
		"empty":   new(Figure), "nil": PlotFunc(nil), "x = ": PlotFunc(func(x, y float64) float64 { panic("no") }),
		"boom": f.Where("x > 0").WhereFunc(func(x, y float64) bool { panic("boom") }),
		"bang": f.ColorByFunc(func(x, y, z float64) float64 { panic("bang") }),
	} {
		wantMistake(t, g, cause)
		if _, err := g.Image(); err == nil {
			t.Errorf("%s: Image succeeds", cause)
		}
		if px, _ := g.Project(0, 0, 0); !math.IsNaN(px) || g.Notes() != nil {
			t.Errorf("%s: the figure still projects or has notes", cause)
		}
	}
}

func TestANilFigureIsEmpty(t *testing.T) {
	var f *Figure
	wantMistake(t, f, "empty")
	if !samePicture(t, f.Add(Plot("x")), Plot("x")) {
		t.Error("adding to nothing changes the picture")
	}
}

func TestInterruptedWorkIsNotKept(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	host.Set(&host.Host{Context: ctx})
	f := PlotFunc(func(x, y float64) float64 { cancel(); return x })
	err := f.Err()
	host.Set(nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v while interrupted", err)
	}
	if err := f.Err(); err != nil {
		t.Errorf("got %v afterwards", err)
	}
}

func TestAFigureCanBeShared(t *testing.T) {
	f := Plot("sin(x*y)").Contours(4).Size(200, 150)
	want := imageOf(t, Plot("sin(x*y)").Contours(4).Size(200, 150))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if img, err := f.Zoom(1).Image(); err != nil || !bytes.Equal(img.(*image.RGBA).Pix, want.Pix) {
				t.Errorf("another picture, or %v", err)
			}
		})
	}
	group.Wait()
}

func TestMIMEBundle(t *testing.T) {
	bundle, err := Plot("x\n+ y").Title("Two\nlines").Resolution(2).MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(bundle["image/png"].([]byte)))
	if err != nil || format != "png" || config.Width != 1600 || config.Height != 1200 {
		t.Errorf("got %s, %+v, %v", format, config, err)
	}
	if got, want := bundle["text/plain"], "Figure 800 × 600: Two lines (graph of x + y)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSave(t *testing.T) {
	dir, f := t.TempDir(), Plot("x*y").Samples(5).Size(120, 100)
	for name, want := range map[string]string{"a.png": "png", "b.JPG": "jpeg", "c.gif": "gif"} {
		if err := f.Save(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		saved, _ := os.ReadFile(filepath.Join(dir, name))
		if img, format, err := image.Decode(bytes.NewReader(saved)); err != nil || format != want || img.Bounds().Dx() != 120 {
			t.Errorf("%s is %s, %v", name, format, err)
		}
	}
	path := filepath.Join(dir, "a.png")
	before, _ := os.ReadFile(path)
	for cause, err := range map[string]error{
		"redd": f.Color("redd").Save(path), ".png": f.Save(filepath.Join(dir, "a.bmp")), "missing": f.Save(filepath.Join(dir, "missing", "a.png")),
		"Gallery": Row(f).Save(filepath.Join(dir, "a.obj")), "no surface": Text(0, 0, 0, "a").Save(filepath.Join(dir, "a.obj")),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	after, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); len(entries) != 3 || !bytes.Equal(before, after) {
		t.Errorf("failed saves left %v", entries)
	}
}

func TestBareDropsAllText(t *testing.T) {
	f := Plot("x*y").ContourMap().Colorbar().Legend("name").Mark(1, 1, "mark").Title("title")
	for _, want := range []string{"name", "mark", "title", "x", "z"} {
		if !slices.Contains(textsOf(t, f), want) {
			t.Errorf("%q is missing", want)
		}
	}
	if texts := textsOf(t, Row(f).Title("row").Bare()); len(texts) > 0 {
		t.Errorf("left %q", texts)
	}
}

func TestGalleryPanelsAreTheirFigures(t *testing.T) {
	figures := []*Figure{Plot("x").Title("a"), Plot("y^2").Colorbar(), Plot("x*y").View(0, 50)}
	whole := imageOf(t, Gallery(2, figures...).Size(600, 400))
	for i, f := range figures {
		alone, part := imageOf(t, f.Size(300, 200)), image.NewRGBA(image.Rect(0, 0, 300, 200))
		for y := range 200 {
			copy(part.Pix[y*part.Stride:][:part.Stride], whole.Pix[whole.PixOffset(i%2*300, i/2*200+y):])
		}
		if n := differingPixels(alone, part, 2); n > 0 {
			t.Errorf("panel %d differs in %d pixels", i, n)
		}
	}
}

func TestBackgrounds(t *testing.T) {
	f := Plot("x*y").Size(300, 200)
	if c := imageOf(t, f.Background("transparent")).RGBAAt(0, 0); c.A != 0 {
		t.Errorf("the corner is %v", c)
	}
	s, _ := f.Background("black").scene(t.Context())
	if ink := s.Views[0].Labels[0].Color; ink.R < 200 {
		t.Errorf("text on black is %v", ink)
	}
}

func TestHoldingScalesSteadiesFrames(t *testing.T) {
	low, high := Plot("x/3"), Plot("x")
	a, _ := low.framing()
	b, _ := high.framing()
	held := framing{}.union(a).union(b)
	lowColor, highColor := colorAbove(t, low.Unlit().holding(held)), colorAbove(t, high.Unlit().holding(held))
	if got, want := lowColor(1.5, 0, 0.5), highColor(0.5, 0, 0.5); !near(float64(got.G), float64(want.G), 2) {
		t.Errorf("height 0.5 is %v in one frame and %v in the other", got, want)
	}
	if stageOf(t, low.holding(held)).Box != stageOf(t, high).Box {
		t.Error("the frames have different boxes")
	}
}

func TestPanelsKeepTheirBackgroundsUnlessTheWholeHasOne(t *testing.T) {
	f := Cube(1).Size(40, 40).Bare()
	row := Row(f.Background("k"), f, f.Background("rgb(0, 0, 255)"))
	corners := func(f *Figure) [3]color.RGBA {
		img := imageOf(t, f)
		return [3]color.RGBA{img.RGBAAt(39, 0), img.RGBAAt(40, 0), img.RGBAAt(119, 39)}
	}
	if got := corners(row); got != [3]color.RGBA{{A: 255}, {255, 255, 255, 255}, {B: 255, A: 255}} {
		t.Errorf("got %v", got)
	}
	if got := corners(row.Background("transparent")); got != [3]color.RGBA{} {
		t.Errorf("got %v", got)
	}
}

func TestAFieldMayKeepToAPlane(t *testing.T) {
	f := Implicit("z = 1").Add(Field("-y", "x", "0")).Samples(4, 4, 1).Streamlines(3)
	pieces := stageOf(t, f).Pieces
	if b := pieces[1].Within.Union(pieces[2].Within); len(pieces[1].Arrows) != 16 || b.Min.Z != 0 || b.Max.Z != 0 || pieces[0].Within.Empty() {
		t.Errorf("got %d arrows in %v", len(pieces[1].Arrows), b)
	}
}
