// A recursive fast Fourier transform.
package main

import (
	"fmt"
	"math"
	"math/cmplx"
)

func fft(x []complex128) []complex128 {
	n := len(x)
	if n == 1 {
		return x
	}
	even, odd := make([]complex128, n/2), make([]complex128, n/2)
	for i := range even {
		even[i], odd[i] = x[2*i], x[2*i+1]
	}
	even, odd = fft(even), fft(odd)
	out := make([]complex128, n)
	for k := range even {
		turned := cmplx.Rect(1, -2*math.Pi*float64(k)/float64(n)) * odd[k]
		out[k], out[k+n/2] = even[k]+turned, even[k]-turned
	}
	return out
}

func main() {
	signal := make([]complex128, 1<<17)
	for i := range signal {
		signal[i] = complex(float64(i%64)/64, 0)
	}
	fmt.Printf("%.2f\n", cmplx.Abs(fft(signal)[2048]))
}
