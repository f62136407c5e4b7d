// Evaluates an expression tree by a type switch.
package main

import "fmt"

type (
	Expr     any
	Number   float64
	Variable string
	Binary   struct {
		Op          byte
		Left, Right Expr
	}
)

func eval(e Expr, x float64) float64 {
	switch e := e.(type) {
	case Number:
		return float64(e)
	case Variable:
		return x
	case *Binary:
		a, b := eval(e.Left, x), eval(e.Right, x)
		if e.Op == '+' {
			return a + b
		}
		return a * b
	}
	panic(fmt.Sprintf("unknown node %T", e))
}

func main() {
	var horner Expr = Number(1)
	for k := 30; k > 0; k-- {
		horner = &Binary{'+', Number(1), &Binary{'*', &Binary{'*', Variable("x"), Number(1 / float64(k))}, horner}}
	}
	sum := 0.0
	for i := range 50_000 {
		sum += eval(horner, float64(i)/50_000)
	}
	fmt.Printf("%.4f\n", sum)
}
