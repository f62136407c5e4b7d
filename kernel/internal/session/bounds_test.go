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
	s.mustRun(`type charge struct { at geom.Vector; q float64 }
func (c charge) potential(p geom.Vector) float64 { return c.q / p.Distance(c.at) }
func (c *charge) twice() float64 { return 2 * c.q }
type source interface{ potential(geom.Vector) float64 }
var charges = []charge{{geom.V(1, 0, 1), 2}, {geom.V(0, 1, -1), -1}}
var sources = []source{charges[0], &charges[1]}
func horner(x float64, cs ...float64) (sum float64) { for _, c := range cs { sum = sum*x + c }; return }
func legendre(n int, x float64) float64 { if n < 2 { return math.Pow(x, float64(n)) }; k := float64(n); return ((2*k-1)*x*legendre(n-1, x) - (k-1)*legendre(n-2, x)) / k }
func simpson(f func(float64) float64, a, b float64) (sum float64) { h := (b - a) / 40; for i := range 40 { t := a + h*float64(i); sum += f(t) + 4*f(t+h/2) + f(t+h) }; return sum * h / 6 }
func twice[T ~float64](x T) T { return 2 * x }`)
	for _, body := range []string{
		"return real(cmplx.Pow(complex(x, y), 2.5)) + cmplx.Abs(cmplx.Pow(complex(x, y), complex(y, 1)))",
		"a, b := geom.V(x, y, 1), geom.V(3, y, x); return a.Cross(b).Normalize().Lerp(a.Min(b).Add(a.Max(b)), x).Scale(y).Dot(a.Mul(b).Sub(b.Div(a))) + a.WithComponent(1, x).Component(1)",
		"p := geom.P(x, y); return p.Length() + p.Cross(geom.P(1, 2)) + p.Distance(geom.P(y, 1)) + math.Sin(geom.Radians(x))",
		"sum := 0.0; for _, c := range charges { sum += c.potential(geom.V(x, y, 0)) * c.twice() }; return sum",
		"sum := 0.0; for _, s := range sources { sum += s.potential(geom.Vector{X: x, Y: y}) }; return sum",
		"return twice(x) * y",
		"if x > 0 { return horner(y, 1, x, 3) }; return horner(x, []float64{2, 5}...)",
		"sum := 0.0; for n := 1; n < 400; n += 2 { k := float64(n); sum += math.Sin(k*x) * math.Exp(-k*y*y) / k }; return sum",
		"return legendre(8, x/4) * simpson(func(t float64) float64 { return math.Exp(-t * t * y * y) }, 0, x)",
		"p := make([]float64, 6); p[0] = 1; for i := 1; i < len(p); i++ { p[i] = p[i-1]*x + y }; return p[5]",
		"return slices.Max([]float64{x, y, x * y})",
		"m := [2][2]float64{{1, x}, {y, 2}}; v := [2]float64{x, y}; sum := 0.0; for i, row := range m { for j := range row { sum += row[j] * v[i] * v[j] } }; return sum",
		"switch r := math.Hypot(x, y); { case r < 1: return 1; case r < 2: return 2 - r }; return max(0, min(x, y, 1))",
		"if x > 100 { return math.NaN() }; return math.Y0(1+x*x) + math.Y1(1+y*y) + math.Yn(2, 2+x*x) + math.Ldexp(x, 3)*math.Pow10(2) + math.Gamma(1+y*y) + math.Erf(x)",
		"z := complex(x, y); if cmplx.IsNaN(z) || cmplx.IsInf(z) { return 0 }; w := complex128(0); for _, c := range []complex128{1, 2i, -1} { w = w*z + c }; return cmplx.Phase(w)",
		"sum := 0.0; add := func(v float64) { sum += v }; add(x); add(y * y); return sum",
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
