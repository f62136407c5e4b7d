package lib3d_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/geom"
)

func TestNoPlaneIsSeenEdgeOnByDefault(t *testing.T) {
	for degrees := 0.0; degrees < 360; degrees += 10 {
		b, a := math.Sincos(degrees * math.Pi / 180)
		plane := lib3d.PlotFunc(func(x, y float64) float64 { return a*x + b*y })
		// The shoelace formula gives the area of the picture that the plane covers.
		var area float64
		corners := [][2]float64{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}, {-3, -3}}
		for i, from := range corners[:4] {
			to := corners[i+1]
			x0, y0 := plane.Project(from[0], from[1], a*from[0]+b*from[1])
			x1, y1 := plane.Project(to[0], to[1], a*to[0]+b*to[1])
			area += (x0*y1 - x1*y0) / 2
		}
		if share := math.Abs(area) / (800 * 600); share < 0.08 {
			t.Errorf("a plane that rises towards %v° covers %.3f of the picture", degrees, share)
		}
	}
}

func TestTheViewTurnsOnlyWhenItMust(t *testing.T) {
	angles := func(formula string) string { return fmt.Sprint(lib3d.Plot(formula).Angles()) }
	for _, formula := range []string{"0", "y", "x^2 - y^2", "x^2 + y^2", "sin(5x)", "exp(x)", "1/(x^2 + y^2 - 1)", "tan(x)", "20exp(-20r^2)"} {
		if got := angles(formula); got != "-55 26" {
			t.Errorf("%s is seen from %s", formula, got)
		}
	}
	if got := fmt.Sprint(lib3d.Plot("x").Unturned().Angles()); got != "-55 26" {
		t.Errorf("an unturned plane is seen from %s", got)
	}
}

func TestASolidShowsMoreThanOneFace(t *testing.T) {
	for _, slant := range [][3]float64{{1, 2, 1}, {1, 1, 1}, {2, 3, 1}, {1, 3, 2}} {
		solid := lib3d.Region(fmt.Sprintf("x >= 0 && y >= 0 && z >= 0 && %vx + %vy + %vz <= 2", slant[0], slant[1], slant[2]))
		toEye := geom.Direction(solid.Angles())
		if facing := toEye.Dot(geom.V(slant[0], slant[1], slant[2]).Normalize()); facing < 0.2 || toEye.Y > -0.2 {
			t.Errorf("the tetrahedron under %v is seen from %v", slant, toEye)
		}
	}
	if got := fmt.Sprint(lib3d.Region("x^2 + y^2 <= z <= 4").Angles()); got != "-55 26" {
		t.Errorf("a round solid is seen from %s", got)
	}
}
