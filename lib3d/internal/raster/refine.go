package raster

import "math/bits"

const samplesPerPixel = 16

// sampleCells holds the column and row of each sample on a 16 × 16 grid over its pixel. No two share either,
// so nearly level and nearly upright edges get all 16 steps. They are listed from the centre outwards.
var sampleCells = [samplesPerPixel][2]int32{
	{9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
	{6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0},
}

const cellSize = subpixels / samplesPerPixel

// sampleOffset returns the place of sample i, in subpixels from the centre of its pixel.
func sampleOffset(i int) (x, y int32) {
	cell := &sampleCells[i&(samplesPerPixel-1)]
	return cell[0]*cellSize + (cellSize-subpixels)/2, cell[1]*cellSize + (cellSize-subpixels)/2
}

// samplesBefore has, for x and for y, the set of the samples in the first n columns or rows.
var samplesBefore = func() (sets [2][samplesPerPixel + 1]uint16) {
	for i, cell := range sampleCells {
		for axis, place := range cell {
			for n := place + 1; n <= samplesPerPixel; n++ {
				sets[axis][n] |= 1 << i
			}
		}
	}
	return sets
}()

// samplesWithin returns the set of the samples from low to high on an axis, in subpixels from the pixel's centre.
func samplesWithin(axis int, low, high int32) uint16 {
	count := func(place int32) int32 { return min(max((place+(subpixels+cellSize)/2)/cellSize, 0), samplesPerPixel) }
	return samplesBefore[axis][count(high)] &^ samplesBefore[axis][count(low-1)]
}

// markOutline marks as rough the pixels crossed by a run's edges that join two vertices of the outline.
func (t *tile) markOutline(r *run) {
	s := &t.surfaces[r.surface]
	outline := s.outline
	for n := range r.length {
		corners := &s.Triangles[r.first+n]
		i, j, k := corners[0], corners[1], corners[2]
		if outline[i]|outline[j] == 0 {
			continue
		}
		for _, e := range [3][2]int32{{i, j}, {j, k}, {k, i}} {
			if outline[e[0]] != 0 && outline[e[1]] != 0 {
				t.markEdge(&s.vertices[e[0]], &s.vertices[e[1]])
			}
		}
	}
}

func (t *tile) markEdge(a, b *vertex) {
	if a.y > b.y {
		a, b = b, a
	}
	pixels := t.local(boundsOf(a, b, b).touched())
	if pixels.empty() {
		return
	}
	slope := float64(b.x-a.x) / float64(b.y-a.y)
	from := a.x
	for row := pixels.top; row <= pixels.bottom; row++ {
		centre, to := (t.top+row)<<subpixelBits, b.x
		if top := centre - subpixels/2; top > a.y {
			from = a.x + int32(slope*float64(top-a.y))
		}
		if bottom := centre + subpixels/2; bottom < b.y {
			to = a.x + int32(slope*float64(bottom-a.y))
		}
		t.rough[row] |= t.local(box{left: min(from, to), right: max(from, to)}.touched()).columns()
	}
}

// columns returns a bit for each column of a box of a tile's pixels.
func (a box) columns() uint64 {
	if a.left > a.right {
		return 0
	}
	return ^uint64(0) << (a.left & 63) & (^uint64(0) >> ((63 - a.right) & 63))
}

// anyRough reports whether a box of the tile's pixels holds a rough one.
func (t *tile) anyRough(pixels box) bool {
	var rough uint64
	for row := pixels.top; row <= pixels.bottom; row++ {
		rough |= t.rough[row&(tileSize-1)]
	}
	return rough&pixels.columns() != 0
}

// refine finds what is seen at each sample of the rough pixels.
func (t *tile) refine() {
	n := 0
	t.rough.each(func(p int) {
		t.firstSample[p] = int32(n)
		n += samplesPerPixel
	})
	t.fine.reset(n, t.translucent)
	for i := range t.bin.runs {
		r := &t.bin.runs[i]
		if !t.anyRough(t.local(r.bounds.touched())) {
			continue
		}
		s := &t.surfaces[r.surface]
		for i := r.first; i < r.first+r.length; i++ {
			if bounds := boundsOf(s.corners(i)); t.anyRough(t.local(bounds.touched())) {
				t.drawSamples(s, i, bounds)
			}
		}
	}
}

// drawSamples finds what triangle i covers of the samples of the rough pixels.
func (t *tile) drawSamples(s *surface, i uint32, bounds box) {
	a, b, c, area := s.clockwise(i)
	if area == 0 {
		return
	}
	left, top := t.left<<subpixelBits, t.top<<subpixelBits
	ea, eb, ec := newEdge(b, c, left, top), newEdge(c, a, left, top), newEdge(a, b, left, top)
	perArea := 1 / float64(area)
	za, zb, zc := float64(a.z)+s.bias, float64(b.z-a.z)*perArea, float64(c.z-a.z)*perArea
	pixels := t.local(bounds.touched())
	columns := pixels.columns()
	for row := pixels.top; row <= pixels.bottom; row++ {
		y := row << subpixelBits
		inRows := samplesWithin(1, bounds.top-top-y, bounds.bottom-top-y)
		for todo := t.rough[row] & columns; todo != 0; todo &= todo - 1 {
			column := int32(bits.TrailingZeros64(todo))
			x := column << subpixelBits
			wa, wb, wc := ea.value(x, y), eb.value(x, y), ec.value(x, y)
			if (wa+ea.reach())|(wb+eb.reach())|(wc+ec.reach()) < 0 {
				continue
			}
			first := int(t.firstSample[row*tileSize+column])
			opaque := (*[samplesPerPixel]key)(t.fine.opaque[first:])
			for set := inRows & samplesWithin(0, bounds.left-left-x, bounds.right-left-x); set != 0; set &= set - 1 {
				n := bits.TrailingZeros16(set) & (samplesPerPixel - 1)
				dx, dy := sampleOffset(n)
				ua, ub, uc := wa+ea.change(dx, dy), wb+eb.change(dx, dy), wc+ec.change(dx, dy)
				k := newKey(float32(za+float64(ub)*zb+float64(uc)*zc), s.firstID+i) &^ key((ua|ub|uc)>>63)
				if s.translucent {
					t.addLayer(&t.fine, first+n, k)
				} else {
					opaque[n] = max(opaque[n], k)
				}
			}
		}
	}
}

func (e edge) change(dx, dy int32) int64 { return e.dx*int64(dx) + e.dy*int64(dy) }

func (e edge) value(x, y int32) int64 { return e.at + e.change(x, y) }

// reach returns the most that e grows from the centre of a pixel to its corner.
func (e edge) reach() int64 { return (max(e.dx, -e.dx) + max(e.dy, -e.dy)) * (subpixels / 2) }
