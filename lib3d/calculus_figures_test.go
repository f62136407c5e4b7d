package lib3d

import (
	"math"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

func TestCurvatureColoursEveryKindOfPlot(t *testing.T) {
	t.Parallel()
	ellipsoid := func(p geom.Vector) float64 { return 1 / (36 * math.Pow(p.X*p.X/81+p.Y*p.Y/16+p.Z*p.Z, 2)) }
	ellipse := func(p geom.Vector) float64 { return 2 / math.Pow(4*p.Y*p.Y+p.X*p.X/4, 1.5) }
	for _, c := range []struct {
		figure *Figure
		want   func(geom.Vector) float64
	}{
		{torus().ColorBy("curvature"), func(p geom.Vector) float64 { return 1 - 2/math.Hypot(p.X, p.Y) }},
		{Plot("x*y").ColorBy("curvature"), func(p geom.Vector) float64 { return -math.Pow(1+p.X*p.X+p.Y*p.Y, -2) }},
		{Implicit("x^2/9 + y^2/4 + z^2 = 1").ColorBy("curvature"), ellipsoid},
		{Implicit("rho = 1").Scale(3, 2, 1).ColorBy("curvature"), ellipsoid},
		{Spherical("1").ColorBy("curvature").Scale(3, 2, 1), ellipsoid},
		{Curve("cos(t)", "sin(t)", "t").ColorBy("1/curvature"), func(geom.Vector) float64 { return 2 }},
		{Curve2D("2cos(t)", "sin(t)").ColorBy("curvature"), ellipse},
		{Implicit2D("x^2/4 + y^2 = 1").ColorBy("curvature"), ellipse},
		{Plot2D("x^2").ColorBy("curvature"), func(p geom.Vector) float64 { return 2 / math.Pow(1+4*p.X*p.X, 1.5) }},
	} {
		var points []geom.Vector
		var values []float64
		if p := stageOf(t, c.figure).Pieces[0]; len(p.Surfaces) > 0 {
			points, values = p.Surfaces[0].Mesh.Positions, p.Surfaces[0].Values
		} else {
			points, values = p.Curves[0].Points, p.Curves[0].Values
		}
		for i, at := range points {
			if !near(values[i], c.want(at), 0.005) {
				t.Errorf("%v: got %g at %v, want %g", c.figure, values[i], at, c.want(at))
				break
			}
		}
	}
	wantMistake(t, Cube(1).ColorBy("curvature"), "has a curvature")
}

func TestTwoArrowsGiveACrossProductAndAParallelogram(t *testing.T) {
	a, b := Arrow(1, 2, 3).From(1, 1, 1), Arrow(4, 5, 6)
	if got := Cross(a, b).layers[0].Corners(); got[0] != geom.V(1, 1, 1) || got[1] != geom.V(-2, 7, -2) {
		t.Errorf("the cross product runs %v", got)
	}
	if got := Polygon(a, b).Flux("-3", "6", "-3"); !near(got, 54, 1e-9) {
		t.Errorf("the flux of the cross product through the parallelogram is %g, want its length squared", got)
	}
	wantMistake(t, Cross(a, Point(1, 2, 3)), "two Arrows")
}

func TestTimeRunsAlongAGraphInXAndT(t *testing.T) {
	wave := Plot("x*t").T(1, 2).X(0, 1)
	if got := wave.FillTo(0).Integral("1"); !near(got, 0.75, 1e-6) {
		t.Errorf("the volume under x·t is %g", got)
	}
	if axis := stageOf(t, wave.T(0, 5)).Box.Axes[1]; axis.Lo != 0 || axis.Hi != 5 {
		t.Errorf("t runs from %g to %g", axis.Lo, axis.Hi)
	}
	wantMistake(t, Plot("x*y*t").T(0, 1), "nothing in the figure has that parameter")
}

func TestPolesOnAMapHaveTheEndColours(t *testing.T) {
	t.Parallel()
	dipole := Plot("1/hypot(x - 1, y) - 1/hypot(x + 1, y)")
	for _, f := range []*Figure{dipole.HeatMap(), dipole.ContourMap()} {
		at := colorAbove(t, f.Colormap("coolwarm"))
		if high, low := at(1.05, 0.1, 0), at(-1.05, 0.1, 0); !reddish(high) || !bluish(low) {
			t.Errorf("the poles are %v and %v", high, low)
		}
	}
	if top := stageOf(t, dipole.HeatMap().ColorRange(-20, 20)).Pieces[0].Within.Max.Z; !near(top, 20, 1e-9) {
		t.Errorf("the heights stop at %g, short of the colours", top)
	}
}

func TestATangentBringsItsPointIntoView(t *testing.T) {
	t.Parallel()
	cone := Plot("r")
	for _, f := range []*Figure{
		Implicit2D("y^2 = x^3").TangentLine(4, 8), Plot2D("sqrt(x)").TangentLine(4), Plot2D("log(x)").Taylor(2, 4),
		cone.TangentPlane(4, 3), cone.Gradient(4, 3), cone.Directional(4, 3, 1, 1), Implicit("x*y*z = 8").TangentPlaneAt(4, 2, 1),
	} {
		if end := stageOf(t, f).Pieces[0].Within.Max.X; end < 5 {
			t.Errorf("%v ends at x = %g", f, end)
		}
	}
	wantMistake(t, cone.X(-3, 3).TangentPlane(4, 3), "outside the graph's domain")
}

func TestLabelsStayInAFlatFrame(t *testing.T) {
	f := Plot("x^3 - 12x*y + 8y^3").HeatMap().CriticalPoints()
	s, err := f.scene(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(s.Views[0].Labels, func(l scene.Label) bool { return l.Text == "minimum (2, 1)" })
	if edge, _ := f.Project(3, 0, 0); s.Views[0].Labels[i].Corners()[1].X > edge {
		t.Errorf("the label passes the frame at %g", edge)
	}
}

func TestAnArrowCanBeDashed(t *testing.T) {
	arrow := Arrow(3, 1).Color("red")
	if dashed, whole := countPixels(imageOf(t, arrow.Dashed()), reddish), countPixels(imageOf(t, arrow), reddish); dashed > whole*5/6 {
		t.Errorf("it has %d pixels, and %d with no dashes", dashed, whole)
	}
}
