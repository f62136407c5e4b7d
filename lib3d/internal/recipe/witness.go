package recipe

import (
	"cmp"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/quad"
)

// witnesses returns a vertex and the middle of each small connected part of a drawing, in some coordinates or else in space.
func witnesses(plot *drawing.Drawing, coordinates func(s drawing.Surface, vertex int) (geom.Vector, bool)) (points []quad.Point) {
	const most = 100
	whole := plot.Bounds().Size()
	note := func(part []geom.Vector, bounds geom.Box) {
		size := bounds.Size()
		small := size.X < whole.X/6 || size.Y < whole.Y/6 || size.Z < whole.Z/6 || coordinates != nil
		if middle, one := geom.BoxOf(part...).Center(), part[len(part)/2]; small && len(points) < 2*most {
			points = append(points, quad.Point{middle.X, middle.Y, middle.Z}, quad.Point{one.X, one.Y, one.Z})
		}
	}
	for _, s := range plot.Surfaces {
		for _, vertices := range connectedParts(s) {
			var part []geom.Vector
			bounds := geom.EmptyBox()
			for _, v := range vertices {
				at, ok := s.Mesh.Positions[v], true
				bounds = bounds.Extend(at)
				if coordinates != nil {
					at, ok = coordinates(s, v)
				}
				if ok {
					part = append(part, at)
				}
			}
			if part != nil {
				note(part, bounds)
			}
		}
	}
	for _, c := range plot.Curves {
		if coordinates == nil && len(c.Points) > 0 {
			note(c.Points, geom.BoxOf(c.Points...))
		}
	}
	return points
}

// connectedParts returns the vertices of each part of a surface.
func connectedParts(s drawing.Surface) (parts [][]int) {
	parent := make([]int32, len(s.Mesh.Positions))
	for v := range parent {
		parent[v] = int32(v)
	}
	root := func(v int32) int32 {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	first := make(map[geom.Vector]int32, len(parent))
	for v, at := range s.Mesh.Positions { // a crease has a vertex for each side
		if other, known := first[at]; known {
			parent[v] = other
		} else {
			first[at] = int32(v)
		}
	}
	for _, t := range s.Mesh.Triangles {
		parent[root(t[1])] = root(t[0])
		parent[root(t[2])] = root(t[0])
	}
	numbers := map[int32]int{}
	for v := range parent {
		r := root(int32(v))
		if _, known := numbers[r]; !known {
			numbers[r] = len(parts)
			parts = append(parts, nil)
		}
		parts[numbers[r]] = append(parts[numbers[r]], v)
	}
	return parts
}

// parametersAt returns the parameters of a vertex of the plot, if that is one chart.
func (m *measuring) parametersAt(s drawing.Surface, vertex int) (geom.Vector, bool) {
	return m.form.parametersAt(m.recipe, s, vertex)
}

func (f form) parametersAt(r *Recipe, s drawing.Surface, vertex int) (geom.Vector, bool) {
	switch {
	case r.Subject == OfGraph || r.Subject == OfComplex:
		return cmp.Or(f.back, geom.Identity()).Apply(s.Mesh.Positions[vertex]).WithComponent(2, 0), true
	case r.Subject != OfPatch || len(f.charts) != 1 || len(s.Mesh.UVs) == 0:
		return geom.Vector{}, false
	}
	u, v, uv := f.charts[0].ranges[0], f.charts[0].ranges[1], s.Mesh.UVs[vertex]
	return geom.V(u.Min+(u.Max-u.Min)*float64(uv.U), v.Min+(v.Max-v.Min)*float64(uv.V), 0), true
}
