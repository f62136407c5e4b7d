package simd

import "math"

// The twins of these give the very bits that package math does, and so follow its methods on this processor. They
// stop at a vector with a value out of the ordinary, which is left to math. The results may overwrite the arguments.

// wideLanes is the number of float64s in a vector.
const wideLanes = Lanes / 2

// Sin sets each of out to math.Sin of that of xs.
func Sin(out, xs []float64) { each(out, xs, math.Sin, sinAVX2) }

// Cos is like Sin.
func Cos(out, xs []float64) { each(out, xs, math.Cos, cosAVX2) }

// Exp is like Sin.
func Exp(out, xs []float64) { each(out, xs, math.Exp, expAVX2) }

// Sqrt is like Sin.
func Sqrt(out, xs []float64) { each(out, xs, math.Sqrt, sqrtAVX2) }

func each(out, xs []float64, plain func(float64) float64, twin func(out, xs []float64) int) {
	xs = xs[:len(out)]
	for i := 0; i < len(out); {
		end := len(out)
		if useVectors {
			i += twin(out[i:], xs[i:])
			end = min(i+wideLanes, end)
		}
		for ; i < end; i++ {
			out[i] = plain(xs[i])
		}
	}
}

// Multiply sets each of out to that of xs times k.
func Multiply(out, xs []float64, k float64) {
	xs, i := xs[:len(out)], 0
	if useVectors {
		i = multiplyAVX2(out, xs, k)
	}
	for ; i < len(out); i++ {
		out[i] = xs[i] * k
	}
}

// Divide is like Multiply.
func Divide(out, xs []float64, k float64) {
	xs, i := xs[:len(out)], 0
	if useVectors {
		i = divideAVX2(out, xs, k)
	}
	for ; i < len(out); i++ {
		out[i] = xs[i] / k
	}
}

// Hypot sets each of out to math.Hypot of those of xs and ys.
func Hypot(out, xs, ys []float64) {
	xs, ys = xs[:len(out)], ys[:len(out)]
	for i := 0; i < len(out); {
		end := len(out)
		if useVectors {
			i += hypotAVX2(out[i:], xs[i:], ys[i:])
			end = min(i+wideLanes, end)
		}
		for ; i < end; i++ {
			out[i] = math.Hypot(xs[i], ys[i])
		}
	}
}
