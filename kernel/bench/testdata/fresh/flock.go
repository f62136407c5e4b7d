// A flock of birds, each of which steers by those near it.
package main

import (
	"fmt"
	"math"
)

type vector struct{ x, y float64 }

func (a vector) plus(b vector) vector   { return vector{a.x + b.x, a.y + b.y} }
func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y} }
func (a vector) times(k float64) vector { return vector{k * a.x, k * a.y} }
func (a vector) length() float64        { return math.Sqrt(a.x*a.x + a.y*a.y) }

type bird struct{ place, velocity vector }

func (b bird) steered(flock []bird) bird {
	var pull vector
	near := 0.0
	for _, other := range flock {
		offset := other.place.minus(b.place)
		if d := offset.length(); d > 0 && d < 20 {
			pull = pull.plus(other.velocity).plus(offset.times(0.05 - 1/(1+d*d)))
			near++
		}
	}
	if near > 0 {
		b.velocity = b.velocity.times(0.9).plus(pull.times(0.1 / near))
	}
	b.place = b.place.plus(b.velocity)
	return b
}

func main() {
	flock := make([]bird, 500)
	for i := range flock {
		flock[i] = bird{vector{float64(i * 37 % 200), float64(i * 91 % 199)}, vector{float64(i%5) - 2, float64(i%3) - 1}}
	}
	for range 50 {
		next := make([]bird, 0, len(flock))
		for _, b := range flock {
			next = append(next, b.steered(flock))
		}
		flock = next
	}
	fmt.Printf("%.3f\n", flock[0].place)
}
