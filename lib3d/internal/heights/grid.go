// Package heights makes surfaces from measured heights: on a grid, in a net, or scattered.
// It never thins or smooths them, so every vertex is one of the data.
package heights

import (
	"maps"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A Surface is triangles through data.
type Surface struct {
	Mesh *mesh.Mesh
	// Lone are the points in no triangle, which would otherwise go unseen.
	Lone []geom.Vector
}

// Nodes returns the points of a grid, row by row. z[j][i] is the height at xs[i], ys[j].
func Nodes(xs, ys []float64, z [][]float64) []geom.Vector {
	nodes := make([]geom.Vector, 0, len(xs)*len(ys))
	for j, y := range ys {
		for i, x := range xs {
			nodes = append(nodes, geom.V(x, y, z[j][i]))
		}
	}
	return nodes
}

// Net joins nodes, given row by row, to their neighbours. A node that is not finite leaves
// a hole that reaches to its four neighbours. The surface keeps nodes.
// If parametric, it has texture coordinates that run along its rows and columns.
func Net(nodes []geom.Vector, columns int, parametric bool) Surface {
	rows := len(nodes) / columns
	m := &mesh.Mesh{Positions: nodes, Triangles: make([]mesh.Triangle, 0, 2*(rows-1)*(columns-1))}
	for j := 1; j < rows; j++ {
		for i := 1; i < columns; i++ {
			v, below := int32(j*columns+i), int32((j-1)*columns+i)
			m.Triangles = appendCell(m.Triangles, nodes, [4]int32{below - 1, below, v, v - 1})
		}
	}
	for v := 0; parametric && v < len(nodes); v++ {
		m.UVs = append(m.UVs, mesh.UV{U: float32(v%columns) / float32(columns-1), V: float32(v/columns) / float32(rows-1)})
	}
	if len(m.Triangles) == cap(m.Triangles) && len(m.Triangles) > 0 {
		return Surface{Mesh: m}
	}
	return surfaceOf(m)
}

// appendCell appends the triangles between those of a cell's corners, taken anticlockwise, that are finite.
func appendCell(triangles []mesh.Triangle, nodes []geom.Vector, v [4]int32) []mesh.Triangle {
	gaps, gap := 0, 0
	for k := range v {
		if !nodes[v[k]].Finite() {
			gaps, gap = gaps+1, k
		}
	}
	switch {
	case gaps > 1:
		return triangles
	case gaps == 1:
		return append(triangles, mesh.Triangle{v[(gap+1)%4], v[(gap+2)%4], v[(gap+3)%4]})
	// The more level diagonal follows ridges and valleys, and treats mirror images alike.
	case math.Abs(nodes[v[0]].Z-nodes[v[2]].Z) <= math.Abs(nodes[v[1]].Z-nodes[v[3]].Z):
		return append(triangles, mesh.Triangle{v[0], v[1], v[2]}, mesh.Triangle{v[0], v[2], v[3]})
	}
	return append(triangles, mesh.Triangle{v[0], v[1], v[3]}, mesh.Triangle{v[1], v[2], v[3]})
}

// SlopeNormals returns the normals of a whole grid, from the slopes between each node's neighbours.
// That is much quicker than finding creases, which the eye cannot tell from it on a fine grid.
func SlopeNormals(nodes []geom.Vector, columns int) []geom.Vector {
	normals := make([]geom.Vector, len(nodes))
	for start := 0; start < len(nodes); start += columns {
		row, before, after := nodes[start:], nodes[max(start-columns, 0):], nodes[min(start+columns, len(nodes)-columns):]
		for i := range columns {
			normals[start+i] = row[min(i+1, columns-1)].Sub(row[max(i-1, 0)]).Cross(after[i].Sub(before[i])).Normalize()
		}
	}
	return normals
}

func surfaceOf(m *mesh.Mesh) Surface {
	used := make([]bool, len(m.Positions))
	for _, t := range m.Triangles {
		used[t[0]], used[t[1]], used[t[2]] = true, true, true
	}
	s := Surface{Mesh: m.Compact()}
	for v, p := range m.Positions {
		if !used[v] && p.Finite() {
			s.Lone = append(s.Lone, p)
		}
	}
	return s
}

// Spikes returns a segment along each peak or pit of a fine grid that is one node wide, which as triangles
// could be thinner than a pixel and go unseen. Noise, in which there are very many, gives none.
func Spikes(nodes []geom.Vector, columns int) (segments [][]geom.Vector) {
	const coarse, most, standsOut = 100, 500, 0.05
	rows := len(nodes) / columns
	if max(rows, columns) <= coarse {
		return nil
	}
	least := standsOut * geom.BoxOf(nodes...).Size().Z
	for v, p := range nodes {
		// Most nodes are ruled out by one neighbour.
		if v%columns > 0 && math.Abs(p.Z-nodes[v-1].Z) <= least || !p.Finite() {
			continue
		}
		low, high := math.Inf(1), math.Inf(-1)
		for _, step := range [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if i, j := v%columns+step[0], v/columns+step[1]; i >= 0 && i < columns && j >= 0 && j < rows && nodes[j*columns+i].Finite() {
				low, high = min(low, nodes[j*columns+i].Z), max(high, nodes[j*columns+i].Z)
			}
		}
		if foot := max(low, min(high, p.Z)); low <= high && math.Abs(p.Z-foot) > least {
			if segments = append(segments, []geom.Vector{geom.V(p.X, p.Y, foot), p}); len(segments) > most {
				return nil
			}
		}
	}
	return segments
}

// FindGrid reports whether points, in any order, lie one to a node on most of a grid, and returns that grid.
// The heights of the nodes that no point gives are NaN. Points with no finite x and y are passed over.
func FindGrid(points []geom.Vector) (xs, ys []float64, z [][]float64, ok bool) {
	const leastFilled = 0.7
	columns, rows := map[float64]int{}, map[float64]int{}
	for _, p := range points {
		if !placed(p) {
			continue
		}
		columns[p.X], rows[p.Y] = 0, 0
		if leastFilled*float64(len(columns))*float64(len(rows)) > float64(len(points)) {
			return nil, nil, nil, false
		}
	}
	if len(columns) < 2 || len(rows) < 2 {
		return nil, nil, nil, false
	}
	xs, ys = number(columns), number(rows)
	z = slices.Collect(slices.Chunk(slices.Repeat([]float64{math.NaN()}, len(xs)*len(ys)), len(xs)))
	for _, p := range points {
		if !placed(p) || math.IsNaN(p.Z) {
			continue
		}
		node := &z[rows[p.Y]][columns[p.X]]
		if !math.IsNaN(*node) {
			return nil, nil, nil, false
		}
		*node = p.Z
	}
	return xs, ys, z, true
}

// CountUnplaced returns how many points FindGrid passes over.
func CountUnplaced(points []geom.Vector) (n int) {
	for _, p := range points {
		if !placed(p) {
			n++
		}
	}
	return n
}

func placed(p geom.Vector) bool { return geom.V(p.X, p.Y, 0).Finite() }

// number returns the keys of places in order, and sets each one's value to its index.
func number(places map[float64]int) []float64 {
	keys := slices.Sorted(maps.Keys(places))
	for i, key := range keys {
		places[key] = i
	}
	return keys
}
