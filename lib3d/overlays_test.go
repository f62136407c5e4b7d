package lib3d

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAPatchShowsWholeOnItsSurface(t *testing.T) {
	dome := func(x, y float64) float64 { return math.Sqrt(4 - x*x - y*y) }
	const square = "abs(x) <= 0.7 && abs(y) <= 0.7"
	for name, c := range map[string]struct {
		under, patch *Figure
		height       func(x, y float64) float64
	}{
		"implicit":        {Implicit("rho = 2"), Implicit("rho = 2").Where(square), dome},
		"on a solid":      {Sphere(2), Plot("sqrt(4 - x^2 - y^2)").Where(square), dome},
		"a coarser patch": {Spherical("2"), Implicit("rho = 2").Where("z > 0"), dome},
		"in a bowl":       {Plot("x^2 + y^2"), Plot("x^2 + y^2").X(-0.7, 0.7).Y(-0.7, 0.7), func(x, y float64) float64 { return x*x + y*y }},
		"on a saddle":     {Plot("x^2 - y^2"), Plot("x^2 - y^2").X(-0.7, 0.7).Y(-0.7, 0.7), func(x, y float64) float64 { return x*x - y*y }},
	} {
		colorAt := colorAbove(t, c.under.Color("blue").Add(c.patch.Color("red")).View(-50, 70))
		random := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			x, y := 1.2*random.Float64()-0.6, 1.2*random.Float64()-0.6
			if seen := colorAt(x, y, c.height(x, y)); !reddish(seen) {
				t.Errorf("%s: the patch is %v at %.2f, %.2f", name, seen, x, y)
				break
			}
		}
	}
}

func TestSurfacesThatOnlyComeCloseKeepTheirOrder(t *testing.T) {
	for name, f := range map[string]*Figure{
		"planes":        Plot("x + y").Add(Plot("x + y - 0.001")),
		"bowls":         Plot("x^2 + y^2").Add(Plot("x^2 + y^2 - 0.02")),
		"spheres":       Spherical("1").Add(Spherical("0.997")),
		"tangent plane": Plot("x^2 + y^2").TangentPlane(1, 1),
		"a shared rim":  Spherical("2").Add(Plot("r").Where("r^2 + z^2 <= 4")),
	} {
		if n := stageOf(t, f).Pieces[0].Overlays; n != 0 {
			t.Errorf("%s: %d overlays", name, n)
		}
	}
}
