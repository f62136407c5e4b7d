package implicit

import (
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/mesh"
)

// A tetrahedron is four vertices. The edges from the first to the others are right-handed.
type tetrahedron [4]int32

var (
	tetrahedronEdges = [6][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}
	// tetrahedronFaces run anticlockwise as seen from outside.
	tetrahedronFaces = [4][3]int{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}
)

// A facet is a triangle of the mesh.
type facet struct {
	corners mesh.Triangle
	face    uint8 // the field that it lies on, or mostFields and on for the walls
	fine    bool  // it is about as small as a pixel
	atWall  bool  // its cell is
	touches bool  // the field has one sign on both sides
	dropped bool
}

// A cutter cuts tetrahedra until no field changes sign along an edge. Two that share a face cut it alike,
// since they go by the order of the fields and then of the edges' keys.
type cutter struct {
	*gauge
	*survey
	*lattice
	uncut bool
	small []float64 // for each field

	vertices                []vertex
	nodes, crossings, turns table
	leanings                []leaning // of nodes, for each field with folds

	opened   table
	queue    []spot // the cells that are opened
	cell     spot   // in hand
	followed mask   // the sides and edges of that cell that the mesh has been followed across, a bit each
	atWall   bool   // of that cell
	fine     bool   // of the sliver in hand

	facets []facet
	// shared has the facets that both their sides may bring, by their sorted corners.
	shared map[mesh.Triangle]int
	leapt  bool
}

func newCutter(g *gauge, found *survey, uncut bool) *cutter {
	c := &cutter{gauge: g, survey: found, lattice: g.lattice, uncut: uncut, shared: map[mesh.Triangle]int{}}
	c.vertices, c.facets = make([]vertex, 0, 6*found.leaves), make([]facet, 0, 7*found.leaves)
	c.nodes.reserve(5 * found.leaves / 2)
	c.crossings.reserve(7 * found.leaves / 2)
	for _, p := range g.probes {
		c.small = append(c.small, p.smallValue())
	}
	for _, cell := range found.cells {
		c.open(cell)
	}
	return c
}

func (c *cutter) open(cell spot) {
	if c.holds(cell) && c.holds(cell.plus(cellSide)) && c.opened.add(c.key(cell)) {
		c.queue = append(c.queue, cell)
	}
}

// cutAll cuts the cells that the search found, and all that the mesh runs on into.
func (c *cutter) cutAll() {
	for i := 0; i < len(c.queue) && (i%16 != 0 || c.err() == nil); i++ {
		c.cell = c.queue[i]
		c.followed = 0
		c.atWall = c.touchesWall(c.cell, cellSide)
		var spots [8]spot
		var nodes [8]int32
		for k := range int32(8) {
			spots[k] = spot{c.cell[0] + k&1*cellSide, c.cell[1] + k>>1&1*cellSide, c.cell[2] + k>>2*cellSide}
			nodes[k] = c.node(spots[k])
		}
		for _, path := range cubePaths {
			t := sliver{spine: 3, size: cellSide}
			for k, corner := range [4]int{0, 1 << path[0], 1<<path[0] | 1<<path[1], 7} {
				t.spots[k], t.corners[k] = spots[corner], nodes[corner]
			}
			c.divide(&t)
		}
	}
}

func (c *cutter) divide(t *sliver) {
	if _, split := c.splits.get(c.key(t.middle())); split {
		first, second := t.halves(c.node(t.middle()))
		c.divide(&first)
		c.divide(&second)
		return
	}
	c.fine = t.size <= 2*pixelSide
	if c.folds != 0 {
		c.cutFolds(t.rightHanded())
	} else {
		c.cut(t.rightHanded())
	}
}

func (c *cutter) cut(t tetrahedron) {
	p, q, r, s := &c.vertices[t[0]], &c.vertices[t[1]], &c.vertices[t[2]], &c.vertices[t[3]]
	below, above := p.below|q.below|r.below|s.below, p.above|q.above|r.above|s.above
	crossed := below & above
	bit := crossed & -crossed
	// Later fields may yet change sign at new vertices, so only the earlier ones can rule a tetrahedron out.
	if failed := above & (bit - 1); failed&c.rims != 0 || c.solid && !c.inside.Holds(^failed) {
		return
	}
	if crossed == 0 {
		if mayBring := below&c.border != 0 || (p.flags|q.flags|r.flags|s.flags)&met != 0 || c.solid; mayBring {
			c.emit(t, below)
		}
		return
	}
	k := bits.TrailingZeros64(bit)
	lows := p.below>>k&1 | q.below>>k&1<<1 | r.below>>k&1<<2 | s.below>>k&1<<3
	highs := p.above>>k&1 | q.above>>k&1<<1 | r.above>>k&1<<2 | s.above>>k&1<<3
	var low, high int
	firstKey := uint64(0)
	for i := range members(lows) {
		for j := range members(highs) {
			if key := edgeKey(t[i&3], t[j&3]); key > firstKey {
				low, high, firstKey = i&3, j&3, key
			}
		}
	}
	first, second := t, t
	first[high] = c.crossing(t[low], t[high], k)
	second[low] = first[high]
	c.cut(first)
	c.cut(second)
}

// emit adds the faces of an uncrossed tetrahedron that are on the shape's border, given the fields that hold in it.
func (c *cutter) emit(t tetrahedron, holding mask) {
	var ons [4]mask
	for i, corner := range t {
		ons[i] = ^(c.vertices[corner].below | c.vertices[corner].above)
	}
	closes := c.solid && c.atWall
	if (ons[0]|ons[1])&(ons[2]|ons[3])&c.border == 0 && !closes {
		return
	}
	for i := range tetrahedronFaces {
		face := &tetrahedronFaces[i]
		if on := ons[face[0]] & ons[face[1]] & ons[face[2]] & c.all(); on&c.border != 0 || closes {
			c.emitFace(mesh.Triangle{t[face[0]], t[face[1]], t[face[2]]}, on, holding)
		}
	}
}

// emitFace is given the fields on whose zeros a face lies.
func (c *cutter) emitFace(corners mesh.Triangle, on, holding mask) {
	p, q, r := &c.vertices[corners[0]], &c.vertices[corners[1]], &c.vertices[corners[2]]
	wall := none
	if c.atWall {
		wall = c.wallOf(p.planes.shared(q.planes).shared(r.planes))
	}
	inside := c.inside.Holds(holding)
	parts := on&c.border != 0 && c.inside.Holds(holding^on) != inside
	f := facet{corners: corners, fine: c.fine, atWall: c.atWall, touches: p.flags&q.flags&r.flags&touching != 0 && !c.solid}
	switch {
	case !c.keep.Holds(holding | on):
		return
	case parts && inside:
		f.face = uint8(bits.TrailingZeros64(on & c.border & holding))
	case parts && !c.solid && (f.touches || wall != none || on&c.rims != 0): // there is no inside to bring it
		f.face = uint8(bits.TrailingZeros64(on & c.border))
		f.flip()
	case inside && c.solid && wall != none:
		f.face = uint8(mostFields + wall)
	default:
		return
	}
	if (p.flags|q.flags|r.flags)&leaping != 0 {
		c.leapt = true
		return
	}
	c.follow(&p.planes, &q.planes)
	c.follow(&q.planes, &r.planes)
	c.follow(&r.planes, &p.planes)
	if p.flags&q.flags&r.flags&met == 0 || c.isFirst(f) {
		c.facets = append(c.facets, f)
	}
}

// isFirst reports whether the other side of a facet has not brought it. If it has, the facet is no border unless the field touches zero there.
func (c *cutter) isFirst(f facet) bool {
	key := f.corners
	slices.Sort(key[:])
	earlier, known := c.shared[key]
	if !known {
		c.shared[key] = len(c.facets)
	} else if !f.touches {
		c.facets[earlier].dropped = true
	}
	return !known
}

// follow opens the cells that share an edge of a facet with the cell in hand, so that no misjudged cube leaves a hole.
func (c *cutter) follow(from, to *planes) {
	var steps spot
	var moves, way mask
	for axis := range from {
		if plane := from[axis]; plane != none && plane == to[axis] {
			steps[axis] = 2*(plane*cellSide-c.cell[axis]) - cellSide
			moves |= 1 << axis
			way += [3]mask{1, 3, 9}[axis] * mask(1+plane-c.cell[axis]/cellSide)
		}
	}
	if c.followed>>way&1 != 0 {
		return
	}
	c.followed |= 1 << way
	for some := moves; some != 0; some = (some - 1) & moves {
		next := c.cell
		for axis := range members(some) {
			next[axis] += steps[axis]
		}
		c.open(next)
	}
}
