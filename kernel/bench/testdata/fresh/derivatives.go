// Differentiates an expression many times, simplifying as it goes.
package main

import (
	"fmt"
	"math"
)

type expression interface{ at(x float64) float64 }
type (
	constant float64
	variable struct{}
	sum      struct{ a, b expression }
	product  struct{ a, b expression }
	sine     struct {
		of    expression
		phase float64
	}
)

func (c constant) at(float64) float64  { return float64(c) }
func (variable) at(x float64) float64  { return x }
func (s sum) at(x float64) float64     { return s.a.at(x) + s.b.at(x) }
func (p product) at(x float64) float64 { return p.a.at(x) * p.b.at(x) }
func (s sine) at(x float64) float64    { return math.Sin(s.of.at(x) + s.phase) }

func plus(a, b expression) expression {
	switch {
	case a == constant(0):
		return b
	case b == constant(0):
		return a
	}
	return sum{a, b}
}

func times(a, b expression) expression {
	if a == constant(0) || b == constant(0) {
		return constant(0)
	}
	return product{a, b}
}

func derive(e expression) expression {
	switch e := e.(type) {
	case variable:
		return constant(1)
	case sum:
		return plus(derive(e.a), derive(e.b))
	case product:
		return plus(times(derive(e.a), e.b), times(e.a, derive(e.b)))
	case sine:
		return times(derive(e.of), sine{e.of, e.phase + math.Pi/2})
	}
	return constant(0)
}

func main() {
	var e expression = product{variable{}, sine{of: product{variable{}, variable{}}}}
	for range 10 {
		e = derive(e)
	}
	total := 0.0
	for i := range 10 {
		total += e.at(float64(i) / 10)
	}
	fmt.Printf("%.6g\n", total)
}
