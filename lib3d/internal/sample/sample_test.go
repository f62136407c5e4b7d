package sample

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fromGo(f any, variables ...string) *numeric.Func { return must(numeric.FromGo(f, variables...)) }

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

func lengthOf(line []geom.Vector) (length float64) {
	for k := 1; k < len(line); k++ {
		length += line[k].Distance(line[k-1])
	}
	return length
}

func TestASmoothFunctionOnAFixedGridCostsLittleMoreThanItsSamples(t *testing.T) {
	calls := 0
	f := fromGo(func(x, y float64) float64 { calls++; return math.Sin(2*x) * math.Cos(y) }, "x", "y")
	m := must(Graph(t.Context(), f, Options{Domain: cube, Samples: [3]int{80, 50}})).Mesh
	if len(m.Positions) != 80*50 || len(m.Triangles) != 2*79*49 || calls > 80*50+20 {
		t.Errorf("got %d vertices and %d triangles from %d samples", len(m.Positions), len(m.Triangles), calls)
	}
	for v, p := range m.Positions {
		want := geom.V(-2*math.Cos(2*p.X)*math.Cos(p.Y), math.Sin(2*p.X)*math.Sin(p.Y), 1).Normalize()
		wantNear(t, "a normal's error", m.Normals[v].Distance(want), 0, 0.01)
	}
}

func TestTheCoreCountChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, formula := range []string{"floor(x/2) + 1/(r - 1)", "sqrt(3 - r^2)", "x*y/r^2", "exp(-1e7(r - 1)^2)"} {
		graph := compile(t, numeric.Value, formula, "x", "y")
		results := func(cores int) *Surface {
			runtime.GOMAXPROCS(cores)
			s := must(Graph(t.Context(), graph, Options{Domain: cube}))
			s.Contourer = nil // it holds functions, which are never equal
			return s
		}
		if !reflect.DeepEqual(results(1), results(5)) {
			t.Errorf("the meshes of %s differ", formula)
		}
	}
}

func TestPolishedLevelsLieOnTheFunctions(t *testing.T) {
	s := must(Graph(t.Context(), compile(t, numeric.Value, "(r - 1)^2", "x", "y"), Options{Domain: cube}))
	levels := Levels(t.Context(), s.Mesh, nil, []float64{0.01, 1e9})
	worst := func() (off float64) {
		for _, p := range slices.Concat(levels[0]...) {
			off = max(off, math.Abs(math.Abs(math.Hypot(p.X, p.Y)-1)-0.1))
		}
		return off
	}
	before := worst()
	s.Contourer.Polish(levels[0], 0.01)
	s.Contourer.Polish(levels[1], 1e9)
	if after := worst(); !(after < before/10) {
		t.Errorf("the circles were off by %g, and are now by %g", before, after)
	}
	for _, circle := range levels[0] {
		if circle[0] != circle[len(circle)-1] {
			t.Error("a circle has opened")
		}
	}
}

func TestAnInterruptStopsTheCallsSoon(t *testing.T) {
	for _, at := range []int{100, 20_000, 40_000} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		_, err := Graph(ctx, fromGo(func(x, y float64) float64 {
			if calls++; calls == at {
				cancel()
			}
			return math.Tan(x + y/3)
		}, "x", "y"), Options{Domain: cube})
		if cancel(); !errors.Is(err, context.Canceled) || calls > at+250 {
			t.Errorf("got %v after %d calls, of which %d came before the interrupt", err, calls, at)
		}
	}
}

func TestAWaveInStepWithTheGridIsNotTakenForFlat(t *testing.T) {
	s := must(Graph(t.Context(), compile(t, numeric.Value, "sin(20pi*x)", "x", "y"), Options{Domain: [3]Range{{-3, 3}, {0, 1}}}))
	wantNear(t, "the range", s.Bounds.Size().Z, 2, 0.01)
}

func TestNodesRightOnPolesDoNotSetTheRange(t *testing.T) {
	for _, samples := range []int{13, 25} {
		s := must(Graph(t.Context(), compile(t, numeric.Value, "tan(pi*x)", "x", "y"), Options{Domain: cube, Samples: [3]int{samples, 4}}))
		wantNear(t, "the top", s.Bounds.Max.Z, 15, 10)
		wantNear(t, "the bottom", s.Bounds.Min.Z, -15, 10)
	}
}

func TestNoiseIsNotTakenForJumps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	s := must(Graph(t.Context(), fromGo(func(x, _ float64) float64 { return x + r.Float64() }, "x", "y"), Options{Domain: cube}))
	if len(s.Mesh.Boundary()) != 4*firstCells || len(s.Notes) > 0 {
		t.Errorf("got %d open edges and notes %q", len(s.Mesh.Boundary()), s.Notes)
	}
	s = must(Graph(t.Context(), compile(t, numeric.Value, "sin(x)^2 + cos(x)^2 - 1", "x", "y"), Options{Domain: cube}))
	wantNear(t, "the range of rounding errors", s.Bounds.Size().Z, 0, 0)
}

func TestCurves(t *testing.T) {
	for name, c := range map[string]struct {
		f      func(t float64) (x, y, z float64)
		pieces int
		length float64
		limit  Range
	}{
		"helix":     {f: func(t float64) (x, y, z float64) { return math.Cos(90 * t), math.Sin(90 * t), t }, pieces: 1, length: 6 * math.Hypot(90, 1)},
		"rim":       {f: func(t float64) (x, y, z float64) { return t, math.Sqrt(1 - t*t), 0 }, pieces: 1, length: math.Pi},
		"stairs":    {f: func(t float64) (x, y, z float64) { return t, 0, math.Floor(t) }, pieces: 6, length: 6},
		"corner":    {f: func(t float64) (x, y, z float64) { return t, math.Abs(t - 0.1234), 0 }, pieces: 1, length: 6 * math.Sqrt2},
		"steep":     {f: func(t float64) (x, y, z float64) { return t, math.Tanh(1e6 * t), 0 }, pieces: 1, length: 8},
		"spike":     {f: func(t float64) (x, y, z float64) { return t, 0, 1 / (1 + 1e12*(t-0.1)*(t-0.1)) }, pieces: 1, length: 8},
		"removable": {f: func(t float64) (x, y, z float64) { return t, math.Sin(t) / math.Sin(t), 0 }, pieces: 1, length: 6},
		"poles":     {f: func(t float64) (x, y, z float64) { return 0, 0, math.Tan(t) }, pieces: 3, length: 20 + 2*math.Tan(3), limit: Range{-5, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			pieces := must(Curve(t.Context(), fromGo(c.f, "t"), Options{Domain: cube, Limits: [3]Range{2: c.limit}})).Pieces
			length := 0.0
			for _, piece := range pieces {
				length += lengthOf(piece)
			}
			wantNear(t, "the number of pieces", float64(len(pieces)), float64(c.pieces), 0)
			wantNear(t, "the length", length, c.length, 0.001*c.length)
		})
	}
}

func TestACurvesPolesAreCutOnAnyGrid(t *testing.T) {
	for _, samples := range []int{0, 40} {
		f := fromGo(func(t float64) (x, y, z float64) { return t, math.Tan(t), 0 }, "t")
		c := must(Curve(t.Context(), f, Options{Domain: cube, Samples: [3]int{samples}}))
		if len(c.Pieces) != 3 || !c.Extent[1].Set() || c.Extent[1].Max > 30 {
			t.Errorf("got %d pieces and the extent %v", len(c.Pieces), c.Extent)
		}
	}
}

func TestLiftFollowsTheGraphAndBreaksWithIt(t *testing.T) {
	f := compile(t, numeric.Value, "floor(x) + y^2", "x", "y")
	pieces := must(Lift(t.Context(), f, Options{Domain: cube}, []geom.Point{{X: -0.5}, {X: 0.5, Y: 2}, {X: 1.5, Y: -1}}))
	wantNear(t, "the number of pieces", float64(len(pieces)), 3, 0)
	for _, piece := range pieces {
		for k := 1; k < len(piece); k++ {
			p := piece[k].Lerp(piece[k-1], 0.5)
			wantNear(t, "the height", p.Z, math.Floor(p.X)+p.Y*p.Y, 0.005)
		}
	}
}

func TestZerosAreNotPoles(t *testing.T) {
	for equation, want := range map[string]int{"x^2 + y^2 = 4": 1, "y = tan(x)": 3, "1/r^2 = 100": 1, "floor(x) = 0.5": 0} {
		g := compile(t, numeric.Equation, equation, "x", "y")
		paths := must(Zeros(t.Context(), g, Options{Domain: cube})).Pieces
		wantNear(t, "the number of curves of "+equation, float64(len(paths)), float64(want), 0)
		for _, p := range slices.Concat(paths...) {
			wantNear(t, equation, g.Evaluator().At(p.X, p.Y, 0), 0, 1e-6)
		}
	}
}

func TestLevelsOfNoiseKeepTheirLengthAndStopWhenCancelled(t *testing.T) {
	// Each triangle is crossed half way along two sides.
	m := &mesh.Mesh{}
	for i := range int32(mostJoined + 1) {
		x := 3 * float64(i)
		m.Positions = append(m.Positions, geom.V(x, 0, 0), geom.V(x+2, 0, 0), geom.V(x, 2, 1))
		m.Triangles = append(m.Triangles, mesh.Triangle{3 * i, 3*i + 1, 3*i + 2})
	}
	ctx, cancel := context.WithCancel(t.Context())
	total := 0.0
	for _, curve := range Levels(ctx, m, nil, []float64{0.5})[0] {
		total += lengthOf(curve)
	}
	wantNear(t, "the level's length", total, mostJoined+1, 1e-9)
	cancel()
	if curves := Levels(ctx, m, nil, []float64{0.5})[0]; len(curves) > 0 {
		t.Errorf("%d curves were found after the end", len(curves))
	}
}

func TestLevelsAndClippingOfASphere(t *testing.T) {
	sphere := mesh.Sphere(1, 128)
	for k, curves := range Levels(t.Context(), sphere, nil, []float64{0, 0.6}) {
		if len(curves) != 1 || curves[0][0] != curves[0][len(curves[0])-1] {
			t.Fatalf("level %d is not one closed curve", k)
		}
		wantNear(t, "a level's length", lengthOf(curves[0]), 2*math.Pi*[]float64{1, 0.8}[k], 0.005)
	}
	var heights []float64
	for _, p := range sphere.Positions {
		heights = append(heights, 2*p.Z)
	}
	box := unlimited()
	box.Min.Z, box.Max.Z = -0.2, 0.7
	zone, heights := ClipMesh(sphere, heights, box)
	wantNear(t, "a zone's area", zone.Area(), 2*math.Pi*0.9, 0.005)
	for v, p := range zone.Positions {
		wantNear(t, "a value", heights[v], 2*p.Z, 1e-12)
	}
	lines := ClipLine(Line{[]geom.Vector{{Z: -1}, {Z: 1}, {}}, []float64{-1, 1, 0}}, box)
	wantNear(t, "the length inside", lengthOf(lines[0].Points)+lengthOf(lines[1].Points), 1.6, 1e-12)
	wantNear(t, "the value at a cut", lines[1].Values[0], 0.7, 1e-12)
}

func TestArrowsFollowTheFieldAndCapItsPoles(t *testing.T) {
	field := func(x, y, z float64) (fx, fy, fz float64) {
		r3 := math.Pow((x-0.01)*(x-0.01)+y*y+z*z, 1.5)
		return (x - 0.01) / r3, y / r3, z / r3
	}
	arrows, notes, err := Arrows(t.Context(), fromGo(field, "x", "y", "z"), Options{Domain: cube, Samples: [3]int{5, 5, 5}})
	if err != nil || len(arrows) != 125 || len(notes) != 1 {
		t.Fatalf("got %d arrows, notes %q and error %v", len(arrows), notes, err)
	}
	scale := arrows[0].From.Distance(arrows[0].To) / arrows[0].Size
	for _, a := range arrows {
		p := a.From.Lerp(a.To, 0.5)
		want := geom.V(field(p.X, p.Y, p.Z))
		wantNear(t, "an arrow's size", a.Size, min(want.Length(), arrows[62].Size), 1e-9)
		wantNear(t, "an arrow's error", a.To.Sub(a.From).Distance(want.Normalize().Scale(scale*a.Size)), 0, 1e-9)
	}
	wantNear(t, "the cap", arrows[62].Size, 1, 0.6)
}

func TestStreamlinesCloseLeaveOrEnd(t *testing.T) {
	through := func(f func(x, y, z float64) (fx, fy, fz float64)) []geom.Vector {
		return must(Streamlines(t.Context(), fromGo(f, "x", "y", "z"), Options{Domain: cube}, []geom.Vector{{X: 1}})).Pieces[0]
	}
	wantNear(t, "a circle", lengthOf(through(func(x, y, _ float64) (_, _, _ float64) { return -y, x, 0 })), 2*math.Pi, 0.002)
	wantNear(t, "a helix", lengthOf(through(func(x, y, _ float64) (_, _, _ float64) { return -y, x, 1 })), 6*math.Sqrt2, 0.002)
	wantNear(t, "a way into a sink", lengthOf(through(func(x, y, z float64) (_, _, _ float64) { return -x, -y, -z })), 3, 0.002)

	uniform := fromGo(func(_, _, _ float64) (_, _, _ float64) { return 0, 0, 1 }, "x", "y", "z")
	lines := must(SpreadStreamlines(t.Context(), uniform, Options{Domain: cube}, 9)).Pieces
	wantNear(t, "the number of lines", float64(len(lines)), 9, 0)
	for k, line := range lines {
		for _, other := range lines[:k] {
			if gap := line[0].Distance(other[0]); gap < 1 {
				t.Errorf("two lines are only %g apart", gap)
			}
		}
	}
}
