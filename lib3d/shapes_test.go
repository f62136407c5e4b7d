package lib3d_test

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

func TestClosedSurfacesAreWatertight(t *testing.T) {
	torus := func(u, v float64) (x, y, z float64) {
		return (2 + math.Cos(v)) * math.Cos(u), (2 + math.Cos(v)) * math.Sin(u), math.Sin(v)
	}
	ball := 4 * math.Pi / 3
	for _, c := range []struct {
		figure *lib3d.Figure
		volume float64
	}{
		{lib3d.ParametricFunc(torus), 4 * math.Pi * math.Pi},
		{lib3d.Parametric("(2+cos(v))*cos(u)", "(2+cos(v))*sin(u)", "sin(v) + exp(400(cos(u - 0.04) - 1))"), 4 * math.Pi * math.Pi},
		{lib3d.Spherical("1"), ball},
		{lib3d.SphericalFunc(func(_, phi float64) float64 { return 1 + math.Cos(phi) }), 2 * ball},
		{lib3d.Implicit("x^2 + y^2 + z^2 = 1"), ball},
		{lib3d.Implicit("(x - 1.234)^2 + (y + 0.5)^2 + z^2 = 0.0001"), 1e-6 * ball},
		{lib3d.Implicit("x^2 + y^2 + z^2 = 4").Samples(49), 8 * ball},
		{lib3d.Implicit("(1e9x)^2 + (y/1e6)^2 + z^2 = 1").X(-2e-9, 2e-9).Y(-2e6, 2e6), 1e-3 * ball},
		{lib3d.Implicit("max(abs(x), max(abs(y), abs(z))) = 1"), 8},
		{lib3d.Implicit("max(x^2 + y^2, x^2 + z^2) = 1"), 16.0 / 3},
		{lib3d.ImplicitFunc(func(x, y, z float64) float64 { return math.Hypot(math.Hypot(x, y)-2, z) - 0.5 }), math.Pi * math.Pi},
	} {
		m := shownMesh(t, c.figure)
		if !m.Watertight() {
			t.Errorf("%v is not watertight", c.figure)
		}
		wantClose(t, "the volume of "+c.figure.String(), m.Volume(), c.volume, 0.008*c.volume)
	}
}

func TestAMöbiusStripHasOneEdge(t *testing.T) {
	strip := func(u, v float64) (x, y, z float64) {
		r := 2 + v*math.Cos(u/2)
		return r * math.Cos(u), r * math.Sin(u), v * math.Sin(u/2)
	}
	for _, f := range []*lib3d.Figure{lib3d.ParametricFunc(strip), lib3d.Parametric("(2+v*cos(u/2))*cos(u)", "(2+v*cos(u/2))*sin(u)", "v*sin(u/2)")} {
		m := shownMesh(t, f.V(-0.5, 0.5))
		uses := map[[2]int32]int{}
		for _, tri := range m.Triangles {
			for k, v := range tri {
				uses[[2]int32{min(v, tri[(k+1)%3]), max(v, tri[(k+1)%3])}]++
			}
		}
		var edge [][2]int32
		for e, n := range uses {
			if n == 1 {
				p := m.Positions[e[0]].Lerp(m.Positions[e[1]], 0.5)
				wantClose(t, "the edge's distance from the middle", math.Hypot(radius(p)-2, p.Z), 0.5, 0.002)
				edge = append(edge, e)
			}
		}
		if n := components(edge); n != 1 {
			t.Errorf("got %d edges", n)
		}
	}
}

func TestASpheresNormalsAreRightAtItsPoles(t *testing.T) {
	m := shownMesh(t, lib3d.Parametric("sin(u)*cos(v)", "sin(u)*sin(v)", "cos(u)").U(0, math.Pi))
	for v, p := range m.Positions {
		wantClose(t, "a normal's agreement with the radius", m.Normals[v].Dot(p), 1, 1e-5)
	}
}

func TestParametricSurfacesHaveRimsJumpsAndPoles(t *testing.T) {
	wantClose(t, "a disc's area", shownMesh(t, lib3d.Parametric("u", "0*sqrt(1 - u^2 - v^2)", "v").U(-2, 2).V(-2, 2)).Area(), math.Pi, 0.003)
	wantPieces(t, shownMesh(t, lib3d.Parametric("u + floor(u)", "v", "u*v").U(0.5, 3.5)), 4, 4)
	wantPieces(t, shownMesh(t, lib3d.PolarFunc(func(r, _ float64) float64 { return math.Floor(r) }).U(0, 2.5)), 3, 5)
	wantClose(t, "a sector's area", shownMesh(t, lib3d.Polar("1").Where("theta < 1 && r < 2")).Area(), 2, 0.003)
	poles := lib3d.Parametric("tan(u)", "v", "u")
	wantPieces(t, shownMesh(t, poles), 3, 3)
	expectNote(t, poles.Notes(), "poles are cut where x >")
}

func TestConeNappesMeetAndAPlaneCutsAnEllipse(t *testing.T) {
	for _, f := range []*lib3d.Figure{lib3d.Implicit("x^2 + y^2 = z^2"), lib3d.ImplicitFunc(func(x, y, z float64) float64 { return x*x + y*y - z*z })} {
		m := shownMesh(t, f)
		wantPieces(t, m, 1, 2)
		var heights []float64
		for _, p := range m.Positions {
			heights = append(heights, p.Z-0.4*p.X-0.8)
		}
		ellipse := geom.BoxOf(slices.Concat(sample.Levels(t.Context(), m, heights, []float64{0})[0]...)...)
		wantClose(t, "the ellipse's least x", ellipse.Min.X, -4.0/7, 0.01)
		wantClose(t, "the ellipse's greatest x", ellipse.Max.X, 4.0/3, 0.01)
	}
	gaps := [2]float64{9, 9}
	for _, p := range shownMesh(t, lib3d.Implicit("(x - 0.31)^2 + (y + 0.17)^2 = 0.3(z - 0.23)^2")).Positions {
		side := int(math.Copysign(0.5, p.Z-0.23) + 0.5)
		gaps[side] = min(gaps[side], p.Distance(geom.V(0.31, -0.17, 0.23)))
	}
	wantClose(t, "the gap between the nappes of a cone off the grid", gaps[0]+gaps[1], 0, 0.015)
}

func TestImplicitSurfacesHaveNoFalseSheets(t *testing.T) {
	for _, c := range []struct {
		f      func(x, y, z float64) float64
		sheets int
	}{
		{func(x, _, z float64) float64 { return z - math.Tan(x) }, 3},
		{func(x, y, z float64) float64 { return z - 1/(x-0.3*y-0.1) }, 2},
		{func(x, y, z float64) float64 { return z - math.Floor(x/2+y/9)*0.7 - 0.1 }, 4},
	} {
		f := lib3d.ImplicitFunc(c.f)
		m := shownMesh(t, f)
		wantPieces(t, m, c.sheets, c.sheets)
		for _, p := range m.Positions {
			wantClose(t, "the function at a vertex", c.f(p.X, p.Y, p.Z), 0, 0.01)
		}
		expectNote(t, f.Notes(), "left out")
	}
	expectNote(t, lib3d.Implicit("x^2 + y^2 + z^2 = -1").Notes(), "no surface")
}

func TestImplicitSurfacesRunUpToRims(t *testing.T) {
	for _, f := range []*lib3d.Figure{lib3d.Implicit("z = sqrt(4 - x^2 - y^2)"), lib3d.Implicit("x^2 + y^2 + z^2 = 4").Where("z > 0")} {
		m := shownMesh(t, f)
		wantClose(t, "a hemisphere's area", m.Area(), 8*math.Pi, 0.1)
		for _, p := range rimPoints(m) {
			wantClose(t, "z on the rim", p.Z, 0, 0.01)
		}
	}
}

func TestComplexZerosPolesAndHues(t *testing.T) {
	w := func(z complex128) complex128 { return (z*z - 1) / (z*z + 1) }
	for _, f := range []*lib3d.Figure{lib3d.Complex("(z^2 - 1)/(z^2 + 1)"), lib3d.ComplexFunc(w).X(-2.9, 3.03).Y(-3.01, 2.7)} {
		m := shownMesh(t, f)
		wantPieces(t, m, 1, 3)
		expectNote(t, f.Notes(), "poles are cut")
		for _, zero := range []float64{-1, 1} {
			if !slices.ContainsFunc(m.Positions, func(p geom.Vector) bool { return p.Distance(geom.V(zero, 0, 0)) < 1e-6 }) {
				t.Errorf("the zero at %g does not reach the floor", zero)
			}
		}
		for _, tri := range m.Triangles {
			a, b, c := m.Corners(tri)
			centre := a.Add(b).Add(c).Scale(1.0 / 3)
			want, green := colormap.Phase().At(cmplx.Phase(w(complex(centre.X, centre.Y)))/(2*math.Pi)+0.5), 0.0
			for _, v := range tri {
				green += float64(m.Colors[v].G) / 3
			}
			if centre.Z > 0.01 {
				wantClose(t, "the green in a triangle", green, float64(want.G), 16)
			}
		}
	}
}

func TestRecipesNameTheirMistakes(t *testing.T) {
	for cause, f := range map[string]*lib3d.Figure{
		"undefined everywhere": lib3d.Curve("t", "t", "sqrt(-1 - t)"),
		"holds nowhere":        lib3d.Parametric("u", "v", "0").Where("u < -1"),
		"needs a vector field": lib3d.Plot("x").Streamlines(3),
		"from 1 to 1000":       lib3d.Field("x", "y", "z").Streamlines(0),
		"field is zero":        lib3d.Field("x", "y", "z").StreamlineThrough(0, 0, 0),
		"limit of a million":   lib3d.Field("x", "y", "z").Samples(101),
		"along one variable":   lib3d.Plot("x").Samples(2_000_000, 2),
		"z = ":                 lib3d.ImplicitFunc(func(x, y, z float64) float64 { panic("no") }),
	} {
		if err := f.Err(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one with %q", err, cause)
		}
	}
}

func TestSavedPolesHaveNoCollapsedTriangles(t *testing.T) {
	m, err := lib3d.Spherical("2").Mesh()
	if err != nil {
		t.Fatal(err)
	}
	if welded := m.Weld(); len(welded.Triangles) != len(m.Triangles) || !m.Watertight() {
		t.Errorf("%d of %d triangles have three corners", len(welded.Triangles), len(m.Triangles))
	}
}

func TestClosedSurfacesAreSavedFacingOut(t *testing.T) {
	for _, f := range []*lib3d.Figure{
		lib3d.Parametric("cos(u)*sin(v)", "sin(u)*sin(v)", "cos(v)").V(0, math.Pi), lib3d.Implicit("1 = x^2 + y^2 + z^2"),
	} {
		wantClose(t, f.String(), shownMesh(t, f).Volume(), 4*math.Pi/3, 0.02)
	}
}
