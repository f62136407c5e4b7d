package sample

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// patchedGrid is assemble for a plain graph that uses every node, as most do. The nodes keep their numbers and are
// stored by rows, and only the last triangles, which are those of the divided cells, can have other vertices.
func (m *mesher) patchedGrid(triangles []mesh.Triangle, divided int, normals *shader) *Surface {
	g, nodes := m.grid, int32(m.grid.nodes())
	numbers, added := make([]int32, len(m.points)), []int32(nil)
	for k := len(triangles) - divided; k < len(triangles); k++ {
		for corner, v := range triangles[k] {
			if v < nodes {
				continue
			}
			if numbers[v-nodes] == 0 {
				numbers[v-nodes] = nodes + int32(len(added))
				added = append(added, v)
			}
			triangles[k][corner] = numbers[v-nodes]
		}
	}
	s := m.newSurface(g.nodes()+len(added), triangles)
	store := func(k int, v int32) { m.store(s, k, m.vertex(v), func() geom.Vector { return normals.normal(v) }) }
	g.bands().all(func(_, from, to int) {
		for j := from; j < to; j++ {
			g.storeGraphRow(s.Mesh, j)
		}
		for node := from * g.nu; node < to*g.nu; node++ {
			if normals.slots[node] != 0 {
				store(node, int32(node))
			}
		}
	})
	s.Bounds = g.boxOf(g.bounds)
	for k, v := range added {
		store(g.nodes()+k, v)
		s.Bounds = s.Bounds.Extend(m.vertex(v).at)
	}
	return s
}
