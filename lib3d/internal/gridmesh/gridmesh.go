// Package gridmesh gives the triangles of a whole grid, whose node j*nu+i is in column i and row j.
// Meshes share them, so they must not be changed.
package gridmesh

import (
	"context"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// latest is remembered, since one size is often drawn again and again.
var latest atomic.Pointer[grid]

const mostShared = 1100 * 1100 // nodes

type grid struct {
	nu, nv    int
	triangles []mesh.Triangle
}

// Triangles returns two for each cell of a grid of nu by nv nodes, row by row.
func Triangles(nu, nv int) []mesh.Triangle {
	if g := latest.Load(); g != nil && g.nu == nu && g.nv == nv {
		return g.triangles
	}
	const cellsPerJob = 1 << 14
	all := make([]mesh.Triangle, 2*(nu-1)*(nv-1))
	// The context never ends, so there is no error.
	_ = parallel.Ranges(context.Background(), nv-1, 1+cellsPerJob/nu, func(from, to int) {
		for j := from; j < to; j++ {
			row := all[2*j*(nu-1):][:0]
			for i := range nu - 1 {
				row = Append(row, j*nu+i, nu)
			}
		}
	})
	if nu*nv <= mostShared {
		latest.Store(&grid{nu, nv, all})
	}
	return all
}

// Append appends the two triangles of the cell that starts at a node.
func Append(triangles []mesh.Triangle, node, nu int) []mesh.Triangle {
	low, high := int32(node), int32(node+nu+1)
	return append(triangles, mesh.Triangle{low, low + 1, high}, mesh.Triangle{low, high, high - 1})
}

// Known reports whether some triangles are the very ones that Triangles last gave, so that they need not be read to know their order.
func Known(triangles []mesh.Triangle) bool {
	g := latest.Load()
	return g != nil && len(triangles) > 0 && len(triangles) == len(g.triangles) && &triangles[0] == &g.triangles[0]
}
