// Casts rays at shapes behind an interface.
package main

import (
	"fmt"
	"math"
)

type Vec [3]float64

func (a Vec) Sub(b Vec) Vec     { return Vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a Vec) Dot(b Vec) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

type Shape interface {
	Hit(from, along Vec) (distance float64, ok bool)
}

type Sphere struct {
	Centre Vec
	Radius float64
}

func (s Sphere) Hit(from, along Vec) (float64, bool) {
	to := s.Centre.Sub(from)
	a, b := along.Dot(along), to.Dot(along)
	gap := b*b - a*(to.Dot(to)-s.Radius*s.Radius)
	if gap < 0 {
		return 0, false
	}
	return (b - math.Sqrt(gap)) / a, true
}

type Floor struct{ Height float64 }

func (f *Floor) Hit(from, along Vec) (float64, bool) {
	return (f.Height - from[1]) / along[1], along[1] < 0
}

func main() {
	scene := []Shape{&Floor{-1}}
	for i := range 15 {
		scene = append(scene, Sphere{Vec{float64(i%5) - 2, float64(i / 5), 6}, 0.4})
	}
	depth := 0.0
	for y := range 400 {
		for x := range 400 {
			nearest := 20.0
			for _, shape := range scene {
				if d, ok := shape.Hit(Vec{}, Vec{float64(x)/400 - 0.5, float64(y)/400 - 0.5, 1}); ok {
					nearest = min(nearest, d)
				}
			}
			depth += nearest
		}
	}
	fmt.Printf("%.1f\n", depth)
}
