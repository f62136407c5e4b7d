package raster

import "math/bits"

// The innermost loops here are small functions that call nothing, so that their variables stay in registers.

// An edge is a linear function of the subpixel that is not negative on the inner side of a triangle's edge.
type edge struct{ at, dx, dy int64 }

// newEdge returns the function of the edge from a to b, taken at (x, y). A point exactly on the edge
// belongs to just one of the two triangles that share it: the one for which it is a top or left edge.
func newEdge(a, b *vertex, x, y int32) edge {
	dx, dy := int64(a.y-b.y), int64(b.x-a.x)
	return edge{dx*int64(x-a.x) + dy*int64(y-a.y) + (dx<<32+dy-1)>>63, dx, dy}
}

// moved returns e taken some whole pixels further on.
func (e edge) moved(columns, rows int32) edge {
	return edge{e.at + (e.dx*int64(columns)+e.dy*int64(rows))<<subpixelBits, e.dx, e.dy}
}

// A slope is the nearness of a triangle as a function of the subpixel, from where its edges were taken.
type slope struct{ at, dx, dy float64 }

// newSlope takes the first corner, and the edges that face the other two.
func newSlope(a, b, c *vertex, eb, ec edge, area int64, bias float64) slope {
	perArea := 1 / float64(area)
	zb, zc := float64(b.z-a.z)*perArea, float64(c.z-a.z)*perArea
	return slope{
		float64(a.z) + bias + float64(eb.at)*zb + float64(ec.at)*zc,
		float64(eb.dx)*zb + float64(ec.dx)*zc,
		float64(eb.dy)*zb + float64(ec.dy)*zc,
	}
}

func (s slope) key(x, y float64, id uint32) key { return newKey(float32(s.at+s.dx*x+s.dy*y), id) }

func (s slope) moved(columns, rows int32) slope {
	return slope{s.at + (s.dx*float64(columns)+s.dy*float64(rows))*subpixels, s.dx, s.dy}
}

// clockwise returns b and c in the order that makes the triangle clockwise, and twice its area.
func clockwise(a, b, c *vertex) (*vertex, *vertex, int64) {
	area := doubleArea(a, b, c)
	if area < 0 {
		return c, b, -area
	}
	return b, c, area
}

// centresUnder returns the tile's pixels whose centres are within a triangle's bounds, and the extent of those.
// Inlined, its comparisons would become branches that the processor cannot guess.
//
//go:noinline
func (t *tile) centresUnder(a, b, c *vertex) (pixels box, extent int32) {
	bounds := boundsOf(a, b, c)
	return t.local(bounds.centres()), bounds.extent()
}

// drawCentres finds what a run covers of the centres of the tile's pixels.
func (t *tile) drawCentres(r *run) {
	s := &t.surfaces[r.surface]
	opaque := (*[tileArea]key)(t.centres.opaque)
	for todo := r.centred; todo != 0; todo &= todo - 1 {
		i := r.first + uint32(bits.TrailingZeros32(todo))
		a, b, c := s.corners(i)
		pixels, extent := t.centresUnder(a, b, c)
		if pixels.empty() {
			continue
		}
		b, c, area := clockwise(a, b, c)
		if extent > smallTriangle {
			t.drawLarge(s, i, a, b, c, area, pixels)
			continue
		}
		x, y := (t.left+pixels.left)<<subpixelBits, (t.top+pixels.top)<<subpixelBits
		ea, eb, ec := newEdge(b, c, x, y), newEdge(c, a, x, y), newEdge(a, b, x, y)
		rows := int(pixels.bottom - pixels.top)
		for p, columns := int(pixels.top*tileSize+pixels.left), pixels.right-pixels.left; ; p, columns = p+lanes, columns-lanes {
			covered := coverStrip(ea.lanes(), eb.lanes(), ec.lanes(), ea.dy*everyLane, eb.dy*everyLane, ec.dy*everyLane, rows)
			if covered &= firstLanes[columns&15]; covered != 0 {
				if z := newSlope(a, b, c, eb, ec, area, s.bias); s.translucent {
					t.layerStrip(p, covered, z, s.firstID+i)
				} else {
					fillStrip(opaque, p, covered, z, s.firstID+i)
				}
			}
			if columns < lanes {
				break
			}
			ea.at, eb.at, ec.at = ea.at+ea.dx*(lanes*subpixels), eb.at+eb.dx*(lanes*subpixels), ec.at+ec.dx*(lanes*subpixels)
		}
	}
}

// A small triangle is tested in strips three pixels wide, with an edge's three values side by side in one word.
const (
	lanes     = 3
	laneBits  = 21
	everyLane = 1 | 1<<laneBits | 1<<(2*laneBits)
	laneSigns = everyLane << (laneBits - 1)
	// smallTriangle, in subpixels, is the greatest extent for which those values fit in a lane.
	smallTriangle = 14 * subpixels
)

// firstLanes holds the bits of a strip's coverage that are in columns 0 to i.
var firstLanes = func() (masks [16]uint64) {
	for i := range masks {
		masks[i] = 1<<(min(i+1, lanes)*laneBits) - 1
	}
	return masks
}()

// stripPlaces holds the pixel that each bit of a strip's coverage stands for.
var stripPlaces = func() (places [64]struct {
	x, y   float64 // in subpixels
	offset int
}) {
	for bit := range places {
		column, row := bit/laneBits, laneBits-1-bit%laneBits
		places[bit].x, places[bit].y, places[bit].offset = float64(column*subpixels), float64(row*subpixels), row*tileSize+column
	}
	return places
}()

// lanes returns the values of e at three pixels in a row, each with its top bit set unless it is negative.
// They are divided by subpixels, rounding down, which keeps their signs.
func (e edge) lanes() int64 {
	return e.at>>subpixelBits*everyLane + e.dx*(1<<laneBits|2<<(2*laneBits)) + laneSigns
}

// coverStrip returns a bit for each pixel of a strip that is inside three edges, given their lanes and their steps down.
func coverStrip(a, b, c, downA, downB, downC int64, lastRow int) uint64 {
	var covered uint64
	for range lastRow + 1 {
		covered = covered<<1 | uint64(a&b&c&laneSigns)>>(laneBits-1)
		a, b, c = a+downA, b+downB, c+downC
	}
	return covered << ((laneBits - 1 - lastRow) & 63)
}

func fillStrip(opaque *[tileArea]key, first int, covered uint64, z slope, id uint32) {
	for ; covered != 0; covered &= covered - 1 {
		place := &stripPlaces[bits.TrailingZeros64(covered)&63]
		p := (first + place.offset) & (tileArea - 1)
		opaque[p] = max(opaque[p], z.key(place.x, place.y, id))
	}
}

func (t *tile) layerStrip(first int, covered uint64, z slope, id uint32) {
	eachBit(covered, func(bit int) {
		place := &stripPlaces[bit]
		t.addCentreLayer(first+place.offset, z.key(place.x, place.y, id))
	})
}

// drawLarge draws a clockwise triangle row by row.
func (t *tile) drawLarge(s *surface, i uint32, a, b, c *vertex, area int64, pixels box) {
	x, y := t.left<<subpixelBits, (t.top+pixels.top)<<subpixelBits
	ea, eb, ec := newEdge(b, c, x, y), newEdge(c, a, x, y), newEdge(a, b, x, y)
	z := newSlope(a, b, c, eb, ec, area, s.bias)
	for row := int(pixels.top); row <= int(pixels.bottom); row++ {
		left, right := ec.narrow(eb.narrow(ea.narrow(int64(pixels.left), int64(pixels.right))))
		if s.translucent {
			for column := left; column <= right; column++ {
				t.addCentreLayer(row*tileSize+int(column), z.key(float64(column*subpixels), 0, s.firstID+i))
			}
		} else if left <= right {
			fillSpan(t.centres.opaque[row*tileSize:][left:right+1], z.moved(int32(left), 0), s.firstID+i)
		}
		ea, eb, ec, z = ea.moved(0, 1), eb.moved(0, 1), ec.moved(0, 1), z.moved(0, 1)
	}
}

// narrow cuts the stretch of pixels from left to right down to those where e, taken at pixel 0, is not negative.
func (e edge) narrow(left, right int64) (int64, int64) {
	at := e.at >> subpixelBits
	switch leftIn, rightIn := at+e.dx*left >= 0, at+e.dx*right >= 0; {
	case left > right || leftIn && rightIn:
		return left, right
	case leftIn:
		return left, at / -e.dx
	case rightIn:
		return (e.dx - 1 - at) / e.dx, right
	}
	return 1, 0
}

func fillSpan(opaque []key, z slope, id uint32) {
	step := z.dx * subpixels
	for i := range opaque {
		opaque[i] = max(opaque[i], newKey(float32(z.at), id))
		z.at += step
	}
}
