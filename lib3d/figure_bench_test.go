package lib3d

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func peakFigure(n int) *Figure {
	return Plot("5*cos(r/1.5)*exp(-r/5)").X(-10, 10).Y(-10, 10).Samples(n, n)
}

// BenchmarkFormulaToPNG is all that lib3d does for a cell that draws a graph.
func BenchmarkFormulaToPNG(b *testing.B) {
	for _, n := range []int{50, 200, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			benchmarkPNG(b, func() *Figure { return peakFigure(n) })
		})
	}
}

// BenchmarkScene is the way from samples to primitives: what a change of style costs besides the render.
func BenchmarkScene(b *testing.B) {
	for _, n := range []int{200, 1000} {
		f := peakFigure(n)
		for name, styled := range map[string]*Figure{
			"plain": f, "contours": f.Contours(12).FloorContours(), "map": f.ContourMap(), "hidden": f.HiddenLine(), "steady": f.Steady(),
			"log": Plot("1 + r^2").Samples(n).LogZ(),
		} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				stageOf(b, styled)
				for b.Loop() {
					textsOf(b, styled.Opacity(1))
				}
			})
		}
	}
}

// BenchmarkFlat is all that lib3d does for a cell that draws a flat plot.
func BenchmarkFlat(b *testing.B) {
	samples := normalQuantiles(10_000)
	for name, figure := range map[string]func() *Figure{
		"curve":     func() *Figure { return Plot2D("sin(5x)*exp(-x/4)").X(0, 10) },
		"area":      func() *Figure { return Plot2D("sin(5x)*exp(-x/4)").X(0, 10).FillTo(0) },
		"histogram": func() *Figure { return Histogram(samples) },
		"heat":      func() *Figure { return Plot("5*cos(r/1.5)*exp(-r/5)").X(-10, 10).Y(-10, 10).HeatMap() },
		"region":    func() *Figure { return Region2D("2x^2 <= y <= 1 + x^2") },
		"complex":   func() *Figure { return Complex2D("exp(1/z)") },
	} {
		b.Run(name, func(b *testing.B) { benchmarkPNG(b, figure) })
	}
}

func BenchmarkTenMillionPoints(b *testing.B) {
	xs, ys := make([]float64, 10_000_000), make([]float64, 10_000_000)
	for i := range xs {
		xs[i], ys[i] = float64(i), rand.NormFloat64()
	}
	benchmarkPNG(b, func() *Figure { return Line2D(xs, ys) })
}

func benchmarkPNG(b *testing.B, figure func() *Figure) {
	for b.Loop() {
		if _, err := figure().MIMEBundle(); err != nil {
			b.Fatal(err)
		}
	}
}
