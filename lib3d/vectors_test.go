package lib3d

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

func viewOf(t *testing.T, f *Figure) scene.View {
	t.Helper()
	s, err := f.scene(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s.Views[0]
}

func hasNote(f *Figure, words string) bool {
	return strings.Contains(strings.Join(f.Notes(), "\n"), words)
}

func TestArrowsStartWhereTheyAreTold(t *testing.T) {
	if a := lastPiece(t, Arrow(1, 0, 2).From(5, 5, 5).From(1, 2, 3)).Arrows[0]; a.From != geom.V(1, 2, 3) || a.To != geom.V(2, 2, 5) {
		t.Errorf("the arrow runs from %v to %v", a.From, a.To)
	}
	if !stageOf(t, Point(1, 2).Add(Arrow(1, 1).From(1, 2), Plot2D("x"))).Flat {
		t.Error("two coordinates do not make a flat plot")
	}
}

func TestAnglesAreArcsOrSquares(t *testing.T) {
	if corners := lastPiece(t, Angle(Arrow(1, 1, 0), Arrow(1, -1, 3))).Curves[0].Points; len(corners) != 3 {
		t.Errorf("a right angle has %d points", len(corners))
	}
	arc := lastPiece(t, Angle(Point(3, 1), Point(1, 1), Point(0, 2))).Curves[0].Points
	first, last := arc[0].Sub(geom.V(1, 1, 0)), arc[len(arc)-1].Sub(geom.V(1, 1, 0))
	if first.Normalize().Distance(geom.V(1, 0, 0)) > 1e-9 || last.Normalize().Distance(geom.V(-1, 1, 0).Normalize()) > 1e-9 || !near(first.Length(), last.Length(), 1e-9) {
		t.Errorf("the arc runs from %v to %v", first, last)
	}
}

func TestLabelsKeepClearOfEachOther(t *testing.T) {
	f := Point(0, 0, 0).Label("O").Add(Cube(2).Wireframe()).NoAxes()
	for i, name := range []string{"first", "second", "third", "fourth", "fifth"} {
		f = f.Add(Arrow(1, 0.01*float64(i), 1).Label(name), Point(1, 0, 1).Label(strings.ToUpper(name)))
	}
	labels := viewOf(t, f).Labels
	if len(labels) != 11 {
		t.Fatalf("%d labels, with notes %q", len(labels), f.Notes())
	}
	for i, a := range labels {
		for _, b := range labels[:i] {
			if own, theirs := a.Corners(), b.Corners(); geom.RectOf(own[:]...).Overlaps(geom.RectOf(theirs[:]...)) {
				t.Errorf("%s covers %s", a.Text, b.Text)
			}
		}
	}
}

func TestArrowheadsFollowTheOrientation(t *testing.T) {
	for want, figures := range map[float64][]*Figure{
		1:  {Curve("cos(t)", "sin(t)", "0"), Plot("1 - r^2").Where("r < 1"), Region2D("r < 1"), Implicit2D("1 = r"), Plot("x").Intersect("r = 1"), Implicit("1 = rho").Intersect("z = 0.5").Scale(1, -1, 1)},
		-1: {Curve2D("sin(t)", "cos(t)"), Spherical("1").V(2, math.Pi), Parametric("v cos(u)", "v sin(u)", "0").V(0, 1)},
	} {
		for _, f := range figures {
			heads := 0
			for _, line := range viewOf(t, f.Oriented().Bare()).Lines {
				for _, run := range drawing.Runs(line.Points) {
					if line.Head == 0 {
						break
					}
					heads++
					if turn := run[0].Cross(run[len(run)-1]).Z; turn*want <= 0 {
						t.Errorf("%v: an arrowhead turns by %g", f, turn)
					}
				}
			}
			if heads < 2 {
				t.Errorf("%v has %d arrowheads", f, heads)
			}
		}
	}
	if !hasNote(Sphere(1).Oriented(), "no rim") {
		t.Error("a sphere is oriented without a word")
	}
}

func TestTheNearerStrandIsUnbroken(t *testing.T) {
	lower, upper := Curve("t", "0", "0").T(-1, 1).Color("blue"), Curve("0", "t", "1").T(-1, 1).Color("red")
	above := colorAbove(t, upper.Add(lower).View(-90, 90).Parallel().Bare())
	if gap := above(0.013, 0, 0); !reddish(above(0, 0, 1)) || gap != (color.RGBA{255, 255, 255, 255}) || !bluish(above(0.1, 0, 0)) {
		t.Errorf("at the crossing the colour is %v, and beside it %v", above(0, 0, 1), gap)
	}
	if lines := viewOf(t, Curve("sin(2t)", "sin(t)", "0").Bare()).Lines; len(drawing.Runs(lines[0].Points)) != 1 {
		t.Error("a curve that meets itself has a gap")
	}
}

func TestTubesAreClosedSolids(t *testing.T) {
	for length, curve := range map[float64]*Figure{4 * math.Pi: Curve("2cos(t)", "2sin(t)", "0"), 5 * math.Sqrt2: Curve("cos(t)", "sin(t)", "t").T(0, 5)} {
		if m := meshOf(t, curve.Tube(0.1)); !m.Watertight() || !near(m.Volume()/(0.01*math.Pi*length), 1, 0.02) {
			t.Errorf("%v: the tube holds %g, and is watertight: %t", curve, m.Volume(), m.Watertight())
		}
	}
}

func TestBackColorIsOnTheSideAwayFromTheNormals(t *testing.T) {
	paint := func(f *Figure) *Figure { return f.Color("red").BackColor("blue").Unlit().Bare() }
	sheet := paint(Plot("0"))
	if above, below := colorAbove(t, sheet)(0, 0, 0), colorAbove(t, sheet.View(0, -40))(0, 0, 0); !reddish(above) || !bluish(below) {
		t.Errorf("a graph is %v from above and %v from below", above, below)
	}
	for _, closed := range []*Figure{Implicit("1 = rho"), Parametric("cos(u)sin(v)", "sin(u)sin(v)", "cos(v)").V(0, math.Pi), Sphere(1).Scale(-1)} {
		if c := colorAbove(t, paint(closed))(0, 0, 0); !reddish(c) {
			t.Errorf("%v is %v outside", closed, c)
		}
	}
}

func TestRightAnglesLookRightOrSaySo(t *testing.T) {
	oneScale := func(f *Figure, axes int) bool {
		box := stageOf(t, f).Box
		stretch := box.Sides.Div(box.Bounds().Size())
		return near(stretch.X/stretch.Y, 1, 1e-9) && (axes == 2 || near(stretch.X/stretch.Z, 1, 1e-9)) && len(f.Notes()) == 0
	}
	one := []float64{1}
	for f, axes := range map[*Figure]int{
		Plot("x+y").X(0, 5).Y(0, 1).ContourMap().Gradient(2, 0.4): 2, Plot("x*y").X(0, 2).Gradients(3, 3): 2, Plot("x*y/2").Normals(3, 3): 3,
		Plot("x*y/2").Add(Arrows(one, one, one, one, one, one)): 3, Plot("sqrt(4-x^2-y^2)"): 3, Plot("sqrt(9-x^2-y^2)"): 3,
	} {
		if !oneScale(f, axes) {
			t.Errorf("%v has no one scale, or has the notes %q", f, f.Notes())
		}
	}
	for _, f := range []*Figure{Plot("x+y").X(0, 500).Y(0, 1).ContourMap().Gradient(2, 0.4), Plot("100x*y").Normals(2, 2)} {
		if !hasNote(f, "right angles") {
			t.Errorf("%v has the notes %q", f, f.Notes())
		}
	}
}

func TestHiddenTicksHaveNoLabels(t *testing.T) {
	ball := Sphere(2).AxesAtOrigin()
	if opaque, glass := textsOf(t, ball), textsOf(t, ball.Opacity(0.3)); slices.Contains(opaque, "1") || !slices.Contains(glass, "1") {
		t.Errorf("the labels are %q, and through glass %q", opaque, glass)
	}
}

func TestColorByParametersAndOnOneScale(t *testing.T) {
	for _, f := range []*Figure{Curve("cos(t)", "sin(t)", "t/2").T(0, 20).ColorBy("t - z"), Polar2D("theta/2").V(0, 20).ColorBy("theta - r")} {
		c := lastPiece(t, f).Curves[0]
		if i := len(c.Points) - 1; !near(c.Values[0], 0, 1e-9) || !near(c.Values[i], 10, 1e-9) {
			t.Errorf("%v: the values run from %g to %g", f, c.Values[0], c.Values[i])
		}
	}
	s := lastPiece(t, Parametric("2u", "v", "0").U(1, 3).ColorBy("u")).Surfaces[0]
	for v, p := range s.Mesh.Positions {
		if !near(s.Values[v], p.X/2, 1e-5) {
			t.Fatalf("the value at %v is %g", p, s.Values[v])
		}
	}
	pieces := stageOf(t, Plot("0").ColorBy("x + z").Add(Plot("5").ColorBy("x + z"))).Pieces
	if a, b := pieces[0].Paint.Axis, pieces[1].Paint.Axis; a.Lo != -3 || a.Hi != 8 || b.Lo != a.Lo || b.Hi != a.Hi {
		t.Errorf("the scales are %v and %v", a, b)
	}
}

func TestSpikesHaveTheColoursOfTheMap(t *testing.T) {
	z := make([][]float64, 300)
	for j := range z {
		z[j] = make([]float64, 300)
	}
	z[150][150] = 1
	lines := viewOf(t, Grid(nil, nil, z).Bare()).Lines
	if len(lines) != 1 || !slices.ContainsFunc(lines[0].Colors, func(c color.NRGBA) bool { return c.R > 240 && c.G > 220 }) {
		t.Error("the spike's tip is not the yellow of the greatest height")
	}
}

func TestMistakesInVectorsShowTheWay(t *testing.T) {
	origin := Point(0, 0, 0)
	for cause, f := range map[string]*Figure{
		"give x, y and z": Point(1), "must be finite": Arrow(1, math.NaN()), "From needs an Arrow": origin.From(1, 1, 1),
		"takes Points": Segment(origin, Cube(1)), "no area": Polygon(origin, Point(1, 1, 1), Point(2, 2, 2)),
		"one plane":       Polygon(origin, Point(1, 0, 0), Point(1, 1, 1), Point(0, 1, 0)),
		"two sides cross": Polygon(Point(0, 0), Point(3, 2), Point(3, 0), Point(0, 1)),
		"two Arrows":      Angle(origin, origin), "no length": Angle(origin, origin, Point(1, 0, 0)),
		"LineWidth": Curve2D("t", "t").Tube(1), "Tube needs a curve": Plot("x").Tube(1),
		"in place of theta and phi": Parametric("cos(theta)sin(phi)", "sin(theta)sin(phi)", "cos(phi)"), "in place of x": Curve("x", "x^2", "0"),
	} {
		wantMistake(t, f, cause)
	}
}
