package lib3d

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

func fromAbove(f *Figure) *Figure { return f.Unlit().View(-90, 90).Parallel().Bare().Size(200, 200) }

func TestColoursFollowTheirFunctionOverCoarseGeometry(t *testing.T) {
	ends, zeros := []float64{-1, 1}, []float64{0, 0}
	for name, f := range map[string]*Figure{
		"cube":   Cube(2).ColorBy("x^2 + y^2").ColorRange(-1, 1),
		"line":   Line(ends, ends, zeros).ColorBy("x^2").ColorRange(-1, 1),
		"values": Line(ends, ends, zeros).ColorValues(ends),
		"height": Line(ends, ends, ends),
	} {
		got, want := colorAbove(t, fromAbove(f.Colormap("viridis").LineWidth(9)))(0, 0, 0), colormap.Default().At(0.5)
		if !near(float64(got.R), float64(want.R), 6) || !near(float64(got.G), float64(want.G), 6) {
			t.Errorf("%s: the middle is %v, want %v", name, got, want)
		}
	}
}

func TestWhatHasNoValueIsGrey(t *testing.T) {
	v := []float64{-2, 0, 2}
	for _, f := range []*Figure{Plot("0").ColorBy("sqrt(x - 1)"), Points(v, v, v).ColorValues([]float64{1, math.NaN(), 3}).MarkerSize(20)} {
		at := colorAbove(t, fromAbove(f))
		if at(0, 0, 0) != color.RGBA(stage.NoValue) || at(2, 2, 2) == at(0, 0, 0) || len(f.Notes()) != 1 || f.Color("red").Notes() != nil {
			t.Errorf("%v: got %v, with notes %q", f, at(0, 0, 0), f.Notes())
		}
	}
}

func TestAnimationsMayStartFromNothingAndSweepPastTheBox(t *testing.T) {
	a := Animate(2, func(t float64) *Figure {
		return Parametric("u*cos(v)", "u*sin(v)", "u").V(0, t).SliceZ(-1).Add(Curve("t", "t", "t").T(0, t)).Size(60, 40)
	})
	if _, err := a.MIMEBundle(); err != nil || !slices.Contains(a.Notes(), "SliceZ(-1) lies outside the axes and is not shown (X, Y and Z set their ranges)") {
		t.Errorf("got %v, with notes %q", err, a.Notes())
	}
}
