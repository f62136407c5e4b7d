package raster

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// castRay is the slow obvious renderer: it follows one ray past every triangle, and blends what it meets from the back.
// It knows flat and vertex colours, transparency, and lights that are fixed in the world.
func castRay(s *scene.Scene, x, y float64) [4]float64 {
	view := &s.Views[0]
	c := view.Camera
	right, up, back := c.Axes()
	through := c.Target.Add(right.Scale((x - c.Center.X) / c.Scale)).Add(up.Scale((c.Center.Y - y) / c.Scale))
	origin, direction := c.Eye, through.Sub(c.Eye)
	if c.Parallel {
		origin, direction = through.Add(back.Scale(100)), back.Scale(-100)
	}
	type hit struct {
		distance, alpha float64
		color           geom.Vector
	}
	rgb := func(c color.NRGBA) geom.Vector { return geom.V(float64(c.R), float64(c.G), float64(c.B)) }
	hits := []hit{{math.Inf(1), float64(s.Background.A) / 255, rgb(s.Background)}}
	for _, surface := range view.Surfaces {
		for _, t := range surface.Mesh.Triangles {
			a, b, c := surface.Mesh.Corners(t)
			normal, from := b.Sub(a).Cross(c.Sub(a)), origin.Sub(a)
			k := -1 / direction.Dot(normal)
			distance, wb, wc := k*from.Dot(normal), k*c.Sub(a).Dot(from.Cross(direction)), -k*b.Sub(a).Dot(from.Cross(direction))
			if !(distance > 1e-3 && wb >= 0 && wc >= 0 && wb+wc <= 1) {
				continue
			}
			own := rgb(surface.Color)
			if colors := surface.Mesh.Colors; surface.VertexColors {
				own = rgb(colors[t[0]]).Scale(1 - wb - wc).Add(rgb(colors[t[1]]).Scale(wb)).Add(rgb(colors[t[2]]).Scale(wc))
			}
			if !surface.Unlit {
				brightness := view.Lighting.Ambient
				for _, l := range view.Lighting.Lights {
					brightness += l.Strength * max(normal.Scale(k).Normalize().Dot(l.Direction.Normalize()), 0)
				}
				own = own.Scale(brightness)
			}
			hits = append(hits, hit{distance, 1 - surface.Transparency, own})
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(b.distance, a.distance) })
	var sum geom.Vector
	var alpha float64
	for _, h := range hits {
		sum, alpha = sum.Lerp(h.color, h.alpha), alpha+(255-alpha)*h.alpha
	}
	return [4]float64{sum.X, sum.Y, sum.Z, alpha}
}

// compareWithRays demands that pixels in smooth parts are right to a level or two, and those on edges to a few samples.
func compareWithRays(t *testing.T, s *scene.Scene, img *image.RGBA) {
	t.Helper()
	const n = 6
	var total float64
	for y := range s.Height {
		for x := range s.Width {
			mean, low, high := [4]float64{}, [4]float64{255, 255, 255, 255}, [4]float64{}
			for i := range n * n {
				// The grid is slanted, so that it has as many columns and rows as samples.
				a, b := float64(i%n), float64(i/n)
				for k, v := range castRay(s, float64(x)+(a+(b+0.5)/n)/n, float64(y)+(b+(n-0.5-a)/n)/n) {
					mean[k], low[k], high[k] = mean[k]+v/(n*n), min(low[k], v), max(high[k], v)
				}
			}
			for k, got := range img.Pix[img.PixOffset(x, y):][:4] {
				off := math.Abs(float64(got) - mean[k])
				// One sample may see a sliver that the rays missed, and a faint crease is not smoothed.
				if total += off; off > 17+0.45*(high[k]-low[k]) {
					t.Fatalf("pixel (%d, %d) is %v, want %.0f", x, y, img.RGBAAt(x, y), mean)
				}
			}
		}
	}
	if mean := total / float64(len(img.Pix)); mean > 0.8 {
		t.Errorf("channels are off by %.2f on average", mean)
	}
}

func TestRandomTrianglesMatchRayCasting(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 7))
		point := func() geom.Vector { return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
		paint := func() color.NRGBA {
			return color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
		}
		view := scene.View{Lighting: scene.Lighting{Ambient: 0.4, Lights: []scene.Light{{Direction: point(), Strength: 0.6}}}}
		for range 4 {
			m := &mesh.Mesh{}
			for i := range int32(3) {
				centre, size := point().Scale(0.5), []float64{0.1, 0.4, 2}[i]
				for range 3 {
					m.Positions, m.Colors = append(m.Positions, centre.Add(point().Scale(size))), append(m.Colors, paint())
				}
				m.Triangles = append(m.Triangles, mesh.Triangle{3 * i, 3*i + 1, 3*i + 2})
			}
			view.Surfaces = append(view.Surfaces, scene.Surface{Mesh: m, Material: scene.Material{
				Color: paint(), VertexColors: random.IntN(2) == 0, Unlit: random.IntN(2) == 0, Transparency: 0.3 * float64(random.IntN(3)*int(seed%2)),
			}})
		}
		s := stage(90, 70, 360*random.Float64(), 80*random.Float64(), view)
		switch camera := &s.Views[0].Camera; seed % 3 {
		case 0:
			camera.Parallel = true
		case 1:
			// Triangles pass behind this eye.
			camera.Eye = camera.Eye.Scale(0.2)
			s.Background = color.NRGBA{}
		}
		compareWithRays(t, s, render(t, s))
	}
}

func TestAFoldedMeshMatchesRayCasting(t *testing.T) {
	m := graph(8, func(x, y float64) float64 { return 0.6 * math.Sin(3*x) * math.Cos(2*y) })
	m.Normals = nil
	for _, transparency := range []float64{0, 0.4} {
		s := stage(70, 56, -50, 20, scene.View{
			Lighting: scene.Lighting{Ambient: 0.3, Lights: []scene.Light{{Direction: geom.V(1, -1, 2), Strength: 0.7}}},
			Surfaces: []scene.Surface{{Mesh: m, Material: scene.Material{Color: grey, Transparency: transparency}}},
		})
		compareWithRays(t, s, render(t, s))
	}
}

func TestACrowdOfTrianglesMatchesRayCasting(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for _, transparency := range []float64{0, 0.3} {
		m := &mesh.Mesh{}
		for i := range int32(300) {
			depth := random.NormFloat64()
			for range 3 {
				m.Positions = append(m.Positions, geom.V(random.NormFloat64(), random.NormFloat64(), depth+0.3*random.NormFloat64()))
				m.Colors = append(m.Colors, greens[int(i)%len(greens)])
			}
			m.Triangles = append(m.Triangles, mesh.Triangle{3 * i, 3*i + 1, 3*i + 2})
		}
		// Runs are measured by their boxes in the whole tile, however little of it the picture takes.
		s := fromAbove(only(m, scene.Material{VertexColors: true, Unlit: true, Transparency: transparency}))
		s.Width, s.Height, s.Views[0].Camera.Center = 24, 20, geom.P(30, 30)
		compareWithRays(t, s, render(t, s))
	}
}
