package session

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

func TestFunctionsInCellsAreBounded(t *testing.T) {
	s, random := newTester(t), rand.New(rand.NewPCG(1, 2))
	s.mustRun("func odd(a, p float64) float64 { if a < 0 { return -math.Pow(-a, p) } else if a == 0 { return 0 }; return math.Pow(a, p) }")
	for _, body := range []string{
		"s, c := math.Sincos(x); return s*c + math.Max(x, y) - math.Mod(x, 0.7) + math.Jn(2, y)",
		"return -3*x*x*y*y + math.Copysign(math.Pow(math.Abs(x), 0.3), x)",
		"if int(math.Floor(x)+math.Floor(y))%2 == 0 { return 1 }; return float64(int(3*x)/2) * y",
		"h := uint32(int32(math.Floor(x))) * 2654435761; h ^= h >> 15; return y * float64(h%1000)",
		"if math.IsNaN(math.Log(x)) || math.Signbit(y) { return 0 }; return cmplx.Abs(cmplx.Sqrt(complex(x, y)) / complex(y, 1))",
		"top := 0.0; for k := range 40 { if z := math.Sin(float64(k)*x + y); z > top && z < 0.9 { top = z } }; return top",
		"return odd(x, 0.5) + odd(y, 0.2)*odd(x-y, 2) + odd(x+y, 1.5)*odd(x*y, 3) + odd(1-x, 1)",
		"w := []float64{2, 3}; k := 0; if x > y { k = 1 }; return w[k] * x",
	} {
		function := s.function("func(x, y float64) float64 { " + body + " }").(func(x, y float64) float64)
		f, err := numeric.FromGo(function)
		if err != nil || !f.Bounded() {
			t.Errorf("%s has no bounds (%v)", body, err)
			continue
		}
		bounder, evaluator := f.Bounder(), f.Evaluator()
		for range 300 {
			x, y, size := 2*random.NormFloat64(), 2*random.NormFloat64(), math.Pow(10, -3*random.Float64())
			bounds := bounder.Bends(numeric.Box{interval.Of(x-size/3, x+size), interval.Of(y-size, y+size/5)})[0].Value
			if z := function(x, y); z != evaluator.At(x, y, 0) || !(z >= bounds.Lo-1e-9 && z <= bounds.Hi+1e-9) {
				t.Fatalf("%s is %v at (%v, %v), traced %v, within %v", body, z, x, y, evaluator.At(x, y, 0), bounds)
			}
		}
	}
}

func TestPlotsOfFunctionsInCellsMissNothing(t *testing.T) {
	s := newTester(t)
	s.mustRun("func power(a float64) float64 { if a < 0 { return -math.Pow(-a, 0.3) }; return math.Pow(a, 0.3) }")
	needle := s.function("lib3d.PlotFunc(func(x, y float64) float64 { dx, dy := x-0.123, y-0.321; return x + 10*math.Exp(-1e9*dx*dx-1e9*dy*dy) })." +
		"WhereFunc(func(x, y float64) bool { return x < 2 && y < 2 }).Where(\"x > -2\")").(*lib3d.Figure)
	if m, err := needle.Mesh(); err != nil || math.Abs(m.Bounds().Max.Z-10.123) > 1e-3 {
		t.Errorf("the needle is missing (%v)", err)
	}
	ring := s.function("lib3d.ParametricFunc(func(u, v float64) (x, y, z float64) { r := 2 + power(math.Cos(v)); return r * math.Cos(u), r * math.Sin(u), power(math.Sin(v)) })").(*lib3d.Figure)
	if m, err := ring.Mesh(); err != nil || !m.Watertight() || len(ring.Notes()) > 0 {
		t.Errorf("the ring is open, or has notes %q (%v)", ring.Notes(), err)
	}
}
