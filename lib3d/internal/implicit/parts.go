package implicit

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A part is a connected piece of the mesh.
type part struct {
	area, roughArea float64
	bounds          geom.Box
	coarse          bool // some facet is larger than a pixel
	facets          int
	facing          float64 // above zero if it is the right way out
}

// partsOf returns the part that each of some facets belongs to.
func (c *cutter) partsOf(facets []facet) []*part {
	leaders := make([]int32, len(c.vertices))
	for v := range leaders {
		leaders[v] = int32(v)
	}
	leader := func(v int32) int32 {
		for leaders[v] != v {
			leaders[v] = leaders[leaders[v]]
			v = leaders[v]
		}
		return v
	}
	for _, f := range facets {
		first := leader(f.corners[0])
		leaders[leader(f.corners[1])] = first
		leaders[leader(f.corners[2])] = first
	}
	byLeader, parts := make([]*part, len(c.vertices)), make([]*part, len(facets))
	for i, f := range facets {
		v := leader(f.corners[0])
		if byLeader[v] == nil {
			byLeader[v] = &part{bounds: geom.EmptyBox()}
		}
		parts[i] = byLeader[v]
	}
	return parts
}

// faceTheRest turns over the parts on which the rest of the product is mostly negative.
func (c *cutter) faceTheRest() {
	if c.facing == nil {
		return
	}
	rest, parts := c.facing.Evaluator(), c.partsOf(c.facets)
	for i, p := range parts {
		if p.facets%16 == 0 {
			at := c.inData(c.vertices[c.facets[i].corners[0]].at)
			if value := rest.At(at.X, at.Y, at.Z); value > 0 {
				p.facing++
			} else if value < 0 {
				p.facing--
			}
		}
		p.facets++
	}
	for i, p := range parts {
		if p.facing < 0 {
			c.facets[i].flip()
		}
	}
}

func (f *facet) flip() { f.corners[1], f.corners[2] = f.corners[2], f.corners[1] }

// faceAlike turns the facets on which a field only touches zero, and so has no outside, to face as their neighbours do.
func (c *cutter) faceAlike() {
	beside := map[uint64][]int{}
	for i, f := range c.facets {
		for k := 0; k < 3 && f.touches; k++ {
			key := edgeKey(f.corners[k], f.corners[(k+1)%3])
			beside[key] = append(beside[key], i)
		}
	}
	done := make([]bool, len(c.facets))
	for first := range c.facets {
		if done[first] || !c.facets[first].touches {
			continue
		}
		done[first] = true
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			corners := c.facets[queue[0]].corners
			for k, from := range corners {
				to := corners[(k+1)%3]
				for _, i := range beside[edgeKey(from, to)] {
					if done[i] {
						continue
					}
					if runsAlong(c.facets[i].corners, from, to) {
						c.facets[i].flip()
					}
					done[i], queue = true, append(queue, i)
				}
			}
		}
	}
}

func runsAlong(t mesh.Triangle, from, to int32) bool { return t[(slices.Index(t[:], from)+1)%3] == to }

// dropCrumbs drops the parts that the smallest cubes could not resolve: beads along a line, or specks beside a tip.
// A solid loses only the tiny ones, since no lines take their place.
func (c *cutter) dropCrumbs(isRough func(facet int) bool) {
	if c.doubts == nil {
		return
	}
	parts := c.partsOf(c.facets)
	for i, p := range parts {
		f := c.facets[i]
		area := c.cross(f.corners).Length()
		p.area += area
		p.coarse = p.coarse || !f.fine
		if f.fine && (f.touches || isRough(i)) {
			p.roughArea += area
		}
		if !p.coarse {
			p.bounds = p.bounds.Extend(c.vertices[f.corners[0]].at)
		}
	}
	for i, p := range parts {
		tiny := p.bounds.Size().Length() < 2.0*pixelSide/cellSide
		c.facets[i].dropped = !p.coarse && (tiny || !c.solid) && p.roughArea >= p.area/2
	}
}

// joinTips brings the parts that end near a tip or a node right up to it. Such a point is in doubt even in the finest cubes.
func (c *cutter) joinTips() {
	if c.doubtSide != finestSide {
		return
	}
	firsts, tips := cloud{reach: 4 * pixel}, cloud{reach: 2 * pixel}
	var clusters []geom.Box
	for _, doubt := range c.doubts {
		p, at := c.place(doubt.plus(finestSide/2)), len(clusters)
		for near := range firsts.near(p) {
			at = near
		}
		if at == len(clusters) {
			firsts.add(p)
			clusters = append(clusters, geom.EmptyBox())
		}
		clusters[at] = clusters[at].Extend(p)
	}
	for _, cluster := range clusters {
		tips.add(cluster.Center())
	}
	type meeting struct {
		part *part
		tip  int
	}
	var meetings []meeting
	nearest := map[meeting]*vertex{}
	fine := slices.DeleteFunc(slices.Clone(c.facets), func(f facet) bool { return !f.fine || f.dropped })
	for i, p := range c.partsOf(fine) {
		v := &c.vertices[fine[i].corners[0]]
		for tip := range tips.near(v.at) {
			m := meeting{p, tip}
			if nearest[m] == nil {
				meetings = append(meetings, m)
			}
			if nearest[m] == nil || v.at.Distance(tips.points[tip]) < nearest[m].at.Distance(tips.points[tip]) {
				nearest[m] = v
			}
		}
	}
	met := make([]int, len(clusters))
	for _, m := range meetings {
		met[m.tip]++
	}
	for _, m := range meetings {
		if met[m.tip] > 1 {
			nearest[m].at = tips.points[m.tip]
		}
	}
}

// cross returns the normal of a triangle that is as long as twice its area.
func (c *cutter) cross(t mesh.Triangle) geom.Vector {
	first := c.vertices[t[0]].at
	return c.vertices[t[1]].at.Sub(first).Cross(c.vertices[t[2]].at.Sub(first))
}
