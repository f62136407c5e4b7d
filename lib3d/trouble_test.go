package lib3d_test

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// eachWay checks a graph from its formula, from its Go function, and on a fixed grid if samples is not zero.
func eachWay(t *testing.T, formula string, f func(x, y float64) float64, samples int, check func(*testing.T, *lib3d.Figure)) {
	t.Run(formula, func(t *testing.T) { check(t, lib3d.Plot(formula)) })
	t.Run(formula+" in Go", func(t *testing.T) { check(t, lib3d.PlotFunc(f)) })
	if samples != 0 {
		t.Run(formula+" on a grid", func(t *testing.T) { check(t, lib3d.Plot(formula).Samples(samples)) })
	}
}

func over(f *lib3d.Figure, lo, hi float64) *lib3d.Figure { return f.X(lo, hi).Y(lo, hi) }

func wantClose(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

// components counts the connected parts of a graph.
func components(links [][2]int32) int {
	parent := map[int32]int32{}
	var root func(int32) int32
	root = func(v int32) int32 {
		if p, ok := parent[v]; ok && p != v {
			parent[v] = root(p)
		} else {
			parent[v] = v
		}
		return parent[v]
	}
	for _, link := range links {
		a, b := root(link[0]), root(link[1])
		parent[a] = b
	}
	count := 0
	for v, p := range parent {
		if v == p {
			count++
		}
	}
	return count
}

func wantPieces(t *testing.T, m *mesh.Mesh, sheets, rims int) {
	t.Helper()
	var links [][2]int32
	for _, tri := range m.Triangles {
		links = append(links, [2]int32{tri[0], tri[1]}, [2]int32{tri[0], tri[2]})
	}
	if gotSheets, gotRims := components(links), components(m.Boundary()); gotSheets != sheets || gotRims != rims {
		t.Fatalf("got %d sheets with %d rims, want %d with %d", gotSheets, gotRims, sheets, rims)
	}
}

func shadowArea(m *mesh.Mesh) (area float64) {
	for _, tri := range m.Triangles {
		a, b, c := m.Corners(tri)
		area += b.Sub(a).Cross(c.Sub(a)).Z / 2
	}
	return area
}

func rimPoints(m *mesh.Mesh) (points []geom.Vector) {
	for _, edge := range m.Boundary() {
		points = append(points, m.Positions[edge[0]])
	}
	return points
}

func tallestTriangle(m *mesh.Mesh, where func(geom.Vector) bool) (height float64) {
	for _, tri := range m.Triangles {
		if a, b, c := m.Corners(tri); where(a) {
			height = max(height, geom.BoxOf(a, b, c).Size().Z)
		}
	}
	return height
}

func radius(p geom.Vector) float64 { return math.Hypot(p.X, p.Y) }

func TestAHemisphereHasOneSmoothRim(t *testing.T) {
	eachWay(t, "sqrt(1 - x^2 - y^2)", func(x, y float64) float64 { return math.Sqrt(1 - x*x - y*y) }, 30, func(t *testing.T, f *lib3d.Figure) {
		m := shownMesh(t, over(f, -1, 1))
		wantPieces(t, m, 1, 1)
		wantClose(t, "the shadow", shadowArea(m), math.Pi, 0.003)
		for _, p := range rimPoints(m) {
			wantClose(t, "z on the rim", p.Z, 0, 1e-4)
		}
	})
}

func TestWhereKeepsARing(t *testing.T) {
	inRing := func(x, y float64) bool { return x*x+y*y >= 0.25 && x*x+y*y <= 1 }
	guarded := lib3d.PlotFunc(func(x, y float64) float64 {
		if !inRing(x, y) {
			panic("called outside the ring")
		}
		return x + y
	})
	for _, f := range []*lib3d.Figure{lib3d.Plot("x + y").Where("0.25 <= x^2 + y^2 <= 1"), guarded.WhereFunc(inRing), guarded.WhereFunc(inRing).Samples(25)} {
		m := shownMesh(t, f)
		wantPieces(t, m, 1, 2)
		wantClose(t, "the shadow", shadowArea(m), 0.75*math.Pi, 0.005*0.75*math.Pi)
	}
}

func TestZLimitsCutABowlOnTheFunction(t *testing.T) {
	eachWay(t, "x^2 + y^2", func(x, y float64) float64 { return x*x + y*y }, 21, func(t *testing.T, f *lib3d.Figure) {
		m := shownMesh(t, over(f, -2, 2).Z(0, 1))
		wantPieces(t, m, 1, 1)
		for _, p := range rimPoints(m) {
			wantClose(t, "the rim's radius", radius(p), 1, 1e-6)
		}
		ends := func(z float64) int {
			return slices.IndexFunc(m.Positions, func(p geom.Vector) bool { return p.Z == z })
		}
		ramp := shownMesh(t, over(lib3d.Plot("x"), 0, 1).Samples(2))
		if m.Colors[ends(0)] != ramp.Colors[0] || m.Colors[ends(1)] != ramp.Colors[1] {
			t.Error("the colours do not span 0 to 1")
		}
	})
}

func TestARingOfPolesIsCutCleanly(t *testing.T) {
	eachWay(t, "1/(x^2 + y^2 - 1)", func(x, y float64) float64 { return 1 / (x*x + y*y - 1) }, 40, func(t *testing.T, f *lib3d.Figure) {
		f = over(f, -2, 2)
		if bounds := shownMesh(t, f).Bounds(); bounds.Max.Z > 20 || bounds.Min.Z < -20 || bounds.Max.Z < 3 || bounds.Min.Z > -3 {
			t.Errorf("z runs from %g to %g", bounds.Min.Z, bounds.Max.Z)
		}
		expectNote(t, f.Notes(), "poles are cut")
		m := shownMesh(t, f.Z(-5, 5))
		wantPieces(t, m, 2, 3)
		for _, p := range rimPoints(m) {
			if radius(p) < 2 {
				wantClose(t, "the cut's radius", radius(p), math.Sqrt(1+1/math.Copysign(5, p.Z)), 1e-6)
			}
		}
		if slices.ContainsFunc(m.Positions, func(p geom.Vector) bool { return p.Z > -1 && p.Z < 1.0/7 }) {
			t.Error("a vertex has a height that the function never has")
		}
	})
}

func TestLinesOfPolesPartTheSheets(t *testing.T) {
	eachWay(t, "1/(x - y)", func(x, y float64) float64 { return 1 / (x - y) }, 31, func(t *testing.T, f *lib3d.Figure) {
		wantPieces(t, shownMesh(t, f), 2, 2)
	})
	eachWay(t, "tan(x)", func(x, _ float64) float64 { return math.Tan(x) }, 20, func(t *testing.T, f *lib3d.Figure) {
		m := shownMesh(t, f.Z(-5, 5))
		wantPieces(t, m, 3, 3)
		for _, p := range rimPoints(m) {
			if max(math.Abs(p.X), math.Abs(p.Y)) < 3 {
				wantClose(t, "the cut's distance from the pole", math.Abs(math.Abs(p.X)-math.Pi/2), math.Atan(0.2), 1e-6)
			}
		}
	})
}

func TestJumpsStayOpen(t *testing.T) {
	eachWay(t, "atan2(y, x)", func(x, y float64) float64 { return math.Atan2(y, x) }, 30, func(t *testing.T, f *lib3d.Figure) {
		m := shownMesh(t, f)
		wantClose(t, "the tallest triangle on the cut", tallestTriangle(m, func(p geom.Vector) bool { return p.X < -0.5 }), 0, 1)
		wantClose(t, "the shadow", shadowArea(m), 36, 1e-4)
		expectNote(t, f.Notes(), "jumps")
	})
	eachWay(t, "floor(x) + floor(y)", func(x, y float64) float64 { return math.Floor(x) + math.Floor(y) }, 30, func(t *testing.T, f *lib3d.Figure) {
		m := shownMesh(t, over(f, 0.1, 2.9))
		wantPieces(t, m, 9, 9)
		wantClose(t, "the tallest triangle", tallestTriangle(m, geom.Vector.Finite), 0, 0)
		wantClose(t, "the shadow", shadowArea(m), 2.8*2.8, 1e-4)
	})
}

func TestUncutJoinsJumpsAndKeepsPoles(t *testing.T) {
	wantPieces(t, shownMesh(t, lib3d.Plot("floor(x)").Uncut()), 1, 1)
	f := lib3d.Plot("1/(x - 0.001)^2").Uncut()
	if top := shownMesh(t, f).Bounds().Max.Z; top < 9e5 || len(f.Notes()) > 0 {
		t.Errorf("the top is at %g, with notes %q", top, f.Notes())
	}
}

func TestNothingSteepOrCreasedIsTorn(t *testing.T) {
	whole := func(t *testing.T, f *lib3d.Figure) {
		if wantPieces(t, shownMesh(t, f), 1, 1); len(f.Notes()) > 0 {
			t.Errorf("got notes %q", f.Notes())
		}
	}
	eachWay(t, "tanh(200x)", func(x, _ float64) float64 { return math.Tanh(200 * x) }, 30, whole)
	eachWay(t, "abs(x)", func(x, _ float64) float64 { return math.Abs(x) }, 30, whole)
	eachWay(t, "max(x, y)", math.Max, 30, whole)
}

func TestCreasesHaveTheNormalsOfBothSides(t *testing.T) {
	for _, shift := range []float64{0, 0.0123} {
		m, err := lib3d.Plot("abs(x - a)").Let("a", shift).Mesh()
		if err != nil {
			t.Fatal(err)
		}
		for _, tri := range m.Triangles {
			for _, v := range tri {
				wantClose(t, "a normal's agreement with its face", m.Normals[v].Dot(m.FaceNormal(tri)), 1, 1e-3)
			}
		}
	}
}

func TestFinitePeaksKeepTheirHeight(t *testing.T) {
	reaches := func(top float64) func(*testing.T, *lib3d.Figure) {
		return func(t *testing.T, f *lib3d.Figure) {
			if wantClose(t, "the top", shownMesh(t, f).Bounds().Max.Z, top, 1e-6*top); len(f.Notes()) > 0 {
				t.Errorf("got notes %q", f.Notes())
			}
		}
	}
	eachWay(t, "1/((x - 0.123)^2 + (y - 0.377)^2 + 1e-6)", func(x, y float64) float64 {
		return 1 / ((x-0.123)*(x-0.123) + (y-0.377)*(y-0.377) + 1e-6)
	}, 0, reaches(1e6))
	eachWay(t, "exp(x + y)", func(x, y float64) float64 { return math.Exp(x + y) }, 30, reaches(math.Exp(6)))

	beside := shownMesh(t, lib3d.Plot("1/r^2 + 50exp(-400((x - 1.512)^2 + (y - 1.03)^2))"))
	top := slices.MaxFunc(slices.DeleteFunc(slices.Clone(beside.Positions), func(p geom.Vector) bool { return p.X < 1 }),
		func(a, b geom.Vector) int { return int(math.Copysign(1, a.Z-b.Z)) })
	wantClose(t, "the top of a peak beside a pole", top.Z, 50.3, 0.01)
}

func TestARemovableSingularityLeavesNoSlit(t *testing.T) {
	eachWay(t, "sin(x - y)/(x - y)", func(x, y float64) float64 { return math.Sin(x-y) / (x - y) }, 30, func(t *testing.T, f *lib3d.Figure) {
		m := shownMesh(t, f)
		wantPieces(t, m, 1, 1)
		wantClose(t, "the top", m.Bounds().Max.Z, 1, 1e-6)
	})
}

func TestANarrowingRidgeKeepsItsHeight(t *testing.T) {
	eachWay(t, "x^2*y/(x^4 + y^2)", func(x, y float64) float64 { return x * x * y / (x*x*x*x + y*y) }, 0, func(t *testing.T, f *lib3d.Figure) {
		m, crossings := shownMesh(t, over(f, -1, 1)), 0
		above := func(p geom.Vector) float64 { return p.Y - p.X*p.X }
		for _, tri := range m.Triangles {
			for k, v := range tri {
				if a, b := m.Positions[v], m.Positions[tri[(k+1)%3]]; above(a) < 0 && above(b) >= 0 && math.Abs(a.X) >= 0.1 {
					wantClose(t, "the ridge", a.Lerp(b, above(a)/(above(a)-above(b))).Z, 0.5, 0.01)
					crossings++
				}
			}
		}
		if crossings < 200 {
			t.Errorf("only %d edges cross the ridge", crossings)
		}
	})
}

func TestEndlessDetailStopsAtTheBudget(t *testing.T) {
	calls := 0
	counted := lib3d.PlotFunc(func(x, y float64) float64 { calls++; return math.Sin(1 / (x*x + y*y)) })
	expectNote(t, counted.Notes(), "budget")
	expectNote(t, lib3d.Plot("sin(4/(x^2 + y^2))").Notes(), "budget")
	if calls > 2_000_000 {
		t.Errorf("it took %d samples", calls)
	}
}

func TestFunctionsThatCannotBeDrawnAreErrors(t *testing.T) {
	eachWay(t, "log(-1 - x^2)", func(x, _ float64) float64 { return math.Log(-1 - x*x) }, 9, func(t *testing.T, f *lib3d.Figure) {
		if err := f.Err(); err == nil || !strings.Contains(err.Error(), "undefined everywhere") {
			t.Errorf("got error %v", err)
		}
	})
	cause := errors.New("out of table")
	err := lib3d.PlotFunc(func(x, y float64) float64 {
		if x == 1 && y == 2 {
			panic(cause)
		}
		return x
	}).Err()
	if !errors.Is(err, cause) || !strings.Contains(err.Error(), "x = 1, y = 2") {
		t.Errorf("got error %v", err)
	}
}

func TestASavedFileHasTheSameSheets(t *testing.T) {
	path := filepath.Join(t.TempDir(), "steps.obj")
	if err := lib3d.Plot("abs(y - 0.31) + floor(x/4)").Save(path); err != nil {
		t.Fatal(err)
	}
	wantPieces(t, shownMesh(t, lib3d.ReadMesh(path)), 2, 2)
}
