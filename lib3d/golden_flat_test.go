package lib3d

import "math"

// goldenErrors returns step counts, and errors that fall as a power of them.
func goldenErrors(order float64) (counts, errors []float64) {
	for n := 4.0; n < 2000; n *= 2 {
		counts = append(counts, n)
		errors = append(errors, math.Pow(n, -order))
	}
	return counts, errors
}

// normalQuantiles returns n samples that are spread as a normal distribution is.
func normalQuantiles(n int) []float64 {
	samples := make([]float64, n)
	for i := range samples {
		samples[i] = math.Sqrt2 * math.Erfinv((2*float64(i)+1)/float64(n)-1)
	}
	return samples
}

var _ = addGoldens(map[string]func() *Figure{
	"flat-graph": func() *Figure {
		return Plot2D("sin(x)").X(-2*math.Pi, 2*math.Pi).Y(-2, 2).TicksOfPi().Legend("sin").Add(Plot2D("x - x^3/6").Dashed().Legend("cubic"))
	},
	"flat-poles":    func() *Figure { return Plot2D("1/x").FillTo(0).Add(Plot2D("floor(4x)")) },
	"flat-tangent":  func() *Figure { return Plot2D("x^2").X(0, 2).TangentLine(1).Riemann(6) },
	"flat-polar":    func() *Figure { return Polar2D("1 + cos(theta)").FillTo(0).AxesAtOrigin() },
	"flat-curve":    func() *Figure { return Curve2D("cos(3t)", "sin(2t)").Mark(1, 0, "start") },
	"flat-region":   func() *Figure { return Region2D("y > x^2").Add(Implicit2D("x^2 + y^2 = 25")) },
	"flat-field":    func() *Figure { return Field2D("-y", "x").Samples(9) },
	"flat-portrait": func() *Figure { return Field2D("y", "-sin(x) - y/4").X(-5, 5).Samples(10, 6).Streamlines(10) },
	"slope-field":   func() *Figure { return SlopeField("x - y").Samples(12).StreamlineThrough(0, 1, 0) },
	"flat-complex":  func() *Figure { return Complex2D("(z^2 - 1)/(z^2 + 1)") },
	"log-log": func() *Figure {
		first := Line2D(goldenErrors(1)).Marker("open square").Dotted().Legend("first")
		return first.Add(Points2D(goldenErrors(2)).Legend("second")).LogX().LogY()
	},
	"flat-bars": func() *Figure {
		before := Bars2D([]string{"apples", "pears", "plums"}, []float64{3, 5, -1}).ErrorBars([]float64{0.4, 0.6, 0.3})
		return before.Add(Bars2D([]string{"pears", "plums", "figs"}, []float64{2, 2, 4}))
	},
	"histogram": func() *Figure { return Histogram(normalQuantiles(300)).Density().Add(Plot2D("exp(-x^2/2)/sqrt(2pi)")) },
	"dates": func() *Figure {
		return Line2D([]float64{1.7e9, 1.71e9, 1.73e9}, []float64{3, 5, 4}).TicksOfDates().FillTo(0).XLabel("")
	},
	"heat-map":         func() *Figure { return Grid(nil, nil, goldenHeights).HeatMap() },
	"contour-line-map": func() *Figure { return goldenBump().ContourLineMap() },
})
