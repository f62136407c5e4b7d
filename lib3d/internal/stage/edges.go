package stage

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// appendRim adds the edges with a triangle on one side, joined where they follow each other.
// Seams and creases count, since their vertices are doubled, except in a grid, whose creases are accidents of its triangles.
func appendRim(lines []geom.Vector, s drawing.Surface) []geom.Vector {
	m, rim := s.Mesh, s.Mesh.Boundary()
	if s.Rulings[0] != nil {
		rim = withoutSeams(m, rim)
	}
	next := make(map[int32][]int32, len(rim))
	for _, e := range rim {
		next[e[0]] = append(next[e[0]], e[1])
	}
	for _, e := range rim {
		v := e[0]
		if len(next[v]) == 0 {
			continue
		}
		lines = append(lines, m.Positions[v])
		for len(next[v]) > 0 {
			onward := next[v]
			next[v] = onward[1:]
			v = onward[0]
			lines = append(lines, m.Positions[v])
		}
		lines = append(lines, drawing.Break)
	}
	return lines
}

// withoutSeams drops the edges that another runs back along.
func withoutSeams(m *mesh.Mesh, rim [][2]int32) [][2]int32 {
	edges := map[[2]geom.Vector]bool{}
	for _, e := range rim {
		edges[[2]geom.Vector{m.Positions[e[0]], m.Positions[e[1]]}] = true
	}
	return slices.DeleteFunc(rim, func(e [2]int32) bool { return edges[[2]geom.Vector{m.Positions[e[1]], m.Positions[e[0]]}] })
}

// appendEdges adds each edge once, except those inside a flat face.
func appendEdges(lines []geom.Vector, m *mesh.Mesh) []geom.Vector {
	m = (&mesh.Mesh{Positions: m.Positions, Triangles: m.Triangles}).Weld()
	type side struct {
		ends     uint64
		triangle int
	}
	sides := make([]side, 0, 3*len(m.Triangles))
	for i, t := range m.Triangles {
		for k, a := range t {
			b := t[(k+1)%3]
			sides = append(sides, side{uint64(min(a, b))<<32 | uint64(max(a, b)), i})
		}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.ends, b.ends) })
	normal := func(s side) geom.Vector { return m.FaceNormal(m.Triangles[s.triangle]) }
	for len(sides) > 0 {
		n := 1
		for n < len(sides) && sides[n].ends == sides[0].ends {
			n++
		}
		if n != 2 || math.Abs(normal(sides[0]).Dot(normal(sides[1]))) < 1-1e-9 {
			lines = append(lines, m.Positions[sides[0].ends>>32], m.Positions[uint32(sides[0].ends)], drawing.Break)
		}
		sides = sides[n:]
	}
	return lines
}
