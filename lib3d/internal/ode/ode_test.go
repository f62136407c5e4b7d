package ode

import (
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

func TestKnownSolutions(t *testing.T) {
	helix := func(p geom.Vector) geom.Vector { return geom.V(-p.Y, p.X, 1) }
	for _, time := range []float64{100, -7} {
		path := Follow(t.Context(), helix, geom.V(1, 0, 0), time)
		for i, at := range path.Times {
			if want := geom.V(math.Cos(at), math.Sin(at), at); path.Points[i].Distance(want) > 1e-8 {
				t.Fatalf("at time %g the path is at %v, want %v", at, path.Points[i], want)
			}
			if i > 0 && math.Abs(at-path.Times[i-1]) > 0.1 {
				t.Fatalf("the path turns by %g between two points", at-path.Times[i-1])
			}
		}
		if path.End != Finished || path.Times[len(path.Times)-1] != time {
			t.Errorf("the path ends at time %g, for reason %d", path.Times[len(path.Times)-1], path.End)
		}
	}
}

func TestPathsThatEndEarly(t *testing.T) {
	for name, c := range map[string]struct {
		speed func(x float64) float64
		end   End
		time  float64
	}{
		"a blow-up": {func(x float64) float64 { return x * x }, Escaped, 1},
		"a rim":     {func(x float64) float64 { return -1 + 0*math.Sqrt(x) }, Undefined, 1},
		"rest":      {func(float64) float64 { return 0 }, Finished, 5},
		"decay":     {func(x float64) float64 { return -100 * x }, Finished, 5},
	} {
		path := Follow(t.Context(), func(p geom.Vector) geom.Vector { return geom.V(c.speed(p.X), 0, 0) }, geom.V(1, 0, 0), 5)
		if last := path.Times[len(path.Times)-1]; path.End != c.end || math.Abs(last-c.time) > 1e-6 {
			t.Errorf("%s ends at time %g for reason %d", name, last, path.End)
		}
	}
}
