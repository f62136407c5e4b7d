// Prices an option by random walks.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

func main() {
	random, payout := rand.New(rand.NewPCG(1, 2)), 0.0
	const paths, days = 10_000, 250
	for range paths {
		price := 100.0
		for range days {
			price *= math.Exp(0.0001 + 0.0126*random.NormFloat64())
		}
		payout += max(price-105, 0)
	}
	fmt.Printf("%.4f\n", payout/paths)
}
