package numeric

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

func pick[T any](random *rand.Rand, all ...T) T { return all[random.IntN(len(all))] }

// randomFormula nests every function and operator of the language.
func randomFormula(random *rand.Rand, depth int) string {
	if depth == 0 {
		return pick(random, "x", "y", "z", "x", "y", "r", "theta", "rho", "phi", "2", "0.5", "(-1.3)", "(x - y)")
	}
	part := func() string { return randomFormula(random, random.IntN(depth)) }
	if random.IntN(3) == 0 {
		names := slices.Concat(slices.Sorted(maps.Keys(unaries)), slices.Sorted(maps.Keys(reciprocals)))
		return pick(random, names...) + "(" + randomFormula(random, depth-1) + ")"
	}
	text := pick(random, "(@ + @)", "(@ - @)", "(@*@)", "(@*@)", "(@/@)", "(@)^2", "(@)^3", "(@)^-2", "(@)^(@)", "(@)^1.5", "(@)^(2/3)", "(@)^(-1/3)", "(@)^(5/3)",
		"abs(@)", "min(@, @)", "max(@, @)", "hypot(@, @)", "atan2(@, @)", "mod(@, @)", "mod(@, 0.7)", "besselj(3, 4*@)", "clamp(@, -1, 1)", "(2x*x*@)",
		"if(@ < @, @, @)", "if(@ >= 0, @)", "(@ <= @ && !(@ > 1) || @ = 2)", "(sign(x)abs(x)^0.5*@)", "(sin(3x)/x + @)", "if(x < 1, x*@, y)")
	for strings.Contains(text, "@") {
		text = strings.Replace(text, "@", part(), 1)
	}
	return text
}

// randomBox often has a side that ends at zero, where most trouble is.
func randomBox(random *rand.Rand) (box Box) {
	for i := range box {
		lo, width := random.NormFloat64()*2, math.Pow(10, 1-4*random.Float64())
		box[i] = interval.Of(pick(random, lo, lo, lo, lo, 0, -width, -width/3), 0)
		box[i].Hi = box[i].Lo + width
	}
	return box
}

func randomPoint(random *rand.Rand, box Box) (p [3]float64) {
	for i, side := range box {
		p[i] = side.Lo + side.Width()*random.Float64()
	}
	return p
}

// holds allows for rounding, and does not judge values that have overflowed.
func holds(bounds interval.Interval, value float64) bool {
	if math.IsNaN(value) {
		return bounds.MayBeUndefined() || !bounds.Finite()
	}
	slack := 1e-7 * (1 + math.Abs(value))
	return bounds.Has(value) || value >= bounds.Lo-slack && value <= bounds.Hi+slack
}

func checkBounds(t *testing.T, random *rand.Rand, text string, f *Func) {
	t.Helper()
	b, e := f.Bounder(), f.Evaluator()
	if b == nil {
		t.Fatalf("%s has no bounds", text)
	}
	i, j := random.IntN(f.inputs), random.IntN(f.inputs)
	slope, bend := f.D(i).Evaluator(), f.D(i, j).Evaluator()
	fourth := f.D(i, i, i, i).Evaluator()
	for range 12 {
		box := randomBox(random)
		values, jets := slices.Clone(b.Values(box)), b.Bends(box)
		for range 6 {
			p, q := randomPoint(random, box), randomPoint(random, box)
			for k, jet := range jets {
				value := e.AllAt(p[0], p[1], p[2])[k]
				if !holds(values[k], value) || !holds(jet.Value, value) {
					t.Fatalf("%s is %v at %v, outside %v or %v over %v", text, value, p, values[k], jet.Value, box)
				}
				if !jet.Value.Continuous() || !b.bounded(&jet.Slopes) || jet.Value.Magnitude() > 1e6 {
					continue
				}
				// A function that is called continuous changes no faster than its slopes allow.
				change := interval.Point(0)
				for n := range f.inputs {
					change = interval.Add(change, interval.Mul(jet.Slopes[n], interval.Point(q[n]-p[n])))
				}
				if got := e.AllAt(q[0], q[1], q[2])[k] - value; !holds(change, got) {
					t.Fatalf("%s changes by %v from %v to %v, outside %v", text, got, p, q, change)
				}
				if got := slope.AllAt(p[0], p[1], p[2])[k]; !holds(jet.Slopes[i], got) {
					t.Fatalf("slope %d of %s is %v at %v, outside %v", i, text, got, p, jet.Slopes[i])
				}
				if got := bend.AllAt(p[0], p[1], p[2])[k]; jet.Slopes[i].Continuous() && jet.Bends[i][j].Continuous() && !holds(jet.Bends[i][j], got) {
					t.Fatalf("bend %d%d of %s is %v at %v, outside %v", i, j, text, got, p, jet.Bends[i][j])
				}
				if got, bounds := fourth.AllAt(p[0], p[1], p[2])[k], b.Fourths(box)[k][i]; bounds.Continuous() && bounds.Magnitude() < 1e6 && !holds(bounds, got) {
					t.Fatalf("fourth derivative %d of %s is %v at %v, outside %v", i, text, got, p, bounds)
				}
			}
		}
	}
}

func TestBoundsHoldForRandomFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 800 {
		text := randomFormula(random, 1+random.IntN(3))
		checkBounds(t, random, text, mustCompile(t, Value, text, "x", "y", "z"))
	}
}

func TestBoundsHoldForComplexFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	texts := []string{"1/z", "(z^2 - 1)/(z^2 + 1)", "z^z", "z^(1/3)", "2^z", "conj(z)*abs(z)", "gamma(z - 8)", "abs(z^5*(z - i)/(z^1.5 + 1))"}
	for _, name := range slices.Sorted(maps.Keys(unaries)) {
		if unaries[name].complex != nil {
			texts = append(texts, name+"(z)", name+"(i*z^2/4 + 0.3)", "abs("+name+"(z))")
		}
	}
	for _, text := range texts {
		checkBounds(t, random, text, mustCompile(t, Complex, text, "z"))
	}
}

func TestBoundsTellRimsJumpsAndCreases(t *testing.T) {
	box := Box{interval.Of(-0.25, 0.5), interval.Of(0.75, 1.25)}
	for text, want := range map[string]string{
		"sin(x)cos(y)": "smooth", "sqrt(y)": "smooth", "floor(y + 0.5)": "smooth", "r^2": "smooth", "x*abs(x)": "smooth", "if(y > 2, 1/x, y)": "smooth",
		"abs(x)": "crease", "max(x, 0)": "crease", "if(y < 1, y^2, y)": "crease", "(x > 0)*x*y": "crease", "sign(x)abs(x)^0.15": "crease",
		"floor(y)": "jump", "sign(x)": "jump", "sign(x)abs(y)^0.15": "jump", "if(y < 1, y, 2y)": "jump", "tan(3x + 1)": "jump", "atan2(x, -y)": "jump",
		"sign(x)abs(x)^0.15 + step(y - 1)": "jump", "sqrt(x)": "rim", "if(x > 0, y)": "rim", "0*ln(x)": "rim", "sqrt(-y)": "nowhere",
	} {
		jet, got := mustCompile(t, Value, text, "x", "y").Bounder().Slopes(box)[0], "smooth"
		switch {
		case jet.Value.Empty():
			got = "nowhere"
		case jet.Value.MayJump():
			got = "jump"
		case jet.Value.MayBeUndefined():
			got = "rim"
		case !jet.Slopes[0].Continuous() || !jet.Slopes[1].Continuous():
			got = "crease"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestSlopesTightenBounds(t *testing.T) {
	b := mustCompile(t, Value, "x^2 - 2x*y + y^2", "x", "y").Bounder()
	for _, size := range []float64{1e-2, 1e-4} {
		if got := b.Slopes(Box{interval.Of(1, 1+size), interval.Of(1, 1+size)})[0].Value; got.Width() > 8*size*size {
			t.Errorf("over a box of %g: %v", size, got)
		}
	}
}

func TestOverflowIsToldFromPoles(t *testing.T) {
	for text, want := range map[string]bool{"ln(1 + exp(300x))": true, "x^700/x^699": true, "1/(x - 3)": false, "ln(x - 3)": false, "sqrt(-x)": false} {
		if got := mustCompile(t, Value, text, "x").Bounder().Overflows(3, 0, 0); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func BenchmarkBounds(b *testing.B) {
	bounder := mustCompile(b, Value, "3(1-x)^2 exp(-x^2-(y+1)^2) - 10(x/5-x^3-y^5) exp(-x^2-y^2) - exp(-(x+1)^2-y^2)/3", "x", "y").Bounder()
	box := Box{interval.Of(0.5, 0.6), interval.Of(-0.1, 0.1)}
	for order, bound := range []func(){func() { bounder.Values(box) }, func() { bounder.Slopes(box) }, func() { bounder.Bends(box) }} {
		b.Run(fmt.Sprint("order", order), func(b *testing.B) {
			for b.Loop() {
				bound()
			}
		})
	}
}
