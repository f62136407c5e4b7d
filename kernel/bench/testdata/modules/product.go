// Product prints the median seconds that gonum takes to multiply two 300 × 300 matrices, and an entry of the result.
package main

import (
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"
)

func main() {
	const n = 300
	a := mat.NewDense(n, n, nil)
	a.Apply(func(i, j int, _ float64) float64 { return float64(1 + (7*i+3*j)%11) }, a)
	var product mat.Dense
	seconds := make([]float64, 21)
	for i := range seconds {
		start := time.Now()
		product.Mul(a, a)
		seconds[i] = time.Since(start).Seconds()
	}
	slices.Sort(seconds)
	fmt.Println(seconds[len(seconds)/2], product.At(17, 42))
}
