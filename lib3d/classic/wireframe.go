package classic

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Wireframe is a solid given by its corners and the edges between them.
type Wireframe struct {
	Corners []geom.Vector
	// Edges are pairs of indices into Corners.
	Edges [][2]int
}

// Pyramid returns the four corners and six edges that an Eye shows by default.
func Pyramid() Wireframe {
	return Wireframe{
		Corners: []geom.Vector{geom.V(30, 1, 1), geom.V(1, 30, 1), geom.V(1, 1, 30), geom.V(-30, -30, -30)},
		Edges:   [][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}},
	}
}

// Box returns the twelve edges of the upright box between two opposite corners.
func Box(from, to geom.Vector) Wireframe {
	corners := geom.Box{Min: from, Max: to}.Corners()
	return Wireframe{
		Corners: corners[:],
		Edges:   [][2]int{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}},
	}
}

// Transform returns the wireframe with every corner mapped by m.
func (w Wireframe) Transform(m geom.Matrix) Wireframe {
	moved := Wireframe{Edges: w.Edges}
	for _, corner := range w.Corners {
		moved.Corners = append(moved.Corners, m.Apply(corner))
	}
	return moved
}

func segment(a, b geom.Vector) Wireframe {
	return Wireframe{Corners: []geom.Vector{a, b}, Edges: [][2]int{{0, 1}}}
}

func (w Wireframe) check() error {
	for _, edge := range w.Edges {
		if min(edge[0], edge[1]) < 0 || max(edge[0], edge[1]) >= len(w.Corners) {
			return fmt.Errorf("an edge joins corners %d and %d, but the Wireframe has %d, counted from 0", edge[0], edge[1], len(w.Corners))
		}
	}
	return checkPoints("a point", w.Corners...)
}
