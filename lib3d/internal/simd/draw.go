package simd

import "math/bits"

// A Target holds the nearest few triangles at each of some points: the centres of a tile's pixels, or the samples of some.
type Target struct {
	// Keys has Planes planes of Size keys each, nearest first. It must have room for Spare more.
	Keys         []Key
	Planes, Size int
	// Behind, if set, is a plane behind which nothing is kept. It needs the same room.
	Behind []Key
	// Cells has a key for each cell, behind which nothing need be drawn there.
	Cells *Cells

	// Only samples have these. Floor is like Cells, for each pixel, and is Closed for one without samples.
	// Drawing raises it. First says where the samples of each pixel start in a plane.
	Floor *[Area + Spare]Key
	First *[Area]int32
}

// Spare is how far past the end of a plane a vector may reach.
const Spare = Side

// tall is the height from which it pays to find the cells of a column that a triangle may show in.
const tall = 20

// cellScale is the size of a cell in pixels, and a little for rounding.
const cellScale = CellHeight + 0.5

// A gauge is a facet as it is tested at a point. That is inside if each weight is over zero, or is zero for a top or left edge.
type gauge struct {
	// The corners go clockwise.
	ax, ay, bx, by, cx, cy float32
	// The nearness is z and the second and third weights times zb and zc, but no more than near.
	z, zb, zc, near float32
	id              uint32
}

// A square is the test of a facet anywhere in a pixel or a cell. That may have a part inside if each weight at
// its centre is over a margin, and its nearness is at most some rise more than there.
type square struct{ overA, overB, overC, z float32 }

func (s *square) set(g *gauge, size float32) {
	margin := func(across, down float32) float32 { return mul(mul(abs(across)+abs(down), -0.5), size) }
	s.overA, s.overB, s.overC = margin(g.by-g.cy, g.cx-g.bx), margin(g.cy-g.ay, g.ax-g.cx), margin(g.ay-g.by, g.bx-g.ax)
	across, down := mul(g.cy-g.ay, g.zb)+mul(g.ay-g.by, g.zc), mul(g.ax-g.cx, g.zb)+mul(g.bx-g.ax, g.zc)
	s.z = g.z + mul(mul(abs(across)+abs(down), 0.5)+roundingRise, size)
}

// over returns 1 if a is greater than b, with no jump for the processor to guess.
func over(a, b float32) uint32 {
	var bit uint32
	if a > b {
		bit = 1
	}
	return bit
}

// weights returns those of the corners at a point. They are crosses, written out so that it can be inlined.
func (g *gauge) weights(x, y float32) (wa, wb, wc float32) {
	ax, ay, bx, by, cx, cy := g.ax-x, g.ay-y, g.bx-x, g.by-y, g.cx-x, g.cy-y
	return float32(bx*cy) - float32(by*cx), float32(cx*ay) - float32(cy*ax), float32(ax*by) - float32(ay*bx)
}

// key returns the key at a point that is inside, from two of its weights.
func (g *gauge) key(wb, wc float32) Key {
	return NewKey(atMost(g.z+(float32(wb*g.zb)+float32(wc*g.zc)), g.near), g.id)
}

// shows reports whether the square round a point may have a part inside, and nearer than a floor.
func (s *square) shows(g *gauge, x, y float32, floor Key) bool {
	wa, wb, wc := g.weights(x, y)
	return over(wa, s.overA)&over(wb, s.overB)&over(wc, s.overC) != 0 &&
		(floor == 0 || NewKey(atMost(s.z+(mul(wb, g.zb)+mul(wc, g.zc)), g.near), g.id) > floor)
}

// An extent is the first and last of some columns and rows.
type extent struct{ left, top, right, bottom int32 }

func (f *Facets) bounds(i int) extent { return extent{f.Left[i], f.Top[i], f.Right[i], f.Bottom[i]} }

// extents returns the pixels that facet i may show in: its bounds, or if it is tall among raised cells, a part of each column of those.
func (f *Facets) extents(room []extent, i int, g *gauge, cells *Cells) []extent {
	all := f.bounds(i)
	if all.bottom-all.top < tall || *cells == (Cells{}) {
		return append(room, all)
	}
	var cell square
	cell.set(g, cellScale)
	for column := all.left &^ (CellWidth - 1); column <= all.right; column += CellWidth {
		var shown uint8
		for band := all.top / CellHeight; band <= all.bottom/CellHeight; band++ {
			if cell.shows(g, float32(column)+(CellWidth-1)/2.0, float32(band*CellHeight)+(CellHeight-1)/2.0, cells[column/CellWidth][band]) {
				shown |= 1 << band
			}
		}
		if shown != 0 {
			top, bottom := int32(bits.TrailingZeros8(shown)*CellHeight), int32(bits.Len8(shown)*CellHeight-1)
			room = append(room, extent{max(column, all.left), max(top, all.top), min(column+CellWidth-1, all.right), min(bottom, all.bottom)})
		}
	}
	return room
}

// alone reports whether a key need only be compared with the one in its place.
func (t *Target) alone() bool { return t.Planes == 1 && t.Behind == nil }

// insert sorts a key in among the planes at point i. The farthest falls off the end.
func (t *Target) insert(i int, k Key) {
	if t.Behind != nil && k <= t.Behind[i] {
		return
	}
	for plane := 0; plane < t.Planes && k != 0; plane++ {
		old := &t.Keys[plane*t.Size+i]
		*old, k = max(*old, k), min(*old, k)
	}
}

// DrawCentres draws the live facets on the centres of the tile's pixels.
func (f *Facets) DrawCentres(live uint32, t *Target) {
	if useVectors {
		drawCentresAVX2(f, uint64(live), t)
		return
	}
	var room [Side / CellWidth]extent
	var g gauge
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros32(live) % MaxFacets
		if !g.set(f, i) {
			continue
		}
		if f.size[i] < smallSize {
			t.drawSmall(f, i, &g)
			continue
		}
		for _, e := range f.extents(room[:0], i, &g, t.Cells) {
			t.drawSpans(&g, e)
		}
	}
}

func (t *Target) drawSpans(g *gauge, e extent) {
	var spans spanner
	spans.start(g, e.top, 0)
	alone := t.alone()
	for row := e.top; row <= e.bottom; row++ {
		keys, y := (*[Side]Key)(t.Keys[row*Side:]), wholeNumbers[row&(Side-1)]
		ay, by, cy := g.ay-y, g.by-y, g.cy-y
		for column, last := spans.first(int(e.left)), spans.last(int(e.right)); column <= last; column++ {
			x := wholeNumbers[column&(Side-1)]
			ax, bx, cx := g.ax-x, g.bx-x, g.cx-x
			wa, wb, wc := cross(bx, by, cx, cy), cross(cx, cy, ax, ay), cross(ax, ay, bx, by)
			if !(wa > 0 && wb > 0 && wc > 0) && !g.onEdge(wa, wb, wc) {
				continue
			}
			if k := g.key(wb, wc); alone {
				keys[column&(Side-1)] = max(keys[column&(Side-1)], k)
			} else {
				t.insert(int(row)*Side+column, k)
			}
		}
	}
}

// wholeNumbers are faster to load than to convert.
var wholeNumbers = func() (numbers [Side]float32) {
	for i := range numbers {
		numbers[i] = float32(i)
	}
	return numbers
}()
