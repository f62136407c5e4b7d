package raster

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// clipSurface returns a copy of source whose triangles with an unplaced vertex are cut down to what can be placed.
// Few pictures need it: those with the eye among the surfaces, or zoomed in several hundred times.
func clipSurface(source scene.Surface, vertices []vertex, projection *scene.Projection) scene.Surface {
	whole := source.Mesh
	source.Values = slices.Clip(source.Values)
	source.Mesh = &mesh.Mesh{
		Positions: slices.Clip(whole.Positions), Normals: slices.Clip(whole.Normals),
		Colors: slices.Clip(whole.Colors), UVs: slices.Clip(whole.UVs),
	}
	planes := placeable(projection)
	for _, t := range whole.Triangles {
		if min(vertices[t[0]].X, vertices[t[1]].X, vertices[t[2]].X) != unplaced {
			source.Mesh.Triangles = append(source.Mesh.Triangles, t)
			continue
		}
		a, b, c := whole.Corners(t)
		if !a.Finite() || !b.Finite() || !c.Finite() {
			continue
		}
		polygon := []int32{t[0], t[1], t[2]}
		for _, plane := range planes {
			polygon = clipPolygon(&source, polygon, plane)
		}
		for i := 2; i < len(polygon); i++ {
			source.Mesh.Triangles = append(source.Mesh.Triangles, mesh.Triangle{polygon[0], polygon[i-1], polygon[i]})
		}
	}
	return source
}

// placeable returns the planes, in the model's coordinates, inside which every vertex can be placed.
func placeable(p *scene.Projection) [5]geom.Plane {
	const reach = guardBand - 2
	side := func(x, y, room float64) geom.Plane {
		return geom.Plane{Normal: geom.V(x, y, -room*p.Convergence), Offset: -room}
	}
	planes := [5]geom.Plane{
		p.Near(), side(1, 0, reach+p.Center.X), side(-1, 0, reach-p.Center.X), side(0, 1, reach-p.Center.Y), side(0, -1, reach+p.Center.Y),
	}
	for i, plane := range planes {
		along := func(axis geom.Vector) float64 { return plane.Normal.Dot(p.ToCamera.Direction(axis)) }
		normal := geom.V(along(geom.Vector{X: 1}), along(geom.Vector{Y: 1}), along(geom.Vector{Z: 1}))
		planes[i] = geom.Plane{Normal: normal, Offset: -plane.Distance(p.ToCamera.Apply(geom.Vector{}))}
	}
	return planes
}

// clipPolygon cuts a polygon of vertex numbers, adding the new vertices to s.
func clipPolygon(s *scene.Surface, polygon []int32, plane geom.Plane) []int32 {
	var kept []int32
	for n, i := range polygon {
		j := polygon[(n+1)%len(polygon)]
		di, dj := plane.Distance(s.Mesh.Positions[i]), plane.Distance(s.Mesh.Positions[j])
		// An edge is always cut from its inner end, so both of its triangles get the same point.
		switch {
		case di >= 0 && dj >= 0:
			kept = append(kept, i)
		case di >= 0:
			kept = append(kept, i, addBetween(s, i, j, di/(di-dj)))
		case dj >= 0:
			kept = append(kept, addBetween(s, j, i, dj/(dj-di)))
		}
	}
	return kept
}

// addBetween adds the vertex that is t of the way from i to j, and returns its number.
func addBetween(s *scene.Surface, i, j int32, t float64) int32 {
	m := s.Mesh
	m.Positions = append(m.Positions, m.Positions[i].Lerp(m.Positions[j], t))
	if len(m.Normals) > 0 {
		m.Normals = append(m.Normals, m.Normals[i].Lerp(m.Normals[j], t))
	}
	if len(m.Colors) > 0 {
		c := simd.Mix(pack(m.Colors[i]), pack(m.Colors[j]), simd.WeightOf(float32(t)))
		m.Colors = append(m.Colors, color.NRGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), uint8(c >> 24)})
	}
	if len(m.UVs) > 0 {
		a, b := m.UVs[i], m.UVs[j]
		m.UVs = append(m.UVs, mesh.UV{U: a.U + (b.U-a.U)*float32(t), V: a.V + (b.V-a.V)*float32(t)})
	}
	if len(s.Values) > 0 {
		step := s.Values[j] - s.Values[i]
		if s.Ramp != nil && s.Ramp.Cyclic {
			step = shortWay(step, s.Ramp.High-s.Ramp.Low)
		}
		s.Values = append(s.Values, s.Values[i]+step*t)
	}
	return int32(len(m.Positions) - 1)
}

// shortWay returns the least step that differs from step by whole periods.
func shortWay(step, period float64) float64 { return step - period*math.RoundToEven(step/period) }
