// Runge-Kutta steps through the Lorenz system, with small vectors by value.
package main

import "fmt"

type Vec struct{ X, Y, Z float64 }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) Scale(k float64) Vec { return Vec{k * a.X, k * a.Y, k * a.Z} }

func rk4(f func(Vec) Vec, p Vec, h float64) Vec {
	a := f(p)
	b := f(p.Add(a.Scale(h / 2)))
	c := f(p.Add(b.Scale(h / 2)))
	d := f(p.Add(c.Scale(h)))
	return p.Add(a.Add(b.Scale(2)).Add(c.Scale(2)).Add(d).Scale(h / 6))
}

func main() {
	lorenz := func(p Vec) Vec { return Vec{10 * (p.Y - p.X), p.X*(28-p.Z) - p.Y, p.X*p.Y - 8*p.Z/3} }
	p := Vec{1, 1, 1}
	for range 1_000_000 {
		p = rk4(lorenz, p, 1e-5)
	}
	fmt.Printf("%.3f\n", p)
}
