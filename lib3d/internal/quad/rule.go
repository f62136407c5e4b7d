package quad

import (
	"math"
	"sync"
)

const (
	nodes = 16
	// tails is the number of the highest Legendre coefficients from which a panel's error is judged.
	tails = 8
	// inset is how far inside the end of a piece, which may be singular, its panel is probed, on [−1, 1].
	inset = 6e-4
)

// A rule is Gauss and Legendre's on [−1, 1], with the weights that give other readings of the same values.
type rule struct {
	at, weights [nodes]float64
	tail        [tails][nodes]float64 // the coefficients, highest first
	// ends extrapolate to +1, and to just inside it. Reversed, they do so at −1.
	ends [2][nodes]float64
}

var gauss = sync.OnceValue(func() *rule {
	r := new(rule)
	for i := range nodes {
		x := -math.Cos(math.Pi * (float64(i) + 0.75) / (nodes + 0.5))
		var p [nodes + 1]float64
		var slope float64
		for range 8 { // Newton's method
			p = legendre(x)
			slope = nodes * (x*p[nodes] - p[nodes-1]) / (x*x - 1)
			x -= p[nodes] / slope
		}
		r.at[i], r.weights[i] = x, 2/((1-x*x)*slope*slope)
		near := legendre(1 - inset)
		for degree := range nodes {
			share := r.weights[i] * p[degree] * (float64(degree) + 0.5)
			r.ends[0][i] += share
			r.ends[1][i] += share * near[degree]
			if k := nodes - 1 - degree; k < tails {
				r.tail[k][i] = share
			}
		}
	}
	return r
})

func legendre(x float64) (p [nodes + 1]float64) {
	p[0], p[1] = 1, x
	for n := 1; n < nodes; n++ {
		p[n+1] = (float64(2*n+1)*x*p[n] - float64(n)*p[n-1]) / float64(n+1)
	}
	return p
}

// doubt returns the likely error of the rule on some values, and the size of the last terms of their series.
// Coefficients are taken in pairs, so that neither an odd nor an even function can pass for a smooth one.
func (r *rule) doubt(values *[nodes]float64) (doubt, last float64) {
	var pairs [tails / 2]float64
	for k := range tails {
		pairs[k/2] += math.Abs(dot(&r.tail[k], values))
	}
	decay := 0.0
	for k := 1; k < len(pairs); k++ {
		if pairs[k-1] > decay*pairs[k] {
			decay = min(1, pairs[k-1]/pairs[k])
		}
	}
	last = max(pairs[0], decay*pairs[1])
	return last * min(max(12*decay*decay, 0.05), 4), last
}

func dot(a, b *[nodes]float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
