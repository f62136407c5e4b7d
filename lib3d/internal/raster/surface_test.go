package raster

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func level(x, y float64) float64 { return 0 }

func saddle(x, y float64) float64 { return x * y }

func only(m *mesh.Mesh, material scene.Material) scene.View {
	return scene.View{Surfaces: []scene.Surface{{Mesh: m, Material: material}}}
}

func expect(t *testing.T, img *image.RGBA, x, y int, want color.NRGBA, tolerance float64) {
	t.Helper()
	got := img.RGBAAt(x, y)
	for i, w := range []uint8{want.R, want.G, want.B, want.A} {
		if math.Abs(float64(img.Pix[img.PixOffset(x, y)+i])-float64(w)) > tolerance {
			t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got, want)
		}
	}
}

// darkness returns the area of a rectangle that is inked, if the ink has no green and the ground is white.
func darkness(img *image.RGBA, r image.Rectangle) (area float64) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			area += 1 - float64(img.RGBAAt(x, y).G)/255
		}
	}
	return area
}

func TestMeshesHaveNoSeams(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	// At 11, 41 and 161 samples, edges pass exactly through the centres of pixels.
	for _, n := range []int{2, 11, 41, 161, 400} {
		for _, jitter := range []float64{0, 0.4} {
			m := graph(n, saddle)
			for i := range m.Positions {
				m.Positions[i].X += jitter * random.Float64() / float64(n+10)
			}
			for _, material := range []scene.Material{flat(black), {Color: black, Transparency: 0.5}} {
				s := fromAbove(only(m, material))
				s.Views[0].Camera.Center = geom.P(100.5, 100.5)
				img, shade := render(t, s), uint8(255*material.Transparency)
				for p := range 150 * 150 {
					expect(t, img, 25+p%150, 25+p/150, color.NRGBA{shade, shade, shade, 255}, 1)
				}
			}
		}
	}
}

func TestCrossingSurfacesDoNotDependOnTheirOrder(t *testing.T) {
	for transparency, want := range map[float64][2]color.NRGBA{0: {blue, red}, 0.5: {{128, 64, 191, 255}, {191, 64, 128, 255}}} {
		up := scene.Surface{Mesh: graph(2, func(x, y float64) float64 { return x }), Material: flat(red)}
		down := scene.Surface{Mesh: graph(9, func(x, y float64) float64 { return -x }), Material: flat(blue)}
		up.Transparency, down.Transparency = transparency, transparency
		for _, surfaces := range [][]scene.Surface{{up, down}, {down, up}} {
			img := render(t, fromAbove(scene.View{Surfaces: surfaces}))
			expect(t, img, 99, 70, want[0], 1)
			expect(t, img, 100, 70, want[1], 1)
		}
	}
}

func TestTheLaterOfTwoCoplanarSurfacesWins(t *testing.T) {
	slope := func(x, y float64) float64 { return 0.3*x - 0.2*y }
	img := render(t, stage(200, 200, -60, 40, scene.View{Surfaces: []scene.Surface{{Mesh: graph(33, slope), Material: flat(red)}, {Mesh: graph(2, slope), Material: flat(blue)}}}))
	for p := range 40 * 40 {
		expect(t, img, 80+p%40, 80+p/40, blue, 0)
	}
}

func TestEdgesCoverTheirTrueArea(t *testing.T) {
	for _, width := range []float64{0.2, 1, 30.3} {
		sliver := &mesh.Mesh{Positions: []geom.Vector{{X: -1, Y: -1}, {X: -1 + width/80, Y: -1}, {X: 0.4137, Y: 1}}, Triangles: []mesh.Triangle{{0, 1, 2}}}
		img := render(t, fromAbove(only(sliver, flat(black))))
		if got, want := darkness(img, img.Rect), width*160/2; math.Abs(got-want) > 2 {
			t.Errorf("a triangle %g wide covers %.1f pixels, want %.1f", width, got, want)
		}
	}
}

func TestASpikeThinnerThanAPixelIsDrawn(t *testing.T) {
	m := graph(301, level)
	m.Positions[len(m.Positions)/2].Z = 1
	s := stage(200, 200, -60, 20, only(m, flat(black)))
	at, _ := s.Views[0].Camera.Project(geom.V(0, 0, 0.75))
	if area := darkness(render(t, s), image.Rect(90, int(at.Y)-5, 110, int(at.Y)+5)); area < 0.5 {
		t.Errorf("the spike covers %.2f pixels near its tip", area)
	}
}

func TestBothSidesAreLitAlikeWhateverTheNormalsSay(t *testing.T) {
	want := render(t, fromAbove(only(graph(5, level), scene.Material{Color: white}))).RGBAAt(100, 100)
	for name, change := range map[string]func(*mesh.Mesh){
		"no normals":       func(m *mesh.Mesh) { m.Normals = nil },
		"zero normals":     func(m *mesh.Mesh) { clear(m.Normals) },
		"reversed normals": func(m *mesh.Mesh) { m.Normals = m.Transform(geom.RotateX(180)).Normals },
		"from below":       func(m *mesh.Mesh) { *m = *m.Transform(geom.RotateX(180)) },
	} {
		m := graph(5, level)
		change(m)
		if got := render(t, fromAbove(only(m, scene.Material{Color: white}))).RGBAAt(100, 100); got != want || want.R < 200 || want.R == 255 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestSmoothNormalsFollowLambertsLaw(t *testing.T) {
	view := only(mesh.Sphere(1, 48), scene.Material{Color: white})
	view.Lighting = scene.Lighting{Lights: []scene.Light{{Direction: geom.V(0, 0, 1), FromCamera: true, Strength: 1, Color: red}}}
	img := render(t, fromAbove(view))
	for x := 100; x < 170; x++ {
		r := math.Hypot(float64(x)-99.5, 0.5) / 80
		expect(t, img, x, 100, color.NRGBA{uint8(255*math.Sqrt(1-r*r) + 0.5), 0, 0, 255}, 2)
	}
}

func TestRamps(t *testing.T) {
	colors := []color.NRGBA{black, white}
	across := func(ramp scene.Ramp) *image.RGBA {
		ramp.Colors = colors
		return render(t, fromAbove(only(graph(2, func(x, y float64) float64 { return x }), scene.Material{Ramp: &ramp, Unlit: true})))
	}
	mid := color.NRGBA{128, 128, 128, 255}
	img := across(scene.Ramp{Low: -0.5, High: 0.5})
	expect(t, img, 30, 100, black, 0)
	expect(t, img, 100, 100, mid, 2)
	expect(t, img, 170, 100, white, 0)
	img = across(scene.Ramp{Low: -1, High: 1, Banded: true})
	expect(t, img, 99, 100, black, 0)
	expect(t, img, 100, 100, white, 0)
	expect(t, across(scene.Ramp{Low: 3, High: 3}), 50, 100, mid, 1)
	// From −1 to 1 the short way is through the seam at ±1.1, where the ramp is black.
	expect(t, across(scene.Ramp{Low: -1.1, High: 1.1, Cyclic: true}), 100, 100, black, 1)
}

func TestTexturesAreCorrectInPerspective(t *testing.T) {
	s := stage(200, 200, -70, 30, only(graph(2, level), scene.Material{Texture: chequers(4, 1), Unlit: true}))
	camera := &s.Views[0].Camera
	camera.Eye = camera.Eye.Scale(0.4)
	img := render(t, s)
	for i := range 16 {
		want := []color.NRGBA{red, white}[(i%4+i/4)%2]
		if i == 0 {
			want = blue
		}
		at, _ := camera.Project(geom.V(-0.75+0.5*float64(i%4), 0.75-0.5*float64(i/4), 0))
		expect(t, img, int(at.X), int(at.Y), want, 0)
	}
}

func TestAFineTextureAveragesOut(t *testing.T) {
	img := render(t, fromAbove(only(graph(2, level), scene.Material{Texture: chequers(640, 1), Unlit: true})))
	expect(t, img, 77, 93, color.NRGBA{255, 128, 128, 255}, 2)
}

func TestModelsFarFromTheOriginLoseNothing(t *testing.T) {
	m := graph(20, saddle)
	want := render(t, stage(120, 120, -60, 30, only(m, scene.Material{Color: grey})))
	toData := geom.Translate(geom.V(4e6, 0, 0)).Mul(geom.Scale(geom.V(1, 1e-9, 1e6)))
	view := only(m.Transform(toData), scene.Material{Color: grey})
	view.Surfaces[0].Model, _ = toData.Inverse()
	// Unit normals in such units are all but parallel, so only the outline can be compared.
	if got, want := darkness(render(t, stage(120, 120, -60, 30, view)), want.Rect), darkness(want, want.Rect); math.Abs(got/want-1) > 0.02 {
		t.Errorf("darkness is %.0f, want %.0f", got, want)
	}
}

func TestCornersThatAreNotFiniteLeaveHoles(t *testing.T) {
	m := graph(9, level)
	m.Positions[40].Z, m.Positions[0].X = math.NaN(), math.Inf(1)
	img := render(t, fromAbove(only(m, flat(red))))
	expect(t, img, 100, 100, white, 0)
	expect(t, img, 150, 100, red, 0)
}

func TestADeepZoomStaysExact(t *testing.T) {
	s := fromAbove(only(graph(2, level), flat(red)))
	s.Views[0].Camera.Scale, s.Views[0].Camera.Center.X = 1e7, 100-1e7
	img := render(t, s)
	expect(t, img, 99, 50, red, 0)
	expect(t, img, 100, 50, white, 0)
}

func TestBytesDoNotDependOnCoresOrOnEarlierPictures(t *testing.T) {
	s := plot(150)
	v := &s.Views[0]
	v.Surfaces = append(v.Surfaces, scene.Surface{Mesh: graph(100, saddle), Material: scene.Material{Color: red, Transparency: 0.5}})
	v.Lines = []scene.Line{{Points: net(graph(12, peak)), Stroke: scene.Stroke{Color: black, Width: 1}, Hidden: scene.Dashed}}
	v.Markers = []scene.Markers{{Points: graph(9, peak).Positions, Size: 7, Color: blue}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := render(t, s)
	for _, cores := range []int{2, 3, 8} {
		runtime.GOMAXPROCS(cores)
		Release(render(t, plot(10*cores)))
		if !bytes.Equal(render(t, s).Pix, want.Pix) {
			t.Errorf("the picture differs on %d cores", cores)
		}
	}
}

func TestViewsKeepToTheirViewportsAtAnyScale(t *testing.T) {
	view := fromAbove(only(graph(2, level), flat(red))).Views[0]
	view.Viewport, view.Camera.Center = image.Rect(30, 20, 130, 90), geom.P(0, 0)
	img := render(t, &scene.Scene{Width: 150, Height: 100, Scale: 2, Background: white, Views: []scene.View{view}})
	if got := darkness(img, img.Rect); img.Rect.Dx() != 300 || got != 160*140 || got != darkness(img, image.Rect(60, 40, 220, 180)) {
		t.Errorf("%v has %g red pixels", img.Rect, got)
	}
}

func TestRenderRefusesBadSizesAndStopsWhenCancelled(t *testing.T) {
	for _, size := range []int{0, -1, MaxSide + 1} {
		if _, err := Render(context.Background(), &scene.Scene{Width: size, Height: 1}); err == nil {
			t.Errorf("a width of %d was accepted", size)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := Render(ctx, plot(3)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoisyDataDoesNotDependOnCoresEither(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	m := graph(120, level)
	for i := range m.Positions {
		m.Positions[i].Z = 0.3 * random.Float64()
	}
	m.Normals = nil
	s := stage(100, 100, -60, 25, only(m, scene.Material{Color: grey}))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := render(t, s)
	runtime.GOMAXPROCS(3)
	if !bytes.Equal(render(t, s).Pix, want.Pix) {
		t.Error("the picture differs")
	}
}

func TestManyFaintLayersAllCount(t *testing.T) {
	const layers, opacity = 70, 10.0 / 255
	var view scene.View
	for i := range layers {
		z := float64(i*29%layers) / layers
		view.Surfaces = append(view.Surfaces, scene.Surface{
			Mesh: graph(2, func(x, y float64) float64 { return z }), Material: scene.Material{Color: black, Unlit: true, Transparency: 1 - opacity},
		})
	}
	s := fromAbove(view)
	s.Views[0].Camera.Center.X += 0.5
	img, want := render(t, s), 255*math.Pow(1-opacity, layers)
	inside, edge := float64(img.RGBAAt(100, 60).R), float64(img.RGBAAt(20, 60).R)
	if math.Abs(inside-want) > 1 || math.Abs(edge-(want+255)/2) > 1 {
		t.Errorf("got %v inside and %v on the edge, want %.1f and %.1f", inside, edge, want, (want+255)/2)
	}
}
