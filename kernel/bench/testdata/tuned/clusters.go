// Groups points by k-means.
package main

import (
	"fmt"
	"math"
)

func distance(a, b []float64) (sum float64) {
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return sum
}

func main() {
	const k, dimensions = 8, 4
	points := make([][]float64, 20_000)
	for i := range points {
		for d := range dimensions {
			points[i] = append(points[i], math.Sin(float64(i*(d+1)*(d+2))))
		}
	}
	centres, counts := points[:k], [k]int{}
	for range 40 {
		sums := make([][]float64, k)
		for c := range sums {
			sums[c], counts[c] = make([]float64, dimensions), 0
		}
		for _, p := range points {
			nearest, least := 0, math.Inf(1)
			for c, centre := range centres {
				if d := distance(p, centre); d < least {
					nearest, least = c, d
				}
			}
			counts[nearest]++
			for d, x := range p {
				sums[nearest][d] += x
			}
		}
		for c, sum := range sums {
			for d := range sum {
				sum[d] /= float64(counts[c])
			}
		}
		centres = sums
	}
	fmt.Println(counts)
}
