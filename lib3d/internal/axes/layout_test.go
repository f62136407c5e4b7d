package axes

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// testPlot has a different range on each axis, so that a tick's label tells its axis.
func testPlot(width, height, azimuth, elevation float64, names ...string) Plot {
	size := geom.P(width, height)
	p := Plot{
		Box:  scale.Box{Axes: [3]scale.Axis{{Lo: -3, Hi: 3}, {Lo: 100, Hi: 200}, {Lo: 1000, Hi: 9000}}, Sides: geom.V(1, 1, 0.68)},
		Size: size, Theme: NewTheme(color.NRGBA{}, size), Zoom: 1,
		Camera: scene.Camera{Eye: geom.Direction(azimuth, elevation).Scale(5), Up: geom.Direction(azimuth, elevation+90)},
	}
	for i, name := range names {
		p.Axes[i].Name = name
	}
	return p
}

var longNames = []string{"Distance along the runway (km)", "Crosswind_component_in_knots_W", "WWWWWWWWWW MMMMMMMMM WWWWWWWWW"}

// covers tests a point against a label's box, without the separating axis test that the layout uses.
func covers(l scene.Label, p geom.Point) bool {
	corners := l.Corners()
	for i, corner := range corners {
		if corners[(i+1)%4].Sub(corner).Cross(p.Sub(corner)) <= 0 {
			return false
		}
	}
	return true
}

func checkLabels(t *testing.T, p Plot, view scene.View) {
	t.Helper()
	for i, a := range view.Labels {
		corners := a.Corners()
		if b := a.Bounds(); b.Min.X < 0 || b.Min.Y < 0 || b.Max.X > p.Size.X || b.Max.Y > p.Size.Y {
			t.Errorf("%q leaves the picture: %v", a.Text, b)
		}
		for k, b := range view.Labels {
			if k == i || !a.Bounds().Overlaps(b.Bounds()) {
				continue
			}
			for s := range 400 {
				if covers(b, corners[s/100].Lerp(corners[(s/100+1)%4], float64(s%100)/100)) {
					t.Errorf("%q overlaps %q", a.Text, b.Text)
					break
				}
			}
		}
	}
}

func ticksOf(p Plot, view scene.View) (ticks [3][]float64) {
	for _, label := range view.Labels {
		if v, err := strconv.ParseFloat(strings.ReplaceAll(label.Text, "−", "-"), 64); err == nil {
			axis := slices.IndexFunc(p.Axes[:], func(a scale.Axis) bool { return a.Lo <= v && v <= a.Hi })
			ticks[axis] = append(ticks[axis], v)
		}
	}
	return ticks
}

func eachView(t *testing.T, check func(t *testing.T, azimuth, elevation float64)) {
	for _, elevation := range []float64{-90, -30, 0, 10, 26, 60, 80, 90} {
		for azimuth := 0.0; azimuth < 360; azimuth += 15 {
			t.Run(fmt.Sprint(azimuth, elevation), func(t *testing.T) { check(t, azimuth, elevation) })
		}
	}
}

func TestLongNamesFitFromEveryViewpoint(t *testing.T) {
	eachView(t, func(t *testing.T, azimuth, elevation float64) {
		for variant := range 4 {
			p := testPlot(400, 300, azimuth, elevation, longNames...)
			p.Camera.Parallel, p.Steady = variant&1 != 0, variant&2 != 0
			view, _ := p.Layout()
			checkLabels(t, p, view)
			labelled := 0
			for axis, ticks := range ticksOf(p, view) {
				named := slices.ContainsFunc(view.Labels, func(l scene.Label) bool { return l.Text[0] == longNames[axis][0] })
				if named != (len(ticks) > 0) {
					t.Errorf("variant %d: axis %d has ticks %v, but named = %v", variant, axis, ticks, named)
				}
				if len(ticks) >= 2 {
					labelled++
				}
			}
			if labelled < 2 || labelled < 3 && math.Abs(elevation) >= 26 && math.Abs(elevation) <= 30 {
				t.Errorf("variant %d: only %d axes can be read", variant, labelled)
			}
		}
	})
}

func TestEverythingAtOnceKeepsApart(t *testing.T) {
	ramp := &scene.Ramp{Colors: make([]color.NRGBA, 2)}
	eachView(t, func(t *testing.T, azimuth, elevation float64) {
		p := testPlot(500, 400, azimuth, elevation, "x", "y", "height")
		p.Style = Style(int(azimuth) % 2)
		p.Title = strings.Repeat("A long title ", 9)
		p.Keys = []Key{{Axis: p.Axes[2], Ramp: ramp}}
		p.Legend = []Entry{{Text: longNames[0]}, {Text: longNames[1]}}
		for _, corner := range p.Bounds().Corners() {
			p.Annotations = append(p.Annotations, Annotation{Text: "a corner", Points: []geom.Vector{corner}})
		}
		view, _ := p.Layout()
		checkLabels(t, p, view)
		if !slices.ContainsFunc(view.Labels, func(l scene.Label) bool { return strings.HasPrefix(l.Text, "A long") }) {
			t.Error("the title is missing")
		}
	})
}

func TestTicksStandAtTheirValues(t *testing.T) {
	eachView(t, func(t *testing.T, azimuth, elevation float64) {
		p := testPlot(400, 300, azimuth, elevation)
		view, _ := p.Layout()
		projection := view.Camera.Projection(p.Model())
		for axis, values := range ticksOf(p, view) {
			for _, v := range values {
				found := false
				for _, corner := range p.Bounds().Corners() {
					at, _ := projection.Project(corner.WithComponent(axis, v))
					found = found || slices.ContainsFunc(view.Backdrop, func(s scene.Shape) bool {
						return math.Abs(s.Points[0].Distance(s.Points[1])-p.tickLength()) < 1e-6 && s.Points[0].Distance(at) < 0.01
					})
				}
				if !found {
					t.Errorf("no tick mark at %g", v)
				}
			}
		}
	})
}

func TestThePlotFillsItsFrame(t *testing.T) {
	eachView(t, func(t *testing.T, azimuth, elevation float64) {
		p := testPlot(800, 600, azimuth, elevation, "x", "y", "z")
		view, _ := p.Layout()
		box := geom.EmptyRect()
		for _, corner := range p.world().Corners() {
			at, _ := view.Camera.Project(corner)
			box = box.Extend(at)
		}
		if filled := max(box.Size().X/800, box.Size().Y/600); filled < 0.78 || box.Min.X < 0 || box.Min.Y < 0 || box.Max.X > 800 || box.Max.Y > 600 {
			t.Errorf("the box covers %v", box)
		}
	})
}

func TestSteadyFramingIgnoresTheAzimuth(t *testing.T) {
	var first scene.Camera
	for azimuth := 0.0; azimuth < 360; azimuth += 7 {
		p := testPlot(800, 600, azimuth, 26, "x", "y", longNames[0])
		p.Steady = true
		view, _ := p.Layout()
		if azimuth == 0 {
			first = view.Camera
		}
		if c := view.Camera; c.Center != first.Center || math.Abs(c.Scale-first.Scale) > 1e-6 {
			t.Fatalf("at %g the framing is %v × %g, not %v × %g", azimuth, c.Center, c.Scale, first.Center, first.Scale)
		}
	}
}

func TestAnySizeGivesAUsableCamera(t *testing.T) {
	for _, size := range []geom.Point{{X: 1, Y: 1}, {X: 30, Y: 2000}, {X: 2000, Y: 97}, {X: 100, Y: 100}, {X: 8000, Y: 6000}} {
		p := testPlot(size.X, size.Y, -55, 26, strings.Repeat("long ", 5000), "y", "z")
		p.Title = p.Axes[0].Name
		view, _ := p.Layout()
		if checkLabels(t, p, view); !(view.Camera.Scale > 0) {
			t.Errorf("at %v the scale is %g", size, view.Camera.Scale)
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	p := testPlot(800, 600, -55, 26, "x", "y", "z")
	for b.Loop() {
		p.Layout()
	}
}
