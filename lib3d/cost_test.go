package lib3d

import (
	"bytes"
	"math"
	"runtime"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/encode"
)

// allocated returns the bytes that work asks for, which unlike its time do not depend on the machine.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func scatteredSpheres(n int) (spheres []*Figure) {
	xs, ys, zs := goldenSpiral(n)
	for i := range xs {
		spheres = append(spheres, Sphere(0.01+0.02*float64(i)/float64(n)).Move(xs[i], ys[i], zs[i]).Color("teal"))
	}
	return spheres
}

func TestManySpheresShareTheirMesh(t *testing.T) {
	if bytes := allocated(func() { imageOf(t, (*Figure)(nil).Add(scatteredSpheres(2000)...)) }); bytes > 200e6 {
		t.Errorf("2,000 spheres took %.0f MB", bytes/1e6)
	}
}

func TestSharedSolidsLookAndSaveAsTheirOwnMeshesDo(t *testing.T) {
	var shared, own *Figure
	volume := 0.0
	for i := range 16 {
		solid := []*Figure{Sphere(0.4), Cone(0.4, 0.7), Cylinder(0.2, 0.8), Torus(0.3, 0.1)}[i%4]
		m := meshOf(t, solid)
		m.Colors = nil
		volume += m.Volume()
		place := func(f *Figure) *Figure {
			return f.RotateX(20*float64(i)).Move(float64(i/4), float64(i%4), 0).Color("teal")
		}
		shared, own = shared.Add(place(solid)), own.Add(place(Mesh(m)))
	}
	if stageOf(t, shared).Pieces[0].Stock == nil {
		t.Fatal("the solids are not shared")
	}
	for _, zoom := range []float64{1, 12} {
		view := func(f *Figure) *Figure { return f.LookAt(1, 0, 0.4).Zoom(zoom).Size(400, 300) }
		if n := differingPixels(imageOf(t, view(shared)), imageOf(t, view(own)), 60); n > 20 {
			t.Errorf("at zoom %g, %d pixels differ", zoom, n)
		}
	}
	if got := meshOf(t, shared).Volume(); !near(got, volume, 1e-9) {
		t.Errorf("the saved volume is %g, not %g", got, volume)
	}
	if b := meshOf(t, shared.X(0, 3)).Bounds(); b.Min.X != 0 || b.Max.X != 3 {
		t.Errorf("cut to [0, 3], the solids span %v", b)
	}
}

func TestAddingInALoopIsLinear(t *testing.T) {
	cost := func(n int) float64 {
		return allocated(func() {
			var f *Figure
			for i := range n {
				f = f.Add(Line2D([]float64{0, 1}, []float64{0, float64(i)}))
				if err := f.Settle(); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
	if few, many := cost(400), cost(4000); many > 14*few {
		t.Errorf("ten times the layers cost %.0f times as much", many/few)
	}
}

func TestFiguresThatGrowFromOneStayApart(t *testing.T) {
	base := Plot2D("0").Add(Plot2D("1")).Add(Plot2D("2"))
	up, down, broken := base.Add(Plot2D("9")), base.Add(Plot2D("-9")), base.Add(Plot2D("log(-1)"))
	named := base.Add(Plot2D("a"))
	for f, want := range map[*Figure][2]float64{base: {0, 2}, up: {0, 9}, down: {-9, 2}, named.Add(Plot2D("0").Let("a", 5)): {0, 5}} {
		if _, y, _ := f.Ranges(); f.Settle() != nil || math.Round(y[0]) != want[0] || math.Round(y[1]) != want[1] {
			t.Errorf("%s spans %v", f, y)
		}
	}
	if broken.Settle() == nil || named.Err() == nil {
		t.Error("a mistake was lost")
	}
}

func TestMarkingInALoopSamplesTheGraphOnce(t *testing.T) {
	once := allocated(func() { stageOf(t, Plot("x*y")) })
	looped := allocated(func() {
		f := Plot("x*y")
		for i := range 500 {
			f = f.Mark(float64(i)/200, 0, "")
			if err := f.Settle(); err != nil {
				t.Fatal(err)
			}
		}
	})
	if looped > 20*once {
		t.Errorf("500 marks cost as much as %.0f graphs", looped/once)
	}
}

func TestAPictureCompressedAsItIsDrawnIsTheOneSaved(t *testing.T) {
	peak := peakFigure(30)
	for _, f := range []*Figure{peak, Row(peak, peak.Wireframe()), peak.Background("transparent")} {
		shown, err := f.MIMEBundle()
		if err != nil {
			t.Fatal(err)
		}
		if saved, _ := encode.PNG(imageOf(t, f)); !bytes.Equal(shown["image/png"].([]byte), saved) {
			t.Errorf("the files of %s differ", f.description())
		}
	}
}

func TestDrawingOnATracedFunctionKeepsItsSamples(t *testing.T) {
	for name, c := range map[string]struct {
		function func(x, y float64) float64
		kept     bool
	}{"traced": {math.Hypot, true}, "opaque": {func(x, y float64) float64 { return x * y }, false}} {
		f := PlotFunc(c.function)
		if err := f.Settle(); err != nil {
			t.Fatal(err)
		}
		if kept := f.TangentPlane(1, 1).layers[0].Sampled(); kept != c.kept {
			t.Errorf("the samples of the %s function are kept: %v", name, kept)
		}
	}
}
