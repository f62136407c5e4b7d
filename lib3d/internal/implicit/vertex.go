package implicit

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// none stands for no vertex, and for no plane.
const none = -1

// A vertex is a corner of tetrahedra. It lies on the zeros of the fields that it is neither below nor above.
type vertex struct {
	at geom.Vector
	signs
	// blunt has the fields on whose zeros it lies though their gradients do not show it: they jump there, or only touch zero.
	blunt  mask
	planes planes
	flags  flags
	// leanings is one more than the place of a node's first leaning, once it has them.
	leanings int32
}

type flags uint8

const (
	// met says that a field was found to be zero at the vertex, which was not made for that. The field need not change sign there.
	met flags = 1 << iota
	touching
	// creased says that a field's gradient jumps at the vertex.
	creased
	// leaping says that a surface's own field changes sign at the vertex without a zero.
	leaping
)

// planes has the plane of the lattice that a vertex lies in along each axis, or none.
type planes [3]int32

func (p planes) shared(q planes) planes {
	for axis := range p {
		if p[axis] != q[axis] {
			p[axis] = none
		}
	}
	return p
}

// wallOf returns a side of the box that has one of the planes, or none.
func (l *lattice) wallOf(p planes) int {
	for axis, plane := range p {
		if plane == 0 {
			return 2 * axis
		} else if int(plane) == l.counts[axis] {
			return 2*axis + 1
		}
	}
	return none
}

// snap is how near to a field's zeros a vertex must be to lie on them, in cells. Several sheets then share the curves
// that they are meant to, and the vertices that stay apart do so in any file format.
const snap = 1e-5

// node returns the vertex at a spot.
func (c *cutter) node(s spot) int32 {
	v, known := c.nodes.get(c.key(s))
	if !known {
		node := vertex{at: c.place(s), planes: planes{none, none, none}}
		for axis, at := range s {
			if at%cellSide == 0 {
				node.planes[axis] = at / cellSide
			}
		}
		v = c.add(node, c.all())
		c.nodes.put(c.key(s), v)
	}
	return v
}

// add finds the signs of some fields at a new vertex, and returns its number.
func (c *cutter) add(v vertex, fields mask) int32 {
	for k := range members(fields) {
		value, bit := c.probes[k].at(v.at), mask(1)<<k
		switch {
		case math.Abs(value) <= c.small[k] && c.meets(&v, k, value):
		case value <= 0:
			v.below |= bit
		default:
			v.above |= bit
		}
	}
	c.vertices = append(c.vertices, v)
	return int32(len(c.vertices) - 1)
}

// meets reports whether a vertex lies on the zeros of field k, which has a small value there, and marks it if so.
func (c *cutter) meets(v *vertex, k int, value float64) bool {
	p := c.probes[k]
	way := direction(p.gradientAt(v.at))
	if way == (geom.Vector{}) {
		way = scattered(0)
	}
	near := snap
	if v.flags&creased != 0 { // a cusp changes much within a little way
		near = snap * snap
	}
	// Where two sheets are tangent, the thin part between them would be pinched off all along.
	for earlier := range members(c.border & (1<<k - 1) &^ (v.below | v.above)) {
		if math.Abs(direction(c.probes[earlier].gradientAt(v.at)).Dot(way)) > 0.999 {
			near = min(near, snap/1000)
		}
	}
	before, after := p.at(v.at.Sub(way.Scale(near)))-value, p.at(v.at.Add(way.Scale(near)))-value
	reach := 0.0
	for _, change := range [2]float64{before, after} {
		if finite(change) {
			reach = max(reach, math.Abs(change))
		}
	}
	if !(math.Abs(value) < reach) { // it is far, or the field is zero all round
		return false
	}
	v.flags |= met
	if before != 0 && after != 0 && (value+before)*(value+after) > 0 {
		v.flags |= touching
		v.blunt |= 1 << k
	}
	return true
}

// smallValue returns a value well above any that a field is likely to have within snap of its zeros.
func (p *probe) smallValue() float64 {
	var sizes []float64
	for k := range 9 {
		if size := math.Abs(p.at(scattered(k).Mul(p.size()))); finite(size) {
			sizes = append(sizes, size)
		}
	}
	if sizes == nil {
		return 0
	}
	slices.Sort(sizes)
	return 1e-4 * sizes[len(sizes)/2]
}

func edgeKey(a, b int32) uint64 { return uint64(max(a, b))<<29 | uint64(min(a, b)) }

// crossing returns the vertex at which field k is zero, on the edge from a vertex below it to one above.
// If the edge lies on the zeros of earlier fields, the vertex does too, so sharp edges and corners are exact.
func (c *cutter) crossing(below, above int32, k int) int32 {
	found, known := c.crossings.get(edgeKey(below, above))
	if known {
		return found
	}
	a, b := &c.vertices[below], &c.vertices[above]
	p, bit := c.probes[k], mask(1)<<k
	v := vertex{planes: a.planes.shared(b.planes), flags: a.flags&b.flags | (a.flags|b.flags)&leaping}
	v.below, v.above = (a.below|b.below)&(bit-1), (a.above|b.above)&(bit-1)
	on := (bit - 1) &^ (v.below | v.above)
	v.blunt = on & (a.blunt | b.blunt)
	if on&c.border == 0 {
		v.flags &= creased
	}
	low, high, real := p.at(a.at), p.at(b.at), false
	if follow := on &^ v.blunt; follow != 0 {
		path := func(t float64) geom.Vector {
			return c.settled(a.at.Lerp(b.at, t), follow, v.planes, a.at.Distance(b.at)/2)
		}
		var share float64
		share, real = root(low, high, exactly, func(t float64) float64 { return p.at(path(t)) })
		v.at = path(share)
	}
	// The way between two points of a rim is not on it, and the field may be very different there.
	if on&c.rims != 0 && !real && high-low < 1e4*c.small[k] {
		v.at, real = a.at.Lerp(b.at, low/(low-high)), true
	}
	if !real {
		var share float64
		share, real = root(low, high, exactly, func(t float64) float64 { return p.at(a.at.Lerp(b.at, t)) })
		v.at = a.at.Lerp(b.at, share)
	}
	if !real {
		v.blunt |= bit
		if c.border&bit != 0 && !c.solid && !c.uncut {
			v.flags |= leaping
		}
	}
	found = c.add(v, c.all()&^(2*bit-1))
	c.crossings.put(edgeKey(below, above), found)
	return found
}

// settled returns the nearest point at which some fields are all zero, by Newton's method, without leaving a wall of the box.
// It returns start if there is none within reach.
func (c *cutter) settled(start geom.Vector, fields mask, in planes, reach float64) geom.Vector {
	p := start
	for range 8 {
		var step geom.Vector
		var basis [3]geom.Vector
		found := basis[:0]
		for k := range members(fields) {
			gradient := c.probes[k].gradientAt(p)
			free := gradient
			for axis, plane := range in {
				if plane == 0 || int(plane) == c.counts[axis] {
					free = free.WithComponent(axis, 0)
				}
			}
			for _, earlier := range found {
				free = free.Sub(earlier.Scale(free.Dot(earlier)))
			}
			if free.Length() > 0.01*gradient.Length() { // else it says nothing new
				step = step.Sub(free.Scale((c.probes[k].at(p) + gradient.Dot(step)) / free.Dot(free)))
				found = append(found, free.Normalize())
			}
		}
		p = p.Add(step)
		if !(p.Distance(start) <= reach) {
			break
		}
		if step.Length() < 1e-7 {
			return p.Max(geom.Vector{}).Min(c.size())
		}
	}
	return start
}
