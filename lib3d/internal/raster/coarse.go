package raster

import (
	"context"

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

// coarse builds the mesh, whose first vertices are the corners of all blocks. It keeps its slots in the given memory.
func (n *fineNet) coarse(ctx context.Context, slots *[]int32) (*mesh.Mesh, error) {
	*slots = parallel.Resize(*slots, len(n.Positions))
	c := &coarseMesh{net: n, slots: *slots}
	// Blocks that are two triangles come first, and are built side by side.
	starts, others := make([]int, n.blockRows+1), [][2]int(nil)
	for row := range n.blockRows {
		for column := range n.blockColumns {
			if !n.isPlain(column, row) {
				others = append(others, [2]int{column, row})
			}
		}
		starts[row+1] = 2 * ((row+1)*n.blockColumns - len(others))
	}
	const blockNodes = blockCells * blockCells
	corners, plain := (n.blockColumns+1)*(n.blockRows+1), starts[n.blockRows]
	c.Positions, c.Normals = make([]geom.Vector, corners, corners+blockNodes*len(others)), make([]geom.Vector, corners, corners+blockNodes*len(others))
	c.Triangles = make([]mesh.Triangle, plain, plain+2*blockNodes*len(others))
	err := parallel.For(ctx, n.blockRows+1, func(row int) {
		c.setCorners(row)
		if row < n.blockRows {
			c.setPlainBlocks(c.Triangles[starts[row]:starts[row]], row)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, at := range others {
		c.addBlock(at[0], at[1])
	}
	return &c.Mesh, nil
}

// setCorners sets the vertices along the bottom of a row of blocks, and the slots from there to the next.
func (c *coarseMesh) setCorners(row int) {
	n := c.net
	j := min(row*blockCells, n.rows-1)
	clear(c.slots[j*n.columns : max(min(j+blockCells, n.rows-1), j+1)*n.columns])
	for column := range n.blockColumns + 1 {
		k, fine := row*(n.blockColumns+1)+column, j*n.columns+min(column*blockCells, n.columns-1)
		c.Positions[k], c.Normals[k], c.slots[fine] = n.Positions[fine], n.normal(fine), int32(k+1)
	}
}

func (c *coarseMesh) setPlainBlocks(room []mesh.Triangle, row int) {
	across := int32(c.net.blockColumns + 1)
	for column := range c.net.blockColumns {
		if low := int32(row)*across + int32(column); c.net.isPlain(column, row) {
			room = append(room, mesh.Triangle{low, low + 1, low + across + 1}, mesh.Triangle{low, low + across + 1, low + across})
		}
	}
}

// isPlain reports whether a block and those beside it are all flat.
func (n *fineNet) isPlain(column, row int) bool {
	return !(n.isWhole(column, row) || n.isWhole(column, row-1) || n.isWhole(column+1, row) || n.isWhole(column, row+1) || n.isWhole(column-1, row))
}

// addBlock adds one that is not plain.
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
