package numeric

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFunctionsOfFunctions(t *testing.T) {
	for _, isTraced := range []bool{true, false} {
		part := func(kind Kind, text string, variables ...string) *Func {
			if f := mustCompile(t, kind, text, variables...); isTraced {
				return f
			}
			return opaque(mustCompile(t, kind, text, variables...))
		}
		placed := Combine([]string{"r", "theta", "f"}, []*Func{part(Value, "r^2", "r", "theta")}, "r cos(theta)", "r sin(theta)", "f")
		both := All(part(Condition, "x > 0", "x", "y"), part(Condition, "z < 5", "x", "y", "z")).Of(placed)
		for _, c := range []struct {
			f    *Func
			r    float64
			want [3]float64
		}{
			{placed, 2, [3]float64{2, 0, 4}},
			{Join(placed.Output(2), placed), 3, [3]float64{9, 3}},
			{Combine([]string{"u", "v", "a", "b", "c"}, []*Func{placed}, "a + b + c + u"), 3, [3]float64{15}},
			{both, 2, [3]float64{1}}, {both, 3, [3]float64{0}}, {both, -1, [3]float64{0}},
		} {
			if got := c.f.Evaluator().AllAt(c.r, 0, 0); got != c.want || c.f.Bounded() != isTraced {
				t.Errorf("traced %v: got %v, want %v; bounded %v", isTraced, got, c.want, c.f.Bounded())
			}
		}
	}
}

func TestInequalitiesMeanTheCondition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for text, count := range map[string]int{
		"x^2 + y^2 <= z <= 4": 2, "x > 0 && y > 0 && !(z > 1 || x > 2)": 4, "sqrt(x) < 1 || y > 1": 1, "!(sqrt(x) < 1)": 1, "1 < 2": 0, "x != y && z < 1": 2,
	} {
		f := mustCompile(t, Condition, text, "x", "y", "z")
		margins := f.Inequalities()
		if len(margins) != count {
			t.Errorf("%s has %d inequalities, want %d", text, len(margins), count)
		}
		for range 200 {
			x, y, z := 2*random.NormFloat64(), 2*random.NormFloat64(), 2*random.NormFloat64()
			fails := func(g *Func) bool { return !(g.Evaluator().At(x, y, z) <= 0) }
			if want := f.Evaluator().At(x, y, z) != 1; slices.ContainsFunc(margins, fails) != want || fails(opaque(f).Inequalities()[0]) != want {
				t.Fatalf("%s disagrees with its inequalities at (%g, %g, %g)", text, x, y, z)
			}
		}
	}
}

func TestOddRootsAreReal(t *testing.T) {
	for text, want := range map[string]float64{
		"x^(1/3)": -2, "x^(2/3)": 4, "x^(-1/3)": -0.5, "x^-(2/3)": 0.25, "x^(5/3)": -32, "pow(x, 1/3)": -2, "x^⅔": 4, "x^(1/a)": -2, "x^(6/3)": 64,
		"x^(1/2)": math.NaN(), "x^0.2": math.NaN(), "x^(1.5/3)": math.NaN(),
	} {
		if got := mustCompile(t, Value, text, "x").Evaluator().At(-8, 0, 0); !near(complex(got, 0), complex(want, 0)) {
			t.Errorf("%s at -8 = %v, want %v", text, got, want)
		}
	}
	if got := mustCompile(t, Complex, "z^(1/3)", "z").Evaluator().AllAt(-8, 0, 0); !near(complex(got[0], got[1]), complex(1, math.Sqrt(3))) {
		t.Errorf("the principal cube root of -8 is %v", got)
	}
}

func TestThetaRunsAsWritten(t *testing.T) {
	for text, want := range map[string]string{ // whether each holds in the four quadrants
		"0 <= theta <= 2pi": "1111", "pi/2 <= theta <= 3pi/2": "0110", "theta < 3pi/2": "1110", "theta > 3pi/2": "0001", "-3pi/2 <= theta <= 0": "0111",
		"3pi/2 < theta < 5pi/2": "1001", "theta < pi/2 || theta > 3pi/2": "1001", "theta < 0": "0011", "theta <= pi && theta > pi/2": "0100",
	} {
		e, got := mustCompile(t, Condition, text, "x", "y").Evaluator(), ""
		for _, p := range [][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			got += string('0' + rune(e.At(p[0], p[1], 0)))
		}
		if got != want {
			t.Errorf("%s holds in quadrants %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"theta = 5pi/4", "-3pi/4 = theta", "theta = 13pi/4"} {
		if got := mustCompile(t, Equation, text, "x", "y", "z").Evaluator().At(-1, -1, 0); math.Abs(got) > 1e-14 {
			t.Errorf("%s misses by %v", text, got)
		}
	}
}
