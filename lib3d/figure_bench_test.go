package lib3d

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/lib3d-kernel/lib3d/internal/encode"
	"example.com/lib3d-kernel/lib3d/internal/raster"
)

func peak() *Figure { return Plot("5*cos(r/1.5)*exp(-r/5)").X(-10, 10).Y(-10, 10) }

func peakFigure(n int) *Figure { return peak().Samples(n, n) }

// BenchmarkSteps gives the milliseconds of each step of the pipeline, taken one after another.
func BenchmarkSteps(b *testing.B) {
	for name, figure := range map[string]func() *Figure{
		"surface":     peak,
		"translucent": func() *Figure { return peak().Opacity(0.5) },
		"wireframe":   func() *Figure { return peak().Wireframe() },
		"contours":    func() *Figure { return peak().Contours(12) },
		"hemisphere":  func() *Figure { return Plot("sqrt(5 - r^2)") },
	} {
		b.Run(name, func(b *testing.B) {
			spent := map[string]time.Duration{}
			step := func(name string, do func() error) {
				start := time.Now()
				if err := do(); err != nil {
					b.Fatal(err)
				}
				spent[name] += time.Since(start)
			}
			for b.Loop() {
				f := figure()
				var img *image.RGBA
				step("sample", func() (err error) { _, err = f.drawings(b.Context()); return err })
				step("stage", f.Err)
				step("raster", func() (err error) { img, err = f.render(b.Context()); return err })
				step("encode", func() (err error) { _, err = encode.PNG(img); return err })
				raster.Release(img)
			}
			for name, all := range spent {
				b.ReportMetric(1000*all.Seconds()/float64(b.N), name+"-ms")
			}
		})
	}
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
		"heat":      func() *Figure { return peak().HeatMap() },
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
