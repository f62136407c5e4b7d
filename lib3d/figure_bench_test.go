package lib3d

import (
	"fmt"
	"testing"
)

func peakFigure(n int) *Figure {
	return Plot("5*cos(r/1.5)*exp(-r/5)").X(-10, 10).Y(-10, 10).Samples(n, n)
}

// BenchmarkFormulaToPNG is all that lib3d does for a cell that draws a graph.
func BenchmarkFormulaToPNG(b *testing.B) {
	for _, n := range []int{50, 200, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := peakFigure(n).MIMEBundle(); err != nil {
					b.Fatal(err)
				}
			}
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
