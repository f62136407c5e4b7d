// Heat spreads over a plate whose grid is read through methods.
package main

import "fmt"

type Grid struct {
	n     int
	cells []float64
}

func (g *Grid) At(i, j int) float64     { return g.cells[i*g.n+j] }
func (g *Grid) Set(i, j int, v float64) { g.cells[i*g.n+j] = v }

func main() {
	const n = 200
	now, next := &Grid{n, make([]float64, n*n)}, &Grid{n, make([]float64, n*n)}
	for j := range n {
		now.Set(0, j, 100)
		next.Set(0, j, 100)
	}
	for range 400 {
		for i := 1; i < n-1; i++ {
			for j := 1; j < n-1; j++ {
				next.Set(i, j, (now.At(i-1, j)+now.At(i+1, j)+now.At(i, j-1)+now.At(i, j+1))/4)
			}
		}
		now, next = next, now
	}
	fmt.Printf("%.6f\n", now.At(10, n/2))
}
