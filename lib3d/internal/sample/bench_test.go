package sample

import (
	"context"
	"fmt"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric"
)

func compile(t testing.TB, kind numeric.Kind, formula string, variables ...string) *numeric.Func {
	t.Helper()
	parsed, err := numeric.Parse(kind, formula, variables...)
	if err != nil {
		t.Fatal(err)
	}
	f, err := numeric.Compile(nil, parsed)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

var cube = [3]Range{{-3, 3}, {-3, 3}, {-3, 3}}

func benchmarkGraph(b *testing.B, formula string, samples int) {
	f := compile(b, numeric.Value, formula, "x", "y")
	for b.Loop() {
		if _, err := Graph(context.Background(), f, Options{Domain: cube, Samples: [3]int{samples, samples}}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFixedGrid(b *testing.B) {
	for _, formula := range []string{"sin(x)*cos(y)", "5cos(2r)*exp(-r/1.5)", "sqrt(4-r^2)"} {
		for _, samples := range []int{50, 200, 1000} {
			b.Run(fmt.Sprint(formula, " ", samples), func(b *testing.B) { benchmarkGraph(b, formula, samples) })
		}
	}
}

const peaks = "3(1-x)^2 exp(-x^2-(y+1)^2) - 10(x/5-x^3-y^5) exp(-x^2-y^2) - exp(-(x+1)^2-y^2)/3"

func BenchmarkAdaptive(b *testing.B) {
	for _, formula := range []string{"sin(x)*cos(y)", peaks, "sin(x^2+y^2)", "sqrt(4-r^2)", "tan(x*y)", "floor(x)+floor(y)", "tanh(200x)", "abs(r-1.7)"} {
		b.Run(formula, func(b *testing.B) { benchmarkGraph(b, formula, 0) })
	}
}
