// Trains a small neural network on exclusive or.
package main

import (
	"fmt"
	"math"
)

type Layer struct {
	weights    [][]float64
	out, blame []float64
}

func newLayer(inputs, outputs int) *Layer {
	l := &Layer{out: make([]float64, outputs), blame: make([]float64, inputs)}
	for o := range outputs {
		row := make([]float64, inputs+1)
		for i := range row {
			row[i] = math.Sin(float64(3*o + 7*i + 1))
		}
		l.weights = append(l.weights, row)
	}
	return l
}

func (l *Layer) forward(in []float64) []float64 {
	for o, row := range l.weights {
		sum := row[len(in)]
		for i, x := range in {
			sum += row[i] * x
		}
		l.out[o] = 1 / (1 + math.Exp(-sum))
	}
	return l.out
}

func (l *Layer) backward(in, blame []float64) []float64 {
	clear(l.blame)
	for o, row := range l.weights {
		slope := blame[o] * l.out[o] * (1 - l.out[o])
		for i, x := range in {
			l.blame[i] += slope * row[i]
			row[i] -= slope * x
		}
		row[len(in)] -= slope
	}
	return l.blame
}

func main() {
	hidden, last := newLayer(2, 12), newLayer(12, 1)
	for i := range 150_000 {
		in := []float64{float64(i & 1), float64(i >> 1 & 1)}
		miss := last.forward(hidden.forward(in))[0] - float64((i^i>>1)&1)
		hidden.backward(in, last.backward(hidden.out, []float64{miss}))
	}
	fmt.Printf("%.2f\n", last.forward(hidden.forward([]float64{1, 0})))
}
