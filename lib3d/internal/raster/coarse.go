package raster

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A coarseMesh is a net with its flat blocks merged.
type coarseMesh struct {
	mesh.Mesh
	net   *fineNet
	slots []int32 // for each vertex of the net, 1 + its index here, or 0
}

// coarse builds the mesh. It keeps its slots in the given memory.
func (n *fineNet) coarse(slots *[]int32) *mesh.Mesh {
	*slots = parallel.Resize(*slots, len(n.Positions))
	clear(*slots)
	c := &coarseMesh{net: n, slots: *slots}
	expected := len(n.flat) * 5 / 4
	c.Positions, c.Normals, c.Triangles = make([]geom.Vector, 0, expected), make([]geom.Vector, 0, expected), make([]mesh.Triangle, 0, 2*expected)
	for row := range n.blockRows {
		for column := range n.blockColumns {
			c.addBlock(column, row)
		}
	}
	return &c.Mesh
}

func (c *coarseMesh) addBlock(column, row int) {
	n, b := c.net, c.net.block(column, row)
	if n.isWhole(column, row) {
		for j := b.bottom; j < b.top; j++ {
			for _, t := range n.Triangles[2*(j*(n.columns-1)+b.left):][:2*(b.right-b.left)] {
				c.Triangles = append(c.Triangles, mesh.Triangle{c.vertex(int(t[0])), c.vertex(int(t[1])), c.vertex(int(t[2]))})
			}
		}
		return
	}
	// The corners and sides go anticlockwise from the bottom left.
	corners := [...]int{b.bottom*n.columns + b.left, b.bottom*n.columns + b.right, b.top*n.columns + b.right, b.top*n.columns + b.left}
	besideWhole := [...]bool{n.isWhole(column, row-1), n.isWhole(column+1, row), n.isWhole(column, row+1), n.isWhole(column-1, row)}
	if besideWhole == [4]bool{} {
		low, high := c.vertex(corners[0]), c.vertex(corners[2])
		c.Triangles = append(c.Triangles, mesh.Triangle{low, c.vertex(corners[1]), high}, mesh.Triangle{low, high, c.vertex(corners[3])})
		return
	}
	// A fan from the middle takes in every vertex of a side that it shares with a whole block, so that no crack opens.
	middle := c.vertex((b.bottom+b.top)/2*n.columns + (b.left+b.right)/2)
	for side, step := range [...]int{1, n.columns, -1, -n.columns} {
		from, to := corners[side], corners[(side+1)%4]
		if !besideWhole[side] {
			step = to - from
		}
		for ; from != to; from += step {
			c.Triangles = append(c.Triangles, mesh.Triangle{middle, c.vertex(from), c.vertex(from + step)})
		}
	}
}

// isWhole reports whether there is such a block and it keeps all its triangles.
func (n *fineNet) isWhole(column, row int) bool {
	return column >= 0 && row >= 0 && column < n.blockColumns && row < n.blockRows && !n.flat[row*n.blockColumns+column]
}

func (c *coarseMesh) vertex(fine int) int32 {
	if c.slots[fine] == 0 {
		c.Positions, c.Normals = append(c.Positions, c.net.Positions[fine]), append(c.Normals, c.net.normal(fine))
		c.slots[fine] = int32(len(c.Positions))
	}
	return c.slots[fine] - 1
}

// normal need not have unit length. A net without normals gets them here, since its merged facets would be large enough to see.
func (n *fineNet) normal(vertex int) geom.Vector {
	if len(n.Normals) > 0 {
		return n.Normals[vertex]
	}
	i, j, at := vertex%n.columns, vertex/n.columns, n.Positions
	across := at[vertex+min(1, n.columns-1-i)].Sub(at[vertex-min(1, i)])
	up := at[vertex+min(1, n.rows-1-j)*n.columns].Sub(at[vertex-min(1, j)*n.columns])
	return across.Cross(up)
}
