package raster

import (
	"context"
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func rampScene(m *mesh.Mesh, values []float64) *scene.Scene {
	material := scene.Material{Ramp: &scene.Ramp{Colors: greens, Low: -1, High: 1}, Values: values}
	return stage(240, 180, -55, 26, scene.View{Surfaces: []scene.Surface{{Mesh: m, Material: material}}})
}

func coarsen(t *testing.T, m *mesh.Mesh) *mesh.Mesh {
	s := rampScene(m, nil)
	surface, err := newView(s, &s.Views[0]).coarsened(context.Background(), s.Views[0].Surfaces[0])
	if err != nil {
		t.Fatal(err)
	}
	return surface.Mesh
}

// troubled has a crease, a cone's tip, a step and a spike of one sample. Its side is not a multiple of a block's.
func troubled() (m *mesh.Mesh, spike geom.Vector) {
	m = graph(402, func(x, y float64) float64 { return 0.3*peak(x, y) + 0.2*math.Abs(x-y/3) + 0.1*math.Floor(x+y) })
	m.Positions[402*101+302].Z = 0.9
	return m, m.Positions[402*101+302]
}

func TestCoarseNetIsWholeAndKeepsItsSpike(t *testing.T) {
	fine, spike := troubled()
	coarse := coarsen(t, fine)
	if len(coarse.Triangles) > len(fine.Triangles)/4 {
		t.Fatalf("%d of %d triangles are left", len(coarse.Triangles), len(fine.Triangles))
	}
	edges, area, hasSpike := map[[2]int32]int{}, 0.0, false
	for _, triangle := range coarse.Triangles {
		a, b, c := coarse.Corners(triangle)
		area, hasSpike = area+b.Sub(a).Cross(c.Sub(a)).Z/2, hasSpike || a == spike || b == spike || c == spike
		for i, v := range triangle {
			edges[[2]int32{v, triangle[(i+1)%3]}]++
		}
	}
	if math.Abs(area-4) > 1e-9 || !hasSpike {
		t.Errorf("the triangles cover an area of %v; the spike is kept: %v", area, hasSpike)
	}
	for edge, count := range edges {
		middle := coarse.Positions[edge[0]].Lerp(coarse.Positions[edge[1]], 0.5)
		if onRim := max(math.Abs(middle.X), math.Abs(middle.Y)) == 1; count != 1 || edges[[2]int32{edge[1], edge[0]}] == 0 != onRim {
			t.Fatalf("there is a crack at %v", middle)
		}
	}
}

func TestCoarseNetLooksTheSame(t *testing.T) {
	m, _ := troubled()
	heights := make([]float64, len(m.Positions))
	for i, p := range m.Positions {
		heights[i] = p.Z
	}
	// A surface with values of its own is always drawn whole.
	coarse, _ := Render(context.Background(), rampScene(m, nil))
	fine, _ := Render(context.Background(), rampScene(m, heights))
	var sum, worst float64
	for i := range fine.Pix {
		difference := math.Abs(float64(fine.Pix[i]) - float64(coarse.Pix[i]))
		sum, worst = sum+difference, max(worst, difference)
	}
	// An edge that moves by an eighth of a pixel changes a pixel by an eighth of its contrast.
	if mean := sum / float64(len(fine.Pix)); mean > 0.1 || worst > 40 {
		t.Errorf("levels differ by %.3f on average and %v at worst", mean, worst)
	}
}

func TestOnlySmoothNetsAreCoarsened(t *testing.T) {
	noisy := graph(400, func(x, y float64) float64 { return 0.01 * math.Sin(1e4*x*y) })
	scrambled := graph(400, peak)
	scrambled.Triangles[9000][1] += 7
	for name, m := range map[string]*mesh.Mesh{"noisy": noisy, "scrambled": scrambled} {
		if coarsen(t, m) != m {
			t.Errorf("the %s mesh was changed", name)
		}
	}
}
