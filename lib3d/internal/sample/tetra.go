package sample

import "math/bits"

// A spot is a site in space: a place that a corner can have when the cells of a volume are divided.
type spot [3]int32

func (s spot) halfway(t spot) spot {
	return spot{(s[0] + t[0]) / 2, (s[1] + t[1]) / 2, (s[2] + t[2]) / 2}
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

func (s spot) moved(axis int, by int32) spot {
	s[axis] += by
	return s
}

// A tetrahedron is divided by Maubach's rule, at the middle of its longest edge, which runs from corner 0 to corner spine.
type tetrahedron struct {
	corners [4]spot
	values  [4]float64
	spine   int
	size    int32 // of the cube that it was first a sixth of
}

// tetrahedronEdges are the pairs of corners.
var tetrahedronEdges = [6][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}

// cubePaths are the orders of the axes. Each is a way along a cube's edges from its first corner to its last, and the corners of a sixth of it.
var cubePaths = [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

func (t *tetrahedron) middle() spot { return t.corners[0].halfway(t.corners[t.spine]) }

// halves divides t, given the value at its middle.
func (t *tetrahedron) halves(value float64) (first, second tetrahedron) {
	first = *t
	if first.spine--; first.spine == 0 {
		first.spine, first.size = 3, t.size/2
	}
	second = first
	copy(second.corners[:t.spine], t.corners[1:])
	copy(second.values[:t.spine], t.values[1:])
	first.corners[t.spine], first.values[t.spine] = t.middle(), value
	second.corners[t.spine], second.values[t.spine] = t.middle(), value
	return first, second
}

// rightHanded reports whether the edges from corner a to the corners b, c and d are.
func (t *tetrahedron) rightHanded(a, b, c, d int) bool {
	var e [3][3]int
	for k, corner := range [3]int{b, c, d} {
		for axis := range 3 {
			e[k][axis] = int(t.corners[corner][axis] - t.corners[a][axis])
		}
	}
	return e[0][0]*(e[1][1]*e[2][2]-e[1][2]*e[2][1])-e[0][1]*(e[1][0]*e[2][2]-e[1][2]*e[2][0])+e[0][2]*(e[1][0]*e[2][1]-e[1][1]*e[2][0]) > 0
}
