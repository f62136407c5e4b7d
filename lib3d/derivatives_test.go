package lib3d

import (
	"math"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

func wayOf(a drawing.Arrow) geom.Vector { return a.To.Sub(a.From).Normalize() }

func TestFrameAndOsculatingCircleOfAHelix(t *testing.T) {
	helix := Curve("3cos(t)", "3sin(t)", "4t").T(-1, 1)
	for k, want := range []geom.Vector{{Y: 0.6, Z: 0.8}, {X: -1}, {Y: -0.8, Z: 0.6}} {
		if a := lastPiece(t, helix.Frame(0)).Arrows[k]; a.From != geom.V(3, 0, 0) || a.To.Sub(a.From).Distance(want) > 1e-12 {
			t.Errorf("%c runs from %v to %v", "TNB"[k], a.From, a.To)
		}
	}
	for radius, f := range map[float64]*Figure{
		25.0 / 3: helix.Osculating(0), 0.5: Plot2D("x^2").Osculating(0), 4.0 / 3: Polar2D("1 + cos(theta)").Osculating(0),
		2: CurveFunc(func(t float64) (x, y, z float64) { return 2 * math.Cos(t), 0, 2 * math.Sin(t) }).Osculating(1),
	} {
		circle := lastPiece(t, f)
		centre := circle.Curves[len(circle.Curves)-1].Points[1]
		if !near(circle.Reading.Value, radius, 1e-8) || slices.ContainsFunc(circle.Curves[0].Points, func(p geom.Vector) bool { return !near(p.Distance(centre), radius, 1e-8) }) {
			t.Errorf("%v: the radius is %g, want %g", f, circle.Reading.Value, radius)
		}
	}
}

func TestTangentPlanesOfAnySurface(t *testing.T) {
	ball := Parametric("cos(u)sin(v)", "sin(u)sin(v)", "cos(v)").V(0, math.Pi)
	for _, c := range []struct {
		f          *Figure
		at, normal geom.Vector
	}{
		{Implicit("3 = x^2/4 + y^2 + z^2/9"), geom.V(-2, 1, -3), geom.V(-1, 2, -2.0/3)},
		{ball, geom.V(0.577, 0.577, 0.577), geom.V(1, 1, 1)}, {ball, geom.V(0, 0, 1), geom.V(0, 0, 1)},
		{Plot("x*y"), geom.V(1, 2, 2), geom.V(-2, -1, 1)}, {Polar("r^2"), geom.V(0, 1, 1), geom.V(0, -2, 1)},
		{Sphere(3), geom.V(2, -2, 1), geom.V(2, -2, 1)}, {Cube(2), geom.V(0.2, -1, 0), geom.V(0, -1, 0)},
	} {
		p := lastPiece(t, c.f.TangentPlaneAt(c.at.X, c.at.Y, c.at.Z))
		m, want := p.Surfaces[0].Mesh, c.normal.Normalize()
		if wayOf(p.Arrows[0]).Distance(want) > 1e-6 || m.FaceNormal(m.Triangles[0]).Distance(want) > 1e-6 {
			t.Errorf("%v: the normal at %v is %v, want %v", c.f, c.at, wayOf(p.Arrows[0]), want)
		}
	}
	line := lastPiece(t, Implicit2D("x^3 + y^3 = 6x*y").X(-5, 5).Y(-5, 5).TangentLine(3, 3)).Curves[0].Points
	if !near(line[0].X+line[0].Y, 6, 1e-9) || !near(line[1].X+line[1].Y, 6, 1e-9) {
		t.Errorf("the folium's tangent runs through %v", line)
	}
}

func TestATangentPlanesPointIsInSight(t *testing.T) {
	for formula, at := range map[string]geom.Vector{
		"2x^2 + y^2": {X: 1, Y: 1, Z: 3}, "9 - x^2 - y^2": {X: 1, Y: 2, Z: 4}, "x^2 + y^2": {X: -2, Y: 1, Z: 5}, "-x^2 - y^2": {X: -2, Y: 2, Z: -8}, "x*y": {X: 1, Y: -1, Z: -1},
	} {
		f := Plot(formula).TangentPlane(at.X, at.Y)
		if x, y, z, _ := f.Pick(f.Project(at.X, at.Y, at.Z)); geom.V(x, y, z).Distance(at) > 0.05 {
			t.Errorf("%s: (%.2f, %.2f, %.2f) is in front of the point", formula, x, y, z)
		}
	}
}

func TestTaylorPolynomials(t *testing.T) {
	for _, p := range lastPiece(t, Plot("exp(x)cos(y)").Taylor(2, 0, 0)).Surfaces[0].Mesh.Positions {
		if !near(p.Z, 1+p.X+p.X*p.X/2-p.Y*p.Y/2, 0.01) {
			t.Fatalf("the surface passes through %v", p)
		}
	}
	// The series of 1/(1 + x²) is known in closed form at any order.
	for _, p := range lastPiece(t, Plot2D("1/(1 + x^2)").X(-0.95, 0.95).Taylor(28, 0)).Curves[0].Points {
		if want := (1 + math.Pow(p.X, 30)) / (1 + p.X*p.X); !near(p.Y, want, 1e-12) {
			t.Fatalf("the curve passes through %v, want a height of %g", p, want)
		}
	}
}

func TestCriticalPointsAreNamed(t *testing.T) {
	texts := textsOf(t, Plot("x^3 - 3x + y^2").CriticalPoints())
	if !slices.Contains(texts, "minimum (1, 0)") || !slices.Contains(texts, "saddle (−1, 0)") {
		t.Errorf("the labels are %q", texts)
	}
	if dots := lastPiece(t, Plot2D("cos(x)").X(-7, 7).Where("x > 1").CriticalPoints()).Dots[0].Points; len(dots) != 2 || dots[0].Distance(geom.V(math.Pi, -1, 0)) > 1e-9 {
		t.Errorf("the points are %v", dots)
	}
	if !hasNote(Plot("x + y").CriticalPoints(), "no critical point") || !hasNote(Plot("(x - y)^2").CriticalPoints(), "fill a curve") {
		t.Error("a note is missing")
	}
}

func TestDirectionalDerivatives(t *testing.T) {
	for want, f := range map[float64]*Figure{-2.6: Plot("x^2*y").Directional(1, 2, -8, 6), 1: Plot("y + abs(x)").Directional(0, 0, 0, 1)} {
		p := lastPiece(t, f)
		if way := wayOf(p.Arrows[0]); !near(p.Reading.Value, want, 1e-9) || !near(way.Z/math.Hypot(way.X, way.Y), want, 1e-9) {
			t.Errorf("%v: the slope is %g, want %g", f, p.Reading.Value, want)
		}
	}
}

func TestNormalsPointAsFluxCounts(t *testing.T) {
	outwards, up := func(p geom.Vector) geom.Vector { return p }, func(geom.Vector) geom.Vector { return geom.V(0, 0, 1) }
	for _, c := range []struct {
		f      *Figure
		normal func(geom.Vector) geom.Vector
	}{
		{Spherical("2").V(0, 1), outwards}, {Implicit("4 = rho^2"), outwards}, {Sphere(1).Scale(-1), outwards}, {Plot("sqrt(4 - r^2)"), outwards},
		{Parametric("cos(u)sin(v)", "sin(u)sin(v)", "cos(v)").V(0, math.Pi), outwards}, {Curve2D("sin(t)", "cos(t)"), outwards},
		{Implicit2D("1 = r"), outwards}, {Region2D("r < 2"), outwards}, {Plot2D("sqrt(4 - x^2)"), outwards},
		{Polar("1").U(-1, 0), up}, {Parametric("u", "v", "1"), up}, {Implicit("z = 1"), up}, {Grid(nil, nil, [][]float64{{1, 1}, {1, 1}}), up},
	} {
		arrows := lastPiece(t, c.f.Normals(4, 3)).Arrows
		if len(arrows) < 8 || slices.ContainsFunc(arrows, func(a drawing.Arrow) bool { return wayOf(a).Distance(c.normal(a.From).Normalize()) > 0.06 }) {
			t.Errorf("%v: the normals are %.3v", c.f, arrows)
		}
	}
	arrows := lastPiece(t, Sphere(1).FieldOn("z", "y", "2x")).Arrows
	field := func(p geom.Vector) geom.Vector { return geom.V(p.Z, p.Y, 2*p.X) }
	scale := arrows[0].To.Distance(arrows[0].From) / field(arrows[0].From).Length()
	for _, a := range arrows {
		if !near(a.From.Length(), 1, 0.005) || a.To.Distance(a.From.Add(field(a.From).Scale(scale))) > 1e-9 {
			t.Fatalf("an arrow runs from %v to %v", a.From, a.To)
		}
	}
}

func TestCurvesOnSurfaces(t *testing.T) {
	cone := Implicit("z^2 = x^2 + y^2")
	for name, c := range map[string]struct {
		f      *Figure
		off    func(p geom.Vector) float64
		length float64
	}{
		"Viviani":       {Sphere(2).Intersect("(x-1)^2 + y^2 = 1"), func(p geom.Vector) float64 { return math.Hypot(p.Length()-2, math.Hypot(p.X-1, p.Y)-1) }, 15.2808},
		"on one face":   {Cube(2).Intersect("(x-0.3)^2 + y^2 + (z-1)^2 = 0.04"), func(p geom.Vector) float64 { return p.Z - 1 }, 0.4 * math.Pi},
		"at the rims":   {Cylinder(1, 2).Where("abs(z) < 0.5").TracesZ(-0.5, 0, 0.5), func(p geom.Vector) float64 { return math.Hypot(p.X, p.Y) - 1 }, 6 * math.Pi},
		"both branches": {cone.Constraint("x = 0"), func(p geom.Vector) float64 { return math.Abs(p.Y) - math.Abs(p.Z) }, 12 * math.Sqrt2},
		"not at a pole": {Plot("0").Intersect("tan(x) = 1"), func(p geom.Vector) float64 { return math.Tan(p.X) - 1 }, 12},
		"levels":        {Plot("0").Where("r < 1.1").ContoursOf("2r", 4), func(p geom.Vector) float64 { return math.Remainder(p.Length(), 0.25) }, 5 * math.Pi},
	} {
		var length float64
		for _, curve := range lastPiece(t, c.f).Curves {
			for i, p := range curve.Points {
				if math.Abs(c.off(p)) > 0.01 {
					t.Fatalf("%s passes through %v", name, p)
				}
				if step := p.Distance(curve.Points[max(i-1, 0)]); !math.IsNaN(step) {
					length += step
				}
			}
		}
		if !near(length/c.length, 1, 0.005) {
			t.Errorf("%s is %g long, want %g", name, length, c.length)
		}
	}
	if dots := lastPiece(t, Plot2D("x^2").Intersect("y = x + 2")).Dots[0].Points; len(dots) != 2 || dots[1].Distance(geom.V(2, 4, 0)) > 1e-4 {
		t.Errorf("the curves meet at %v", dots)
	}
}

func TestKindsOfRiemannSum(t *testing.T) {
	bowl, wave := Plot("16 - x^2 - 2y^2").X(0, 2).Y(0, 2).Riemann(2, 2), Plot2D("sin(x)").X(0, 3).Riemann(3)
	disc := Plot("1").X(-1, 1).Y(-1, 1).Where("r < 0.99").Riemann(4, 4)
	peak := PlotFunc(func(x, y float64) float64 { return -math.Hypot(x-0.31, y-0.77) }).X(0, 1).Y(0, 1).Riemann(1, 1)
	for i, c := range []struct {
		f    *Figure
		want float64
	}{
		{bowl, 49}, {bowl.SampleAt("upper right"), 34}, {bowl.SampleAt("lower"), 34}, {bowl.SampleAt("upper"), 58}, {bowl.SampleAt("Lower-Right"), 50},
		{wave.SampleAt("upper"), math.Sin(1) + 1 + math.Sin(2)}, {wave.SampleAt("left"), math.Sin(1) + math.Sin(2)}, {wave.SampleAt("lower"), math.Sin(1) + math.Sin(3)},
		{disc.SampleAt("upper"), 4}, {disc.SampleAt("lower"), 1}, {peak.SampleAt("upper"), 0},
		{Plot("exp(-1e6((x - 0.123)^2 + (y - 0.321)^2))").X(0, 1).Y(0, 1).Riemann(1, 1).SampleAt("upper"), 1},
		{Polar("1").U(1, 2).Riemann(2, 8), 3 * math.Pi}, {Polar("r").U(0, 2).V(0, 1).Riemann(2, 3).SampleAt("upper"), 3.5},
		{Plot("sqrt(1 - x^2 - y^2)").Riemann(2, 2), 4 * math.Sqrt(0.5)},
	} {
		if got := c.f.RiemannSum(); !near(got, c.want, 1e-9) {
			t.Errorf("case %d, %v: the sum is %.12g (%v), want %.12g", i, c.f, got, c.f.Err(), c.want)
		}
	}
}

func TestTrajectoriesAndCycles(t *testing.T) {
	spiral := Field("-y", "x", "1").Trajectory(5, 0, 0, 20)
	points := lastPiece(t, spiral).Curves[0].Points
	if end := points[len(points)-1]; end.Distance(geom.V(5*math.Cos(20), 5*math.Sin(20), 20)) > 1e-7 || len(spiral.Notes()) > 0 {
		t.Errorf("the path ends at %v, with notes %q", end, spiral.Notes())
	}
	if !hasNote(SlopeField("y^2").Trajectory(0, 1, 2), "stops at time 1,") {
		t.Error("a solution blows up without a word")
	}
	cycle := Field("y", "(1-x^2)*y-x", "0").StreamlineThrough(0.1, 0, 0)
	if reach := lastPiece(t, cycle).Within.Max.X; !near(reach, 2.0086, 0.002) || hasNote(cycle, "capped") {
		t.Errorf("the streamline reaches x = %g, with notes %q", reach, cycle.Notes())
	}
	if !hasNote(Field("10(y - x)", "x(28 - z) - y", "x*y - 8z/3").X(-30, 30).Y(-30, 30).Z(0, 60).StreamlineThrough(1, 1, 1), "capped") {
		t.Error("a streamline is capped without a word")
	}
}

func TestACoordinateThatIsAParameterLendsItsRange(t *testing.T) {
	if x := lastPiece(t, Curve("t", "t^2", "0").X(-2, 2)).Within; !near(x.Min.X, -2, 1e-9) || !near(x.Max.X, 2, 1e-9) {
		t.Errorf("the parabola spans %v", x)
	}
	if !hasNote(Curve("2t", "t^2", "0").X(-2, 2), "T sets the range of t") {
		t.Error("half a parabola is drawn without a word")
	}
}

func TestATangentThatIsCutLeavesTheRangesAlone(t *testing.T) {
	if x := stageOf(t, Implicit2D("x^3 + y^3 = 6x*y").X(-5, 5).Y(-5, 5).TangentLine(3, 3)).Box.Axes[0]; x.Lo != -5 || x.Hi != 5 {
		t.Errorf("x runs from %g to %g", x.Lo, x.Hi)
	}
}

func TestMistakesInCalculusShowTheWay(t *testing.T) {
	graph, line := Plot("x*y"), Curve("t", "t^3", "0").T(-1, 1)
	for cause, f := range map[string]*Figure{
		"Frame needs a curve": graph.Frame(0), "t runs only from -1 to 1": line.Frame(2), "curvature is zero": line.Osculating(0),
		"velocity is zero": Curve("t^2", "t^3", "0").T(-1, 1).Frame(0), "Frame shows the normals": line.Normals(3),
		"not on the surface": Sphere(1).TangentPlaneAt(1, 1, 1), "a tip": Implicit("z^2 = x^2 + y^2").TangentPlaneAt(0, 0, 0),
		"an edge": Cube(2).TangentPlaneAt(1, 1, 0), "no tangent plane": Polar("r").TangentPlaneAt(0, 0, 0), "TangentPlaneAt touches": Sphere(1).TangentPlane(0, 0),
		"a crossing": Implicit2D("x^2 = y^2").TangentLine(0, 0), "not on the curve": Implicit2D("r = 1").TangentLine(1, 1),
		"the point's x and y": graph.Taylor(2, 0), "no derivative of order 2": Plot2D("x*abs(x)").Taylor(2, 0),
		"must not be zero": graph.Directional(0, 0, 0, 0), "in that direction": Plot("r").Directional(0, 0, 1, 0),
		"after Riemann": graph.SampleAt("upper"), `"lower left"`: graph.Riemann(2, 2).SampleAt("left"),
		"unbounded": Plot2D("1/(x - 0.3)").Riemann(4).SampleAt("upper"), "needs a vector field": graph.Trajectory(0, 0, 0, 1),
		"in space, give": Field("x", "y", "z").Trajectory(1, 1, 1), "2 components": graph.FieldOn("x", "y"),
	} {
		wantMistake(t, f, cause)
	}
}

func TestWhatIsDrawnOnAMovedPlotIsTrueWhereItIs(t *testing.T) {
	gradient := func(p geom.Vector) geom.Vector { return geom.V((p.X-5)/4, p.Y, p.Z/9).Normalize() }
	for _, ball := range []*Figure{Spherical("1"), Implicit("1 = rho"), Plot("sqrt(1 - r^2)"), Sphere(1)} {
		egg := ball.Scale(-2, 1, 3).Move(5, 0, 0)
		for _, a := range slices.Concat(lastPiece(t, egg.Normals(4, 4)).Arrows, lastPiece(t, egg.TangentPlaneAt(6, 0.5, 2.121)).Arrows) {
			if wayOf(a).Distance(gradient(a.From)) > 0.1 {
				t.Errorf("%v: the normal at %v is %v", ball, a.From, wayOf(a))
			}
		}
		if cut := lastPiece(t, egg.Intersect("x = 6").Move(1, 0, 0)).Within; !near(cut.Min.X, 7, 1e-6) || !near(cut.Max.X, 7, 1e-6) {
			t.Errorf("%v: the curve spans %v", ball, cut)
		}
	}
	if got := lastPiece(t, Curve("cos(t)", "sin(t)", "0").Scale(2, 1, 1).Osculating(0)).Reading.Value; !near(got, 0.5, 1e-12) {
		t.Errorf("an ellipse's least radius is %g", got)
	}
}
