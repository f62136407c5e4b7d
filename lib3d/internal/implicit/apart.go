package implicit

import (
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Where a solid is thinner than numbers can tell, its two sides meet. Other programs know a mesh only by its
// positions, in float32, and take four triangles on one edge for a leak. So the sides are kept a hair apart.

// unpinch gives each of the sheets that share an edge its own vertices there.
func (c *cutter) unpinch() {
	if !slices.ContainsFunc(c.vertices, func(v vertex) bool { return v.flags&met != 0 }) {
		return
	}
	uses, pinched := map[uint64]int{}, map[int32]bool{}
	for _, f := range c.facets {
		for k, a := range f.corners {
			if b := f.corners[(k+1)%3]; c.vertices[a].flags&c.vertices[b].flags&met != 0 && !f.touches {
				uses[edgeKey(a, b)]++
				if uses[edgeKey(a, b)] > 2 {
					pinched[a], pinched[b] = true, true
				}
			}
		}
	}
	if len(pinched) == 0 {
		return
	}
	// A place is 3 times a facet's index, plus one of its corners. It stands too for the edge that leaves that corner.
	vertexAt := func(place int) int32 { return c.facets[place/3].corners[place%3] }
	next := func(place int) int { return place - place%3 + (place+1)%3 }
	var places []int
	edges := map[[2]int32][]int{}
	for place := range 3 * len(c.facets) {
		if a, b := vertexAt(place), vertexAt(next(place)); pinched[a] || pinched[b] {
			places = append(places, place)
			edges[[2]int32{a, b}] = append(edges[[2]int32{a, b}], place)
		}
	}
	twins := map[int]int{}
	for _, sameFace := range [2]bool{true, false} {
		for _, place := range places {
			for _, other := range edges[[2]int32{vertexAt(next(place)), vertexAt(place)}] {
				_, paired := twins[place]
				_, taken := twins[other]
				if !paired && !taken && (!sameFace || c.facets[place/3].face == c.facets[other/3].face) {
					twins[place], twins[other] = other, place
				}
			}
		}
	}
	for _, first := range places {
		if v := vertexAt(first); pinched[v] {
			c.vertices = append(c.vertices, c.vertices[v])
			for place, ok := first, true; ok && vertexAt(place) == v; place = next(place) { // round its fan
				c.facets[place/3].corners[place%3] = int32(len(c.vertices) - 1)
				place, ok = twins[place]
			}
		}
	}
}

// places returns the vertices of the facets in data units. Those of a solid, or of a surface with edges, all differ as float32.
func (c *cutter) places() []geom.Vector {
	places, done := make([]geom.Vector, len(c.vertices)), make([]bool, len(c.vertices))
	// Far from the origin float32 cannot hold the shape anyway.
	apart := (c.solid || bits.OnesCount64(c.border) > 1) && c.box.Center().Div(c.unit).Length() < 1000
	var taken mesh.PointSet
	if apart {
		taken.Grow(len(c.facets) * 2 / 3)
	}
	for _, f := range c.facets {
		for _, v := range f.corners {
			if done[v] || f.dropped {
				continue
			}
			p := c.tidied(c.vertices[v].at, 1e-9)
			for tries := 0; apart && tries < 64 && !isNew(&taken, p); tries++ {
				axis := tries % 3
				hair := 0x1p-22 * max(math.Abs(p.Component(axis)), c.unit.Component(axis))
				p = p.Add(along(axis, math.Copysign(hair, c.box.Center().Sub(p).Component(axis))))
			}
			places[v], done[v] = p, true
		}
	}
	return places
}

// isNew adds a point to a set as a file would have it, and reports whether the set lacked it.
func isNew(taken *mesh.PointSet, p geom.Vector) bool {
	count := len(taken.Points())
	return int(taken.Add(geom.V(float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z))))) == count
}
