package implicit

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

func TestKnownSurfaces(t *testing.T) {
	t.Parallel()
	for equation, want := range map[string]truth{
		"(rho^2 - 4)(rho^2 - 4.2) = 0":       {area: 103.04, volume: 4 * math.Pi / 3 * (math.Pow(4.2, 1.5) - 8), parts: 2},
		"(z - sin(x)cos(y))^2 = 0.001":       {area: 87.93, parts: 2},
		"x^2/4 + y^2/9 + z^2/25 = 1":         {volume: 40 * math.Pi, parts: 1},
		"(rho - 1)(z - 2)^2 = 0":             {area: 4*math.Pi + 36, parts: 2},
		"max(x^2-y, y-2x, -z, z-x^2-y^2)":    {volume: 216.0 / 35, parts: 1},
		"abs(z) + x^(2/3) + y^(2/3) = 2":     {volume: 3 * math.Pi, parts: 1},
		"theta = 5pi/4":                      {area: 18 * math.Sqrt2, parts: 1},
		"x*exp(-200rho^2) = 0":               {area: 36, parts: 1},
		"theta = pi":                         {area: 18, parts: 1},
		"z = 1 - sqrt(4 - r^2)":              {area: 8 * math.Pi, parts: 1},
		"x*sqrt(y) = 0":                      {area: 18 + 36},
		"(x - 500)^2 + y^2 + z^2 = 0.0001":   {volume: 4e-6 * math.Pi / 3, parts: 1},
		"x^2 + y^2 = 25":                     {area: 60 * math.Pi, parts: 1},
		"z = 0.45x + 0.45y + 0.6":            {area: math.Sqrt(1.405) * (36 - 2.0/9), parts: 1},
		"min(rho - 1, abs(z), x + 2) = 0":    {area: 4*math.Pi + 30 - math.Pi + 36, parts: 3},
		"min(rho - 1, hypot(x - 9, y, z)-2)": {volume: 12 * math.Pi, parts: 2},
	} {
		want.check(t, equation, surface(t, compile(t, numeric.Equation, equation), noRanges))
	}
}

func TestRangesOfAnglesBoundSolids(t *testing.T) {
	t.Parallel()
	for angles, turn := range map[string]float64{
		"0 <= theta <= pi/2": 0.25, "0 <= theta <= 2pi": 1, "pi/2 <= theta <= 2pi": 0.75, "-pi/2 < theta < pi": 0.75,
		"3pi/4 <= theta <= 5pi/4": 0.25, "abs(theta) >= pi/3": 2.0 / 3, "!(0 <= theta <= pi/2)": 0.75,
	} {
		condition := "0 <= r <= 1 && 0 <= z <= 1 && " + angles
		want := truth{volume: math.Pi * turn, area: 4*math.Pi*turn + 2*math.Ceil(1-turn), parts: 1}
		want.check(t, condition, solid(t, compile(t, numeric.Condition, condition), noRanges))
	}
}

func TestSolidsWithJumpsAndRimsAreClosed(t *testing.T) {
	t.Parallel()
	for condition, volume := range map[string]float64{
		"0 <= z <= 1 + floor(x) && 0 <= x <= 2.5 && 0 <= y <= 1": 4.5,
		"0 <= z <= 1 + acos(x) && 0 <= y <= 1":                   2 + math.Pi,
	} {
		truth{volume: volume, parts: 1}.check(t, condition, solid(t, compile(t, numeric.Condition, condition), noRanges))
	}
	e := compile(t, numeric.Condition, "x^2 + y^2 <= z <= 4").Evaluator()
	holds, _ := numeric.FromGo(func(x, y, z float64) bool { return e.At(x, y, z) == 1 })
	truth{volume: 8 * math.Pi, parts: 1}.check(t, "a Go condition", solid(t, holds, noRanges))
}

func TestSolidsThatThinToNothingStayWatertightInFloat32(t *testing.T) {
	t.Parallel()
	for condition, volume := range map[string]float64{
		"0 <= z <= x*y && x^2 <= y <= x":                      1.0 / 24,
		"1 <= z <= 1 + x^2 y^2 && abs(x) <= 1 && abs(y) <= 1": 4.0 / 9,
	} {
		r := solid(t, compile(t, numeric.Condition, condition), noRanges)
		for v, p := range r.Mesh.Positions {
			r.Mesh.Positions[v] = geom.V(float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z)))
		}
		truth{volume: volume}.check(t, condition, r)
	}
}

func TestTheRomanSurfaceHasItsAxesAsLines(t *testing.T) {
	t.Parallel()
	r := surface(t, compile(t, numeric.Equation, "x^2 y^2 + y^2 z^2 + z^2 x^2 = x*y*z"), noRanges)
	if reach := r.Mesh.Bounds(); len(r.Lines) != 6 || r.Points != nil || max(reach.Max.X, -reach.Min.Y) > 0.503 || math.Abs(r.Mesh.Volume()-1.0/6) > 0.002 {
		t.Fatalf("got %d lines, %d points, bounds %v and a volume of %g", len(r.Lines), len(r.Points), reach, r.Mesh.Volume())
	}
	for _, line := range r.Lines {
		if length := geom.BoxOf(line...).Size().Length(); math.Abs(length-2.5) > 0.05 {
			t.Errorf("a half-axis is %g long", length)
		}
	}
}

func TestTheNodesOfBarthsSexticMeet(t *testing.T) {
	if *poses == 1 {
		t.Skip("it takes two seconds; -poses 2 runs it")
	}
	const sextic = "4(P^2 x^2 - y^2)(P^2 y^2 - z^2)(P^2 z^2 - x^2) = (1 + 2P)(x^2 + y^2 + z^2 - 1)^2"
	f := compile(t, numeric.Equation, strings.ReplaceAll(sextic, "P", "((1 + sqrt(5))/2)"))
	truth{parts: 1}.check(t, "Barth's sextic", surface(t, f, noRanges))
}

func TestNotesNameWhatWasCut(t *testing.T) {
	t.Parallel()
	above := Options{Box: geom.Box{Min: geom.V(-3, -3, 0), Max: usualBox.Max}, Free: [3]bool{true, true}}
	equation := func(text string, o Options) *Result { return surface(t, compile(t, numeric.Equation, text), o) }
	for want, r := range map[string]*Result{
		"surface is cut by the range of Z": equation("x^2 + y^2 + z^2 = 1", above),
		"solid is cut by the range of Z":   solid(t, compile(t, numeric.Condition, "rho <= 4"), above),
		"closed off there (set Z":          solid(t, compile(t, numeric.Condition, "r <= 1"), noRanges),
		"no surface":                       equation("x^2 + y^2 + z^2 = -0.000001", noRanges),
		"throughout a volume":              equation("max(x, 0) = 0", noRanges),
		"no solid":                         solid(t, compile(t, numeric.Condition, "1 < x < 0"), noRanges),
		"budget":                           equation("sin(40x) + sin(40y) + sin(40z) = 2.9", noRanges),
	} {
		if len(r.Notes) != 1 || !strings.Contains(r.Notes[0], want) {
			t.Errorf("got notes %q, want one with %q", r.Notes, want)
		}
	}
	// Neither an endless surface nor a solid that only reaches a wall is cut.
	truth{}.check(t, "a cylinder", equation("r = 1", above))
	truth{area: 36}.check(t, "a wall", equation("z = 0", above))
	truth{volume: 2 * math.Pi / 3}.check(t, "half a ball", solid(t, compile(t, numeric.Condition, "rho <= 1 && z >= 0"), above))
}

func TestFixedLatticesMayHaveShapesOnTheirPlanes(t *testing.T) {
	o := noRanges
	o.Samples = [3]int{7, 7, 7}
	cube := truth{area: 24, volume: 8, parts: 1}
	cube.check(t, "a surface", surface(t, compile(t, numeric.Equation, "max(abs(x), abs(y), abs(z)) = 1"), o))
	cube.check(t, "a solid", solid(t, compile(t, numeric.Condition, "max(abs(x), abs(y), abs(z)) <= 1"), o))
	truth{area: 36 * math.Sqrt2}.check(t, "a plane", surface(t, byValue(compile(t, numeric.Equation, "x = y")), o))
}

func TestAFunctionOfChanceEnds(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	f, _ := numeric.FromGo(func(x, y, z float64) float64 { return x*x + y*y + z*z - 1 + random.Float64()/1000 })
	if area := surface(t, f, noRanges).Mesh.Area(); math.Abs(area/(4*math.Pi)-1) > 0.05 {
		t.Errorf("the area is %g", area)
	}
}

func TestAnInterruptEndsTheCalls(t *testing.T) {
	for _, last := range []int{10, 100_000, 200_000} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		f, _ := numeric.FromGo(func(x, y, z float64) float64 {
			calls++
			if calls == last {
				cancel()
			}
			return x*x + y*y - z*z - 1
		})
		if _, err := Surface(ctx, f, noRanges); !errors.Is(err, context.Canceled) || calls > last+1000 {
			t.Errorf("interrupted at call %d: error %v after %d calls", last, err, calls)
		}
		cancel()
	}
}

func TestTheMeshDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []*Result
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		results = append(results, surface(t, compile(t, numeric.Equation, "x*y*z = 1"), noRanges))
	}
	if !reflect.DeepEqual(results[0], results[1]) || slices.Contains(results[0].Mesh.Normals, geom.Vector{}) {
		t.Error("the meshes differ, or lack a normal")
	}
}

func BenchmarkSurface(b *testing.B) {
	for _, equation := range []string{"x^2+y^2-z^2=1", "sin(2x)+sin(2y)+sin(2z)=0", "z=tan(x)", "rho^4-8.2rho^2+16.8=0", "x^2=y^2z"} {
		b.Run(equation, func(b *testing.B) {
			for b.Loop() {
				surface(b, compile(b, numeric.Equation, equation), noRanges)
			}
		})
	}
}
