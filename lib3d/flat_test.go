package lib3d

import (
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

func inked(c color.RGBA) bool { return bluish(c) || reddish(c) }

// flatPoints returns the points of a piece's curves, in data units.
func flatPoints(t *testing.T, f *Figure, piece int) (points []geom.Vector) {
	t.Helper()
	s := stageOf(t, f)
	for _, c := range s.Pieces[piece].Curves {
		for _, p := range c.Points {
			points = append(points, s.Box.Scales().ToData(p))
		}
	}
	return points
}

func shadedArea(t *testing.T, f *Figure) (area float64) {
	t.Helper()
	for _, s := range stageOf(t, f).Pieces[0].Surfaces {
		area += s.Mesh.Area()
	}
	return area
}

func wantTexts(t *testing.T, f *Figure, wanted ...string) {
	t.Helper()
	texts := textsOf(t, f)
	for _, text := range wanted {
		if !slices.Contains(texts, text) {
			t.Errorf("%q is not among %q", text, texts)
		}
	}
}

func TestAFlatGraphInksItsOwnPixels(t *testing.T) {
	f := Plot2D("x^3 - x").X(-2, 2)
	at := colorAbove(t, f)
	for x := -1.9; x < 1.9; x += 0.13 {
		if y := x*x*x - x; !bluish(at(x, y, 0)) || bluish(at(x, y-math.Copysign(1.5, x), 0)) {
			t.Errorf("at x = %g the graph is %v", x, at(x, y, 0))
		}
	}
	px, py := f.Project(1.25, -4, 0)
	if x, y, _, ok := f.Pick(px, py); !ok || !near(x, 1.25, 1e-9) || !near(y, -4, 1e-9) {
		t.Errorf("picked (%g, %g), %v", x, y, ok)
	}
}

func TestNoWallStandsAtAPoleOrAJump(t *testing.T) {
	for formula, x := range map[string]float64{"tan(x)": math.Pi / 2, "1/(x - 0.37)": 0.37, "4sign(x - 1.1)": 1.1} {
		at := colorAbove(t, Plot2D(formula))
		if c := at(x, 0.5, 0); inked(c) {
			t.Errorf("%s has a wall of %v", formula, c)
		}
	}
}

func TestPolesReachTheEdgeOfWiderAxes(t *testing.T) {
	f := Plot2D("1/x").Add(Plot2D("10x^2"))
	_, y, _ := f.Ranges()
	if top := geom.BoxOf(flatPoints(t, f, 0)...).Max.Y; !near(top, y[1], 1e-6) || top < 90 {
		t.Errorf("the pole ends at %g, and the axis at %g", top, y[1])
	}
}

func TestOnlyTheCutEndOfAGraphMeetsTheFrame(t *testing.T) {
	f := Plot2D("log(x)")
	_, y, _ := f.Ranges()
	if b := geom.BoxOf(flatPoints(t, f, 0)...); !near(b.Min.Y, y[0], 1e-6) || y[1] < b.Max.Y+0.1 {
		t.Errorf("the graph spans %v on an axis of %v", b, y)
	}
}

func TestCirclesAreRound(t *testing.T) {
	for _, f := range []*Figure{
		Curve2D("cos(t)", "sin(t)"), Polar2D("1"), Implicit2D("x^2 + y^2 = 49"), Region2D("r < 1").Size(900, 300),
		Plot2D("sqrt(1 - x^2)"), Plot2D("sin(x)").Add(Polar2D("1")), Field2D("-y", "x").X(0, 6).Y(0, 3),
	} {
		x0, y0 := f.Project(0, 0, 0)
		x1, y1 := f.Project(1, 1, 0)
		if !near(x1-x0, y0-y1, 1e-6) || len(f.Notes()) > 0 {
			t.Errorf("%s: a unit is %g wide and %g high; notes %q", f, x1-x0, y0-y1, f.Notes())
		}
	}
}

func TestShadedAreasAreTheirIntegrals(t *testing.T) {
	for _, c := range []struct {
		f    *Figure
		area float64
	}{
		{Plot2D("x^2").X(0, 2).FillTo(0), 8.0 / 3},
		{Plot2D("sin(x)").X(0, 2*math.Pi).FillTo(0), 4},
		{Plot2D("x^2").Y(0, 1).FillTo(0), 4 + 2.0/3},
		{Plot2D("floor(x)").X(0, 3).FillTo(-1), 6},
		{Plot2D("1/x").X(-1, 1).Y(-4, 4).FillTo(0), 2 + 2*math.Log(4)},
		{Polar2D("1 + cos(theta)").FillTo(0), 1.5 * math.Pi},
		{Polar2D("2").V(0, math.Pi).FillTo(1), 1.5 * math.Pi},
		{Line2D([]float64{0, 2, 3, 4, 5}, []float64{-1, 1, math.NaN(), 2, 2}).FillTo(0), 3},
		{Region2D("2x^2 <= y <= 1 + x^2"), 4.0 / 3},
		{Region2D("(x - 10)^2 + y^2 <= 16"), 16 * math.Pi},
		{Region2D("r <= 2").Where("y > 0"), 2 * math.Pi},
		{Region2DFunc(func(x, y float64) bool { return math.Abs(x)+math.Abs(y) < 5 }), 50},
	} {
		if area := shadedArea(t, c.f); !near(area, c.area, 2e-3*c.area) {
			t.Errorf("%s shades %g, not %g", c.f, area, c.area)
		}
	}
}

func TestASetWithNoEndFillsTheAxes(t *testing.T) {
	f := Region2D("y > x^2").Add(Implicit2D("x^2 + y^2 = 36"))
	if c := colorAbove(t, f)(0.5, 5, 0); int(c.B) < int(c.R)+30 {
		t.Errorf("the region is %v at (0.5, 5)", c)
	}
	if x, y, _ := Implicit2D("x^3 + y^3 = 3x*y").Ranges(); x != [2]float64{-3, 3} || y != x {
		t.Errorf("the folium is shown in %v by %v", x, y)
	}
}

func TestAnAddedLayerTakesTheRangesOfItsFigure(t *testing.T) {
	spans := func(f *Figure, piece int) [2]float64 {
		b := stageOf(t, f).Pieces[piece].Within
		return [2]float64{b.Min.X, b.Max.X}
	}
	f := Plot2D("x").X(5, 9).Add(Plot2DFunc(math.Sin), Plot2D("1").X(6, 7), Plot2D("2"))
	for piece, want := range [][2]float64{{5, 9}, {5, 9}, {6, 7}, {5, 9}} {
		if got := spans(f, piece); got != want {
			t.Errorf("layer %d spans %v, not %v", piece, got, want)
		}
	}
	if got := spans(Plot2D("x").Add(Plot2D("1").X(5, 9)), 0); got != [2]float64{-3, 3} {
		t.Errorf("the earlier layer spans %v", got)
	}
	if got := spans(Plot("x*y").X(0, 1).Y(0, 1).Add(Plot("x + y")), 1); got != [2]float64{0, 1} {
		t.Errorf("the added surface spans %v", got)
	}
	if got := spans(Points2D([]float64{10, 70}, []float64{1, 2}).Add(Plot2D("x/40")), 1); got != [2]float64{10, 70} {
		t.Errorf("a fit spans %v", got)
	}
}

func TestFlatLayersLieInThePlaneOfAFigureInSpace(t *testing.T) {
	for f, flat := range map[*Figure]bool{
		Plot2D("x").Add(Text(0, 1, 0, "a")): true, Plot2D("x").View(10, 10): true, Plot("1 + r").LogZ().ContourMap().Add(Plot2D("x")): true,
		Plot2D("x").Add(Plot("x*y")): false, Sphere(1).Add(Polar2D("2")): false,
	} {
		if f.Flat() != flat || f.Err() != nil {
			t.Errorf("%s: flat is %v, with %v", f, f.Flat(), f.Err())
		}
	}
	if c := colorAbove(t, Plot("1000 + r").ContourMap().Add(Plot2D("x").Color("red")))(1, 1, 1001); !reddish(c) {
		t.Errorf("a curve on a map is %v", c)
	}
	wantMistake(t, Plot2D("x").LogZ(), "LogY")
}

func TestLogAxesMakePowersStraight(t *testing.T) {
	f := Plot2D("x^-2").X(1e-4, 1e4).LogX().LogY()
	at := colorAbove(t, f)
	for power := -3.5; power < 4; power++ {
		if x := math.Pow(10, power); !bluish(at(x, 1/(x*x), 0)) {
			t.Errorf("the graph misses x = %g", x)
		}
	}
	if _, y, _ := f.Ranges(); y[0] > 1e-8 || y[1] < 1e8 || len(f.Notes()) > 0 {
		t.Errorf("y spans %v; notes %q", y, f.Notes())
	}
	gaps := Line2D([]float64{0, 1, 10, 100, 1000}, []float64{1, 1, 2, 0, 3}).LogX().LogY()
	if notes := strings.Join(gaps.Notes(), ";"); !strings.Contains(notes, "x ≤ 0") || !strings.Contains(notes, "y ≤ 0") {
		t.Errorf("the notes are %q", notes)
	}
	if b := stageOf(t, gaps).Pieces[0].Within; b.Min != (geom.Vector{}) {
		t.Errorf("a false point is drawn at %v", b.Min)
	}
	wantTexts(t, Plot("log10(x*y)").X(1, 1e4).Y(1, 1e4).LogX().LogY(), "10^{2}")
	wantMistake(t, Plot2D("x").X(-1, 1).LogX(), "cannot reach zero")
}

func TestTicksOfPiDatesAndWords(t *testing.T) {
	wantTexts(t, Plot2D("sin(x)").X(-math.Pi, 2*math.Pi).TicksOfPi(), "−π/2", "0", "π", "3π/2", "2π")
	path := filepath.Join(t.TempDir(), "prices.csv")
	if err := os.WriteFile(path, []byte("date,price,shop\n2024-01-05,3,north\n2024-03-01,4.5,south_1\n2024-07-09,4,north\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	table := ReadTable(path)
	wantTexts(t, table.Line2D("date", "price"), "Feb", "Jul", "date (2024)", "price")
	wantTexts(t, table.Points("date", "price", "price"), "date (2024)")
	wantTexts(t, table.Points2D("shop", "price"), "north", `south\_1`)
	wantTexts(t, table.Bars2D("shop", "price"), "north", "shop")
	wantTexts(t, table.Histogram("price"), "price", "count")
	wantMistake(t, table.Line2D("price", "shop"), "north")
}

func TestBarsWithOneLabelStandSideBySide(t *testing.T) {
	f := Bars2D([]string{"a", "b"}, []float64{1, 2}).Add(Bars2D([]string{"c", "a"}, []float64{4, 3}))
	at := colorAbove(t, f)
	if !bluish(at(-0.2, 0.5, 0)) || !reddish(at(0.2, 2.5, 0)) || !reddish(at(2.2, 3.5, 0)) || inked(at(1.2, 0.5, 0)) {
		t.Error("the bars are not over their labels")
	}
}

// barsOf returns the rectangles of a histogram.
func barsOf(t *testing.T, f *Figure) (bars []geom.Box) {
	t.Helper()
	for corners := range slices.Chunk(stageOf(t, f).Pieces[0].Surfaces[0].Mesh.Positions, 4) {
		bars = append(bars, geom.BoxOf(corners...))
	}
	return bars
}

func TestAHistogramCountsEachSampleOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func() float64{
		"normal": random.NormFloat64, "constant": func() float64 { return 0.3 },
		"dice":   func() float64 { return float64(1 + random.IntN(6)) },
		"scores": func() float64 { return float64(random.IntN(101)) },
		"tenths": func() float64 { return float64(random.IntN(30)) / 10 },
		"heavy":  func() float64 { return random.NormFloat64() / random.NormFloat64() },
		"far":    func() float64 { return 1e9 + random.Float64() },
	} {
		samples := make([]float64, 3000)
		for i := range samples {
			samples[i] = draw()
		}
		for _, f := range []*Figure{Histogram(samples), Histogram(samples).Bins(7)} {
			bars := barsOf(t, f)
			for i, bar := range bars {
				count := 0.0
				for _, v := range samples {
					if bar.Min.X <= v && (v < bar.Max.X || v == bar.Max.X && i == len(bars)-1) {
						count++
					}
				}
				if bar.Max.Y != count {
					t.Errorf("%s: bar %v holds %g samples", name, bar, count)
				}
			}
			if area := shadedArea(t, f.Density()); !near(area, 1, 1e-5) || len(bars) > 230 {
				t.Errorf("%s: %d bars of area %g", name, len(bars), area)
			}
		}
	}
	if bars := barsOf(t, Histogram([]float64{1, 2, 2, 3, 6})); len(bars) != 6 || bars[1].Center().X != 2 {
		t.Errorf("whole numbers get the bars %v", bars)
	}
}

func TestALongLineKeepsEverySpike(t *testing.T) {
	const n = 1_000_000
	xs, ys := make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i], ys[i] = float64(i), math.Sin(float64(i)/1e5)
	}
	spikes := map[int]float64{123_457: 9, 500_001: -7, 876_543: 5}
	for i, y := range spikes {
		ys[i] = y
	}
	f := Line2D(xs, ys)
	img := imageOf(t, f)
	for i, y := range spikes {
		px, py := f.Project(xs[i], 0.97*y, 0)
		if !bluish(pixelAt(img, px, py)) {
			t.Errorf("the spike at %d is lost", i)
		}
	}
	if s, _ := f.scene(t.Context()); len(s.Views[0].Lines[0].Points) > 15_000 {
		t.Errorf("%d points are drawn", len(s.Views[0].Lines[0].Points))
	}
}

func TestStreamlinesFollowTheFieldAndKeepApart(t *testing.T) {
	f := Field2D("y", "-sin(x)").X(-7, 7).Streamlines(24)
	lines := stageOf(t, f).Pieces[1].Curves
	if len(lines) > 24 || len(lines) < 17 {
		t.Errorf("there are %d lines", len(lines))
	}
	energy := func(p geom.Vector) float64 { return p.Y*p.Y/2 - math.Cos(p.X) }
	for i, line := range lines {
		start, step := line.Points[0], line.Points[1].Sub(line.Points[0])
		if step.Dot(geom.V(start.Y, -math.Sin(start.X), 0)) <= 0 {
			t.Errorf("line %d runs against the field", i)
		}
		for _, p := range line.Points {
			if !near(energy(p), energy(start), 1e-4) {
				t.Fatalf("line %d drifts from %v to %v", i, start, p)
			}
			if nearestOf(lines[:i], p) < 0.15 {
				t.Fatalf("line %d crowds another at %v", i, p)
			}
		}
	}
	for x := -6.5; x < 7; x++ {
		for y := -2.5; y < 3; y++ {
			if gap := nearestOf(lines, geom.V(x, y, 0)); gap > 0.9 {
				t.Errorf("no line is within %g of (%g, %g)", gap, x, y)
			}
		}
	}
}

func nearestOf(curves []drawing.Curve, p geom.Vector) float64 {
	nearest := math.Inf(1)
	for _, c := range curves {
		for _, q := range c.Points {
			nearest = min(nearest, p.Distance(q))
		}
	}
	return nearest
}

func TestASlopeFieldsSolutionSolvesIt(t *testing.T) {
	points := flatPoints(t, SlopeField("x - y").StreamlineThrough(0, 1, 0), 1)
	for _, p := range points {
		if want := p.X - 1 + 2*math.Exp(-p.X); !near(p.Y, want, 1e-4) {
			t.Fatalf("y(%g) = %g, not %g", p.X, p.Y, want)
		}
	}
	if b := geom.BoxOf(points...); !near(b.Max.X, 3, 1e-3) || !near(b.Max.Y, 3, 1e-3) {
		t.Errorf("the solution spans %v", b)
	}
}

func TestTangentLinesAndRiemannRectangles(t *testing.T) {
	for _, p := range flatPoints(t, Plot2D("x^3").X(0, 2).TangentLine(1), 1) {
		if !near(p.Y, 3*p.X-2, 1e-9) {
			t.Errorf("%v is off the tangent", p)
		}
	}
	wantMistake(t, Plot2D("abs(x)").TangentLine(0), "no derivative")
	wantMistake(t, Plot2D("log(x)").TangentLine(-1), "undefined")
	if sum := Plot2D("x^2").X(0, 2).Riemann(8).RiemannSum(); !near(sum, 8.0/3-1.0/96, 1e-12) {
		t.Errorf("the sum is %g", sum)
	}
	wantMistake(t, Plot2D("x").Riemann(4, 4), "one count")
	wantMistake(t, Plot("x").Riemann(4), "one each for x and y")
}

func TestAPhasePortraitHasTheHuesOfTheSurface(t *testing.T) {
	at := colorAbove(t, Complex2D("z"))
	if right, left := at(1.9, 0.01, 0), at(-1.9, 0.01, 0); !reddish(left) || reddish(right) || at(0.5, 1.5, 0) == at(0.5, -1.5, 0) {
		t.Errorf("1.9 is %v and −1.9 is %v", right, left)
	}
	key := colorAbove(t, Complex("z").Unlit().View(-90, 90).Parallel())(0.01, 1.98, 1.98)
	if got := at(0.01, 1.98, 0); !near(float64(got.R), float64(key.R), 12) || !near(float64(got.G), float64(key.G), 12) {
		t.Errorf("2i is %v here and %v on the surface", got, key)
	}
}

func TestAWindowSamplesAgainAndKeepsWhatWasMeasured(t *testing.T) {
	base := Plot2D("sin(x)").X(0, 2).Riemann(4).TangentLine(1).Add(Plot2D("cos(x)").FillTo(0))
	f := base.Window(1.5, 20, -2, 2)
	if x, y, _ := f.Ranges(); x != [2]float64{1.5, 20} || y != [2]float64{-2, 2} || f.RiemannSum() != base.RiemannSum() {
		t.Errorf("the window is %v by %v, and the sum %g; %v", x, y, f.RiemannSum(), f.Err())
	}
	pieces := stageOf(t, f).Pieces
	if graph, area := pieces[0].Within, pieces[3].Within; graph.Max.X != 20 || area.Max.X != 2 {
		t.Errorf("the graph reaches %g and the shade %g", graph.Max.X, area.Max.X)
	}
	if err := Plot2D("sqrt(x)").Window(-9, -1, 0, 1).Err(); err != nil {
		t.Errorf("a window off the graph: %v", err)
	}
}

func TestFlatPlotsStayStillInASpinAndHoldTheirAxesInAnAnimation(t *testing.T) {
	f := Plot2D("x").Size(120, 100)
	if differingPixels(imageOf(t, f), imageOf(t, f.Steady().turned(90)), 0) > 0 {
		t.Error("the plot turned")
	}
	first := Animate(4, func(t float64) *Figure { return Plot2D("a*x").Let("a", 1+4*t) }).first
	if _, y, _ := first.Ranges(); y[1] < 12 || !first.Flat() {
		t.Errorf("the first frame's y spans %v", y)
	}
}

func TestAFastPhaseIsMixedAndNeverDrawnSlower(t *testing.T) {
	// It turns once between two of the portrait's samples.
	f := Complex2D("exp(2pi*i*x*640/6)").Y(-0.3, 0.3)
	px, py := f.Project(1, 0.1, 0)
	if c := pixelAt(imageOf(t, f), px, py); max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 50 || len(f.Notes()) != 1 {
		t.Errorf("got the colour %v and notes %q", c, f.Notes())
	}
}

func TestAPortraitOfAnAnalyticFunctionIsThatOfAllItsPixels(t *testing.T) {
	for _, formula := range []string{"(z^2 - 1)/(z^2 + 1)", "ln(z)*sqrt(z - 1)", "(z - 0.317)/(z - 0.327)", "sin(9z)"} {
		f := Complex2D(formula)
		if n := differingPixels(imageOf(t, f), imageOf(t, f.Samples(640, 640)), 24); n > 300 {
			t.Errorf("%s: %d pixels differ", formula, n)
		}
	}
	// It turns once between the corners of a block, over a range so narrow that its modulus hardly changes.
	f := Complex2D("exp(2pi*i*z*160/6)").Y(-1e-5, 1e-5)
	at := colorAbove(t, f)
	if one, other := at(0, 0, 0), at(3.0/160, 0, 0); reddish(one) || !reddish(other) {
		t.Errorf("half a turn takes %v to %v", one, other)
	}
}
