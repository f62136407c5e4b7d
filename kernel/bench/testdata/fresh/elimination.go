// Solves a linear system by Gauss's method, with a matrix type.
package main

import (
	"errors"
	"fmt"
	"math"
)

type matrix struct {
	columns int
	data    []float64
}

func (m *matrix) at(i, j int) float64     { return m.data[i*m.columns+j] }
func (m *matrix) set(i, j int, x float64) { m.data[i*m.columns+j] = x }

func solve(m *matrix) ([]float64, error) {
	n := m.columns - 1
	for k := range n {
		pivot := k
		for i := k; i < n; i++ {
			if math.Abs(m.at(i, k)) > math.Abs(m.at(pivot, k)) {
				pivot = i
			}
		}
		if m.at(pivot, k) == 0 {
			return nil, errors.New("singular")
		}
		for j := range m.columns {
			x := m.at(k, j)
			m.set(k, j, m.at(pivot, j))
			m.set(pivot, j, x)
		}
		for i := k + 1; i < n; i++ {
			factor := m.at(i, k) / m.at(k, k)
			for j := k; j <= n; j++ {
				m.set(i, j, m.at(i, j)-factor*m.at(k, j))
			}
		}
	}
	x := make([]float64, n)
	for i := n - 1; i >= 0; i-- {
		x[i] = m.at(i, n)
		for j := i + 1; j < n; j++ {
			x[i] -= m.at(i, j) * x[j]
		}
		x[i] /= m.at(i, i)
	}
	return x, nil
}

func main() {
	const n = 550
	m := &matrix{n + 1, make([]float64, n*(n+1))}
	for i := range m.data {
		m.data[i] = float64(i*i%10_007) / 10_007
	}
	x, err := solve(m)
	fmt.Printf("%.4f %v\n", x[:3], err)
}
