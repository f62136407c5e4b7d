package numeric

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

func inXYZ(text string) *Func { return must(Compile(nil, must(Parse(Value, text, "x", "y", "z")))) }

func TestContinuedQuotientsKeepTheirDigitsAndTightBounds(t *testing.T) {
	for _, c := range []struct {
		formula    string
		x, y, want float64
	}{
		{"(x^3 - y^3)/(x - y)", 2, 2, 12}, {"(1 - cos(x*y))/(x^2 y^2)", 0, 0, 0.5}, {"(1 - cos(x*y))/(x^2 y^2)", 2, 0, 0.5},
		{"(x - sin(x))/(x sin(x)^2)", 0, 1, 1. / 6}, {"sin(4x)/sin(x)", 3 * math.Pi, 0, -4}, {"1/x^2 - 1/sin(x)^2", 0, 0, -1. / 3},
		{"(x - y)/(ln(x) - ln(y))", 2, 2, 2}, {"(x^4 - 1)/(x^2 - 1)", -1, 0, 2}, {"y*x/(exp(x) - 1)", 0, 3, 3},
		{"cos(pi/2*cos(x))/sin(x)", math.Pi, 0, 0}, {"x cot(x)", 0, 0, 1}, {"(1 - cos(hypot(x, y)))/(x^2 + y^2)", 0, 0, 0.5}, {"sin(x)/x", 0, 0, 1},
		{"(x - y)/(x^2 - y^2)", 2, 2, 0.25}, {"(x^4 - y^4)/(x^2 - y^2)", 1, -1, 2}, {"(sqrt(x) - sqrt(y + 1))/(x - y - 1)", 4, 3, 0.25},
	} {
		f := inXYZ(c.formula).Continued()
		for _, off := range []float64{0, 1e-15, -1e-12, 1e-9, -1e-7} {
			if got := f.Evaluator().At(c.x+off, c.y-off/3, 0); !(math.Abs(got-c.want) < 1e-5) {
				t.Errorf("%s is %v at %g from its limit %v", c.formula, got, off, c.want)
			}
		}
		box := Box{interval.Of(c.x-1e-4, c.x+1e-4), interval.Of(c.y-1e-4, c.y+1e-4)}
		if got := f.Bounder().Values(box)[0]; !got.Continuous() || !holds(got, c.want) || got.Width() > 0.01 {
			t.Errorf("%s has the bounds %v round its limit %v", c.formula, got, c.want)
		}
	}
}

func TestPolesAndJumpsAreNotContinued(t *testing.T) {
	for _, formula := range []string{"sin(x)/x^2", "floor(x)/x", "(x + exp(-1e9(y - 1)^2))/x", "(x + 1e-13)/x", "abs(x)/x", "(x - 1)/(x^3 - x)",
		"(sqrt(1e-30(x + y)) - sqrt(2e-30y))/x"} {
		f := inXYZ(formula).Continued()
		value, bounds := f.Evaluator().At(0, 1, 0), f.Bounder().Values(Box{interval.Of(-0.1, 0.1), interval.Of(0.9, 1.1)})[0]
		if value-value == 0 || bounds.Continuous() {
			t.Errorf("%s is %v at its break, within %v", formula, value, bounds)
		}
	}
}

func TestBoundsHoldForContinuedQuotients(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		zero := pick(random, "x", "(x - y)", "(x*y)", "sin(x)", "(x^2 - 2)", "(x + 2z - 1)")
		top := pick(random, "sin(3%s)", "(exp(y*%s) - 1)", "(1 - cos(%s))", "(%s*z + %[1]s^2)", "atan(%s)", "abs(%s)", "ln(1 + %s)")
		bottom := pick(random, "%s", "tan(%s)", "(%s*(y + 2))", "(%s^2 + z^2)", "sinh(%s)", "%s^2")
		text := fmt.Sprintf(top, zero) + "/" + fmt.Sprintf(bottom, zero)
		written := inXYZ(text)
		continued := written.Continued()
		bounder, distance, bend := continued.Bounder(), inXYZ(zero).Evaluator(), written.D(0, 0).Evaluator()
		for range 40 {
			box := randomBox(random)
			p, jet := randomPoint(random, box), bounder.Bends(box)[0]
			if math.Abs(distance.At(p[0], p[1], p[2])) < 0.02 { // the formula as written is no oracle there
				continue
			}
			got, want := continued.Evaluator().At(p[0], p[1], p[2]), written.Evaluator().At(p[0], p[1], p[2])
			if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-9*(1+math.Abs(want)) || !holds(jet.Value, want) {
				t.Fatalf("%s is %v at %v, but %v when continued, within %v", text, want, p, got, jet.Value)
			}
			smooth := jet.Value.Continuous() && jet.Slopes[0].Continuous() && jet.Bends[0][0].Continuous()
			if want := bend.At(p[0], p[1], p[2]); smooth && !holds(jet.Bends[0][0], want) {
				t.Fatalf("%s bends by %v at %v, outside %v", text, want, p, jet.Bends[0][0])
			}
		}
	}
}

func TestBoundsHoldForFormsOfProductsAndAngles(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, text := range []string{"(x + y)ln(x + y)", "-3x*z*ln(2x)", "x^2 ln(x)^2", "x ln(-x)", "x*y*ln(x*y)/z", "(x*y - y)/((x - 1)^2 + y^2)", "(2y^2 - x*y^2)/(x^2 + y^2)"} {
		written := inXYZ(text)
		bounder := written.Continued().Bounder()
		for range 400 {
			box := randomBox(random)
			p, jet := randomPoint(random, box), bounder.Slopes(box)[0]
			if want := written.Evaluator().At(p[0], p[1], p[2]); !holds(jet.Value, want) {
				t.Fatalf("%s is %v at %v, outside %v", text, want, p, jet.Value)
			}
		}
	}
	if got := inXYZ("x ln(x)").Continued().Bounder().Values(Box{interval.Of(0, 1e-4)})[0]; !got.MayBeUndefined() || !(got.Width() < 1e-3) {
		t.Errorf("x ln(x) has the bounds %v beside 0", got)
	}
}

func TestTheModulusOfAnAnalyticQuotientIsBoundedRoundItsLimit(t *testing.T) {
	for formula, want := range map[string][3]float64{
		"sin(z)/z": {0, 0, 1}, "(1 - cos(z))/z^2": {0, 0, 0.5}, "(z^4 - 1)/(z^2 + 1)": {0, 1, 2}, "(exp(z - 1) - 1)/(2z - 2)": {1, 0, 0.5},
		"(z + 2conj(z))/z": {0, 0, math.NaN()}, "sin(z)/z^2": {0, 0, math.NaN()},
	} {
		w := must(Compile(nil, must(Parse(Complex, formula, "z"))))
		f := Combine([]string{"x", "y", "a", "b"}, []*Func{w}, "hypot(a, b)").Continued()
		got := f.Bounder().Values(Box{interval.Of(want[0]-1e-4, want[0]+1e-4), interval.Of(want[1]-1e-4, want[1]+1e-4)})[0]
		if tight := got.Continuous() && got.Width() < 0.01; tight == math.IsNaN(want[2]) || tight && !got.Has(want[2]) {
			t.Errorf("|%s| has the bounds %v round its limit %v", formula, got, want[2])
		}
	}
}

func TestAFormIsNotTakenAtAnotherZeroThanItsOwn(t *testing.T) {
	written := inXYZ("cos(pi/2*cos(x))/sin(x)")
	for turns := 2.0; turns < 9; turns++ {
		got, want := written.Continued().Evaluator().At(turns*math.Pi, 0, 0), written.Evaluator().At(turns*math.Pi, 0, 0)
		if math.Abs(got-want) > 1e-9 && math.Abs(got) > 1e-9 {
			t.Errorf("at %gπ it is %v, neither its limit nor %v", turns, got, want)
		}
	}
}
