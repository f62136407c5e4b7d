package raster

import (
	"math"
	"math/bits"
)

// columns returns a bit for each column of a box of a tile's pixels.
func (a box) columns() uint64 {
	if a.left > a.right {
		return 0
	}
	return ^uint64(0) << (a.left & 63) & (^uint64(0) >> ((63 - a.right) & 63))
}

// anyOpen reports whether a box of the tile's pixels holds an open one.
func (t *tile) anyOpen(pixels box) bool {
	var open uint64
	for row := pixels.top; row <= pixels.bottom; row++ {
		open |= t.open[row&(tileSize-1)]
	}
	return open&pixels.columns() != 0
}

// refine finds what is seen at each sample of the rough pixels.
func (t *tile) refine() {
	n := 0
	t.rough.each(func(p int) {
		t.firstSample[p] = int32(n)
		n += samplesPerPixel
	})
	t.open = t.rough
	t.fine.reset(n, t.translucent)
	if n == 0 {
		return
	}
	t.eachRun(&t.fine, func(r *run) {
		if !t.anyOpen(t.local(r.bounds.touched())) {
			return
		}
		s := &t.surfaces[r.surface]
		for i := r.first; i < r.first+r.length; i++ {
			if bounds, pixels := t.pixelsUnder(s.corners(i)); t.anyOpen(pixels) {
				t.drawSamples(s, i, bounds, pixels)
			}
		}
	})
}

// pixelsUnder is like centresUnder, for the pixels with any part within the bounds.
//
//go:noinline
func (t *tile) pixelsUnder(a, b, c *vertex) (bounds, pixels box) {
	bounds = boundsOf(a, b, c)
	return bounds, t.local(bounds.touched())
}

// drawSamples finds what triangle i covers of the samples of the rough pixels in a box.
func (t *tile) drawSamples(s *surface, i uint32, bounds, pixels box) {
	a, b, c := s.corners(i)
	b, c, area := clockwise(a, b, c)
	left, top := t.left<<subpixelBits, t.top<<subpixelBits
	ea, eb, ec := newEdge(b, c, left, top), newEdge(c, a, left, top), newEdge(a, b, left, top)
	// The three edges add up to the same everywhere.
	total := ea.at + eb.at + ec.at
	z := newSlope(a, b, c, eb, ec, area, s.bias)
	// nearest is the most that z can be in a pixel, and a little more for rounding.
	nearest, crowded := slope{z.at + (math.Abs(z.dx)+math.Abs(z.dy))*(subpixels/2) + 0.01, z.dx, z.dy}, len(t.order) > 0
	columns, paired := pixels.columns(), bounds.extent() > subpixels && bounds.extent() < pairedExtent
	for row := pixels.top; row <= pixels.bottom; row++ {
		todo := t.open[row&(tileSize-1)] & columns
		if bits.OnesCount64(todo) > 2 {
			from, to := ec.grown(row).narrow(eb.grown(row).narrow(ea.grown(row).narrow(int64(pixels.left), int64(pixels.right))))
			todo &= box{left: int32(from), right: int32(to)}.columns()
		}
		y := top + row<<subpixelBits
		for ; todo != 0; todo &= todo - 1 {
			column := int32(bits.TrailingZeros64(todo))
			x := left + column<<subpixelBits
			p := int(row*tileSize+column) & (tileArea - 1)
			if crowded && nearest.moved(column, row).key(0, 0, 0) < t.pixelFloor[p] {
				continue
			}
			var covered uint32
			if paired {
				covered = coverAllSamples(eb.moved(column, row), ec.moved(column, row), total)
			} else {
				covered = coverSamples(samplesIn(bounds, x, y), eb.moved(column, row), ec.moved(column, row), total)
			}
			if covered == 0 {
				continue
			}
			if first := int(t.firstSample[p]); s.translucent {
				t.layerSamples(first, covered, z.moved(column, row), s.firstID+i, x, y)
			} else {
				fillSamples((*[samplesPerPixel]key)(t.fine.opaque[first:]), covered, z.moved(column, row), s.firstID+i)
			}
		}
	}
}

// grown returns e on a row further down, moved outwards so as to take in every pixel that it touches.
func (e edge) grown(rows int32) edge {
	e.at += (max(e.dx, -e.dx) + max(e.dy, -e.dy)) * (subpixels / 2)
	return e.moved(0, rows)
}

// coverSamples returns those of a set of samples that are inside two edges, and inside a third that is total less those two.
//
//go:noinline
func coverSamples(set uint32, b, c edge, total int64) uint32 {
	for todo := set; todo != 0; todo &= todo - 1 {
		offset := &sampleOffsets[bits.TrailingZeros32(todo)&(samplesPerPixel-1)]
		wb, wc := b.at+b.dx*offset.x+b.dy*offset.y, c.at+c.dx*offset.x+c.dy*offset.y
		set ^= todo & -todo & uint32((wb|wc|(total-wb-wc))>>63)
	}
	return set
}

// coverAllSamples is coverSamples for all the samples of a pixel, two to a word. It is faster
// for more than a few, but the triangle must be less than pairedExtent across.
func coverAllSamples(b, c edge, total int64) uint32 {
	const both, signs = 1 | 1<<32, 1<<31 | 1<<63
	// Every offset is a multiple of half a cell, and dividing by that, rounding down, keeps signs. So does clamping far values.
	pair := func(at int64) uint64 { return uint64(min(max(at>>halfCellBits, -1<<30), 1<<30))*both + signs }
	wa, wb, wc := pair(total-b.at-c.at), pair(b.at), pair(c.at)
	var covered uint64
	for i := range samplePairs {
		p := &samplePairs[i]
		ub, uc := uint64(b.dx)*p.x+uint64(b.dy)*p.y, uint64(c.dx)*p.x+uint64(c.dy)*p.y
		covered = covered>>1 | (wa-ub-uc)&(wb+ub)&(wc+uc)&signs
	}
	return uint32(covered>>24&0xff | covered>>48&0xff00)
}

const (
	halfCellBits = cellBits - 1
	pairedExtent = 8000 * subpixels
)

// samplePairs holds the offsets of samples i and i+8 in the halves of a word, in half cells.
var samplePairs = func() (pairs [samplesPerPixel / 2]struct{ x, y uint64 }) {
	for i := range pairs {
		low, high := sampleOffsets[i], sampleOffsets[i+len(pairs)]
		pairs[i].x = uint64(low.x>>halfCellBits + high.x>>halfCellBits<<32)
		pairs[i].y = uint64(low.y>>halfCellBits + high.y>>halfCellBits<<32)
	}
	return pairs
}()

func (s slope) sampleKey(i int, id uint32) key {
	return s.key(float64(sampleOffsets[i].x), float64(sampleOffsets[i].y), id)
}

func fillSamples(opaque *[samplesPerPixel]key, covered uint32, z slope, id uint32) {
	for ; covered != 0; covered &= covered - 1 {
		i := bits.TrailingZeros32(covered) & (samplesPerPixel - 1)
		opaque[i] = max(opaque[i], z.sampleKey(i, id))
	}
}

// layerSamples puts a translucent triangle on some samples of the pixel at (x, y). They share one colour, unless it has bands.
func (t *tile) layerSamples(first int, covered uint32, z slope, id uint32, x, y int32) {
	banded, asked := t.surfaceAt(id).banded, false
	eachBit(uint64(covered), func(i int) {
		if k := z.sampleKey(i, id); k > t.fine.opaque[first+i] {
			if banded || !asked {
				x, y := sampleAt(i, x, y)
				t.request(k, x, y)
				asked = true
			}
			t.addLayer(&t.fine, first+i, k)
		}
	})
}
