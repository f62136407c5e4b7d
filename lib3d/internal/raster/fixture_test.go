package raster

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{0, 0, 0, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
	grey  = color.NRGBA{200, 200, 200, 255}

	greens = []color.NRGBA{{68, 1, 84, 255}, {59, 82, 139, 255}, {33, 145, 140, 255}, {94, 201, 98, 255}, {253, 231, 37, 255}}
)

// graph returns z = f(x, y) over [−1, 1]² at n × n samples, with smooth normals.
func graph(n int, f func(x, y float64) float64) *mesh.Mesh {
	m := &mesh.Mesh{}
	for j := range n {
		for i := range n {
			x, y := 2*float64(i)/float64(n-1)-1, 2*float64(j)/float64(n-1)-1
			const h = 1e-6
			m.Positions = append(m.Positions, geom.V(x, y, f(x, y)))
			m.Normals = append(m.Normals, geom.V(f(x-h, y)-f(x+h, y), f(x, y-h)-f(x, y+h), 2*h).Normalize())
			m.UVs = append(m.UVs, mesh.UV{U: float32(x+1) / 2, V: float32(y+1) / 2})
			if v, row := int32(j*n+i), int32(n); i > 0 && j > 0 {
				m.Triangles = append(m.Triangles, mesh.Triangle{v - row - 1, v - row, v}, mesh.Triangle{v - row - 1, v, v - 1})
			}
		}
	}
	return m
}

// net returns the rows and columns of a graph's samples.
func net(m *mesh.Mesh) []geom.Vector {
	n := int(math.Sqrt(float64(len(m.Positions))))
	var points []geom.Vector
	for j := range n {
		points = append(append(points, m.Positions[j*n:(j+1)*n]...), scene.Break)
		for i := range n {
			points = append(points, m.Positions[i*n+j])
		}
		points = append(points, scene.Break)
	}
	return points
}

func curve(n int, f func(sin, cos float64) geom.Vector) []geom.Vector {
	points := make([]geom.Vector, n+1)
	for i := range points {
		points[i] = f(geom.SinCos(360 * float64(i) / float64(n)))
	}
	return points
}

func peak(x, y float64) float64 {
	r := 10 * math.Hypot(x, y)
	return math.Cos(r/1.5)*math.Exp(-r/5) - 0.3
}

func flat(c color.NRGBA) scene.Material { return scene.Material{Color: c, Unlit: true} }

// stage returns a white scene whose camera sees the cube [−1, 1]³ from the given angles.
func stage(width, height int, azimuth, elevation float64, view scene.View) *scene.Scene {
	view.Camera = scene.Camera{
		Eye: geom.Direction(azimuth, elevation).Scale(7), Center: geom.P(float64(width)/2, float64(height)/2), Scale: 0.34 * float64(height),
	}
	return &scene.Scene{Width: width, Height: height, Background: white, Views: []scene.View{view}}
}

// fromAbove returns a scene of 200 × 200 pixels, 80 to the unit, seen in parallel down the z axis.
func fromAbove(view scene.View) *scene.Scene {
	s := stage(200, 200, -90, 90, view)
	s.Views[0].Camera.Parallel, s.Views[0].Camera.Scale = true, 80
	return s
}

// plot returns a coloured graph before panes, grid lines and labels: the work of an ordinary figure.
func plot(n int) *scene.Scene {
	m := graph(n, peak)
	if n > 600 {
		m.Normals = nil
	}
	ramp := &scene.Ramp{Colors: greens, Low: -0.72, High: 0.7}
	s := stage(800, 600, -60, 28, scene.View{Surfaces: []scene.Surface{{Mesh: m, Material: scene.Material{Ramp: ramp}}}})
	v := &s.Views[0]
	for _, wall := range []func(a, b float64) geom.Vector{
		func(a, b float64) geom.Vector { return geom.V(a, b, -0.75) },
		func(a, b float64) geom.Vector { return geom.V(-1, a, 0.75*b) },
		func(a, b float64) geom.Vector { return geom.V(a, 1, 0.75*b) },
	} {
		at := func(a, b float64) geom.Point { p, _ := v.Camera.Project(wall(a, b)); return p }
		v.Backdrop = append(v.Backdrop, scene.Shape{Points: []geom.Point{at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, Fill: color.NRGBA{246, 246, 248, 255}})
		for k := -1.0; k <= 1; k += 0.5 {
			stroke := scene.Stroke{Color: grey, Width: 1}
			v.Backdrop = append(v.Backdrop,
				scene.Shape{Points: []geom.Point{at(k, -1), at(k, 1)}, Stroke: stroke}, scene.Shape{Points: []geom.Point{at(-1, k), at(1, k)}, Stroke: stroke})
			v.Labels = append(v.Labels, scene.Label{Text: fmt.Sprint(10 * k), Size: 13, Color: black, At: at(k, -1.1), Anchor: geom.P(0.5, 0.5)})
		}
	}
	return s
}

func render(t testing.TB, s *scene.Scene) *image.RGBA {
	t.Helper()
	img, err := Render(context.Background(), s)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// chequers returns a red and white board whose top left square is blue.
func chequers(size, square int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			img.Set(x, y, []color.NRGBA{red, white}[(x/square+y/square)%2])
			if x < square && y < square {
				img.Set(x, y, blue)
			}
		}
	}
	return img
}
