// Ranks the pages of a web by following its links again and again.
package main

import (
	"fmt"
	"slices"
)

func rank(links [][]int, rounds int) []float64 {
	n := float64(len(links))
	ranks := slices.Repeat([]float64{1 / n}, len(links))
	for range rounds {
		next := slices.Repeat([]float64{0.15 / n}, len(links))
		for page, out := range links {
			share := 0.85 * ranks[page] / float64(len(out))
			for _, to := range out {
				next[to] += share
			}
		}
		ranks = next
	}
	return ranks
}

func main() {
	links := make([][]int, 20_000)
	for page := range links {
		for k := range 1 + page%9 {
			links[page] = append(links[page], (page*page+k*7919)%len(links))
		}
	}
	fmt.Printf("%.8f\n", slices.Max(rank(links, 300)))
}
