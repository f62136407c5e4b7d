// From v3 on, the compiler fuses the sums in math.Sin, which changes their last bit.

//go:build !amd64.v3

package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTwinsOfFunctions(t *testing.T) {
	odd := []float64{0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 1 << 29, -699.9, 709.7, -745, 5e-324, math.MaxFloat64, math.Pi / 4}
	holdTwins(t, 400, func(random *rand.Rand) any {
		n, size := random.IntN(300), pick(random, 1e-300, 1e-8, 1, 10, 700, 1e9)
		values := make([]float64, 2*n)
		for i := range values {
			values[i] = size * random.NormFloat64()
			if random.IntN(20) == 0 {
				values[i] = pick(random, odd...)
			}
		}
		k := pick(random, random.NormFloat64(), pick(random, odd...))
		var bits []uint64
		for _, f := range []func(out, xs []float64){
			Sin, Cos, Exp, Sqrt, func(out, xs []float64) { Hypot(out, xs, values[n:]) },
			func(out, xs []float64) { Multiply(out, xs, k) }, func(out, xs []float64) { Divide(out, xs, k) },
		} {
			out := append([]float64(nil), values[:n]...)
			f(out, out)
			for _, x := range out {
				if math.IsNaN(x) {
					x = math.NaN()
				}
				bits = append(bits, math.Float64bits(x))
			}
		}
		return bits
	})
}
