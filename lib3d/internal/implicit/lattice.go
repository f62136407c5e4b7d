package implicit

import (
	"math"
	"math/bits"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Sizes of cubes, in the units of spots.
const (
	cellSide = 1024
	// pixelSide is about a pixel, in a lattice of usualCells that fills a picture.
	pixelSide  = cellSide / 16
	finestSide = cellSide / 256
)

// usualCells is the number of cells along the longest side of a lattice that Samples has not fixed.
const usualCells = 32

// A lattice divides a box into cells. In its units they are about 1 wide, and the box starts at 0.
type lattice struct {
	box    geom.Box
	counts [3]int
	unit   geom.Vector  // a cell's size in data
	planes [3][]float64 // between the cells
	fixed  bool         // its cells are even, and are not to be halved
}

func newLattice(box geom.Box, counts [3]int, fixed bool) *lattice {
	l := &lattice{box: box, counts: counts, fixed: fixed}
	l.unit = box.Size().Div(l.size())
	for axis, count := range counts {
		l.planes[axis] = make([]float64, count+1)
		for i := range count + 1 {
			l.planes[axis][i] = float64(i)
			// Surfaces tend to lie on middle planes and diagonals, where they would pass through nodes.
			if !fixed && i < count {
				l.planes[axis][i] += [3]float64{0.2763, 0.3819, 0.3183}[axis] * math.Sin(math.Pi*float64(i)/float64(count))
			}
		}
	}
	return l
}

func (l *lattice) size() geom.Vector {
	return geom.V(float64(l.counts[0]), float64(l.counts[1]), float64(l.counts[2]))
}

// inData is exact at the walls.
func (l *lattice) inData(p geom.Vector) geom.Vector {
	x, y, z := p.X/float64(l.counts[0]), p.Y/float64(l.counts[1]), p.Z/float64(l.counts[2])
	lo, hi := &l.box.Min, &l.box.Max
	return geom.Vector{X: lo.X*(1-x) + hi.X*x, Y: lo.Y*(1-y) + hi.Y*y, Z: lo.Z*(1-z) + hi.Z*z}
}

// A spot is a place that a corner can have when cells are divided.
type spot [3]int32

func (s spot) moved(axis int, by int32) spot {
	s[axis] += by
	return s
}

func (s spot) halfway(t spot) spot {
	return spot{(s[0] + t[0]) / 2, (s[1] + t[1]) / 2, (s[2] + t[2]) / 2}
}

func (s spot) plus(by int32) spot { return spot{s[0] + by, s[1] + by, s[2] + by} }

// place takes a spot beyond the far walls to them.
func (l *lattice) place(s spot) geom.Vector {
	var p [3]float64
	for axis, at := range s {
		planes, cell := l.planes[axis], int(at/cellSide)
		if cell >= l.counts[axis] {
			p[axis] = planes[l.counts[axis]]
		} else {
			p[axis] = planes[cell] + (planes[cell+1]-planes[cell])*float64(at%cellSide)/cellSide
		}
	}
	return geom.V(p[0], p[1], p[2])
}

func (l *lattice) holds(s spot) bool {
	for axis, at := range s {
		if at < 0 || int(at) > l.counts[axis]*cellSide {
			return false
		}
	}
	return true
}

// touchesWall reports whether a cube has a side on one of the box's.
func (l *lattice) touchesWall(first spot, size int32) bool {
	return min(first[0], first[1], first[2]) == 0 || !l.holds(first.plus(size+1))
}

// key numbers the spots.
func (l *lattice) key(s spot) uint64 {
	return uint64(s[0]) + uint64(l.counts[0]*cellSide+1)*(uint64(s[1])+uint64(l.counts[1]*cellSide+1)*uint64(s[2]))
}

// parents calls visit for the spots that must be corners before s can be one, so that tetrahedra meet face to face.
// The centre of a face needs those of two cubes, the middle of an edge those of four faces,
// and the centre of a cube the middles of three edges of the cube that it is an eighth of.
func (s spot) parents(visit func(spot)) {
	step := int32(1) << bits.TrailingZeros32(uint32(s[0]|s[1]|s[2]))
	if s[0]&s[1]&s[2]&step == 0 {
		for axis := range s {
			if s[axis]&step == 0 {
				visit(s.moved(axis, step))
				visit(s.moved(axis, -step))
			}
		}
	} else if step < cellSide/2 {
		corner := spot{(s[0] + 2*step) &^ (4*step - 1), (s[1] + 2*step) &^ (4*step - 1), (s[2] + 2*step) &^ (4*step - 1)}
		for axis := range s {
			visit(corner.moved(axis, 2*(s[axis]-corner[axis])))
		}
	}
}

// A sliver is a sixth of a cell, or a part of one. It is divided by Maubach's rule, at the middle of its longest edge,
// which runs from corner 0 to corner spine.
type sliver struct {
	spots   [4]spot
	corners tetrahedron
	spine   int
	size    int32 // of the cube that it was first a sixth of
}

// cubePaths are the orders of the axes. Each is a way along a cube's edges from its first corner to its last, and the corners of a sixth of it.
var cubePaths = [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

func (t *sliver) middle() spot { return t.spots[0].halfway(t.spots[t.spine]) }

// halves divides t, given the vertex at its middle.
func (t *sliver) halves(middle int32) (first, second sliver) {
	first = *t
	first.spine--
	if first.spine == 0 {
		first.spine, first.size = 3, t.size/2
	}
	second = first
	copy(second.spots[:t.spine], t.spots[1:])
	copy(second.corners[:t.spine], t.corners[1:])
	first.spots[t.spine], first.corners[t.spine] = t.middle(), middle
	second.spots[t.spine], second.corners[t.spine] = t.middle(), middle
	return first, second
}

// rightHanded returns t's corners in an order in which the edges from the first to the others are.
func (t *sliver) rightHanded() tetrahedron {
	var e [3][3]int
	for k := range e {
		for axis := range 3 {
			e[k][axis] = int(t.spots[k+1][axis] - t.spots[0][axis])
		}
	}
	if e[0][0]*(e[1][1]*e[2][2]-e[1][2]*e[2][1])-e[0][1]*(e[1][0]*e[2][2]-e[1][2]*e[2][0])+e[0][2]*(e[1][0]*e[2][1]-e[1][1]*e[2][0]) > 0 {
		return t.corners
	}
	return tetrahedron{t.corners[1], t.corners[0], t.corners[2], t.corners[3]}
}
