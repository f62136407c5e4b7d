package quad

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric"
)

func compile(t testing.TB, kind numeric.Kind, dimensions int, texts ...string) *numeric.Func {
	t.Helper()
	var formulas []*numeric.Formula
	for _, text := range texts {
		f, err := numeric.Parse(kind, text, []string{"x", "y", "z"}[:dimensions]...)
		if err != nil {
			t.Fatal(err)
		}
		formulas = append(formulas, f)
	}
	f, err := numeric.Compile(nil, formulas...)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func densityOf(t testing.TB, dimensions int, text string) *numeric.Func {
	return compile(t, numeric.Value, dimensions, text, "abs("+text+")", "1")
}

// regionOf returns the part of a cube where a condition holds.
func regionOf(t testing.TB, dimensions int, lo, hi float64, condition string) Region {
	r := Region{Dimensions: dimensions, Min: Point{lo, lo, lo}, Max: Point{hi, hi, hi}}
	if condition != "" {
		r.Sides = compile(t, numeric.Condition, dimensions, condition).Inequalities()
	}
	return r
}

func wantValue(t *testing.T, name string, e Estimate, err error, want, tolerance float64) {
	t.Helper()
	if err != nil || e.Where != nil || !(math.Abs(e.Value-want) <= tolerance*e.Size) || !(e.Error <= 100*tolerance*e.Size) {
		t.Errorf("%s = %.14g ± %.2g (%v, undefined at %v), want %.14g", name, e.Value, e.Error, err, e.Where, want)
	}
}

func TestKnownIntegrals(t *testing.T) {
	const pi = math.Pi
	for _, c := range []struct {
		dimensions         int
		lo, hi             float64
		condition, density string
		want               float64
	}{
		{1, 0, pi, "", "sin(x)", 2},
		{1, 0, 1, "", "log(x)", -1},
		{1, 0, 1, "", "x^-0.75", 4},
		{1, -1, 1, "", "1/sqrt(1 - x^2)", pi},
		{1, -1e4, 3e4, "", "exp(-x^2)", math.Sqrt(pi)},
		{1, 0, 3000, "", "cos(x)", math.Sin(3000)},
		{1, 0, 200 * pi, "sin(x) > 0.5", "1", 200 * pi / 3},
		{2, -3, 3, "x^2 + y^2 <= 4", "2/sqrt(4 - x^2 - y^2)", 8 * pi},
		{2, -3, 3, "2x^2 <= y <= 1 + x^2", "x + 2y", 32.0 / 15},
		{2, -3, 3, "x <= y <= x + 0.001 && 0 < x < 1", "1", 0.001},
		{2, -3, 3, "1 < r < 1.001 || r < 0.5", "1", pi * (0.25 + 0.002001)},
		{2, -3, 3, "r < 1", "1/r", 2 * pi},
		{2, -3, 3, "", "1 + 1e5exp(-1e5((x-0.123)^2 + (y-0.321)^2))", 36 + pi},
		{2, -1000, 1e4, "0 <= y <= 1", "1", 11_000},
		{1, 0, 3, "", "(x - 1)^(-2/3)", 3 + 3*math.Cbrt(2)},
		{1, 0, 1, "", "x^(-2/3)(1 - x)^(-1/3)", pi / math.Sin(pi/3)},
		{1, 0, 1, "", "x^-0.99", 100},
		{1, 0, 100 * pi, "", "1 + sin(x) + exp(-1e6(x - 31.7)^2)/10", 100*pi + math.Sqrt(pi)*1e-4},
		{2, -3, 3, "r <= 2", "exp(-1e6(r - 1)^2)", 2e-3 * pi * math.Sqrt(pi)},
		{2, -3, 3, "", "1 + 1000exp(-1e8(y - 0.37 - x/10)^2)", 36 + 0.6*math.Sqrt(pi)},
		{2, -3, 3, "", "1 + 1000exp(-1e8(x - 0.37)^2)", 36 + 0.6*math.Sqrt(pi)},
		{3, -3, 3, "rho <= 1", "1/sqrt(1 - rho^2)", pi * pi},
		{3, -1, 2, "0 <= x <= 1 && 0 <= y <= 1 && 0 <= z <= 1", "1/sqrt(x)", 2},
		{2, 0, 1, "", "abs(x - y)", 1.0 / 3},
		{2, 0, 2.5, "", "floor(x)floor(y)", 4},
		{3, -3, 3, "rho <= 1", "1", 4 * pi / 3},
		{3, 0, 1, "rho <= 1", "1/rho", pi / 4},
		{1, 0, 1, "", "1/sqrt(abs(x - 0.36))", 2.8},
		{3, -3, 3, "x^2 + y^2 <= 1 && x^2 + z^2 <= 1", "1", 16.0 / 3},
		{3, -1, 2, "x >= 0 && y >= 0 && z >= 0 && x + y + z <= 1", "z", 1.0 / 24},
		{3, -1, 1, "r <= z && rho^2 <= z", "1", pi / 8},
		{3, -3, 3, "(rho^2 - 4)(rho^2 - 4.2) <= 0", "1", 4 * pi / 3 * (math.Pow(4.2, 1.5) - 8)},
		{3, -3, 3, "(r - 2)^2 + z^2 <= 0.25", "1", pi * pi},
		{3, 0, 20, "x^2 <= y <= 2x && 0 <= z <= x^2 + y^2", "1", 216.0 / 35},
	} {
		e, err := Over(t.Context(), regionOf(t, c.dimensions, c.lo, c.hi, c.condition), densityOf(t, c.dimensions, c.density))
		wantValue(t, c.density+" where "+c.condition, e, err, c.want, [...]float64{1: 1e-9, 2: 1e-8, 3: 1e-5}[c.dimensions])
	}
}

func TestJumpsAndKinksAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		at := random.Float64()
		for name, c := range map[string]struct {
			f    func(x float64) float64
			want float64
		}{
			"jump": {func(x float64) float64 { return math.Copysign(1, x-at) }, 1 - 2*at},
			"kink": {func(x float64) float64 { return math.Abs(x - at) }, (at*at + (1-at)*(1-at)) / 2},
			"cusp": {func(x float64) float64 { return math.Sqrt(math.Abs(x - at)) }, (math.Pow(at, 1.5) + math.Pow(1-at, 1.5)) / 1.5},
		} {
			e, err := OverCells(t.Context(), 1, 1, func(_ int, x, _ float64) [3]float64 { return [3]float64{c.f(x), math.Abs(c.f(x))} })
			wantValue(t, fmt.Sprint(name, " at ", at), e, err, c.want, 1e-9)
		}
	}
}

func TestDivergenceShows(t *testing.T) {
	for _, c := range []struct {
		dimensions int
		lo, hi     float64
		density    string
	}{
		{1, -1, 1, "1/x"}, {1, 0, 1, "1/x"}, {1, 0, 2 * math.Pi, "tan(x)"}, {1, 0, 0.5, "1/(x log(x))"}, {1, 0, 3, "1/(x - 1.1)^2"},
		{1, 0, 1, "1 + 1e-5/x"}, {1, 1, 2, "(x - 1)^(-2/3) + 1e-6/(x - 1)"},
		{2, -1, 1, "1/r^2"}, {2, -1, 1, "x/r^3"}, {2, 0, 1, "(x^2 - y^2)/r^4"}, {2, 0, 1, "1/(x - y)"},
	} {
		e, _ := Over(t.Context(), regionOf(t, c.dimensions, c.lo, c.hi, ""), densityOf(t, c.dimensions, c.density))
		if e.Where == nil && e.Error <= [...]float64{1: 1e-8, 2: 1e-4, 3: 1e-4}[c.dimensions]*e.Size {
			t.Errorf("%s passes for %g ± %g", c.density, e.Value, e.Error)
		}
	}
	if e, _ := Over(t.Context(), regionOf(t, 1, -0.01, 1, ""), densityOf(t, 1, "sqrt(x)")); e.Where == nil || e.Where[0] >= 0 {
		t.Errorf("sqrt(x) is said to be undefined at %v", e.Where)
	}
}

func TestPolesAlongTheBoundaryDiverge(t *testing.T) {
	for dimensions, condition := range map[int]string{2: "0 <= x <= 1 && 0 <= y <= 1", 3: "0 <= x <= 1 && 0 <= y <= 1 && 0 <= z <= 1"} {
		for _, density := range []string{"1/x", "1/y"} {
			e, _ := Over(t.Context(), regionOf(t, dimensions, -0.1, 1.1, condition), densityOf(t, dimensions, density))
			if e.Where == nil && e.Error <= 1e-4*e.Size {
				t.Errorf("%s where %s passes for %g ± %g", density, condition, e.Value, e.Error)
			}
		}
	}
}

func TestBoundariesAndLevels(t *testing.T) {
	component := func(axis int) *numeric.Func { return densityOf(t, 3, "xyz"[axis:axis+1]+"/rho^3") }
	for _, condition := range []string{"", "rho <= 2", "r - 1 <= z <= 1", "abs(x) + abs(y - 0.2) + abs(z) <= 1"} {
		e, err := Across(t.Context(), regionOf(t, 3, -2.5, 3, condition), component)
		wantValue(t, "the flux out of "+condition, e, err, 4*math.Pi, 1e-5)
	}
	strip, _ := Across(t.Context(), regionOf(t, 2, -1000, 1e4, "0 <= y <= 1"), func(axis int) *numeric.Func { return densityOf(t, 2, "xy"[axis:axis+1]) })
	wantValue(t, "the flux out of a strip", strip, nil, 22_000, 1e-9)
	normal := func(axis int) *numeric.Func { return densityOf(t, 3, "abs("+"xyz"[axis:axis+1]+")/rho") }
	e, err := OnLevel(t.Context(), regionOf(t, 3, -3, 3, "rho <= 2 && z >= 1"), false, normal)
	wantValue(t, "the area of a cap", e, err, 4*math.Pi, 1e-5)
	e, err = OnLevel(t.Context(), regionOf(t, 3, -3, 3, "1/(z - 0.3) <= 0"), false, normal)
	wantValue(t, "the area of a pole", e, err, 0, 0)
}

// A region known only as true or false has no values that lead to its narrow parts.
func TestRegionOfAnUntracedCondition(t *testing.T) {
	calls := 0
	for dimensions, want := range map[int]float64{2: math.Pi, 3: 4 * math.Pi / 3} {
		ball, _ := numeric.FromGo(func(x, y, z float64) bool {
			calls++
			return (x-y/2)*(x-y/2)+y*y+(z-x*float64(dimensions-2))*(z-x*float64(dimensions-2)) <= 1
		})
		r := regionOf(t, dimensions, -3, 3, "")
		r.Sides = ball.Inequalities()
		e, err := Over(t.Context(), r, densityOf(t, dimensions, "1"))
		wantValue(t, "a sheared ball", e, err, want, 1e-5)
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Over(ctx, regionOf(t, 3, -1, 1, ""), densityOf(t, 3, "1/rho^3")); err == nil {
		t.Error("the integral ran on")
	}
}
