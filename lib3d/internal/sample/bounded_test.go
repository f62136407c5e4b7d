package sample

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var square = [3]Range{{-1, 1}, {-1, 1}}

func hasNote(notes []string, part string) bool {
	return slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, part) })
}

func shadowOf(m *mesh.Mesh) (area float64) {
	for _, tri := range m.Triangles {
		a, b, c := m.Corners(tri)
		area += b.Sub(a).Cross(c.Sub(a)).Z / 2
	}
	return area
}

// sheetsOf counts the parts of a mesh that share no point.
func sheetsOf(m *mesh.Mesh) (count int) {
	m = m.Weld().Compact()
	parent := make([]int32, len(m.Positions))
	for v := range parent {
		parent[v] = int32(v)
	}
	root := func(v int32) int32 {
		for ; parent[v] != v; v = parent[v] {
			parent[v] = parent[parent[v]]
		}
		return v
	}
	count = len(parent)
	for _, tri := range m.Triangles {
		for _, v := range tri[1:] {
			if a, b := root(tri[0]), root(v); a != b {
				parent[a], count = b, count-1
			}
		}
	}
	return count
}

// inPoses runs a check on a formula in X and Y in each pose but the first, in which the nodes would give too much away.
func inPoses(t *testing.T, name string, check func(t *testing.T, p pose)) {
	for trial := 1; trial < max(*trials, 2); trial++ {
		t.Run(fmt.Sprintf("%s/pose %d", name, trial), func(t *testing.T) { check(t, poseOf(trial)) })
	}
}

func (p pose) graph(t *testing.T, formula string, o Options) *Surface {
	o.Domain = square
	s, err := Graph(t.Context(), compile(t, numeric.Value, p.posed(formula), "x", "y"), o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// heightsNear returns the range of a mesh's heights at the vertices whose upright places pass a test.
func (p pose) heightsNear(m *mesh.Mesh, near func(x, y float64) bool) Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, at := range m.Positions {
		if at = p.upright(at); near(at.X, at.Y) {
			r = Range{min(r.Min, at.Z), max(r.Max, at.Z)}
		}
	}
	return r
}

func TestNeedlesOfAnyWidthReachTheirHeight(t *testing.T) {
	for _, width := range []float64{1e-3, 1e-5, 1e-9} {
		bell := func(x string) string { return fmt.Sprintf("exp(-((X - %s)^2 + Y^2)/%g^2)", x, width) }
		for formula, tips := range map[string]map[float64]float64{
			"1e-7" + bell("0"):                                                {0: 1e-7},
			"X + 9" + bell("0") + " - 0.3" + bell("0.5"):                      {0: 9, 0.5: 0.2},
			"cos(5X)cos(3Y) + 0.2" + bell("0.25") + " - 0.1" + bell("(-0.5)"): {0.25: math.Cos(1.25) + 0.2, -0.5: math.Cos(2.5) - 0.1},
			fmt.Sprintf("abs(Y - 0.3) + max(0, 1 - hypot(X, Y)/%g)/2", width): {0: 0.8},
		} {
			inPoses(t, formula, func(t *testing.T, p pose) {
				s := p.graph(t, formula, Options{})
				for x, want := range tips {
					got := p.heightsNear(s.Mesh, func(u, v float64) bool { return math.Hypot(u-x, v) < width })
					wantNear(t, "the miss at a tip", min(math.Abs(got.Min-want), math.Abs(got.Max-want)), 0, pixel*s.Bounds.Size().Z)
				}
				if s.Notes != nil || sheetsOf(s.Mesh) != 1 || len(s.Needles) != len(tips) {
					t.Errorf("got %d sheets, %d needles and notes %q", sheetsOf(s.Mesh), len(s.Needles), s.Notes)
				}
			})
		}
	}
}

// crossings returns the heights at which a mesh's edges cross the curve on which a function of the upright place is zero.
func (p pose) crossings(m *mesh.Mesh, side func(x, y float64) float64) (heights []float64) {
	for _, tri := range m.Triangles {
		for k, v := range tri {
			a, b := p.upright(m.Positions[v]), p.upright(m.Positions[tri[(k+1)%3]])
			if from, to := side(a.X, a.Y), side(b.X, b.Y); from < 0 && to >= 0 {
				heights = append(heights, a.Lerp(b, from/(from-to)).Z)
			}
		}
	}
	return heights
}

func TestThinRidgesAndValleysKeepTheirHeightAllAlong(t *testing.T) {
	for formula, want := range map[string]float64{
		"exp(-1e12(hypot(X, Y) - 0.5)^2)": 1, "abs(X^2 + Y^2 - 0.25)^0.25": 0, "hypot(X, Y) + 0.2/(1 + 1e14(X^2 + Y^2 - 0.25)^2)": 0.7,
	} {
		inPoses(t, formula, func(t *testing.T, p pose) {
			s := p.graph(t, formula, Options{})
			heights := p.crossings(s.Mesh, onCircle)
			for _, height := range heights {
				wantNear(t, "the height", height, want, 0.01*s.Bounds.Size().Z)
			}
			if len(heights) < 300 || s.Notes != nil || s.Needles != nil || sheetsOf(s.Mesh) != 1 {
				t.Errorf("got %d crossings, %d sheets, %d needles and notes %q", len(heights), sheetsOf(s.Mesh), len(s.Needles), s.Notes)
			}
		})
	}
}

func TestIslandsHolesAndStripsHaveTheirAreas(t *testing.T) {
	const r, w = 0.004, 2e-4
	disc := func(x float64) string { return fmt.Sprintf("hypot(X - %v, Y) < %v", x, r) }
	for _, c := range []struct {
		condition string
		sheets    int
		area      float64 // negative: that which is left out
	}{
		{"hypot(X, Y) < 1e-7", 1, math.Pi * 1e-14},
		{disc(-0.5) + " || " + disc(0.1) + " || " + disc(0.6), 3, 3 * math.Pi * r * r},
		{"!(" + disc(-0.5) + " || " + disc(0.4) + ")", 1, -2 * math.Pi * r * r},
		{fmt.Sprintf("abs(hypot(X, Y) - 0.5) < %v", w), 1, 2 * math.Pi * w},
		{fmt.Sprintf("abs(hypot(X, Y) - 0.5) > %v", w), 2, -2 * math.Pi * w},
	} {
		inPoses(t, c.condition, func(t *testing.T, p pose) {
			byWhere := p.graph(t, "X + Y^2", Options{Where: compile(t, numeric.Condition, p.posed(c.condition), "x", "y")})
			for _, s := range []*Surface{byWhere, p.graph(t, "if("+c.condition+", X + Y^2)", Options{})} {
				area := shadowOf(s.Mesh)
				if c.area < 0 {
					area -= 4
				}
				wantNear(t, "the area", area, c.area, 0.12*math.Abs(c.area))
				if sheetsOf(s.Mesh) != c.sheets || hasNote(s.Notes, "budget") {
					t.Errorf("got %d sheets and notes %q", sheetsOf(s.Mesh), s.Notes)
				}
			}
		})
	}
}

func TestWhatLeavesNoTraceAtTheNodesIsStillCutOrOpened(t *testing.T) {
	inPoses(t, "a faint pole", func(t *testing.T, p pose) {
		if s := p.graph(t, "X + 1e-12/(X^2 + Y^2)", Options{}); !hasNote(s.Notes, "poles are cut") || s.Bounds.Max.Z > 20 {
			t.Errorf("got the top %g and notes %q", s.Bounds.Max.Z, s.Notes)
		}
	})
	inPoses(t, "a thin wall", func(t *testing.T, p pose) {
		if s := p.graph(t, "Y + (abs(X) < 1e-4)", Options{}); sheetsOf(s.Mesh) != 3 || hasNote(s.Notes, "budget") {
			t.Errorf("got %d sheets and notes %q", sheetsOf(s.Mesh), s.Notes)
		}
	})
	inPoses(t, "a finite cliff", func(t *testing.T, p pose) {
		if s := p.graph(t, "tanh(1e17X)", Options{}); sheetsOf(s.Mesh) != 1 || s.Notes != nil {
			t.Errorf("got %d sheets and notes %q", sheetsOf(s.Mesh), s.Notes)
		}
	})
}

// wavesOf counts the times that a run of heights goes from under −0.9 to over 0.9.
func wavesOf(points []geom.Vector, height func(geom.Vector) float64) (waves int) {
	low := true
	for _, p := range points {
		if low && height(p) > 0.9 {
			waves++
		}
		low = low && height(p) <= 0.9 || height(p) < -0.9
	}
	return waves
}

func TestFastWavesAreNeverDrawnSlower(t *testing.T) {
	wave := compile(t, numeric.Value, "sin(x)", "x", "y")
	// 754 and 6415 keep step with the first grids, and 1e6 is far too fine.
	for _, length := range []float64{754, 3000, 6415, 1e6} {
		want := int(min(length/(2*math.Pi), bandCells/2-10))
		for _, f := range []*numeric.Func{wave, untraced(wave)} {
			s := must(Graph(t.Context(), f, Options{Domain: [3]Range{{0, length}, {-3, 3}}}))
			front := slices.DeleteFunc(slices.Clone(s.Mesh.Positions), func(p geom.Vector) bool { return p.Y != -3 })
			slices.SortFunc(front, func(a, b geom.Vector) int { return int(math.Copysign(1, a.X-b.X)) })
			got := wavesOf(front, func(p geom.Vector) float64 { return p.Z })
			if got < want || length <= 3000 && s.Notes != nil || length == 1e6 && !hasNote(s.Notes, "band") {
				t.Errorf("a graph on %g, bounded %v: %d waves, with notes %q", length, f.Bounded(), got, s.Notes)
			}
		}
		for _, f := range []*numeric.Func{compile(t, numeric.Value, "sin(x)", "x"), fromGo(func(x float64) float64 { return math.Sin(x) }, "x")} {
			c := must(Graph2D(t.Context(), f, Options{Domain: [3]Range{{0, length}}}))
			if got := wavesOf(c.Pieces[0], func(p geom.Vector) float64 { return p.Y }); got < want || len(c.Pieces) > 1 || c.Notes != nil {
				t.Errorf("a curve on %g, bounded %v: %d waves in %d pieces, with notes %q", length, f.Bounded(), got, len(c.Pieces), c.Notes)
			}
		}
	}
}

func TestAPatchOfWavesInStepWithTheGridIsFoundByValues(t *testing.T) {
	f := untraced(compile(t, numeric.Value, "x + sin(120pi*x)exp(-(8r)^8)", "x", "y"))
	s := must(Graph(t.Context(), f, Options{Domain: square}))
	heights := pose{cos: 1}.heightsNear(s.Mesh, func(x, y float64) bool { return math.Hypot(x, y) < 0.05 })
	wantNear(t, "the waves' height", heights.size(), 2.09, 0.05)
}

func TestCurvesMissNothing(t *testing.T) {
	for formula, want := range map[string]struct {
		pieces   int
		top, low float64
	}{
		"x + 5exp(-1e18(x - 0.1234)^2) - 7exp(-1e12(x + 0.5)^2)": {1, 5.1234, -7.5},
		"sqrt((x - 0.1234)^2 - 1e-10)":                           {2, 1.1234, 0},
		"sqrt(1e-10 - (x - 0.1234)^2)":                           {1, 1e-5, 0},
		"x + 3(abs(x - 0.1234) < 1e-5)":                          {3, 3.1234, -1},
		"1e-20 sin(7x)":                                          {1, 1e-20, -1e-20},
	} {
		t.Run(formula, func(t *testing.T) {
			c := must(Graph2D(t.Context(), compile(t, numeric.Value, formula, "x"), Options{Domain: square}))
			box := geom.BoxOf(slices.Concat(c.Pieces...)...)
			wantNear(t, "the number of pieces", float64(len(c.Pieces)), float64(want.pieces), 0)
			wantNear(t, "the top", box.Max.Y, want.top, pixel*(want.top-want.low))
			wantNear(t, "the bottom", box.Min.Y, want.low, pixel*(want.top-want.low))
		})
	}
	// The loop is within the least box round the ends of its step.
	loop := numeric.Join(compile(t, numeric.Value, "t + 0.2exp(-1e12(t - 0.1234)^2)", "t"), compile(t, numeric.Value, "t - 0.2exp(-1e12(t - 0.1234)^2)", "t"))
	wantNear(t, "a spur's length", lengthOf(must(Curve(t.Context(), loop, Options{Domain: square})).Pieces[0]), 2.4*math.Sqrt2, 0.01)
}

func TestALogAxisIsSampledEvenly(t *testing.T) {
	o := Options{Domain: [3]Range{{1e-9, 1e9}, {1, 100}}, Log: [3]bool{true, true}}
	c := must(Graph2D(t.Context(), compile(t, numeric.Value, "1 + 9exp(-1e6ln(1e6x)^2)", "x"), o))
	if box := geom.BoxOf(c.Pieces[0]...); box.Min.X != 1e-9 || box.Max.X != 1e9 || math.Abs(box.Max.Y-10) > 0.01 {
		t.Errorf("the curve spans %v", box)
	}
	s := must(Graph(t.Context(), compile(t, numeric.Value, "exp(-1e8(ln(3e5x)^2 + ln(y/7)^2))", "x", "y"), o))
	if s.Bounds.Min != geom.V(1e-9, 1, 0) || math.Abs(s.Bounds.Max.Z-1) > 1e-3 {
		t.Errorf("the graph spans %v", s.Bounds)
	}
}

func TestAThinBumpOnAClosedSurfaceIsFound(t *testing.T) {
	inPoses(t, "sphere", func(t *testing.T, p pose) {
		rho := fmt.Sprintf("(1 + 0.1exp(-1e8((u - %v)^2 + (v - %v)^2)))", 1+p.shift.X, 1+p.shift.Y)
		f := numeric.Combine([]string{"u", "v"}, nil, rho+"sin(v)cos(u)", rho+"sin(v)sin(u)", rho+"cos(v)")
		s := must(Parametric(t.Context(), f, Options{Domain: [3]Range{{0, 2 * math.Pi}, {0, math.Pi}}}))
		farthest := slices.MaxFunc(s.Mesh.Positions, func(a, b geom.Vector) int { return int(math.Copysign(1, a.Length()-b.Length())) })
		wantNear(t, "the tip's distance", farthest.Length(), 1.1, 0.005)
		wantNear(t, "the volume", math.Abs(s.Mesh.Volume()), 4*math.Pi/3, 0.01)
	})
}
