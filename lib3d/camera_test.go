package lib3d

import (
	"math"
	"testing"
)

func TestViewsFollowTheConvention(t *testing.T) {
	for _, c := range []struct {
		azimuth, elevation float64
		right, up          [3]float64
	}{
		{-90, 90, [3]float64{1, 0, 0}, [3]float64{0, 1, 0}},
		{-90, -90, [3]float64{1, 0, 0}, [3]float64{0, -1, 0}},
		{0, 0, [3]float64{0, 1, 0}, [3]float64{0, 0, 1}},
		{90, 0, [3]float64{-1, 0, 0}, [3]float64{0, 0, 1}},
	} {
		f := Plot("x").Equal().View(c.azimuth, c.elevation)
		x, y := f.Project(0, 0, 0)
		rx, ry := f.Project(c.right[0], c.right[1], c.right[2])
		ux, uy := f.Project(c.up[0], c.up[1], c.up[2])
		if rx-x < 50 || !near(ry, y, 1e-9) || !near(ux, x, 1e-9) || !near(y-uy, rx-x, 1e-9) {
			t.Errorf("%+v: right is (%g, %g), up is (%g, %g)", c, rx-x, ry-y, ux-x, uy-y)
		}
	}
}

func TestEyeIsAPinhole(t *testing.T) {
	for _, eye := range [][3]float64{{12, 7, 20}, {1, 1, 5}} {
		f := Plot("x*y").Eye(eye[0], eye[1], eye[2])
		x, y := f.Project(-1, 0, 0)
		// Points on one line through the eye share a pixel.
		if hx, hy := f.Project((eye[0]-1)/2, eye[1]/2, eye[2]/2); !near(hx, x, 1e-6) || !near(hy, y, 1e-6) {
			t.Errorf("from %v: (%g, %g) and (%g, %g)", eye, x, y, hx, hy)
		}
		if behind, _ := f.Project(2*eye[0], 2*eye[1], 2*eye[2]); !math.IsNaN(behind) {
			t.Errorf("from %v: a point behind the eye lands on %g", eye, behind)
		}
	}
	if azimuth, elevation := Plot("x").Equal().Eye(10, 10, math.Sqrt(200)).Angles(); !near(azimuth, 45, 1e-9) || !near(elevation, 45, 1e-9) {
		t.Errorf("the angles are %g, %g", azimuth, elevation)
	}
}

func TestAnglesRepeatTheDefaultView(t *testing.T) {
	for _, f := range []*Figure{Plot("x*y"), Plot("9 - x - y").Riemann(3, 3)} {
		if !samePicture(t, f, f.View(f.Angles())) {
			t.Errorf("%v: View(Angles()) turns the figure", f)
		}
	}
}

func TestPickUndoesProject(t *testing.T) {
	for _, f := range []*Figure{Plot("exp(x/2)"), Plot("exp(x/2)").LogZ().Zoom(1.5), Row(Plot("exp(x/2)"), Plot("0")).Title("two")} {
		x, y, z, ok := f.Pick(f.Project(-1, -2, math.Exp(-0.5)))
		if !ok || !near(x, -1, 0.02) || !near(y, -2, 0.02) || !near(z, math.Exp(-0.5), 0.02) {
			t.Errorf("%v: picked %g, %g, %g, %v", f, x, y, z, ok)
		}
	}
	if _, _, _, ok := Plot("x").Pick(1, 1); ok {
		t.Error("picked the background")
	}
}
