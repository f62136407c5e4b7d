package session

import (
	"math"
	"os"
	"strings"
	"testing"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const plottedPrelude = `
amp, calls, memo, weights := 2.0, 0, map[float64]float64{}, []float64{1, 0.5, 0.25}
type vec struct{ X, Y float64 }
func (v vec) dot(w vec) float64 { return v.X*w.X + v.Y*w.Y }
func (v *vec) double() { v.X *= 2 }
func (v vec) height(x, y float64) float64 { return v.dot(vec{x, y}) }
origin := vec{1, 2}
func slope(f func(float64) float64, x float64) float64 { return (f(x+1e-3) - f(x)) / 1e-3 }
func count(x float64) float64 { calls++; return x }
func deferring(x float64) (y float64) { defer func() { recover() }(); return x }
func unsound(x float64) float64 { return *(*float64)(unsafe.Add(unsafe.Pointer(&x), 0)) }
shape, basis := math.Sin, []func(float64) float64{math.Cos, count}
func scaled(f func(float64) float64) func(x, y float64) float64 { return func(x, y float64) float64 { return y * f(x) } }
`

// Sampling must give what calling gives, and run in parallel only what is pure.
func TestPlottedFunctions(t *testing.T) {
	s := newTester(t)
	s.mustRun(plottedPrelude)
	for body, why := range map[string]string{
		"r := math.Hypot(x, y); return amp * math.Cos(r/1.5) * math.Exp(-r/5)":                                           "",
		"if x > 0 && y < 0.5 || x == y { return math.Pow(x, 2) }; return max(x, y)":                                      "",
		"t := 0.0; for k, w := range weights { t += w * math.Sin(float64(k)*x+y) }; return t":                            "",
		"if int(math.Floor(x)+math.Floor(y))%2 == 0 { return 1 }; return float64(float32(x))":                            "",
		"var z complex128; n := 0; for ; n < 50 && cmplx.Abs(z) < 2; n++ { z = z*z + complex(x, y) }; return float64(n)": "",
		"return real(cmplx.Exp(complex(x, y)) / complex(y, 1))":                                                          "",
		"s := []float64{x, y, 3}; s[2] *= s[0]; return s[1] + s[2]":                                                      "",
		"s := []float64{x}; if y > 0 { s[0] = y }; return s[0]":                                                          "",
		"v := vec{x, y}; v.double(); return v.dot(origin)":                                                               "",
		"return slope(func(t float64) float64 { return t * t * y }, x) + shape(y)":                                       "",
		"return geom.V(x, y, 1).Cross(geom.V(3, y, x)).Scale(2).Dot(geom.V(1, 2, 3))":                                    "",
		"p := geom.P(x, y).Lerp(geom.P(3, x), 0.7); return p.Cross(geom.P(y, 1)) + p.Length() + geom.Radians(x)":         "",
		"return geom.V(x, y, 1).Lerp(geom.V(3, y, x), 0.7).Normalize().Distance(geom.V(1, 2, 3))":                        "",
		"return basis[0](x) * y": "",
		"if x > 9 { panic(fmt.Sprint(x)) }; return weights[int(math.Abs(x))%3]": "",
		"calls++; return x":                                    "it writes to calls",
		"return slope(count, x)":                               "it writes to calls",
		"if x > 9 { println(x) }; return x":                    "it prints",
		"memo[x] = y; return x":                                "it writes to memo",
		"s := weights; s[0] = 1; return x":                     "it writes to weights",
		"origin.double(); origin2 := origin; return origin2.Y": "through an argument",
		"return basis[1](x)":                                   "from a data structure",
		"return x + 0*rand.Float64()":                          "Float64",
		"return deferring(x)":                                  "",
		"defer count(x); return x":                             "it writes to calls",
		"return unsound(x)":                                    "calls unsound, which stayed on the slow path: it uses arithmetic on addresses",
		"c := make(chan float64, 1); c <- x; return <-c":       "it uses a channel",
	} {
		checkPlotted(t, s, "func(x, y float64) float64 { "+body+" }", why)
	}
	checkPlotted(t, s, "vec{3, 4}.height", "")
	checkPlotted(t, s, "scaled(math.Cos)", "")
	checkPlotted(t, s, "scaled(count)", "it writes to calls")
	s.mustRun("func twice(x, y float64) float64 { return 2 * shape(x) }")
	checkPlotted(t, s, "twice", "")
	s.mustRun("shape = count")
	checkPlotted(t, s, "twice", "it writes to calls")
}

func checkPlotted(t *testing.T, s *tester, expression, why string) {
	t.Helper()
	function := s.function(expression).(func(x, y float64) float64)
	calls := s.Variable("calls").Int()
	stop := accelerate.Watch()
	f, err := numeric.FromGo(function)
	if err != nil {
		t.Fatal(err)
	}
	pure := f.Pure()
	reasons := strings.Join(stop(), "\n")
	if pure != (why == "") || !strings.Contains(reasons, why) || s.Variable("calls").Int() != calls {
		t.Fatalf("%s: pure %v, reasons %q, want %q", expression, pure, reasons, why)
	}
	xs, grid := []float64{-1.5, -0.25, 0, 0.3, 2}, [][]float64{make([]float64, 25)}
	if err := f.Evaluator().Grid(xs, xs, 0, grid); err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	for i, got := range grid[0] {
		if want := function(xs[i%5], xs[i/5]); math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%s at %v, %v: sampled %v, called %v", expression, xs[i%5], xs[i/5], got, want)
		}
	}
}

// Every kind of plottable function must give the same in a kernel, on the machine and on yaegi.
func TestPlottedSignatures(t *testing.T) {
	for _, function := range []string{
		"func(t float64) (x, y, z float64) { EFFECT; return t, -t, t * t }",
		"func(x, y, z float64) (u, v, w float64) { EFFECT; return z, x, y }",
		"func(x, y, z float64) float64 { EFFECT; return x - y*z }",
		"func(x, y float64) bool { EFFECT; return x < y }",
		"func(z complex128) complex128 { EFFECT; return cmplx.Sin(z) / (z + 1) }",
	} {
		s := newTester(t)
		s.mustRun("n := 0")
		var results [][3]float64
		for _, effect := range []string{"_ = unsafe.Add(nil, 0)", "n++", ""} {
			f, err := numeric.FromGo(s.function(strings.Replace(function, "EFFECT", effect, 1)))
			if err != nil || f.Pure() != (effect == "") {
				t.Fatalf("%s with %q: error %v, or the wrong purity", function, effect, err)
			}
			if results = append(results, f.Evaluator().AllAt(2, 3, 5)); results[len(results)-1] != results[0] {
				t.Errorf("%s: %v", function, results)
			}
		}
	}
}

func BenchmarkPlottedFunction(b *testing.B) {
	stdout, s := os.Stdout, newTester(b)
	os.Stdout = stdout
	peak := s.function("func(x, y float64) float64 { r := math.Hypot(x, y); return 5 * math.Cos(r/1.5) * math.Exp(-r/5) }").(func(x, y float64) float64)
	xs, out := make([]float64, 200), [][]float64{make([]float64, 200*200)}
	for i := range xs {
		xs[i] = float64(i)/10 - 10
	}
	b.Run("call", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			peak(xs[i%200], 1)
		}
	})
	b.Run("grid of 40000", func(b *testing.B) {
		for b.Loop() {
			f, _ := numeric.FromGo(peak)
			_ = f.Evaluator().Grid(xs, xs, 0, out)
		}
	})
}

func TestAPlotFollowsItsFunctionWhenDrawnOn(t *testing.T) {
	newTester(t).mustRun(`a := 1.0
g := func(x, y float64) float64 { return a*x*x + y }
f := lib3d.PlotFunc(g).Size(200, 150)
f = f.TangentPlane(0, 0)
a = -3
f = f.TangentPlane(1, 1)
got, _ := f.Image()
want, _ := lib3d.PlotFunc(g).Size(200, 150).TangentPlane(0, 0).TangentPlane(1, 1).Image()
if !reflect.DeepEqual(got, want) { panic("the plot shows the function as it was") }`)
}

func BenchmarkPartsAddedInALoop(b *testing.B) {
	s := newTester(b)
	for b.Loop() {
		s.mustRun("f := lib3d.PlotFunc(func(x, y float64) float64 { return math.Sin(x) * y })\nfor i := range 300 { f = f.TangentPlane(float64(i)/100, 1) }")
	}
}
