package raster

import (
	"math"
	"math/bits"
)

// A key is a nearness and a number in one word, so that the greater key is the nearer thing,
// or the later of two that are equally near. Zero is nothing.
type key uint64

func newKey(nearness float32, id uint32) key {
	b := math.Float32bits(nearness)
	return key(b^(uint32(int32(b)>>31)|1<<31))<<32 | key(id)
}

func (k key) id() uint32 { return uint32(k) }

func (k key) nearness() float32 {
	b := uint32(k >> 32)
	return math.Float32frombits(b ^ (uint32(int32(^b)>>31) | 1<<31))
}

// A layer is a translucent triangle at a sample, in a list of them.
type layer struct {
	key  key
	next int32
}

// samples holds what is seen at each of some places.
type samples struct {
	// opaque has the nearest opaque triangle.
	opaque []key
	// heads has the start of the list of translucent layers before that one, or 0. It is empty in a tile with none.
	heads []int32
}

func (s *samples) reset(n int, translucent bool) {
	s.opaque, s.heads = s.opaque[:0], s.heads[:0]
	clear(take(&s.opaque, n))
	if translucent {
		clear(take(&s.heads, n))
	}
}

func (s *samples) head(i int) int32 {
	if i < len(s.heads) {
		return s.heads[i]
	}
	return 0
}

func (t *tile) addLayer(s *samples, i int, k key) {
	if k > s.opaque[i] {
		t.layers = append(t.layers, layer{k, s.heads[i]})
		s.heads[i] = int32(len(t.layers) - 1)
	}
}

// An edge is a linear function of the subpixel that is not negative on the inner side of a triangle's edge.
type edge struct{ at, dx, dy int64 }

// newEdge returns the function of the edge from a to b, taken at (x, y). A point exactly on the edge
// belongs to just one of the two triangles that share it: the one for which it is a top or left edge.
func newEdge(a, b *vertex, x, y int32) edge {
	dx, dy := int64(a.y-b.y), int64(b.x-a.x)
	return edge{dx*int64(x-a.x) + dy*int64(y-a.y) + (dx<<32+dy-1)>>63, dx, dy}
}

// narrow cuts the stretch of pixels from left to right down to about those where e is not negative.
// The edge's value is taken at pixel 0.
func (e edge) narrow(left, right int) (int, int) {
	if e.dx == 0 {
		return left, right
	}
	crossing := int(clamp(-float64(e.at)/float64(e.dx<<subpixelBits), -2, 2*tileSize))
	if e.dx > 0 {
		return max(left, crossing), right
	}
	return left, min(right, crossing+1)
}

// clockwise returns the corners of triangle i in clockwise order, and twice its area.
func (s *surface) clockwise(i uint32) (a, b, c *vertex, area int64) {
	a, b, c = s.corners(i)
	if area = doubleArea(a, b, c); area < 0 {
		return a, c, b, -area
	}
	return a, b, c, area
}

// wideTriangle is the width in pixels from which it pays to find where each row starts and ends.
const wideTriangle = 14

// drawCentres finds what a run covers of the centres of the tile's pixels.
func (t *tile) drawCentres(r *run) {
	s := &t.surfaces[r.surface]
	opaque := (*[tileArea]key)(t.centres.opaque)
	for todo := r.centred; todo != 0; todo &= todo - 1 {
		i := r.first + uint32(bits.TrailingZeros32(todo))
		a, b, c, area := s.clockwise(i)
		pixels := t.local(boundsOf(a, b, c).centres())
		if pixels.empty() || area == 0 {
			continue
		}
		x, y := (t.left+pixels.left)<<subpixelBits, (t.top+pixels.top)<<subpixelBits
		ea, eb, ec := newEdge(b, c, x, y), newEdge(c, a, x, y), newEdge(a, b, x, y)
		perArea := 1 / float64(area)
		za, zb, zc := float64(a.z)+s.bias, float64(b.z-a.z)*perArea, float64(c.z-a.z)*perArea
		id, width := s.firstID+i, int(pixels.right-pixels.left)
		for row, last := int(pixels.top*tileSize+pixels.left), int(pixels.bottom*tileSize+pixels.left); row <= last; row += tileSize {
			left, right := 0, width
			if width >= wideTriangle {
				left, right = ec.narrow(eb.narrow(ea.narrow(left, right)))
			}
			skip := int64(left) << subpixelBits
			wa, wb, wc := ea.at+ea.dx*skip, eb.at+eb.dx*skip, ec.at+ec.dx*skip
			for p := row + left; p <= row+right; p++ {
				// No branch depends on the edges: the processor could not guess it.
				k := newKey(float32(za+float64(wb)*zb+float64(wc)*zc), id) &^ key((wa|wb|wc)>>63)
				if s.translucent {
					t.addLayer(&t.centres, p, k)
				} else {
					opaque[p&(tileArea-1)] = max(opaque[p&(tileArea-1)], k)
				}
				wa, wb, wc = wa+ea.dx<<subpixelBits, wb+eb.dx<<subpixelBits, wc+ec.dx<<subpixelBits
			}
			ea.at, eb.at, ec.at = ea.at+ea.dy<<subpixelBits, eb.at+eb.dy<<subpixelBits, ec.at+ec.dy<<subpixelBits
		}
	}
}
