package sample

import (
	"context"
	"slices"
	"sort"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Levels returns, for each of the ascending levels, the curves on m along which values has that level.
// There is a value for each vertex; nil stands for z. A closed curve ends with its first point.
func Levels(m *mesh.Mesh, values, levels []float64) [][][]geom.Vector {
	value := func(i int32) float64 {
		if values == nil {
			return m.Positions[i].Z
		}
		return values[i]
	}
	// A triangle is crossed by the levels that some of its corners have reached and others have not.
	reached := make([]int32, len(m.Positions))
	for i := range reached {
		reached[i] = -1
		if v := value(int32(i)); finite(v) {
			reached[i] = int32(sort.Search(len(levels), func(k int) bool { return levels[k] > v }))
		}
	}
	crossed := make([][]mesh.Triangle, len(levels))
	for _, t := range m.Triangles {
		a, b, c := reached[t[0]], reached[t[1]], reached[t[2]]
		for k := min(a, b, c); k >= 0 && k < max(a, b, c); k++ {
			crossed[k] = append(crossed[k], t)
		}
	}
	curves := make([][][]geom.Vector, len(levels))
	_ = parallel.For(context.Background(), len(levels), func(k int) { // only its context could fail it
		n := newNet(len(crossed[k]))
		for _, t := range crossed[k] {
			ends := make([]geom.Vector, 0, 2)
			for side := range 3 {
				low, high := t[side], t[(side+1)%3]
				if reached[low] > reached[high] {
					low, high = high, low // both triangles on an edge then get the very same point
				}
				if int(reached[low]) <= k && k < int(reached[high]) {
					back := (value(high) - levels[k]) / (value(high) - value(low))
					ends = append(ends, m.Positions[high].Lerp(m.Positions[low], back))
				}
			}
			n.add(ends[0], ends[1])
		}
		curves[k] = n.lines()
	})
	return curves
}

// A net joins loose segments that share their ends.
type net struct {
	points mesh.PointSet
	links  [][]int32     // for each point, those joined to it
	room   []int32       // from which each point takes its first two links
	trail  []geom.Vector // reused by follow
}

func newNet(segments int) *net {
	n := &net{links: make([][]int32, 0, segments+1), room: make([]int32, 4*segments)}
	n.points.Grow(segments + 1)
	return n
}

func (n *net) add(p, q geom.Vector) {
	if p == q || !p.Finite() || !q.Finite() {
		return
	}
	a, b := n.points.Add(p), n.points.Add(q)
	for int(max(a, b)) >= len(n.links) {
		n.links, n.room = append(n.links, n.room[:0:2]), n.room[2:]
	}
	if !slices.Contains(n.links[a], b) {
		n.links[a], n.links[b] = append(n.links[a], b), append(n.links[b], a)
	}
}

// lines uses up the net: first the lines with loose ends, then the loops.
func (n *net) lines() [][]geom.Vector {
	var lines [][]geom.Vector
	for start := range n.links {
		if len(n.links[start])%2 == 1 {
			lines = append(lines, n.follow(int32(start)))
		}
	}
	for start := range n.links {
		for len(n.links[start]) > 0 {
			lines = append(lines, n.follow(int32(start)))
		}
	}
	return lines
}

func (n *net) follow(at int32) []geom.Vector {
	points := n.points.Points()
	line := append(n.trail[:0], points[at])
	for len(n.links[at]) > 0 {
		next := n.links[at][0]
		n.links[at] = n.links[at][1:]
		back := slices.Index(n.links[next], at)
		n.links[next] = slices.Delete(n.links[next], back, back+1)
		line, at = append(line, points[next]), next
	}
	n.trail = line
	return slices.Clone(line)
}

func finite(v float64) bool { return v-v == 0 }
