// The Ising model of a magnet, by Metropolis's method.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

const size = 64

type lattice [size][size]int8

func (l *lattice) sweep(temperature float64, random *rand.Rand) {
	for range size * size {
		i, j := random.IntN(size), random.IntN(size)
		around := l[(i+1)%size][j] + l[(i+size-1)%size][j] + l[i][(j+1)%size] + l[i][(j+size-1)%size]
		if cost := float64(2 * l[i][j] * around); cost <= 0 || random.Float64() < math.Exp(-cost/temperature) {
			l[i][j] *= -1
		}
	}
}

func main() {
	var spins lattice
	for i := range size * size {
		spins[i/size][i%size] = 1
	}
	random := rand.New(rand.NewPCG(7, 7))
	for _, temperature := range []float64{1.5, 2.3, 3} {
		for range 150 {
			spins.sweep(temperature, random)
		}
		total := 0
		for _, row := range spins {
			for _, spin := range row {
				total += int(spin)
			}
		}
		fmt.Println(temperature, total)
	}
}
