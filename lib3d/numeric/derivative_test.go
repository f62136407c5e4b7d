package numeric

import (
	"maps"
	"math"
	"slices"
	"testing"
)

// opaque returns f as a function that is known only by its values.
func opaque(f *Func) *Func {
	return called(f, f.outputs, []*Func{f}, func(parts []pointFunc) pointFunc { return parts[0] })
}

func TestDerivativesOfKnownFunctions(t *testing.T) {
	for _, c := range []struct {
		text   string
		inputs []int
		x, y   float64
		want   float64
	}{
		{"x^2*y", []int{0}, 1, 2, 4},
		{"x^2*y", []int{0, 1}, 3, 2, 6},
		{"4 - r^2", []int{1, 1}, 0, 0, -2},
		{"cos(r)", []int{0, 0}, 0, 0, -1},
		{"exp(-x^2 - y^2)", []int{0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, 0, 0, -120 * 12},
		{"1/(1 - x)", slices.Repeat([]int{0}, 12), 0, 0, 479001600},
		{"sinc(x)", []int{0, 0, 0, 0}, 0, 0, 0.2},
		{"lgamma(x)", []int{0, 0}, 1, 0, math.Pi * math.Pi / 6},
		{"x^(1/3)", []int{0}, -8, 0, 1. / 12},
		{"x + sqrt(y)", []int{0}, 1, 0, 1},
		{"ln(x)", []int{0}, -1, 0, math.NaN()},
	} {
		got, err := mustCompile(t, Value, c.text, "x", "y").DerivativeAt([3]float64{c.x, c.y}, c.inputs...)
		if err != nil || math.IsNaN(got[0]) != math.IsNaN(c.want) || math.Abs(got[0]-c.want) > 1e-9*math.Abs(c.want) {
			t.Errorf("%s by %v at (%g, %g) = %v, want %v", c.text, c.inputs, c.x, c.y, got[0], c.want)
		}
	}
}

func TestExactAndEstimatedDerivativesAgree(t *testing.T) {
	texts := []string{"x^y", "r*theta", "besselj(2, 5x*y)", "mod(5x, y)", "max(x*y, y^3)/abs(x - y)", "(x - 1)^(2/3)", "sinc(9x*y)", "gamma(-3x*y)", "acosh(3x + y)", "sin(200x)"}
	for _, name := range slices.Sorted(maps.Keys(unaries)) {
		if name != "acosh" {
			texts = append(texts, name+"(x*y + 0.1)")
		}
	}
	for _, text := range texts {
		f := mustCompile(t, Value, text, "x", "y")
		for _, inputs := range [][]int{{0}, {1}, {0, 1}, {0, 0, 1}} {
			exact, estimate := f.D(inputs...).Evaluator().At(0.4, 0.7, 0), opaque(f).D(inputs[0]).D(inputs[1:]...).Evaluator().At(0.4, 0.7, 0)
			if !(math.Abs(exact-estimate) <= 1e-5*(1+math.Abs(exact))) {
				t.Errorf("%s by %v: exactly %v, estimated %v", text, inputs, exact, estimate)
			}
		}
	}
}

func TestNativeFunctionsAreBounded(t *testing.T) {
	if f := must(FromGo(math.Hypot)); !f.Bounded() || f.Gradient().Evaluator().AllAt(3, 4, 0) != [3]float64{0.6, 0.8} {
		t.Error("math.Hypot has no exact gradient")
	}
	if must(FromGo(math.Logb)).Bounded() || must(FromGo(func(x float64) float64 { return x })).Bounder() != nil {
		t.Error("a function without rules has bounds")
	}
}

func TestOnlyWhatIsMadeOfZIsAnalytic(t *testing.T) {
	for want, formulas := range map[[2]bool][]string{
		{true, false}: {"z", "(z^2 - 1)/(z^2 + i)", "2 - z/3", "-z*a", "exp(1/z)", "i*sin(z)^3 + gamma(z)", "1 + i"},
		{true, true}:  {"ln(z)", "1/sqrt(z - 1)", "z^z", "atan(2z)"},
	} {
		for _, formula := range formulas {
			if analytic, cut := mustCompile(t, Complex, formula, "z").Analytic(); want != [2]bool{analytic, cut} {
				t.Errorf("%s: analytic is %t and cut %t", formula, analytic, cut)
			}
		}
	}
	for _, formula := range []string{"conj(z)", "z*abs(z)", "z + x", "z*x", "z/y", "exp(i*x)", "y + i*x", "sin(conj(z))", "z^re(z)", "1/conj(z)", "if(x < 0, z, 2z)", "x + i"} {
		if analytic, _ := mustCompile(t, Complex, formula, "z").Analytic(); analytic {
			t.Errorf("%s counts as analytic", formula)
		}
	}
}
