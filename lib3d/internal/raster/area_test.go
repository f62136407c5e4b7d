package raster

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// clippedArea returns the area of a triangle within one pixel, by cutting it with the pixel's four sides.
func clippedArea(triangle []geom.Vector, x, y float64) (area float64) {
	for _, side := range []geom.Plane{
		{Normal: geom.V(1, 0, 0), Offset: x}, {Normal: geom.V(-1, 0, 0), Offset: -x - 1},
		{Normal: geom.V(0, 1, 0), Offset: y}, {Normal: geom.V(0, -1, 0), Offset: -y - 1},
	} {
		triangle = side.ClipPolygon(triangle)
	}
	for i, p := range triangle {
		area += p.Cross(triangle[(i+1)%len(triangle)]).Z / 2
	}
	return math.Abs(area)
}

func TestAnAreaCoversEachPixelByItsShare(t *testing.T) {
	const size = 140
	random := rand.New(rand.NewPCG(3, 4))
	// The camera puts (x, y) on the pixel (x, −y).
	camera := scene.Camera{Eye: geom.V(0, 0, 1), Parallel: true, Scale: 1}
	for range 8 {
		point := func() geom.Vector { return geom.V(200*random.Float64()-30, 30-200*random.Float64(), 0) }
		a, b, c := point(), point(), point()
		// Two triangles that share no vertices must still show no seam.
		m := &mesh.Mesh{Positions: []geom.Vector{a, b, b.Lerp(c, 0.4), a, b.Lerp(c, 0.4), c}, Triangles: []mesh.Triangle{{0, 1, 2}, {3, 4, 5}}}
		view := scene.View{Camera: camera, Areas: []scene.Area{{Mesh: m, Color: color.NRGBA{A: 255}}}}
		img, err := Render(t.Context(), &scene.Scene{Width: size, Height: size, Views: []scene.View{view}})
		if err != nil {
			t.Fatal(err)
		}
		for p := range size * size {
			x, y := p%size, p/size
			want := 255 * clippedArea([]geom.Vector{a, b, c}, float64(x), float64(-y-1))
			if got := float64(img.RGBAAt(x, y).A); math.Abs(got-want) > 2 {
				t.Fatalf("pixel (%d, %d) of %v, %v, %v has %g, not %g", x, y, a, b, c, got, want)
			}
		}
	}
}
