package classic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A grid holds a function's heights: z[i][j] is at x = ticks[i], y = ticks[j]. The ticks rise.
type grid struct {
	ticks []float64
	z     [][]float64
}

// An edge joins two neighbouring points of a grid.
type edge struct {
	a, b   geom.Vector
	onTile bool
}

func sampleGrid(f func(x, y float64) float64, extent int, step float64) (g grid, err error) {
	var x, y float64
	defer func() {
		if cause := recover(); cause != nil {
			inner, ok := cause.(error)
			if !ok {
				inner = fmt.Errorf("%v", cause)
			}
			err = fmt.Errorf("Horizon.F panicked at x = %g, y = %g: %w", x, y, inner)
		}
	}()
	for i := -extent - 1; i <= extent; i++ {
		g.ticks = append(g.ticks, float64(i)*step)
	}
	err = errors.New("Horizon.F is NaN or infinite all over the grid")
	for _, x = range g.ticks {
		var row []float64
		for _, y = range g.ticks {
			z := f(x, y)
			if geom.V(x, y, z).Finite() {
				if err = checkPoints("a point of Horizon.F", geom.V(x, y, z)); err != nil {
					return grid{}, err
				}
			}
			row = append(row, z)
		}
		g.z = append(g.z, row)
	}
	return g, err
}

// edges lists the edges among the given rows and columns, in their order, leaving out the gaps.
func (g grid) edges(rows, columns []int) []edge {
	var edges []edge
	add := func(i0, j0, i1, j1, lower int) {
		a, b := geom.V(g.ticks[i0], g.ticks[j0], g.z[i0][j0]), geom.V(g.ticks[i1], g.ticks[j1], g.z[i1][j1])
		if a.Finite() && b.Finite() {
			edges = append(edges, edge{a, b, lower%2 == 0})
		}
	}
	for r, i := range rows {
		for c, j := range columns {
			if r > 0 {
				add(rows[r-1], j, i, j, min(rows[r-1], i))
			}
			if c > 0 {
				add(i, columns[c-1], i, j, min(columns[c-1], j))
			}
		}
	}
	return edges
}

// outward lists the indices of the ticks beyond a position, nearest first, in the direction of
// sign. It starts with the last tick that is not beyond it.
func (g grid) outward(position, sign float64) []int {
	indices := make([]int, len(g.ticks))
	for i := range indices {
		indices[i] = i
	}
	if sign < 0 {
		slices.Reverse(indices)
	}
	for len(indices) > 1 && sign*(g.ticks[indices[1]]-position) <= 0 {
		indices = indices[1:]
	}
	return indices
}

func (g grid) wire() [][2]geom.Vector {
	all := g.outward(math.Inf(-1), 1)
	var lines [][2]geom.Vector
	for _, e := range g.edges(all, all) {
		lines = append(lines, [2]geom.Vector{e.a, e.b})
	}
	return lines
}

// onNearBorder reports whether e is on a side of the grid that the eye is beyond. Nothing can hide it.
func (g grid) onNearBorder(e edge, eye geom.Vector) bool {
	low, high := g.ticks[0], g.ticks[len(g.ticks)-1]
	beyond := func(a, b, eye float64) bool { return a == b && (a == low && eye < low || a == high && eye > high) }
	return beyond(e.a.X, e.b.X, eye.X) || beyond(e.a.Y, e.b.Y, eye.Y)
}

// height returns the height of the surface between the grid's points, and NaN off it.
func (g grid) height(x, y float64) float64 {
	last := len(g.ticks) - 1
	if min(x, y) < g.ticks[0] || max(x, y) > g.ticks[last] {
		return math.NaN()
	}
	i, j := min(g.outward(x, 1)[0], last-1), min(g.outward(y, 1)[0], last-1)
	step := g.ticks[1] - g.ticks[0]
	s, t := (x-g.ticks[i])/step, (y-g.ticks[j])/step
	return (1-s)*((1-t)*g.z[i][j]+t*g.z[i][j+1]) + s*((1-t)*g.z[i+1][j]+t*g.z[i+1][j+1])
}
