package raster

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

func benchmark(b *testing.B, name string, build func() *scene.Scene) {
	b.Run(name, func(b *testing.B) {
		s := build()
		b.ReportAllocs()
		for b.Loop() {
			Release(render(b, s))
		}
	})
}

func BenchmarkSurface(b *testing.B) {
	for _, n := range []int{50, 200, 1000} {
		benchmark(b, fmt.Sprint(n), func() *scene.Scene { return plot(n) })
	}
}

func BenchmarkKinds(b *testing.B) {
	kind := func(name string, n int, change func(*scene.View)) {
		benchmark(b, name, func() *scene.Scene {
			s := plot(n)
			change(&s.Views[0])
			return s
		})
	}
	random := rand.New(rand.NewPCG(1, 2))
	kind("axes", 2, func(v *scene.View) { v.Surfaces = nil })
	kind("translucent", 100, func(v *scene.View) { v.Surfaces[0].Transparency = 0.5 })
	kind("texture", 100, func(v *scene.View) { v.Surfaces[0].Texture = chequers(512, 32) })
	kind("hiddenLine", 50, func(v *scene.View) {
		v.Surfaces[0].Blank = true
		v.Lines = []scene.Line{{Points: net(v.Surfaces[0].Mesh), Stroke: scene.Stroke{Color: black, Width: 1}}}
	})
	kind("noise", 1000, func(v *scene.View) {
		for i := range v.Surfaces[0].Mesh.Positions {
			v.Surfaces[0].Mesh.Positions[i].Z += 0.05 * random.Float64()
		}
	})
	spikes := func(v *scene.View) {
		v.Surfaces[0].Mesh.Normals = nil
		for i := range v.Surfaces[0].Mesh.Positions {
			v.Surfaces[0].Mesh.Positions[i].Z = 1.4*random.Float64() - 0.7
		}
	}
	kind("spikes", 100, spikes)
	kind("millionSpikes", 1000, spikes)
	kind("translucentSpikes", 100, func(v *scene.View) { spikes(v); v.Surfaces[0].Transparency = 0.5 })
	kind("shuffled", 700, func(v *scene.View) {
		t := v.Surfaces[0].Mesh.Triangles
		random.Shuffle(len(t), func(i, j int) { t[i], t[j] = t[j], t[i] })
	})
	kind("millionMarkers", 2, func(v *scene.View) {
		points := make([]geom.Vector, 1e6)
		for i := range points {
			points[i] = geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(0.3)
		}
		v.Surfaces, v.Markers = nil, []scene.Markers{{Points: points, Size: 3, Color: blue}}
	})
}
