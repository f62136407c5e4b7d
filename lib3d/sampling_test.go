package lib3d

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func lengthOfRuns(runs [][]geom.Vector) (length float64) {
	for _, run := range runs {
		for k := 1; k < len(run); k++ {
			length += run[k].Distance(run[k-1])
		}
	}
	return length
}

func TestANeedleShowsInThePicture(t *testing.T) {
	f := Plot("x + 10exp(-1e5((x-0.123)^2 + (y-0.321)^2))")
	if top := meshOf(t, f).Bounds().Max.Z; !near(top, 10.123, 1e-3) {
		t.Fatalf("the top is at %g", top)
	}
	img := imageOf(t, f)
	px, py := f.Project(0.123, 0.321, 9.5)
	if min(pixelAt(img, px-0.5, py).R, pixelAt(img, px+0.5, py).R) > 180 {
		t.Error("nothing shows near the tip")
	}
}

func TestLevelsThatOnlyTouchOrMeetAreDrawn(t *testing.T) {
	for _, c := range []struct {
		f    *Figure
		want float64
	}{
		{Plot("x^2*y^2").ContourMap().ContoursAt(0, 1), 12},
		{Plot("1 - (r^2 - 2)^2").Where("x < 0").ContoursAt(1), math.Sqrt2 * math.Pi},
		{Plot("(x - 0.01)^2*y - y^3").ContoursAt(0), 6 + 2*math.Sqrt2*5.99},
		{Polar("abs(r - 1.01)").ContoursAt(0), 2.02 * math.Pi},
	} {
		if got := lengthOfRuns(stageOf(t, c.f).Pieces[0].Levels[0].Curves); !near(got, c.want, 0.02) {
			t.Errorf("%v: the curves are %g long, want %g", c.f, got, c.want)
		}
	}
	ring := stageOf(t, Plot("0").Constraint("(x^2+y^2-1)^2 = 0")).Pieces[1].Curves
	if len(ring) != 1 || !near(lengthOfRuns([][]geom.Vector{ring[0].Points}), 2*math.Pi, 0.002) {
		t.Errorf("the constraint has %d curves", len(ring))
	}
}

func TestAWholeTurnOfThetaKeepsTheWholeDome(t *testing.T) {
	if area := meshOf(t, Plot("4-r^2").Where("r <= 2 && 0 <= theta <= 2pi")).Area(); !near(area, math.Pi/6*(math.Pow(17, 1.5)-1), 0.05) {
		t.Errorf("the area is %g", area)
	}
}

func TestSignedPowersMakeClosedSurfaces(t *testing.T) {
	power := func(a string) string { return "sign(" + a + ")abs(" + a + ")^p " }
	// The area of |x|^(2/p) + |y|^(2/p) <= 1.
	section := func(p float64) float64 { return 4 * math.Pow(math.Gamma(1+p/2), 2) / math.Gamma(1+p) }
	torus := Parametric("(2 + "+power("cos(v)")+")cos(u)", "(2 + "+power("cos(v)")+")sin(u)", power("sin(v)"))
	ball := Parametric(power("cos(v)")+power("cos(u)"), power("cos(v)")+power("sin(u)"), power("sin(v)")).V(-math.Pi/2, math.Pi/2)
	for f, want := range map[*Figure]float64{
		torus.Let("p", 0.15): 4 * math.Pi * section(0.15),
		ball.Let("p", 0.5):   8 * math.Pow(math.Gamma(1.25), 3) / math.Gamma(1.75),
	} {
		if m := meshOf(t, f); !m.Watertight() || !near(m.Volume(), want, 0.002*want) || len(f.Notes()) > 0 {
			t.Errorf("%v: watertight %v, volume %g for %g, notes %q", f, m.Watertight(), m.Volume(), want, f.Notes())
		}
	}
}

func TestAWellBesideASteepPoleCanBeSeen(t *testing.T) {
	for f, depth := range map[*Figure]float64{
		Plot("r^-10 - 2r^-5"): 1, Plot("4(r^-12 - r^-6)").X(-2, 2).Y(-2, 2): 1, Plot("2x^-6 - x^-12").X(0, 4): 1,
	} {
		if size := meshOf(t, f).Bounds().Size().Z; size > 20*depth || size < 2*depth {
			t.Errorf("%v has a range of %g", f, size)
		}
	}
}

func TestNotesNameTheCause(t *testing.T) {
	for f, want := range map[*Figure]string{
		Spherical("sin(phi)cos(theta)"): "radius is negative on about 50%", Spherical("sin(phi)^2"): "",
		Plot("log(1 + exp(300(x + y)))/300"): "overflows", Plot("log(x + y)").X(-1, 1): "is undefined",
	} {
		if notes := strings.Join(f.Notes(), "; "); !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%v has the notes %q, want %q", f, notes, want)
		}
	}
}

func TestARidgeThatNarrowsToAPointHasNoSlit(t *testing.T) {
	m := meshOf(t, Plot("x*y^2/(x^2 + y^4)").X(-1, 1).Y(-1, 1))
	for _, y := range []float64{3e-4, 1e-3, 3e-3, 1e-2} {
		if !slices.ContainsFunc(m.Positions, func(p geom.Vector) bool { return p.Z > 0.495 && p.Y > y/2 && p.Y < 2*y }) {
			t.Errorf("the ridge is missing near y = %g", y)
		}
	}
}

func TestWhereFindsAThinBandOnASolid(t *testing.T) {
	if area := meshOf(t, Sphere(1).Where("abs(z - 0.31) < 0.004")).Area(); !near(area, 2*math.Pi*0.008, 0.001) {
		t.Errorf("the area is %g", area)
	}
}

func TestOnlyAClosedMeshHasAVolume(t *testing.T) {
	for _, f := range []*Figure{
		Plot("x*y"), Parametric("cos(u)", "sin(u)", "v"), Sphere(1).Where("max(abs(x), abs(y), abs(z)) < 0.9"), Sphere(1).Where("z < 0.999"),
	} {
		if volume := meshOf(t, f).Volume(); !math.IsNaN(volume) {
			t.Errorf("%v has the volume %g", f, volume)
		}
	}
	if volume := new(mesh.Mesh).Volume(); volume != 0 {
		t.Errorf("an empty mesh has the volume %g", volume)
	}
}
