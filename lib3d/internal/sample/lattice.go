package sample

import (
	"math/bits"

	"example.com/lib3d-kernel/lib3d/geom"
)

// cellSide is the side of a grid cell in the units of sites.
const cellSide = 4096

// A site is a place that a vertex can have when cells are divided.
//
// Each cell is two right triangles, and a triangle is divided from its right angle to the middle of its hypotenuse,
// together with its neighbour across that. So a site that is not a node is the middle of exactly one edge, and stands for it.
type site struct{ i, j int32 }

func (s site) isNode() bool { return (s.i|s.j)%cellSide == 0 }

func (s site) before(t site) bool { return s.i < t.i || s.i == t.i && s.j < t.j }

func middle(s, t site) site { return site{(s.i + t.i) / 2, (s.j + t.j) / 2} }

// diamond returns the ends of the edge whose middle is s, and the right angles of the triangles to its left and right.
func (s site) diamond() (from, to, left, right site) {
	step := int32(1) << bits.TrailingZeros32(uint32(s.i|s.j))
	di, dj := s.i&step, s.j&step
	// A square's diagonal runs through the centre of the square that it is a quarter of.
	if di != 0 && dj != 0 && step < cellSide/2 && (s.i^s.j)&(2*step) != 0 {
		dj = -dj
	}
	return site{s.i - di, s.j - dj}, site{s.i + di, s.j + dj}, site{s.i - dj, s.j + di}, site{s.i + dj, s.j - di}
}

// A triangle has its corners anticlockwise, with the right angle last.
type triangle [3]site

// size returns the longer side of the least upright rectangle round t.
func (t triangle) size() int32 {
	return max(t[0].i-t[1].i, t[1].i-t[0].i, t[0].j-t[1].j, t[1].j-t[0].j)
}

func (t triangle) halves() [2]triangle {
	m := middle(t[0], t[1])
	return [2]triangle{{t[2], t[0], m}, {t[1], t[2], m}}
}

// cellOf returns the cell that holds t. Cells are numbered like their first nodes.
func (g *grid) cellOf(t triangle) int {
	return int((t[0].j+t[1].j+t[2].j)/(3*cellSide))*g.nu + int((t[0].i+t[1].i+t[2].i)/(3*cellSide))
}

func (g *grid) trianglesOf(cell int) [2]triangle {
	low := site{int32(cell%g.nu) * cellSide, int32(cell/g.nu) * cellSide}
	high := site{low.i + cellSide, low.j + cellSide}
	return [2]triangle{{high, low, {high.i, low.j}}, {low, high, {low.i, high.j}}}
}

func (g *grid) holds(s site) bool {
	return s.i >= 0 && s.j >= 0 && int(s.i) <= (g.nu-1)*cellSide && int(s.j) <= (g.nv-1)*cellSide
}

func (g *grid) uvOf(s site) geom.Point { return geom.P(coordinate(g.us, s.i), coordinate(g.vs, s.j)) }

// coordinate returns the number at a site's place along the steps of a grid.
func coordinate(steps []float64, at int32) float64 {
	if at%cellSide == 0 {
		return steps[at/cellSide]
	}
	return lerp(steps[at/cellSide], steps[at/cellSide+1], float64(at%cellSide)/cellSide)
}
