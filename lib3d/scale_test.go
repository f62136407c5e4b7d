package lib3d

import (
	"errors"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
)

func wantMapColor(t *testing.T, got color.RGBA, name string, at float64) {
	t.Helper()
	m, _ := colormap.Named(name)
	want := m.At(at)
	if !near(float64(got.R), float64(want.R), 5) || !near(float64(got.G), float64(want.G), 5) || !near(float64(got.B), float64(want.B), 5) {
		t.Errorf("got %v, want %v: %s at %g", got, want, name, at)
	}
}

func TestPowersOfTenAreARampOnALogAxis(t *testing.T) {
	f := Plot("10^(x+y)").X(0, 2).Y(0, 2).LogZ().Unlit()
	if n := differingPixels(imageOf(t, f.Bare()), imageOf(t, Plot("x+y").X(0, 2).Y(0, 2).Unlit().Bare()), 3); n > 50 {
		t.Errorf("%d pixels differ from the plane's", n)
	}
	above := colorAbove(t, f)
	for k := 1.0; k < 4; k++ {
		wantMapColor(t, above(k/2, k/2, math.Pow(10, k)), "viridis", k/4)
	}
	for _, tick := range []string{"10^{0}", "10^{1}", "10^{2}", "10^{3}", "10^{4}"} {
		if !slices.Contains(textsOf(t, f), tick) {
			t.Errorf("no tick %s", tick)
		}
	}
	for _, p := range meshOf(t, f).Positions {
		if !near(p.Z/math.Pow(10, p.X+p.Y), 1, 1e-9) {
			t.Fatalf("the saved mesh has %v, which is not in data units", p)
		}
	}
}

func TestRosenbrockOnALogAxis(t *testing.T) {
	rosenbrock := func(x, y float64) float64 { return (1-x)*(1-x) + 100*(y-x*x)*(y-x*x) }
	xs, ys := []float64{-1.5, -1.2, -0.5, 0, 0.5, 1}, []float64{2.8, 1.44, 0.25, 0, 0.25, 1}
	f := PlotFunc(rosenbrock).X(-2, 2).Y(-1, 3).LogZ().Path(xs, ys).Mark(1, 1, "")
	s := stageOf(t, f)
	z := s.Box.Axes[2]
	if z.Lo < -6 || z.Hi < math.Log10(2509) || z.Hi > 4 {
		t.Errorf("z runs from 10^%g to 10^%g", z.Lo, z.Hi)
	}
	// Seen from above, the mesh at the bottom of the valley is as deep as the valley is: it has no icicles or bridges.
	top := f.View(-90, 90).Parallel()
	for x := -1.6; x < 0.8; x += 0.1 {
		_, _, got, _ := top.Pick(top.Project(x, x*x, 1))
		if want := rosenbrock(x, x*x); !near(math.Log10(got), math.Log10(want), 0.05) {
			t.Errorf("the valley at x = %.1f is at %g, want %g", x, got, want)
		}
	}
	points, length := newestCurves(t, PlotFunc(rosenbrock).X(-2, 2).Y(-1, 3).LogZ().Path(xs, ys))
	for _, p := range points {
		if !near(p.Z, max(z.Lo, math.Log10(rosenbrock(p.X, p.Y))), 0.01) {
			t.Fatalf("the path leaves the surface at %v", p)
		}
	}
	if length < 4.6 || s.Pieces[2].CountDots() != 1 {
		t.Errorf("the path is %g long, and %d marks show", length, s.Pieces[2].CountDots())
	}
}

func TestALogAxisLeavesOutWhatIsNotPositive(t *testing.T) {
	for _, f := range []*Figure{Plot("x").LogZ(), Plot("1").X(1, 2).LogZ().Add(Plot("x").X(-3, 3)), Plot("1").X(1, 2).LogZ().Add(PlotFunc(func(x, y float64) float64 { return x }).X(-3, 3))} {
		if b := meshOf(t, f).Bounds(); b.Min.X <= 0 || b.Min.X > 0.1 || !near(b.Max.Z, 3, 1e-9) {
			t.Errorf("the surface spans %v", b)
		}
		if notes := f.Notes(); !strings.Contains(strings.Join(notes, ""), "z ≤ 0") {
			t.Errorf("the notes are %q", notes)
		}
	}
}

func TestConstantsAreFlatSheetsOfOneColour(t *testing.T) {
	for formula, height := range map[string]float64{"0": 0, "0.7": 0.7, "sin(x)^2 + cos(x)^2": 1, "-4e9": -4e9} {
		f := Plot(formula).Colorbar().Contours(5)
		above := colorAbove(t, f)
		for x := -2.9; x < 3; x += 0.1 {
			if c := above(x, math.Sin(9*x), height); c != above(0, 0, height) || c.R > 200 {
				t.Fatalf("%s has the colours %v and %v", formula, c, above(0, 0, height))
			}
		}
		z := stageOf(t, f).Box.Axes[2]
		ticks := z.Ruler(7).Ticks
		if len(ticks) < 3 || ticks[0].Label == ticks[1].Label || !near(z.Lo/2+z.Hi/2, height, 1e-9) {
			t.Errorf("%s has the ticks %v", formula, ticks)
		}
	}
}

func TestUnitsDoNotChangeThePicture(t *testing.T) {
	want := imageOf(t, Plot("x*y").X(0, 1).Y(0, 1).Bare())
	for _, f := range []*Figure{
		Plot("1000x*y").X(0, 1e-9).Y(0, 1e6), Plot("(x - 5e5)*(y - 4e6) + 1e3").X(5e5, 5e5+1).Y(4e6, 4e6+1), Plot("1e-40x*y").X(0, 1e60).Y(0, 1),
	} {
		if n := differingPixels(imageOf(t, f.Bare()), want, 4); n > 100 {
			t.Errorf("%v differs in %d pixels", f, n)
		}
	}
}

func TestASphereIsAsWideAsHigh(t *testing.T) {
	for _, f := range []*Figure{Implicit("x^2 + y^2 + z^2 = 1"), Sphere(1), Sphere(1).Add(Points([]float64{0}, []float64{0}, []float64{0}))} {
		img, outline := imageOf(t, f.Parallel().Bare()), geom.EmptyRect()
		for i := 0; i < len(img.Pix); i += 4 {
			if min(img.Pix[i], img.Pix[i+2]) < 230 {
				outline = outline.Extend(geom.P(float64(i%img.Stride/4), float64(i/img.Stride)))
			}
		}
		if size := outline.Size(); size.X < 100 || !near(size.X/size.Y, 1, 0.01) {
			t.Errorf("%v has an outline of %v", f, size)
		}
	}
}

func TestArrowheadsIgnoreTheRangeOfZ(t *testing.T) {
	arrow := func(height float64) *Figure {
		zero, one := []float64{0}, []float64{1}
		return Arrows(zero, zero, zero, one, one, []float64{height}).Color("red").Bare()
	}
	low, high := imageOf(t, arrow(1)), imageOf(t, arrow(1000))
	if n := differingPixels(low, high, 2); n > 0 || countPixels(low, reddish) < 500 {
		t.Errorf("%d of %d pixels differ", n, countPixels(low, reddish))
	}
}

func TestColoursFollowTheirValues(t *testing.T) {
	f := Plot("x").Unlit().View(-90, 90).Parallel()
	for _, c := range []struct {
		f    *Figure
		name string
		at   float64 // at (1, 2)
	}{
		{f, "viridis", 4.0 / 6}, {f.Z(0, 2), "viridis", 0.5}, {f.Colormap("magma_r"), "magma", 2.0 / 6},
		{f.X(-1, 4).Colormap("coolwarm"), "coolwarm", 5.0 / 8}, {f.ColorRange(0, 4), "viridis", 0.25}, {f.ColorRange(-1, 0), "viridis", 1},
		{f.ColorBy("a*y").Let("a", 2), "viridis", 5.0 / 6}, {f.ColormapOf("black", "white"), "gray", 4.0 / 6},
		{f.ColorByFunc(func(x, y, z float64) float64 { return -z }), "viridis", 2.0 / 6},
		{f.ColorBy("cos(pi*y)"), "viridis", 1}, {f.ColorBy("theta").Colormap("twilight"), "twilight", 0.5 + math.Atan(2)/(2*math.Pi)},
	} {
		wantMapColor(t, colorAbove(t, c.f)(1, 2, 1), c.name, c.at)
	}
}

func TestTheColourBarMatchesTheSurface(t *testing.T) {
	f := Plot("10x").Unlit().Colorbar().NoAxes()
	img := imageOf(t, f)
	s, _ := f.scene(t.Context())
	i := slices.IndexFunc(textsOf(t, f), func(text string) bool { return text == "20" })
	wantMapColor(t, pixelAt(img, s.Views[0].Overlay[0].Bounds().Center().X, s.Views[0].Labels[i].At.Y), "viridis", 5.0/6)
}

func TestSurfacesThatMeetGetDifferentColours(t *testing.T) {
	above := colorAbove(t, Plot("x").Add(Plot("-x")).View(-90, 90))
	if a, b := above(0.1, 0, 0.1), above(-0.1, 0, 0.1); !bluish(a) || !reddish(b) {
		t.Errorf("they are %v and %v", a, b)
	}
}

func TestAxesAtOriginReachTheOrigin(t *testing.T) {
	f := Plot("5 + x").X(1, 2).Y(1, 2).AxesAtOrigin()
	s, _ := f.scene(t.Context())
	origin := stageOf(t, f).Box.Model().Apply(geom.Vector{})
	for _, line := range s.Views[0].Lines[:3] {
		if a, b := line.Points[0], line.Points[1]; !near(a.Distance(origin)+origin.Distance(b), a.Distance(b), 1e-9) {
			t.Errorf("the axis from %v to %v misses %v", a, b, origin)
		}
	}
}

func TestFramingHoldsWhenAShapeOrATitleComesAndGoes(t *testing.T) {
	graph := Plot("x*y/2").Samples(3)
	frames := []*Figure{graph, graph.Add(Cube(1)), graph.Title("now")}
	r := &reel{frame: func(i int) *Figure { return frames[i] }}
	if err := errors.Join(r.add(0), r.add(1), r.add(2)); err != nil {
		t.Fatal(err)
	}
	corners := map[[2]float64]bool{}
	for i := range frames {
		f, _ := r.figure(i)
		x, y := f.Project(3, 3, 4)
		corners[[2]float64{x, y}] = true
	}
	if len(corners) != 1 {
		t.Errorf("one point lands on %v", corners)
	}
}

func TestOnlyShapesThatWouldBeThinLinesLoseEqualScale(t *testing.T) {
	helix := Curve("cos(t)", "sin(t)", "t")
	for i, c := range []struct {
		f     *Figure
		equal bool
		notes int
	}{
		{helix.T(0, 30), true, 0}, {helix.T(0, 100), false, 1}, {helix.T(0, 100).Equal(), true, 0}, {Cylinder(1, 100), true, 0},
		{Plot("x*y").Add(helix), false, 0}, {Plot("x*y").Add(Sphere(1)), true, 0},
	} {
		b := stageOf(t, c.f).Box
		if size := b.Bounds().Size(); near(b.Sides.X/b.Sides.Z, size.X/size.Z, 1e-9) != c.equal || len(c.f.Notes()) != c.notes {
			t.Errorf("%d: the sides are %v for ranges %v, with notes %q", i, b.Sides, size, c.f.Notes())
		}
	}
}

func TestTheFloorIsLoweredUnderACutPole(t *testing.T) {
	s := stageOf(t, Plot("log(r)").FloorContours())
	if floor, b := s.Box.Axes[2].Lo, s.Pieces[0].Within; floor > b.Min.Z-0.5*b.Size().Z {
		t.Errorf("the floor is at %g, under %v", floor, b)
	}
}

func TestALayerThatDoesNotShowIsNoted(t *testing.T) {
	for want, f := range map[string]*Figure{
		"a layer has nothing": Plot("x*y").Z(0, 1).Add(Plot("5 + x")), "use Constraint": Plot("x*y").Where("x^2 + y^2 = 4"),
	} {
		if notes := f.Notes(); len(notes) == 0 || !strings.Contains(notes[0], want) {
			t.Errorf("got %q, want %q", notes, want)
		}
	}
}
