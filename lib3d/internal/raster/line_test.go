package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func line(width float64, points ...geom.Vector) []scene.Line {
	return []scene.Line{{Points: points, Stroke: scene.Stroke{Color: black, Width: width}}}
}

func inkOf(t *testing.T, s *scene.Scene) float64 {
	img := render(t, s)
	return darkness(img, img.Rect)
}

func TestLinesHaveTheirWidthAtEveryAngle(t *testing.T) {
	for _, width := range []float64{0.4, 1, 2.5, 7} {
		for angle := 0.0; angle < 180; angle += 13 {
			end := geom.Direction(angle, 0)
			want := 160*width + math.Pi*width*width/4
			if got := inkOf(t, fromAbove(scene.View{Lines: line(width, end, end.Scale(-1))})); math.Abs(got/want-1) > 0.03 {
				t.Errorf("width %g at %g°: %.1f pixels, want %.1f", width, angle, got, want)
			}
		}
	}
}

func TestALineOnASurfaceKeepsItsWholeWidth(t *testing.T) {
	circle := curve(300, func(sin, cos float64) geom.Vector { return geom.V(0.9*cos, 0.9*sin, 0.81*sin*cos) })
	for _, material := range []scene.Material{flat(white), {Color: white, Unlit: true, Transparency: 0.3}} {
		for azimuth := 0.0; azimuth < 180; azimuth += 37 {
			view := scene.View{Lines: line(3, circle...)}
			want := inkOf(t, stage(300, 300, azimuth, 58, view))
			view.Surfaces = only(graph(16, saddle), material).Surfaces
			if got := inkOf(t, stage(300, 300, azimuth, 58, view)); math.Abs(got/want-1) > 0.002 {
				t.Errorf("from %g°: %.1f pixels, want %.1f", azimuth, got, want)
			}
		}
	}
}

func TestWhatBecomesOfAHiddenLine(t *testing.T) {
	for hidden, want := range map[scene.Hidden][2]float64{scene.Dropped: {0, 0}, scene.Dashed: {50, 80}, scene.Shown: {280, 280}} {
		view := only(graph(3, level), scene.Material{Blank: true})
		view.Lines = line(2, geom.V(-2, 0, -0.1), geom.V(2, 0, -0.1))
		view.Lines[0].Hidden = hidden
		img := render(t, fromAbove(view))
		if got := darkness(img, image.Rect(30, 90, 170, 110)); got < want[0] || got > want[1] {
			t.Errorf("kind %d: %.1f pixels, want %v", hidden, got, want)
		}
		expect(t, img, 19, 100, black, 0)
		if hidden == scene.Dropped {
			expect(t, img, 20, 100, white, 0)
		}
	}
}

func TestABlankSurfaceUnderItsOutlineLooksTheSameWithoutSamples(t *testing.T) {
	m := graph(9, saddle)
	view := only(m, scene.Material{Blank: true})
	view.Lines = line(1, net(m)...)
	paper := scene.Rectangle(geom.Rect{Max: geom.P(200, 200)})
	paper.Fill = blue
	view.Backdrop = []scene.Shape{paper}
	want := render(t, stage(200, 200, -60, 60, view))
	view.Surfaces[0].Outline = 1
	img := render(t, stage(200, 200, -60, 60, view))
	changed := 0
	for i, level := range want.Pix {
		if d := int(img.Pix[i]) - int(level); max(d, -d) > 2*255/samplesPerPixel {
			changed++
		}
	}
	// A few are where a hidden line ends right beside the outline.
	if changed > 30 {
		t.Errorf("%d channels of pixels changed by more than two samples' worth", changed)
	}
}

func TestARingPassesBehindASphere(t *testing.T) {
	view := only(mesh.Sphere(1, 48), flat(red))
	view.Lines = line(3, curve(90, func(sin, cos float64) geom.Vector { return geom.V(1.4*cos, 1.4*sin, 0) })...)
	s := stage(200, 200, 0, 20, view)
	img := render(t, s)
	for x, want := range map[float64]color.NRGBA{1.4: black, -1.4: red} {
		at, _ := s.Views[0].Camera.Project(geom.Vector{X: x})
		expect(t, img, int(at.X), int(at.Y), want, 0)
	}
}

func TestATranslucentSurfaceVeilsOnlyWhatIsBehindIt(t *testing.T) {
	view := only(graph(3, level), scene.Material{Color: red, Unlit: true, Transparency: 0.5})
	view.Lines = line(4, geom.V(-1, 0, -1), geom.V(1, 0, 1))
	img := render(t, fromAbove(view))
	expect(t, img, 60, 100, color.NRGBA{128, 0, 0, 255}, 1)
	expect(t, img, 140, 100, black, 0)
}

func TestJointsOfATranslucentLineAreNoDarker(t *testing.T) {
	view := scene.View{Lines: line(4, geom.V(-1, 0, 0), geom.V(0, 0, 0), geom.V(0, 1, 0))}
	view.Lines[0].Color.A = 128
	expect(t, render(t, fromAbove(view)), 99, 99, color.NRGBA{127, 127, 127, 255}, 1)
}

func TestTheNearerOfTwoLinesIsOnTop(t *testing.T) {
	view := scene.View{Lines: append(line(4, geom.V(-1, 0, 0.5), geom.V(1, 0, 0.5)), line(4, geom.V(0, -1, 0), geom.V(0, 1, 0))...)}
	view.Lines[0].Colors = []color.NRGBA{red, blue}
	expect(t, render(t, fromAbove(view)), 100, 100, color.NRGBA{127, 0, 128, 255}, 2)
}

func TestDashesAndArrowheads(t *testing.T) {
	view := scene.View{Lines: line(2, geom.V(-1, 0, 0), geom.V(0, 0, 0), geom.V(1, 0, 0))}
	view.Lines[0].Dash = [2]float64{6, 10}
	if got := inkOf(t, fromAbove(view)); math.Abs(got-120) > 3 {
		t.Errorf("dashes cover %.1f pixels, want 120", got)
	}
	view.Lines[0].Dash, view.Lines[0].Head = [2]float64{}, 20
	if got := darkness(render(t, fromAbove(view)), image.Rect(160, 0, 200, 200)); math.Abs(got-140) > 3 {
		t.Errorf("the head covers %.1f pixels, want 140", got)
	}
}

func TestALineThroughTheEyesPlaneIsClipped(t *testing.T) {
	s := stage(200, 200, 0, 0, scene.View{Lines: line(2, geom.V(0, 0, -0.5), geom.V(50, 0, -0.5))})
	img := render(t, s)
	expect(t, img, 100, 199, black, 0)
	if got := darkness(img, image.Rect(0, 0, 200, 130)); got != 0 {
		t.Errorf("%g pixels are drawn above the far end", got)
	}
}

func TestAMarkerShowsWholeOrNotAtAll(t *testing.T) {
	dome := graph(41, func(x, y float64) float64 { return 1 - x*x - y*y })
	for point, want := range map[geom.Vector]float64{{Z: 1}: math.Pi * 36, {X: 0.3, Y: -0.6, Z: 0.55}: math.Pi * 36, {Z: 0.5}: 0} {
		view := only(dome, flat(white))
		view.Markers = []scene.Markers{{Points: []geom.Vector{point}, Size: 12, Color: black}}
		if got := inkOf(t, stage(300, 300, -60, 25, view)); math.Abs(got-want) > 1.5 {
			t.Errorf("the marker at %v covers %.1f pixels, want %.1f", point, got, want)
		}
	}
}

func TestNearerMarkersCoverFartherOnesOfAnySet(t *testing.T) {
	img := render(t, fromAbove(scene.View{Markers: []scene.Markers{
		{Points: []geom.Vector{{X: -0.5, Z: 1}, {X: 0.5, Z: -1}}, Size: 10, Color: red},
		{Points: []geom.Vector{{X: -0.5}, {X: 0.5}}, Size: 10, Color: blue},
	}}))
	expect(t, img, 60, 100, red, 0)
	expect(t, img, 140, 100, blue, 0)
}

func TestShapesAndTheirOrder(t *testing.T) {
	disc := scene.Circle(geom.P(100.3, 90.6), 70)
	disc.Fill = black
	if got, want := inkOf(t, fromAbove(scene.View{Overlay: []scene.Shape{disc}})), 24*70*70*math.Sin(math.Pi/24); math.Abs(got-want) > 5 {
		t.Errorf("the disc covers %.1f pixels, want %.1f", got, want)
	}
	swatch := scene.Rectangle(geom.Rect{Min: geom.P(90.2, 90.2), Max: geom.P(130.2, 130.2)})
	swatch.Image, swatch.Stroke = chequers(2, 1), scene.Stroke{Color: black, Width: 1}
	view := only(graph(2, level).Transform(geom.Scale(geom.V(0.5, 0.5, 1))), flat(grey))
	view.Backdrop, view.Overlay = []scene.Shape{disc}, []scene.Shape{swatch}
	img := render(t, fromAbove(view))
	for x, want := range map[int]color.NRGBA{50: black, 89: grey, 90: black, 92: blue, 120: white} {
		expect(t, img, x, 100, want, 0)
	}
}

func TestLabelsMatchThoseDrawnAlone(t *testing.T) {
	label := scene.Label{Text: `\theta = 10^{-3}`, Size: 30, Color: black, Halo: red, At: geom.P(20, 70), Angle: 10}
	img, want := render(t, fromAbove(scene.View{Labels: []scene.Label{label}})), render(t, fromAbove(scene.View{}))
	for _, stamp := range label.Stamps() {
		draw.DrawMask(want, stamp.Bounds(), image.NewUniform(stamp.Color), image.Point{}, stamp.Mask, stamp.Mask.Rect.Min, draw.Over)
	}
	for p := range 200 * 200 {
		expect(t, img, p%200, p/200, color.NRGBA(want.RGBAAt(p%200, p/200)), 2)
	}
}

func TestWildNumbersDrawWithoutAPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	wild := func() float64 {
		odd := []float64{0, 1, -1, 1e-300, 1e5, -1e9, 1e30, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
		if i := random.IntN(4 * len(odd)); i < len(odd) {
			return odd[i]
		}
		return random.NormFloat64()
	}
	for range 400 {
		m, shape := &mesh.Mesh{}, scene.Shape{Fill: red, Image: chequers(2, 1), Closed: true}
		for i := range int32(6) {
			m.Positions, m.Normals = append(m.Positions, geom.V(wild(), wild(), wild())), append(m.Normals, geom.V(wild(), wild(), wild()))
			m.UVs, m.Triangles = append(m.UVs, mesh.UV{U: float32(wild()), V: float32(wild())}), append(m.Triangles, mesh.Triangle{i, (i + 1) % 6, random.Int32N(6)})
			shape.Points = append(shape.Points, geom.P(40*wild(), 40*wild()))
		}
		shape.Stroke = scene.Stroke{Color: black, Width: 3 * wild(), Dash: [2]float64{wild(), wild()}, Head: 9 * wild()}
		s := stage(70, 50, 30, 30, scene.View{
			Surfaces: []scene.Surface{
				{Mesh: m, Material: scene.Material{Ramp: &scene.Ramp{Colors: greens, Low: wild(), High: wild(), Cyclic: wild() > 0}, Transparency: wild()}},
				{Mesh: m, Material: scene.Material{Texture: shape.Image}},
			},
			Lines:   []scene.Line{{Points: m.Positions, Stroke: shape.Stroke, Hidden: scene.Dashed}},
			Markers: []scene.Markers{{Points: m.Positions, Size: 5 * wild(), Color: blue, Rim: red}},
			Overlay: []scene.Shape{shape},
			Labels:  []scene.Label{{Text: "x^2", Size: min(9*wild(), 99), At: shape.Points[0], Angle: wild(), Color: black, Halo: white}},
		})
		s.Views[0].Camera.Scale *= wild()
		s.Views[0].Camera.Center.X *= wild()
		Release(render(t, s))
	}
}

func TestAPileOfLinesLooksAsItsPartsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	var points []geom.Vector
	for range 3000 {
		points = append(points, geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(0.4))
	}
	wall := []scene.Surface{{Mesh: graph(3, func(x, y float64) float64 { return 2*x + 0.5 }), Material: flat(red)}}
	whole := render(t, fromAbove(scene.View{Surfaces: wall, Lines: line(2, points...)}))
	// With so few pieces at a time, none is passed over. Each pixel takes the darkest of the parts.
	want := render(t, fromAbove(scene.View{Surfaces: wall}))
	for i := 0; i+1 < len(points); i += 60 {
		part := render(t, fromAbove(scene.View{Surfaces: wall, Lines: line(2, points[i:min(i+61, len(points))]...)}))
		for k, level := range part.Pix {
			want.Pix[k] = min(want.Pix[k], level)
		}
	}
	for k, level := range whole.Pix {
		if off := int(level) - int(want.Pix[k]); off < -1 || off > 2 {
			t.Fatalf("pixel (%d, %d) is off by %d", k/4%200, k/800, off)
		}
	}
}

func TestAVeryFineLineLooksTheSame(t *testing.T) {
	ring := func(n int) *image.RGBA {
		return render(t, fromAbove(scene.View{Lines: line(2, curve(n, func(sin, cos float64) geom.Vector { return geom.V(cos, sin, 0) })...)}))
	}
	want := ring(2000)
	for k, level := range ring(leastFineLine).Pix {
		if off := int(level) - int(want.Pix[k]); off < -2 || off > 2 {
			t.Fatalf("pixel (%d, %d) is off by %d", k/4%200, k/800, off)
		}
	}
}
