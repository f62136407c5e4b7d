package sample

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Outline returns the rim of a mesh that was sampled over a rectangle, without the stretches along the rectangle's sides.
func Outline(m *mesh.Mesh, domain geom.Rect) [][]geom.Vector {
	rim := m.Weld()
	edges := rim.Boundary()
	n := newNet(len(edges))
	for _, e := range edges {
		a, b := rim.Positions[e[0]], rim.Positions[e[1]]
		onSide := a.X == b.X && (a.X == domain.Min.X || a.X == domain.Max.X) || a.Y == b.Y && (a.Y == domain.Min.Y || a.Y == domain.Max.Y)
		if !onSide {
			n.add(a, b)
		}
	}
	return n.lines()
}
