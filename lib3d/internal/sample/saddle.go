package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// OpenSaddles returns m with no lone triangle that lies flat at one of the ascending heights.
//
// Where level curves cross at a vertex and run along its edges, as those of xy do, a triangle between two of them
// is flat, and the curve would cut its corner. Turning the edge across that corner lets the curves meet.
func OpenSaddles(m *mesh.Mesh, heights []float64) *mesh.Mesh {
	const most = 10_000 // more are terraces, not saddles
	edges, flats := map[[2]int32]bool{}, []int(nil)
	for i, t := range m.Triangles {
		if z := m.Positions[t[0]].Z; z == m.Positions[t[1]].Z && z == m.Positions[t[2]].Z && slices.Contains(heights, z) {
			if flats = append(flats, i); len(flats) > most {
				return m
			}
			edges[[2]int32{t[0], t[1]}], edges[[2]int32{t[1], t[2]}], edges[[2]int32{t[2], t[0]}] = true, true, true
		}
	}
	across := map[[2]int32]int{} // for each lone flat triangle, its longest edge as the neighbour runs along it
	for _, i := range flats {
		t := longestFirst(m, m.Triangles[i])
		if !edges[[2]int32{t[1], t[0]}] && !edges[[2]int32{t[2], t[1]}] && !edges[[2]int32{t[0], t[2]}] {
			across[[2]int32{t[1], t[0]}] = i
		}
	}
	if len(across) == 0 {
		return m
	}
	return turnEdges(m, across)
}

func turnEdges(m *mesh.Mesh, across map[[2]int32]int) *mesh.Mesh {
	out, ends := *m, make([]bool, len(m.Positions))
	out.Triangles = slices.Clone(m.Triangles)
	for edge := range across {
		ends[edge[0]] = true
	}
	for i, t := range m.Triangles {
		for k, b := range t {
			if !ends[b] {
				continue
			}
			a, d := t[(k+1)%3], t[(k+2)%3]
			if flat, ok := across[[2]int32{b, a}]; ok {
				c := longestFirst(m, m.Triangles[flat])[2]
				one, other := mesh.Triangle{c, a, d}, mesh.Triangle{c, d, b}
				if up := m.FaceNormal(m.Triangles[flat]); up.Dot(m.FaceNormal(one)) > 0 && up.Dot(m.FaceNormal(other)) > 0 {
					out.Triangles[flat], out.Triangles[i] = one, other
					break
				}
			}
		}
	}
	return &out
}

// longestFirst returns t with its longest edge from its first corner to its second.
func longestFirst(m *mesh.Mesh, t mesh.Triangle) mesh.Triangle {
	k, _ := measure(geom.Vector.Distance).longestSide(m, t)
	return mesh.Triangle{t[k], t[(k+1)%3], t[(k+2)%3]}
}
