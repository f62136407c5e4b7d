// Shortens a salesman's tour by reversing stretches of it.
package main

import (
	"fmt"
	"math"
	"slices"
)

type town struct {
	name string
	x, y float64
}

func distance(a, b town) float64 { return math.Hypot(a.x-b.x, a.y-b.y) }

func improve(tour []town) (changes int) {
	for i := 1; i < len(tour)-1; i++ {
		for j := i + 1; j < len(tour); j++ {
			before, after := tour[i-1], tour[(j+1)%len(tour)]
			if distance(before, tour[j])+distance(tour[i], after) < distance(before, tour[i])+distance(tour[j], after)-1e-6 {
				slices.Reverse(tour[i : j+1])
				changes++
			}
		}
	}
	return changes
}

func main() {
	var tour []town
	for i := range 800 {
		tour = append(tour, town{fmt.Sprint("town ", i), float64(i * i % 1009), float64(i * 7919 % 1013)})
	}
	rounds := 1
	for improve(tour) > 0 {
		rounds++
	}
	fmt.Println(rounds, tour[400].name)
}
