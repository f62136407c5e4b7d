package pdf

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/pdf/pdftest"
	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{220, 40, 30, 255}
	blue  = color.NRGBA{20, 90, 200, 255}
)

// sceneOf shows x from −3 to 3 and y from −2 to 2, from above.
func sceneOf(view scene.View) *scene.Scene {
	view.Camera = scene.Camera{Eye: geom.V(0, 0, 9), Parallel: true, Center: geom.P(150, 100), Scale: 50}
	return &scene.Scene{Width: 300, Height: 200, Scale: 4, Background: white, Views: []scene.View{view}}
}

func saved(t *testing.T, s *scene.Scene) (path string, data []byte) {
	t.Helper()
	var file bytes.Buffer
	if err := Write(context.Background(), &file, s); err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), "scene.pdf")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, file.Bytes()
}

func flatView() scene.View {
	fan := &mesh.Mesh{
		Positions: []geom.Vector{{}, {X: 2}, {X: 1, Y: 1.5}, {X: -1, Y: 1}, {X: -2, Y: -1}},
		Triangles: []mesh.Triangle{{0, 1, 2}, {0, 3, 2}, {0, 3, 4}},
	}
	view := scene.View{
		Surfaces: []scene.Surface{
			{Mesh: fan, Material: scene.Material{Color: red, Unlit: true}},
			{Mesh: fan, Model: geom.RotateZ(70), Material: scene.Material{Color: blue, Unlit: true, Transparency: 0.5}},
		},
		Lines: []scene.Line{
			{Points: []geom.Vector{{X: -3.3, Y: 1}, {Y: 0.5}, {X: 2.5, Y: 1.5}}, Stroke: scene.Stroke{Color: black, Width: 4, Dash: [2]float64{12, 7}, Head: 20}},
			{Points: []geom.Vector{{X: -2, Y: 1.8}, {X: 2, Y: -0.5}}, Stroke: scene.Stroke{Color: blue, Width: 3}},
			{Points: []geom.Vector{{X: -2, Z: -1}, {X: 2, Y: 1, Z: -1}}, Stroke: scene.Stroke{Color: black, Width: 3}},
		},
	}
	for symbol := scene.Disc; symbol <= scene.Star; symbol++ {
		x := 0.7*float64(symbol) - 2.5
		view.Markers = append(view.Markers,
			scene.Markers{Points: []geom.Vector{{X: x, Y: -1.6}}, Symbol: symbol, Size: 18, Color: red, Rim: black},
			scene.Markers{Points: []geom.Vector{{X: x, Y: -1}}, Symbol: symbol, Size: 18, Color: blue, Hollow: true, Core: white},
			scene.Markers{Points: []geom.Vector{{X: x, Y: 0.2}}, Symbol: symbol, Size: 18, Color: black, Hollow: true})
	}
	return view
}

func textView() scene.View {
	paper := scene.Circle(geom.P(200, 150), 45)
	paper.Fill = blue
	return scene.View{Backdrop: []scene.Shape{paper}, Labels: []scene.Label{
		{Text: `$\int_0^1 \left(\frac{\partial f}{\partial x}\right) = \sqrt[3]{\vec{\mathbf v}}\,\mathcal{A}$`, Size: 24, Color: black, At: geom.P(40, 10)},
		{Text: `AVATAR (naïve) \\ 温 \mathbb{A}`, Size: 16, Color: red, At: geom.P(10, 90)},
		{Text: "Turned", Size: 20, Color: black, Halo: white, At: geom.P(160, 160), Angle: 30},
	}}
}

func shadedView() scene.View {
	swatch := scene.Rectangle(geom.Rect{Min: geom.P(260, 20), Max: geom.P(280, 180)})
	swatch.Image = &image.Gray{Pix: []byte{0, 0, 0, 0, 200, 200, 200, 200}, Stride: 1, Rect: image.Rect(0, 0, 1, 8)}
	return scene.View{
		Surfaces: []scene.Surface{
			{Mesh: mesh.Cube(2), Model: geom.Rotate(geom.V(1, 2, 0), 50), Material: scene.Material{Color: red}},
			{Mesh: mesh.Cube(1), Model: geom.Translate(geom.V(-1.2, 0.5, 3)), Material: scene.Material{Color: blue, Transparency: 0.5}},
		},
		Lines:   []scene.Line{{Points: []geom.Vector{{X: -2.5, Y: 0.5}, {X: 2}}, Stroke: scene.Stroke{Color: black, Width: 3}}},
		Overlay: []scene.Shape{swatch},
	}
}

func TestPopplerDrawsWhatTheRasteriserDoes(t *testing.T) {
	for name, view := range map[string]scene.View{"flat": flatView(), "text": textView(), "shaded": shadedView()} {
		t.Run(name, func(t *testing.T) {
			s := sceneOf(view)
			path, data := saved(t, s)
			want, err := raster.Render(context.Background(), s)
			if err != nil {
				t.Fatal(err)
			}
			pdftest.Match(t, path, want, 16, 32)
			if holdsImage := bytes.Contains(data, []byte("/Subtype/Image")); holdsImage != (name == "shaded") {
				t.Errorf("holds an image: %t", holdsImage)
			}
			if _, again := saved(t, s); !bytes.Equal(data, again) {
				t.Error("the bytes differ from one time to the next")
			}
		})
	}
}

func TestTextIsEmbeddedAndSearchable(t *testing.T) {
	path, data := saved(t, sceneOf(textView()))
	found := pdftest.Run(t, "pdftotext", "-raw", path, "-")
	for _, want := range []string{`AVATAR (naïve) \ 温 𝔸`, "∫", "∂f", "Turned"} {
		if strings.Count(found, want) != 1 {
			t.Errorf("%q is not found once in %q", want, found)
		}
	}
	fonts := strings.Split(strings.TrimSpace(pdftest.Run(t, "pdffonts", path)), "\n")[2:]
	whole := regexp.MustCompile(`^[A-Z]{6}\+DejaVu.* yes yes yes `)
	for _, font := range fonts {
		if !whole.MatchString(font) {
			t.Errorf("not an embedded subset with a map to Unicode: %s", font)
		}
	}
	if len(fonts) < 3 || len(data) > 20_000 {
		t.Errorf("%d fonts in %d bytes", len(fonts), len(data))
	}
}
