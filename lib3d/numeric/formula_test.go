package numeric

import (
	"errors"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"
)

func compile(kind Kind, text string, lets map[string]float64, variables ...string) (*Func, error) {
	formula, err := Parse(kind, text, variables...)
	if err != nil {
		return nil, err
	}
	return Compile(lets, formula)
}

func mustCompile(t testing.TB, kind Kind, text string, variables ...string) *Func {
	t.Helper()
	f, err := compile(kind, text, map[string]float64{"a": 3, "R": 7, "ω": 5, "gamma": 11, "y0": 13}, variables...)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

func near(got, want complex128) bool {
	return cmplx.Abs(got-want) <= 1e-12*max(1, cmplx.Abs(want)) || cmplx.IsNaN(got) && cmplx.IsNaN(want)
}

func TestValues(t *testing.T) {
	x, y := 0.7, -1.3
	r := math.Hypot(x, y)
	for text, want := range map[string]float64{
		"1/2": 0.5, "-x^2": -x * x, "2**3**2": 512, "2^-1": 0.5, "x^0": 1, "y^-3": 1 / (y * y * y), "x^y": math.Pow(x, y),
		"1-2-3": -4, "8/4/2": 1, "--x": x, "2*-y": -2 * y, "1/2x": x / 2, "2^3x": 8 * x, "y^0.5": math.NaN(),
		"2y": 2 * y, "3(x+1)": 3 * (x + 1), "(x+1)(x-1)": x*x - 1, "x(1-x)": x * (1 - x), "2x y": 2 * x * y,
		"100(y - x^2)^2": 100 * math.Pow(y-x*x, 2), "sin(x)cos(y)": math.Sin(x) * math.Cos(y), "2pi*x": 2 * math.Pi * x,
		"2e": 2 * math.E, "2e3": 2000, "2e-3x": 0.002 * x, "2e-x": 2*math.E - x, "2exp(x)": 2 * math.Exp(x), ".5+5.": 5.5,
		"e^-x^2": math.Exp(-x * x), "2e^x": 2 * math.Exp(x), "e^{-x}": math.Exp(-x), "[x+1]*2": 2 * (x + 1),
		"r": r, "theta": math.Atan2(y, x), "θ": math.Atan2(y, x), "R + r": 7 + r, "a*y^2": 3 * y * y, "omega + ω": 10,
		"gamma*gamma(5)": 11 * 24, "y - y0": y - 13, "SIN(X)*Cos(Y)+PI": math.Sin(x)*math.Cos(y) + math.Pi,
		"x² − y²": x*x - y*y, "2×x·y": 2 * x * y, "2πx": 2 * math.Pi * x, "x⁻¹y³": y * y * y / x, "x¹⁰": math.Pow(x, 10),
		"√x + √(x+1)": math.Sqrt(x) + math.Sqrt(x+1), "½x": x / 2, "sin(30°)": 0.5, "eˣ": math.Exp(x), "x\u00a0+\u200b\n1": x + 1,
		"sin^2(x) + cos²(x)": 1, "|y|": -y, "||y| - 2|": 0.7, "|x - |y||": 0.6, "|x||y|": -x * y, "2|y|": -2 * y, "4!": 24,
		"ln(e) + log(e)": 2, "log10(1000)": 3, "sec(x)": 1 / math.Cos(x), "arctan(1)": math.Pi / 4, "cbrt(-8)": -2,
		"mod(y, 1)": 0.7, "7 % 4": 3, "min(x, y, 0)": y, "max(x, y)": x, "hypot(1, 2, 2)": 3, "clamp(y, -1, 1)": -1,
		"sinc(0)": 1, "sign(y)": -1, "step(0) + step(y)": 1, "besselj(1, x)": math.J1(x), "math.Sin(x) + np.cos(0)": math.Sin(x) + 1,
		"(x > 0)*x": x, "if(y > 0, 1, 2)": 2, "if(y > 0, 1)": math.NaN(), "z = x*y": x * y, "f(x, y) = x + y": x + y,
	} {
		if got := mustCompile(t, Value, text, "x", "y").Evaluator().At(x, y, 0); !near(complex(got, 0), complex(want, 0)) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestConditionsAndEquations(t *testing.T) {
	for _, c := range []struct {
		kind Kind
		text string
		want float64
	}{
		{Condition, "x < y", 1}, {Condition, "x >= y", 0}, {Condition, "0 < x <= 1 < y", 1}, {Condition, "0 < y < 1", 0},
		{Condition, "x > 1 && y > 1 || z == 2", 1}, {Condition, "x > 1 and (y > 1 or z = 2)", 0}, {Condition, "!(x != 1)", 1},
		{Condition, "|x| ≤ 1 || |y| < 1", 1}, {Condition, "sqrt(-x) < 1", 0},
		{Equation, "x^2 + y^2 = z", 3}, {Equation, "z = x", 1}, {Equation, "x + y", 3}, {Equation, "rho == 1", 2},
		{Equation, "cos(phi)", 2. / 3},
	} {
		if got := mustCompile(t, c.kind, c.text, "x", "y", "z").Evaluator().At(1, 2, 2); !near(complex(got, 0), complex(c.want, 0)) {
			t.Errorf("%s = %v, want %v", c.text, got, c.want)
		}
	}
}

func TestPolarFormulaKnowsXAndY(t *testing.T) {
	got := mustCompile(t, Value, "z = x*y", "r", "theta").Evaluator().At(2, math.Pi/4, 0)
	if !near(complex(got, 0), 2) {
		t.Errorf("got %v, want 2", got)
	}
}

func TestComplex(t *testing.T) {
	z := 0.7 - 1.3i
	for text, want := range map[string]complex128{
		"(z^2 - 1)/(z^2 + 1)": (z*z - 1) / (z*z + 1), "2i*z": 2i * z, "e^(i*pi)": -1, "sqrt(-4)": 2i, "w = 1/z": 1 / z,
		"z^z": cmplx.Pow(z, z), "z^-2": 1 / (z * z), "log(z)": cmplx.Log(z), "x + i*y": z, "r*exp(i*theta)": z,
		"conj(z)*z - |z|^2": 0, "re(z) - im(z)": 2, "1 - z": 1 - z, "z/2": z / 2, "cot(z)": cmplx.Cot(z), "3": 3,
		"gamma(z+1)/gamma(z)": z, "gamma(0.5+0i)^2": math.Pi, "gamma(-1.5+0i)": complex(math.Gamma(-1.5), 0),
		"if(|z| < sqrt(2), 0, z)": z, "floor(x)": 0,
	} {
		out := mustCompile(t, Complex, text, "z").Evaluator().AllAt(real(z), imag(z), 0)
		if got := complex(out[0], out[1]); !near(got, want) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		kind   Kind
		text   string
		column int
		says   string
	}{
		{Value, " ", 2, "empty"}, {Value, "sin(x", 4, "never closed"}, {Value, "x)", 2, "closes nothing"},
		{Value, "(x]", 3, `expected ")"`}, {Value, "x +* y", 4, `found "*"`}, {Value, "x^", 3, "found the end"},
		{Value, "1 + xy", 5, "x*y"}, {Value, "π² + sinn(x)", 6, "did you mean sin?"}, {Value, "sqtr(x)", 1, "sqrt"},
		{Value, "xsin(y)", 1, "x*sin(...)"}, {Value, "k(x+1)", 1, "k*(...)"}, {Value, "sin x", 1, "sin(x)"},
		{Value, "sinx", 1, "sin(x)"}, {Value, "bx", 1, "b*x"}, {Value, "x2", 1, "x^2"}, {Value, "x + k", 5, `Let("k"`},
		{Value, "thetta", 1, "theta?"}, {Value, "A", 1, "mean a?"}, {Value, "i*x", 1, "Complex"}, {Value, "x 2", 3, "operator is missing"},
		{Value, "1.2.3", 1, "not a number"}, {Value, "1e999", 1, "too large"}, {Value, "0,5", 2, "decimal"},
		{Value, `\sin(x)`, 1, "LaTeX"}, {Value, "x $ y", 3, `"$"`}, {Value, "atan(y, x)", 1, "atan2"},
		{Value, "sin(x, y)", 1, "1 argument"}, {Value, "max(x)", 1, "at least 2"}, {Value, "sin^-1(x)", 4, "asin"},
		{Value, "y = x^2", 3, "Implicit"}, {Value, "x && y", 3, "comparison"}, {Value, "|x", 1, "never closed"},
		{Value, strings.Repeat("(", 600), 501, "nests"},
		{Condition, "x + y", 6, "comparison"}, {Condition, "x > 0 & y > 0", 7, "&&"}, {Equation, "x < y", 3, `one "="`},
		{Complex, "floor(z)", 1, "real numbers"}, {Complex, "exp(iz)", 5, "i*z"},
	} {
		variables := []string{"x", "y"}
		if c.kind == Complex {
			variables = []string{"z"}
		}
		_, err := compile(c.kind, c.text, map[string]float64{"a": 1}, variables...)
		if e, ok := errors.AsType[*Error](err); !ok || e.Column != c.column || !strings.Contains(e.Message, c.says) {
			t.Errorf("%s: got %v, want column %d and %q", c.text, err, c.column, c.says)
		}
	}
}

func TestErrorPointsAtItsColumn(t *testing.T) {
	_, err := Parse(Value, "π² + xy", "x", "y")
	if want := "\n    π² + xy\n         ^"; err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want it to end with %s", err, want)
	}
}

func TestFreeNames(t *testing.T) {
	formula, err := Parse(Value, "amp*sin(r - k*X) + amp", "x", "y")
	if err != nil {
		t.Fatal(err)
	}
	if free := formula.Free(); !slices.Equal(free, []string{"amp", "k"}) || !formula.Uses("x") || formula.Uses("y") {
		t.Errorf("free names are %v; uses x %v, y %v", free, formula.Uses("x"), formula.Uses("y"))
	}
	if _, err := Compile(map[string]float64{"amp": 1}, formula); !errors.Is(err, ErrUnset) {
		t.Errorf("without k: %v", err)
	}
	f, err := Compile(map[string]float64{"amp": 2, "k": 1, "r": 3, "x": 99}, formula)
	if err != nil || f.Evaluator().At(3, 5, 0) != 2 {
		t.Errorf("Let must replace r and leave x: %v", err)
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"5cos(r/1.5)e^(-r/5)", "0<|x|≤y²&&!(x=1)", "f(x,y)=if(x>0,sin²(y),a!)", "z^z/gamma(i*z)"} {
		for kind := range 4 {
			f.Add(seed, uint8(kind))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		kind, variables := Kind(choice%4), []string{"x", "y"}
		if kind == Complex {
			variables = []string{"z"}
		}
		fn, err := compile(kind, text, map[string]float64{"a": 2}, variables...)
		if e, ok := errors.AsType[*Error](err); ok && (e.Column < 1 || e.Column > len([]rune(text))+1 || e.Error() == "") {
			t.Fatalf("column %d is outside the formula", e.Column)
		}
		if err == nil {
			checkAllWaysAgree(t, fn, 5)
		}
	})
}
