package delaunay

import "example.com/lib3d-kernel/lib3d/mesh"

// infinity is a vertex joined to every edge of the hull, so that a point outside is inserted like one inside.
const infinity = -1

// A builder inserts points by the method of Bowyer and Watson. Edge e runs from vertex from[e]
// to the next in its triangle, which is e/3.
type builder struct {
	points       []point
	from, across []int32
	recent       int32 // the first edge of a finite triangle, from which the next search starts

	pending, free []int32
	rim           []rimEdge
}

// A rimEdge is an edge of the hole that a new point makes.
type rimEdge struct{ from, to, outside int32 }

func next(e int32) int32     { return e - e%3 + (e+1)%3 }
func previous(e int32) int32 { return e - e%3 + (e+2)%3 }

// start makes the first triangle, if any three points make one.
func (b *builder) start() (first mesh.Triangle, ok bool) {
	for v := int32(2); int(v) < len(b.points); v++ {
		area := orient(b.points[0], b.points[1], b.points[v])
		if area == 0 {
			continue
		}
		if first = (mesh.Triangle{0, 1, v}); area < 0 {
			first = mesh.Triangle{1, 0, v}
		}
		b.from = append(make([]int32, 0, 6*len(b.points)), first[:]...)
		b.across = make([]int32, 3, 6*len(b.points))
		b.rim = []rimEdge{{first[1], first[0], 0}, {first[0], first[2], 2}, {first[2], first[1], 1}}
		b.fill(infinity)
		return first, true
	}
	return first, false
}

// insert removes the triangles whose circles hold vertex v, and joins v to the rim of the hole.
func (b *builder) insert(v int32) {
	p := b.points[v]
	t := b.locate(p)
	b.rim, b.free = b.rim[:0], append(b.free[:0], t)
	// The hole has no vertex inside, so a depth-first walk meets its rim in order.
	for b.pending = append(b.pending, t+2, t+1, t); len(b.pending) > 0; {
		e := b.pending[len(b.pending)-1]
		b.pending = b.pending[:len(b.pending)-1]
		if outside := b.across[e]; b.conflicts(outside-outside%3, p) {
			b.free = append(b.free, outside-outside%3)
			b.pending = append(b.pending, previous(outside), next(outside))
		} else {
			b.rim = append(b.rim, rimEdge{b.from[e], b.from[outside], outside})
		}
	}
	b.fill(v)
}

// locate walks to a triangle that holds p, or to an infinite one whose hull edge p lies beyond.
func (b *builder) locate(p point) int32 {
	t := b.recent
	for b.finite(t) {
		u, v, w := b.points[b.from[t]], b.points[b.from[t+1]], b.points[b.from[t+2]]
		switch {
		case orient(u, v, p) < 0:
			t = b.across[t]
		case orient(v, w, p) < 0:
			t = b.across[t+1]
		case orient(w, u, p) < 0:
			t = b.across[t+2]
		default:
			return t
		}
		t -= t % 3
	}
	return t
}

func (b *builder) finite(t int32) bool { return b.from[t]|b.from[t+1]|b.from[t+2] >= 0 }

// conflicts reports whether p is inside the circle of the triangle whose first edge is t.
// The circle of an infinite triangle is the half-plane beyond its hull edge.
func (b *builder) conflicts(t int32, p point) bool {
	u, v, w := b.from[t], b.from[t+1], b.from[t+2]
	switch {
	case u == infinity:
		u, v = v, w
	case v == infinity:
		u, v = w, u
	case w != infinity:
		return inCircle(b.points[u], b.points[v], b.points[w], p)
	}
	side := orient(b.points[u], b.points[v], p)
	return side > 0 || side == 0 && between(b.points[u], b.points[v], p)
}

// fill makes a triangle from each edge of the rim to v, in the free places and then in new ones.
func (b *builder) fill(v int32) {
	for len(b.free) < len(b.rim) {
		b.free = append(b.free, int32(len(b.from)))
		b.from, b.across = append(b.from, 0, 0, 0), append(b.across, 0, 0, 0)
	}
	before := b.free[len(b.free)-1]
	for i, edge := range b.rim {
		t := b.free[i]
		b.from[t], b.from[t+1], b.from[t+2] = edge.from, edge.to, v
		b.across[t], b.across[edge.outside] = edge.outside, t
		b.across[t+2], b.across[before+1] = before+1, t+2
		if before = t; b.finite(t) {
			b.recent = t
		}
	}
}

// finish returns the finite triangles and their neighbours.
func (b *builder) finish() (triangles []mesh.Triangle, across []int32) {
	triangles = make([]mesh.Triangle, 0, len(b.from)/3)
	numbers := make([]int32, len(b.from)/3)
	for i := range numbers {
		if numbers[i] = -1; b.finite(int32(3 * i)) {
			numbers[i] = int32(len(triangles))
			triangles = append(triangles, mesh.Triangle(b.from[3*i:]))
		}
	}
	across = b.across[:0]
	for e, other := range b.across {
		if numbers[e/3] >= 0 {
			across = append(across, max(3*numbers[other/3]+other%3, -1))
		}
	}
	return triangles, across
}
