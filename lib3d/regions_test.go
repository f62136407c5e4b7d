package lib3d

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// knownSolids are solids of every kind, with their volumes.
func knownSolids() map[*Figure]float64 {
	const pi = math.Pi
	return map[*Figure]float64{
		Region("x^2 + y^2 <= z <= 4"):                             8 * pi,
		Region("phi <= pi/4 && rho <= 2cos(phi)").Shadow("xy"):    pi,
		Region("0 <= z <= x^2 + y^2").X(0, 4).Y(0, 4):             512.0 / 3,
		Region("rho <= a").Let("a", 10).Where("x >= 0 && y >= 0"): 1000 * pi / 3,
		Region("x >= 0 && y >= 0 && z >= 0 && x + y/20 + z <= 1"): 20.0 / 6,

		Plot("1 + y").Where("x^2 <= y <= 1").FillTo(0):                     32.0 / 15,
		Plot("4 - r^2").Where("r <= 2 && 0 <= theta <= 2pi").FillTo(0):     8 * pi,
		Plot("sqrt(4 - r^2)").FillTo(0):                                    16 * pi / 3,
		Plot("sin(x)sin(y)").X(-pi, pi).Y(-pi, pi).FillTo(0):               16,
		Plot("x^2").X(-1, 1).Y(0, 1).FillTo(0):                             2.0 / 3,
		Plot("r^2").Where("r <= 1").FillTo(1):                              pi / 2,
		Plot("x").X(0, 2).Y(0, 1).FillTo(0).Z(0, 1):                        1.5,
		Polar("r").U(1, 2).V(pi/2, 2*pi).FillTo(0):                         3.5 * pi,
		Polar("4 - r^2").U(0, 2).FillTo(0):                                 8 * pi,
		PlotFunc(func(x, y float64) float64 { return 20 - x*x }).FillTo(2): 540,

		Revolve("sqrt(x)").X(0, 4):                                    8 * pi,
		Revolve("sin(x)").X(0, 2*pi):                                  pi * pi,
		Revolve("abs(x) + 1").X(-1, 1):                                14 * pi / 3,
		Revolve("x", "x^2").X(0, 1):                                   2 * pi / 15,
		Revolve("x", "x^2").X(0, 1).About("y"):                        pi / 6,
		Revolve("x", "x^2").X(0, 1).About("y = 2"):                    8 * pi / 15,
		Revolve("x", "x^2").X(0, 1).About("x = -1"):                   pi / 2,
		Revolve("x - x^2").X(0, 1).About("x = 2"):                     pi / 2,
		Revolve("1", "-2").X(0, 1):                                    4 * pi,
		Revolve("sqrt(x)").X(0, 4).Where("y > 0"):                     4 * pi,
		RevolveFunc(math.Sqrt, math.Cbrt).X(0, 1):                     pi / 10,
		Revolve("sqrt(1 - (x-2)^2)", "-sqrt(1 - (x-2)^2)").About("y"): 4 * pi * pi,
	}
}

func TestSolidsAreWatertightInAFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "solid.stl")
	for f, volume := range knownSolids() {
		if err := f.Save(path); err != nil {
			t.Errorf("%v: %v", f, err)
			continue
		}
		m, err := ReadMesh(path).Mesh()
		if got := f.Integral("1"); math.Abs(got/volume-1) > 1e-4 {
			t.Errorf("%v: got an integral of %.8g for %.8g", f, got, volume)
		}
		if err != nil || !m.Watertight() || math.Abs(m.Volume()/volume-1) > 0.004 {
			t.Errorf("%v: got a volume of %g for %g; watertight is %v; error %v", f, m.Volume(), volume, m.Watertight(), err)
		}
	}
}

func TestGaussHoldsOnSolids(t *testing.T) {
	t.Parallel()
	for _, f := range []*Figure{
		Region("x^2 + y^2 <= z <= 4 && x >= 0"), Plot("x + y").X(-1, 2).Y(0, 1).FillTo(0),
		Revolve("sqrt(x)").X(1, 4).About("y"), Revolve("x", "-1").X(0, 1).About("x = 2"), Revolve("floor(x) + 1").X(0, 2).About("y = -1"),
	} {
		if flux, want := f.Flux("x*y", "y^3", "z + x"), f.Integral("y + 3y^2 + 1"); math.Abs(flux/want-1) > 2e-4 {
			t.Errorf("%v: the flux is %.8g, and the integral of the divergence %.8g", f, flux, want)
		}
	}
}

func TestASolidWithNoEndHasNoVolume(t *testing.T) {
	t.Parallel()
	for _, f := range []*Figure{Region("r <= 1"), Plot("1/r^2").FillTo(0), Revolve("1/x").X(0, 1)} {
		func() {
			defer func() {
				if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), "has no end") {
					t.Errorf("%v: got error %v", f, err)
				}
			}()
			f.Integral("1")
		}()
	}
}

func TestDiscsAndShellsAreMidpointSums(t *testing.T) {
	midpoints := func(lo, hi float64, count int, area func(float64) float64) (sum float64) {
		for i := range count {
			sum += area(lo+(hi-lo)*(float64(i)+0.5)/float64(count)) * (hi - lo) / float64(count)
		}
		return math.Pi * sum
	}
	root, between := Revolve("sqrt(x)").X(0, 4), Revolve("x", "x^2").X(0, 1)
	for f, want := range map[*Figure]float64{
		root.Discs(8):                 midpoints(0, 4, 8, func(x float64) float64 { return x }),
		root.Shells(5):                midpoints(0, 2, 5, func(y float64) float64 { return 2 * y * (4 - y*y) }),
		root.About("y").Shells(6):     midpoints(0, 4, 6, func(x float64) float64 { return 2 * x * math.Sqrt(x) }),
		root.Discs(3).About("y"):      midpoints(0, 2, 3, func(y float64) float64 { return 16 - y*y*y*y }),
		between.Discs(7):              midpoints(0, 1, 7, func(x float64) float64 { return x*x - x*x*x*x }),
		Revolve("1").X(0, 2).Discs(4): 2 * math.Pi,
	} {
		m, err := f.Mesh()
		if err != nil {
			t.Fatal(err)
		}
		if got := f.RiemannSum(); math.Abs(got/want-1) > 1e-6 || !m.Watertight() || math.Abs(m.Volume()/want-1) > 0.002 {
			t.Errorf("%v: got a sum of %.9g and a volume of %g for %.9g; watertight is %v", f, got, m.Volume(), want, m.Watertight())
		}
	}
}

func TestShellsThatAreCutAreClosedAgain(t *testing.T) {
	f := Revolve("2x^2 - x^3").X(0, 2).About("y").Shells(4).Where("z < 0")
	if m := meshOf(t, f); !m.Watertight() || math.Abs(2*m.Volume()/f.RiemannSum()-1) > 0.005 {
		t.Errorf("got a volume of %g for half of %g; watertight is %v", m.Volume(), f.RiemannSum(), m.Watertight())
	}
}

func lastPiece(t *testing.T, f *Figure) *stage.Piece {
	t.Helper()
	pieces := stageOf(t, f).Pieces
	return pieces[len(pieces)-1]
}

func TestEdgesAreTheCreasesAndRimsOnce(t *testing.T) {
	const pi = math.Pi
	for f, want := range map[*Figure]float64{
		Cube(2).RotateX(30).Edges():                           24,
		Cylinder(1, 2).Edges():                                4 * pi,
		Sphere(1).Edges():                                     0,
		Torus(2, 1).Edges():                                   0,
		Plot("abs(x)").X(-1, 1).Y(0, 1).Edges():               3 + 4*math.Sqrt2,
		Implicit("abs(x) + abs(y) + abs(z) = 1").Edges():      12 * math.Sqrt2,
		Region("r <= 1 && 0 <= z <= 1 && 0 <= theta <= pi/2"): 7 + pi,
		Region("x^2 + y^2 <= 1 && x^2 + z^2 <= 1"):            15.2808, // two ellipses of semi-axes 1 and √2
		Plot("2").X(0, 1).Y(0, 3).FillTo(0):                   24,
		Revolve("abs(x) + 1").X(-1, 1):                        10 * pi,
	} {
		if got := lengthOfRuns(drawing.Runs(lastPiece(t, f).Creases)); math.Abs(got-want) > 0.003*want {
			t.Errorf("%v: the edges are %g long, not %g", f, got, want)
		}
	}
}

func TestAShadowIsTheProjectionOnItsPlane(t *testing.T) {
	solid := Region("x^2 + y^2 + 1 <= z <= 5")
	for _, c := range []struct {
		figure   *Figure
		axis     int
		at, area float64
	}{
		{solid.Shadow("xy"), 2, 0, 4 * math.Pi},
		{solid.Move(0, 3, 0).Shadow("ZX"), 1, 0, 32.0 / 3},
		{solid.Shadow("yz"), 0, -4, 32.0 / 3}, // it would be hidden at x = 0
		{Torus(2, 1).Move(0, 0, 2).Shadow("xy"), 2, 0, 8 * math.Pi},
		{Cube(2).Shadow("xy").RotateX(45).Move(0, 0, 3), 2, 0, 4 * math.Sqrt2},
	} {
		shadow := lastPiece(t, c.figure)
		area, at := shadow.Surfaces[0].Mesh.Area(), shadow.Bounds().Center().Component(c.axis)
		if math.Abs(area/c.area-1) > 0.005 || math.Abs(at-c.at) > 0.02 {
			t.Errorf("%v: got an area of %g at %g, want %g at %g", c.figure, area, at, c.area, c.at)
		}
	}
	ring := lastPiece(t, Implicit("r = 1").Z(1, 2).Shadow("xy"))
	if len(ring.Surfaces) != 0 || math.Abs(ring.Bounds().Size().X-2) > 0.01 {
		t.Errorf("a cylinder's shadow has %d surfaces and bounds %v", len(ring.Surfaces), ring.Bounds())
	}
}

func TestSolidsNameTheirMistakes(t *testing.T) {
	for cause, f := range map[string]*Figure{
		"inequality with Region,": Implicit("x^2 + y^2 <= z"),
		"with Region2D":           Implicit2D("0 < x < y"),
		"needs a comparison":      Region("x^2 + y^2 - z"),
		"FillTo(0) makes":         Plot("x").Solid(0),
		"no solid between":        Plot("1").FillTo(1),
		"FillTo needs a graph":    Sphere(1).FillTo(0),
		"one side of the line":    Revolve("x^2").X(-1, 1).About("y"),
		`give "x" or "y"`:         Revolve("x").About("z"),
		"must be at a number":     Revolve("x").About("y = x"),
		"About needs":             Plot("x").About("y"),
		"Discs needs":             Plot("x").Discs(4),
		"from 1 to 1000":          Revolve("x").Shells(0),
		"more than 1000 rings":    Revolve("sin(50x)").X(0, 10).Shells(100),
		"no region between":       Revolve("x", "x"),
		"or between two":          Revolve("1", "2", "3"),
		`"xy", "xz" or "yz"`:      Cube(1).Shadow("z"),
		"needs a plot in space":   Plot2D("x").Shadow("xy"),
	} {
		if err := f.Err(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one with %q", err, cause)
		}
	}
}
