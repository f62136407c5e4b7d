package lib3d

import (
	"math"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

func TestWhereGivesCoarseDataAndSolidsASmoothRim(t *testing.T) {
	ends, flat := []float64{-2, 2}, [][]float64{{0, 0}, {0, 0}}
	ring := func(x, y float64) bool { return math.Abs(math.Hypot(x, y)-1) <= 0.5 }
	for name, c := range map[string]struct {
		f    *Figure
		area float64
	}{
		"grid":      {Grid(ends, ends, flat).Where("0.5 <= r <= 1.5"), 2 * math.Pi},
		"Go":        {Grid(ends, ends, flat).WhereFunc(ring).Where("x > a").Let("a", 0), math.Pi},
		"scattered": {Scattered([]float64{-9, 9, 0}, []float64{-5, -5, 9}, []float64{1, 1, 1}).Where("x^2 + y^2 < 9"), 9 * math.Pi},
		"sphere":    {Curve("t", "0", "0").Add(Sphere(1)).Where("z > 0.5"), math.Pi},
		"cube":      {Cube(2).Where("x^2 + y^2 > 0.25").Add(Text(0, 0, 0, "hole")).Where("z > 0"), 12 - math.Pi/4},
	} {
		if got := meshOf(t, c.f).Area(); !near(got, c.area, 0.004*c.area) {
			t.Errorf("%s: the area is %g, want %g", name, got, c.area)
		}
	}
	if !meshOf(t, Cylinder(1, 3).Add(Cube(1).Move(5, 0, 0)).Where("z < 9")).Watertight() || !meshOf(t, Cone(1, 3).Where("z < 9")).Watertight() {
		t.Error("dividing a solid opened a crack")
	}
	wantMistake(t, Grid(ends, ends, flat).Where("z > 1"), "holds nowhere")
	wantMistake(t, Cube(1).WhereFunc(func(x, y float64) bool { panic("boom") }), "boom")
}

func TestWhereKeepsPointsBarsAndArrowsWholeAndCutsLines(t *testing.T) {
	v := []float64{-2, -1, 1, 2}
	dots := stageOf(t, Points(v, v, v).ColorValues([]float64{5, 6, 7, 8}).Where("z > 0")).Pieces[0].Dots[0]
	if !slices.Equal(dots.Values, []float64{7, 8}) || dots.Points[0] != geom.V(1, 1, 1) {
		t.Errorf("got %v", dots)
	}
	if arrows := stageOf(t, Arrows(v, v, v, v, v, v).Where("x < -1.5")).Pieces[0].Arrows; len(arrows) != 1 {
		t.Errorf("got %v", arrows)
	}
	if got := meshOf(t, Bars([][]float64{{1, 2}, {3, 4}}).Where("z > 1.5 && x > 0.9")).Volume(); !near(got, 6*0.76*0.76, 1e-9) {
		t.Errorf("the bars' volume is %g", got)
	}
	length, ends := 0.0, []float64{-2, 2}
	for _, c := range stageOf(t, Line(ends, []float64{0, 0}, []float64{0, 0}).Where("0.3 < r < 1.1")).Pieces[0].Curves {
		for i := 1; i < len(c.Points); i++ {
			if step := c.Points[i].Distance(c.Points[i-1]); step > 0 {
				length += step
			}
		}
	}
	if !near(length, 1.6, 1e-6) {
		t.Errorf("the line is %g long", length)
	}
}
