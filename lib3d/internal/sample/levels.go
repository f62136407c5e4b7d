package sample

import (
	"context"
	"slices"
	"sort"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A level of more than mostJoined segments is noise. It is joined in batches, which fit in the cache.
const mostJoined, joinBatch = 1 << 17, 1 << 12

// Levels returns, for each of the ascending levels, the curves on m along which values has that level.
// There is a value for each vertex; nil stands for z. A closed curve ends with its first point, and those of noise may come in parts.
// Once ctx has ended, curves are missing.
func Levels(ctx context.Context, m *mesh.Mesh, values, levels []float64) [][][]geom.Vector {
	if values == nil {
		values = list.Map(m.Positions, func(p geom.Vector) float64 { return p.Z })
	}
	c := crossing{m, values, levels, make([]int32, len(m.Positions))}
	reached := 0
	for i, v := range values[:len(c.reached)] {
		// Most vertices lie between the same levels as the one before.
		if reached > 0 && v < levels[reached-1] || reached < len(levels) && v >= levels[reached] {
			reached = sort.Search(len(levels), func(k int) bool { return levels[k] > v })
		}
		c.reached[i] = int32(reached)
		if !finite(v) {
			c.reached[i] = -1
		}
	}
	type batch struct {
		level     int
		triangles []int32
		curves    [][]geom.Vector
	}
	var batches []batch
	for k, crossed := range c.crossed(ctx) {
		size := mostJoined
		if len(crossed) > size {
			size = joinBatch
		}
		for part := range slices.Chunk(crossed, size) {
			batches = append(batches, batch{level: k, triangles: part})
		}
	}
	curves := make([][][]geom.Vector, len(levels))
	if parallel.For(ctx, len(batches), func(i int) { batches[i].curves = c.join(batches[i].level, batches[i].triangles) }) != nil {
		return curves
	}
	parts := make([][][][]geom.Vector, len(levels))
	for _, b := range batches {
		parts[b.level] = append(parts[b.level], b.curves)
	}
	for k := range curves {
		curves[k] = slices.Concat(parts[k]...)
	}
	return curves
}

// A crossing is a mesh and some levels of its values.
type crossing struct {
	*mesh.Mesh
	values, levels []float64
	// reached has the number of levels that each vertex is at or above, or −1 if it has no value.
	reached []int32
}

// crossed returns the triangles that each level crosses: those with corners that have reached it and corners that have not.
func (c *crossing) crossed(ctx context.Context) [][]int32 {
	const trianglesPerLook = 1 << 14
	type span struct{ triangle, first, end int32 }
	spans, changes, reached := make([]span, 0, len(c.Triangles)/4), make([]int, len(c.levels)+1), c.reached
	for i := range c.Triangles {
		t := &c.Triangles[i]
		if a, b, c := reached[t[0]], reached[t[1]], reached[t[2]]; (a^b)|(a^c) != 0 && a|b|c >= 0 {
			s := span{int32(i), min(a, b, c), max(a, b, c)}
			spans = append(spans, s)
			changes[s.first]++
			changes[s.end]--
		}
	}
	crossed, count := make([][]int32, len(c.levels)), 0
	for k := range crossed {
		count += changes[k]
		crossed[k] = make([]int32, 0, count)
	}
	for i, s := range spans {
		if i%trianglesPerLook == 0 && ctx.Err() != nil {
			return nil
		}
		for k := s.first; k < s.end; k++ {
			crossed[k] = append(crossed[k], s.triangle)
		}
	}
	return crossed
}

// crossedSides has, for each set of corners that have reached a level, the two sides that it crosses.
var crossedSides = [8][2]struct{ low, high uint8 }{
	0b001: {{1, 0}, {2, 0}}, 0b010: {{0, 1}, {2, 1}}, 0b100: {{1, 2}, {0, 2}},
	0b110: {{0, 1}, {0, 2}}, 0b101: {{1, 0}, {1, 2}}, 0b011: {{2, 1}, {2, 0}},
}

// join returns the curves of level k on some triangles that it crosses.
func (c *crossing) join(k int, triangles []int32) [][]geom.Vector {
	// Both triangles on an edge get the very same point, since it is found from the higher end.
	on := func(low, high int32) geom.Vector {
		if c.values[high] == c.levels[k] {
			return c.Positions[high]
		}
		return c.Positions[high].Lerp(c.Positions[low], (c.values[high]-c.levels[k])/(c.values[high]-c.values[low]))
	}
	n := newNet(len(triangles))
	for _, i := range triangles {
		t := &c.Triangles[i]
		above := func(corner int) uint32 { return uint32(int32(k)-c.reached[t[corner]]) >> 31 }
		sides := &crossedSides[above(0)|above(1)<<1|above(2)<<2]
		first, second := t[sides[0].high], t[sides[1].high]
		if first != second || c.values[first] != c.levels[k] { // or it only touches the level
			n.add(on(t[sides[0].low], first), on(t[sides[1].low], second))
		}
	}
	return n.lines()
}

// A net joins loose segments that share their ends.
type net struct {
	points mesh.PointSet
	// Each segment is two links, one from each end, side by side. first and last have the ends of each point's list of them.
	links       []link
	first, last []int32
	trail       []geom.Vector // the lines so far, one after another
}

// A link leads to a point, or to −1 once it has been followed. The first two links are spare, so that 0 ends a list.
type link struct{ to, next int32 }

// nets keeps the memory of those that are no larger than a batch, since a surface may need thousands.
var nets parallel.Pool[net]

func newNet(segments int) *net {
	n, room := nets.Get(), segments+segments/4+1
	n.links = append(slices.Grow(n.links[:0], 2*segments+2), link{}, link{})
	n.first, n.last = slices.Grow(n.first[:0], room), slices.Grow(n.last[:0], room)
	n.points.Reset(room)
	return n
}

func (n *net) add(p, q geom.Vector) {
	if p == q || !p.Finite() || !q.Finite() {
		return
	}
	a, b := n.points.Add(p), n.points.Add(q)
	for int(max(a, b)) >= len(n.first) {
		n.first, n.last = append(n.first, 0), append(n.last, 0)
	}
	for i := n.first[a]; i != 0; i = n.links[i].next {
		if n.links[i].to == b {
			return
		}
	}
	n.link(a, b)
	n.link(b, a)
}

func (n *net) link(from, to int32) {
	i := int32(len(n.links))
	n.links = append(n.links, link{to: to})
	if n.first[from] == 0 {
		n.first[from] = i
	} else {
		n.links[n.last[from]].next = i
	}
	n.last[from] = i
}

// unfollowed returns the first link from a point that has not been followed, or 0.
func (n *net) unfollowed(at int32) int32 {
	for n.first[at] != 0 && n.links[n.first[at]].to < 0 {
		n.first[at] = n.links[n.first[at]].next
	}
	return n.first[at]
}

// lines uses up the net: first the lines with loose ends, then the loops.
func (n *net) lines() [][]geom.Vector {
	var lines [][]geom.Vector
	n.trail = make([]geom.Vector, 0, len(n.links)/2+len(n.links)/8)
	for start, i := range n.first {
		odd := false
		for ; i != 0; i = n.links[i].next {
			odd = odd != (n.links[i].to >= 0)
		}
		if odd {
			lines = append(lines, n.follow(int32(start)))
		}
	}
	for start := range int32(len(n.first)) {
		for n.unfollowed(start) != 0 {
			lines = append(lines, n.follow(start))
		}
	}
	if n.trail = nil; cap(n.links) <= 4*joinBatch {
		nets.Put(n)
	}
	return lines
}

func (n *net) follow(at int32) []geom.Vector {
	points, start := n.points.Points(), len(n.trail)
	n.trail = append(n.trail, points[at])
	for i := n.unfollowed(at); i != 0; i = n.unfollowed(at) {
		at = n.links[i].to
		n.links[i].to, n.links[i^1].to = -1, -1
		n.trail = append(n.trail, points[at])
	}
	return slices.Clip(n.trail[start:])
}

func finite(v float64) bool { return v-v == 0 }
