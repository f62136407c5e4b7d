package numeric

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomSide nests what Set and Factors take apart.
func randomSide(random *rand.Rand, depth int) string {
	if depth == 0 {
		return pick(random, "x", "y", "z", "r", "theta", "theta", "phi", "0.7", "2", "(-1.1)", "sqrt(x + 1)", "sqrt(4 - r^2)", "log(y)", "sin(z)")
	}
	text := pick(random, "(@ + @)", "(@ - @)", "(-@)", "(3*@)", "(@/-2)", "(@*@)", "(@)^2", "abs(@)", "min(@, @)", "max(@, @)")
	for strings.Contains(text, "@") {
		text = strings.Replace(text, "@", randomSide(random, random.IntN(depth)), 1)
	}
	return text
}

func TestASetMeansItsCondition(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for range 1500 {
		text := pick(random, "@ <= @", "@ <= @ <= @", "@ < @ || @ > @", "@ >= @ && !(@ < @)", "0.5 <= theta <= 5 && @ < @", "!(@ < @ || @ < @)")
		for strings.Contains(text, "@") {
			text = strings.Replace(text, "@", randomSide(random, random.IntN(4)), 1)
		}
		f := mustCompile(t, Condition, text, "x", "y", "z")
		most := pick(random, 1, 3, 40, 40)
		set := f.Set(most)
		if len(set.Margins) > most {
			t.Fatalf("%s has %d margins, over %d", text, len(set.Margins), most)
		}
		for range 20 {
			x, y, z := 2*random.NormFloat64(), 2*random.NormFloat64(), 2*random.NormFloat64()
			var surely, possibly uint64 // rounding may decide on the border
			for k, margin := range set.Margins {
				if value := margin.Evaluator().At(x, y, z); value < -1e-9 {
					surely |= 1 << k
				} else if value <= 1e-9 {
					possibly |= 1 << k
				}
			}
			holds := set.Logic.Holds(surely)
			if holds == set.Logic.Holds(surely|possibly) && holds != (f.Evaluator().At(x, y, z) == 1) && !onBorder(f, x, y, z) {
				t.Fatalf("%s disagrees with its set at (%g, %g, %g)", text, x, y, z)
			}
		}
	}
}

// onBorder reports whether two sides of a comparison are level, as they are all over in min(x, y) < x.
func onBorder(f *Func, x, y, z float64) bool {
	for _, margin := range f.Inequalities() {
		if math.Abs(margin.Evaluator().At(x, y, z)) < 1e-9 {
			return true
		}
	}
	return false
}

func TestSetsAndFactorsAreTakenApart(t *testing.T) {
	for text, count := range map[string]int{
		"max(abs(x), abs(y), abs(z)) <= 1": 6, "abs(x) + abs(y) + abs(z) <= 1": 8, "0 <= theta <= 2pi": 0, "pi/6 <= theta <= pi/3": 4,
		"x < 0 || y < 0 && z < 0": 3,
	} {
		if got := len(mustCompile(t, Condition, text, "x", "y", "z").Set(40).Margins); got != count {
			t.Errorf("%s has %d margins, want %d", text, got, count)
		}
	}
	for text, count := range map[string]int{"x*y*z = 0": 3, "-2x^2 abs(y - 1)^3 x/5 = 0": 2, "x*y = 1": 1, "sin(r)/r = 0": 1, "0 = (x - 1)sqrt(y)": 2} {
		if got := len(mustCompile(t, Equation, text, "x", "y", "z").Factors()); got != count {
			t.Errorf("%s has %d factors, want %d", text, got, count)
		}
	}
}
