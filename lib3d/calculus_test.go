package lib3d

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

// newestCurves returns the points and total length in plan of the curves of a figure's last part.
func newestCurves(t *testing.T, f *Figure) (points []geom.Vector, length float64) {
	t.Helper()
	pieces := stageOf(t, f).Pieces
	for _, c := range pieces[len(pieces)-1].Curves {
		points = append(points, c.Points...)
		for i, p := range c.Points[1:] {
			length += math.Hypot(p.X-c.Points[i].X, p.Y-c.Points[i].Y)
		}
	}
	return points, length
}

func TestCurvesLieOnTheGraph(t *testing.T) {
	f := Plot("x*y")
	for name, c := range map[string]struct {
		f      *Figure
		off    func(p geom.Vector) float64
		length float64
	}{
		"Constraint":      {f.Constraint("x^2 + y^2 = a").Let("a", 4), func(p geom.Vector) float64 { return math.Hypot(p.X, p.Y) - 2 }, 4 * math.Pi},
		"ConstraintFunc":  {f.ConstraintFunc(func(x, y float64) float64 { return y - 1 }), func(p geom.Vector) float64 { return p.Y - 1 }, 6},
		"Path":            {f.Path([]float64{-1, 2}, []float64{-2, 2}), func(p geom.Vector) float64 { return 4*p.X - 3*p.Y - 2 }, 5},
		"Path cut":        {f.Path([]float64{0, 9}, []float64{1, 1}), func(p geom.Vector) float64 { return p.Y - 1 }, 3},
		"SliceX":          {f.SliceX(0.5), func(p geom.Vector) float64 { return p.X - 0.5 }, 6},
		"SliceY at edge":  {f.SliceY(-3), func(p geom.Vector) float64 { return p.Y + 3 }, 6},
		"SliceX in Where": {f.Where("r < 2").Where("y > 0").SliceX(0), func(p geom.Vector) float64 { return p.X }, 2},
	} {
		points, length := newestCurves(t, c.f)
		if !near(length, c.length, 0.01) {
			t.Errorf("%s is %g long, want %g", name, length, c.length)
		}
		for _, p := range points {
			if !near(c.off(p), 0, 0.003) || !near(p.Z, p.X*p.Y, 0.02) {
				t.Errorf("%s passes through %v", name, p)
				break
			}
		}
	}
}

func TestPathsAndMarksLieOnTopOfDataAndShapes(t *testing.T) {
	ridge := Grid([]float64{0, 1, 4}, []float64{0, 2}, [][]float64{{0, 3, 0}, {0, 3, 0}})
	points, length := newestCurves(t, ridge.Path([]float64{0, 4}, []float64{1, 1}))
	for _, p := range points {
		if !near(p.Z, min(3*p.X, 4-p.X), 1e-6) || !near(length, 4, 1e-6) {
			t.Fatalf("the path of length %g passes through %v", length, p)
		}
	}
	if at := stageOf(t, Sphere(5).Mark(3, 0, "")).Pieces[1].Dots[0].Points[0]; !near(at.Z, 4, 0.02) {
		t.Errorf("the mark is at %v", at)
	}
}

func TestTangentPlaneNeedsADerivative(t *testing.T) {
	for _, formula := range []string{"abs(x)", "r", "floor(x)", "cbrt(x)", "sqrt(abs(x*y))", "max(x, y)", "sqrt(x)"} {
		wantMistake(t, Plot(formula).Samples(9).TangentPlane(0, 0), "no derivative")
	}
	for formula, want := range map[string]geom.Point{
		"x^2 + y^2": {}, "7": {}, "x*abs(x)": {}, "1e6 + 2x - y": {X: 2, Y: -1}, "sin(50x) + exp(y)": {X: 50, Y: 1}, "cos(r)": {},
	} {
		s := stageOf(t, Plot(formula).Samples(9).TangentPlane(0, 0))
		m := s.Pieces[1].Surfaces[0].Mesh
		if len(m.Triangles) == 0 {
			t.Errorf("%s: the plane is not shown", formula)
			continue
		}
		if n := m.FaceNormal(m.Triangles[0]); geom.P(-n.X/n.Z, -n.Y/n.Z).Distance(want) > 1e-4 {
			t.Errorf("%s: the plane's normal is %v, want the slope %v", formula, n, want)
		}
	}
}

func TestGradientArrows(t *testing.T) {
	f := Plot("x^2 + 3y")
	a := stageOf(t, f.Gradient(1, 0)).Pieces[1].Arrows[0]
	if way := a.To.Sub(a.From).Normalize(); a.From != geom.V(1, 0, 1) || way.Distance(geom.V(2, 3, 13).Normalize()) > 1e-6 {
		t.Errorf("the arrow runs from %v along %v", a.From, way)
	}
	s := stageOf(t, f.Gradients(4, 3))
	arrows := s.Pieces[1].Arrows
	if len(arrows) != 12 {
		t.Fatalf("%d arrows", len(arrows))
	}
	scale := (arrows[0].To.Y - arrows[0].From.Y) / 3
	for _, a := range arrows {
		if want := geom.V(a.From.X+a.To.X, 3, 0).Scale(scale); scale <= 0 || a.To.Sub(a.From).Distance(want) > 1e-6 || a.From.Z != s.Box.Axes[2].Lo {
			t.Errorf("the arrow from %v to %v is not %v on the floor", a.From, a.To, want)
		}
	}
}

func TestRiemannSums(t *testing.T) {
	for want, f := range map[float64]*Figure{
		-36: Plot("x - 1").Riemann(3, 2), 4: Plot("1").X(-3, 3).Y(-3, 3).Where("r < 1").Riemann(6, 6), 32: Plot("4x*y").X(0, 2).Y(0, 2).Riemann(1, 1).Let("a", 1).Y(0, math.Sqrt(8)),
	} {
		if got := f.RiemannSum(); !near(got, want, 1e-9) {
			t.Errorf("%v: the sum is %g, want %g", f, got, want)
		}
	}
	// The heights are −3, −1 and 1 over cells of area 6, twice each.
	boxes := stageOf(t, Plot("x - 1").Riemann(3, 2)).Pieces[1].Surfaces
	if above, below := boxes[0].Mesh.Volume(), boxes[1].Mesh.Volume(); !near(above, 12, 1e-9) || !near(below, 48, 1e-9) || !boxes[1].Opposite {
		t.Errorf("the boxes enclose %g above zero and %g below", above, below)
	}
	for formula, want := range map[string]float64{"16 - x^2 - 2y^2": 35, "1 + x + y": -145, "9 - x + y": -55, "2": -55} {
		if azimuth, _ := Plot(formula).X(0, 2).Y(0, 2).Riemann(4, 4).Angles(); azimuth != want {
			t.Errorf("%s is seen from %g, want %g", formula, azimuth, want)
		}
	}
	if notes := Plot("sqrt(x)").Riemann(2, 2).Notes(); !strings.Contains(strings.Join(notes, ""), "leaves out 2 cells") {
		t.Errorf("the notes are %q", notes)
	}
	if sum := Plot("x").RiemannSum(); !math.IsNaN(sum) {
		t.Errorf("the sum of no boxes is %g", sum)
	}
}

func TestLevelCurvesOfAConeAreCircles(t *testing.T) {
	f := Plot("r").Where("r <= 3").ContoursAt(2, 1).FloorContours().Color("white").Unlit().Bare().View(-90, -90).Parallel()
	levels := stageOf(t, f).Pieces[0].Levels
	if len(levels) != 2 {
		t.Fatalf("%d levels", len(levels))
	}
	for i, l := range levels {
		if len(l.Curves) != 1 || l.Curves[0][0] != l.Curves[0][len(l.Curves[0])-1] {
			t.Fatalf("level %g is not one closed curve", l.Z)
		}
		for _, p := range l.Curves[0] {
			if !near(math.Hypot(p.X, p.Y), float64(i+1), 0.005) {
				t.Fatalf("level %g passes through %v", l.Z, p)
			}
		}
	}
	s, _ := f.scene(t.Context())
	floor, onFloor := stageOf(t, f).Box.Axes[2].Lo, 0
	for _, line := range s.Views[0].Lines {
		if line.Points[0].Z == floor {
			onFloor++
		}
	}
	if floor >= 0 || onFloor != 2 {
		t.Errorf("%d curves on a floor at %g", onFloor, floor)
	}
}

func TestContourMapLabelsSayTheHeightUnderThem(t *testing.T) {
	f := Plot("x^2 + y").ContourMap().NoAxes()
	s, _ := f.scene(t.Context())
	if n := len(s.Views[0].Labels); n < 10 {
		t.Fatalf("%d labels", n)
	}
	for _, label := range s.Views[0].Labels {
		x, y, _, _ := f.Pick(label.At.X, label.At.Y)
		if read, _ := strconv.ParseFloat(strings.ReplaceAll(label.Text, "−", "-"), 64); !near(read, x*x+y, 0.02) {
			t.Errorf("%s stands at height %g", label.Text, x*x+y)
		}
	}
	if above := colorAbove(t, Plot("x").ContoursAt(0, 2).ContourMap()); above(0.1, 0, 0) != above(1.9, 0, 0) || above(0.1, 0, 0) == above(-0.1, 0, 0) {
		t.Error("the bands do not change at the levels")
	}
}

func TestLineDrawings(t *testing.T) {
	// From low down, a ridge along y hides the slope behind it.
	f := Plot("-x^2").Samples(7, 3).View(0, 5).Bare()
	inked := func(g *Figure) int { return countPixels(imageOf(t, g), func(c color.RGBA) bool { return c.R < 250 }) }
	hidden, dashed, all := inked(f.HiddenLine()), inked(f.DashHidden()), inked(f.Wireframe())
	if !(hidden > 0 && 11*hidden < 10*dashed && dashed < all) {
		t.Errorf("inked pixels: %d with hidden lines dropped, %d dashed, %d drawn", hidden, dashed, all)
	}
	for _, p := range stageOf(t, f.Wireframe()).Pieces[0].Ruled {
		if p.Finite() && !near(p.X, math.Round(p.X), 1e-9) && !near(p.Y/3, math.Round(p.Y/3), 1e-9) {
			t.Fatalf("%v is on no line of the grid", p)
		}
	}
}

func TestMarksShowOrSayWhyNot(t *testing.T) {
	f := Plot("-r^2").Mark(0, 0, "top")
	if c := colorAbove(t, f)(0, 0, 0); !reddish(c) || !slices.Contains(textsOf(t, f), "top") {
		t.Errorf("the mark is %v", c)
	}
	if notes := f.Z(-9, -1).Notes(); !strings.Contains(strings.Join(notes, ""), "a mark lies outside") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestAPathMayDivergeOrStayPut(t *testing.T) {
	f := Plot("1").Path([]float64{0, 1, -1e200, 1e300, math.Inf(-1), math.NaN()}, []float64{1, 1, 1, 1, 1, 1})
	if _, length := newestCurves(t, f); !near(length, 1+4+6, 1e-6) || len(f.Notes()) != 2 {
		t.Errorf("the path is %g long, with notes %q", length, f.Notes())
	}
	if dots := stageOf(t, Plot("x*y").Path([]float64{2}, []float64{1})).Pieces[1].Dots; dots[0].Points[0] != geom.V(2, 1, 2) {
		t.Errorf("got %v", dots)
	}
}
