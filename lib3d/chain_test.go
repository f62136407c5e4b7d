package lib3d

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/scale"
)

type step struct {
	name  string
	apply func(*Figure) *Figure
}

func chainStarts() []*Figure {
	line := []float64{-1, 0, 2, math.NaN(), 1}
	return []*Figure{
		Plot("x*y").Samples(7), Plot("0").Samples(3), Plot("1/x").Samples(8), Plot("sqrt(1 - r^2)").Samples(9), Plot("1e-200x").Samples(3),
		Curve("cos(t)", "sin(t)", "0").Samples(12), Parametric("u", "0", "v").Samples(4), Implicit("x*y = z").Samples(6), Complex("1/z").Samples(8),
		Field("y", "-x", "0").Samples(2), Points(line, line, line), Points(line[:1], line[:1], line[:1]), Line(line, line, line),
		Bars([][]float64{{1, -2}, {0, 4}}), Grid(nil, nil, [][]float64{{1, 2}, {3, 1e9}}), Cube(1), Text(0, 0, 0, "a"), nil,
		Plot2D("1/x").Samples(9), Line2D(line, line), Bars2D([]string{"a"}, line[:1]), Histogram(line), SlopeField("x").Samples(2),
		Point(1, 2, 3), Point(1, 0), Arrow(1, 1, 0), Polar("r").Samples(5),
	}
}

func chainSteps() []step {
	steps := []step{
		{"X", func(f *Figure) *Figure { return f.X(0, 0.5) }}, {"Y", func(f *Figure) *Figure { return f.Y(50, 60) }},
		{"Z", func(f *Figure) *Figure { return f.Z(0.25, 0.75) }}, {"far Z", func(f *Figure) *Figure { return f.Z(1e3, 1e4) }},
		{"Contours", func(f *Figure) *Figure { return f.Contours(3) }}, {"ColorBy", func(f *Figure) *Figure { return f.ColorBy("log(x)") }},
		{"Colormap", func(f *Figure) *Figure { return f.Colormap("rdbu") }}, {"Opacity", func(f *Figure) *Figure { return f.Opacity(0.3) }},
		{"Mark", func(f *Figure) *Figure { return f.Mark(0.3, 0.3, "m") }}, {"Riemann", func(f *Figure) *Figure { return f.Riemann(2, 2) }},
		{"Path", func(f *Figure) *Figure { return f.Path([]float64{0, 0, 9}, []float64{0, 0, 1}) }},
		{"Tangent", func(f *Figure) *Figure { return f.TangentPlane(0.3, 0.3).Gradient(0.3, 0.3).Gradients(2, 2) }},
		{"Slice", func(f *Figure) *Figure { return f.SliceX(0.25) }}, {"Legend", func(f *Figure) *Figure { return f.Legend("l") }},
		{"Eye", func(f *Figure) *Figure { return f.Eye(0.1, 0.2, 0.6) }}, {"View", func(f *Figure) *Figure { return f.View(0, -90) }},
		{"Rotate", func(f *Figure) *Figure { return f.RotateX(90) }}, {"Row", func(f *Figure) *Figure { return Row(f, f).Title("t") }},
		{"MeshLines", func(f *Figure) *Figure { return f.MeshLines(2, 3) }}, {"Zoom", func(f *Figure) *Figure { return f.Zoom(1000) }},
		{"Where", func(f *Figure) *Figure { return f.Where("x > 0").Where("y + z < 1") }}, {"Where t", func(f *Figure) *Figure { return f.Where("t > 1").Where("t < 2") }},
		{"Normals", func(f *Figure) *Figure { return f.Normals(2, 2).Label("n") }}, {"Tube", func(f *Figure) *Figure { return f.Tube(0.1) }},
		{"Intersect", func(f *Figure) *Figure { return f.Intersect("x = y") }}, {"Label", func(f *Figure) *Figure { return f.Label("l").BackColor("tan") }},
		{"Oriented", (*Figure).Oriented}, {"Frame", func(f *Figure) *Figure { return f.Frame(1).Osculating(1) }},
		{"LogZ", (*Figure).LogZ}, {"Equal", (*Figure).Equal}, {"AxesAtOrigin", (*Figure).AxesAtOrigin}, {"Colorbar", (*Figure).Colorbar},
		{"ContourMap", (*Figure).ContourMap}, {"FloorContours", (*Figure).FloorContours}, {"Wireframe", (*Figure).Wireframe},
		{"DashHidden", (*Figure).DashHidden}, {"Steady", (*Figure).Steady}, {"Bare", (*Figure).Bare},
	}
	for _, other := range chainStarts()[:14] {
		steps = append(steps, step{"Add " + other.String(), func(f *Figure) *Figure { return f.Add(other) }})
	}
	return steps
}

// Any chain of methods must give a picture whose labels are numbers, or an error. It must never panic.
func TestAnyChainDrawsOrIsRefused(t *testing.T) {
	const chains = 400
	random, starts, steps, drawn := rand.New(rand.NewPCG(1, 2)), chainStarts(), chainSteps(), 0
	for range chains {
		f := starts[random.IntN(len(starts))]
		names := []string{f.String()}
		for range 1 + random.IntN(6) {
			s := steps[random.IntN(len(steps))]
			f, names = s.apply(f), append(names, s.name)
		}
		func() {
			defer func() {
				if r := recover(); r != nil {
					t.Errorf("%q: panic: %v", names, r)
				}
			}()
			if f = f.Size(200, 120); f.Err() != nil {
				return
			}
			drawn++
			imageOf(t, f)
			s, _ := f.scene(t.Context())
			broken := func(text string) bool { return strings.Contains(text, "NaN") || strings.Contains(text, "Inf") }
			if c := s.Views[0].Camera; !scale.Finite(c.Scale, c.Center.X, c.Center.Y) || slices.ContainsFunc(textsOf(t, f), broken) {
				t.Errorf("%q: the camera is %+v and the text %q", names, c, textsOf(t, f))
			}
		}()
	}
	if drawn < chains/2 {
		t.Errorf("only %d chains drew", drawn)
	}
}
