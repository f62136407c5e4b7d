package simd

import "math/bits"

// DrawSamples draws the live facets on the samples of the pixels that have them.
func (f *Facets) DrawSamples(live uint32, t *Target) {
	if useVectors {
		drawSamplesAVX2(f, uint64(live), t)
		return
	}
	var room [Side / CellWidth]extent
	var s sampler
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros32(live) % MaxFacets
		if f.size[i] < smallSize {
			t.sampleSmall(f, i, &s)
			continue
		}
		if !s.set(f, i) {
			continue
		}
		for _, e := range f.extents(room[:0], i, &s.gauge, t.Cells) {
			t.sampleSpans(&s, e)
		}
	}
}

// A sampler is a facet as it is drawn on samples.
type sampler struct {
	gauge
	pixel  square
	sieves [3]sieve
}

func (s *sampler) set(f *Facets, i int) bool {
	if !s.gauge.set(f, i) {
		return false
	}
	s.pixel.set(&s.gauge, 1)
	a, b, c := f.edges(i)
	size := f.size[i]
	s.sieves[0].set(a, size)
	s.sieves[1].set(b, size)
	s.sieves[2].set(c, size)
	return true
}

// sampleSmall draws facet i on the pixels in its bounds, four columns at a time. It sets s only if it may show in one.
func (t *Target) sampleSmall(f *Facets, i int, s *sampler) {
	e, nearest, ready := f.bounds(i), min(NewKey(f.nearest(i), f.ID[i]), Closed), false
	for left := e.left; left <= e.right; left += 4 {
		var open uint64
		for row := e.bottom; row >= e.top; row-- {
			floors := (*[4]Key)(t.Floor[uint(row*Side+left)%Area:])
			// Keys are under 2⁶³, so a difference has its top bit set if it is negative.
			open = open<<1 | uint64((floors[0]-nearest)>>63|(floors[1]-nearest)>>63<<16|(floors[2]-nearest)>>63<<32|(floors[3]-nearest)>>63<<48)
		}
		if open &= upTo(e.right - left); open == 0 {
			continue
		}
		if !ready && !s.set(f, i) {
			return
		}
		for ready = true; open != 0; open &= open - 1 {
			bit := uint(bits.TrailingZeros64(open))
			t.drawPixel(s, uint(left)+bit/16, uint(e.top)+bit%16)
		}
	}
}

func (t *Target) sampleSpans(s *sampler, e extent) {
	var spans spanner
	spans.start(&s.gauge, e.top, 0.5)
	nearest := min(NewKey(s.near, s.id), Closed)
	for row := e.top; row <= e.bottom; row++ {
		floors := (*[Side]Key)(t.Floor[row*Side:])
		for column, last := spans.first(int(e.left)), spans.last(int(e.right)); column <= last; column++ {
			if floors[column&(Side-1)] < nearest {
				t.drawPixel(s, uint(column), uint(row))
			}
		}
	}
}

func (t *Target) drawPixel(s *sampler, column, row uint) {
	g, p, x, y := &s.gauge, row%Side*Side+column%Side, wholeNumbers[column%Side], wholeNumbers[row%Side]
	set := likelySamples(&s.sieves, int64(column), int64(row))
	if set == 0 || !s.pixel.shows(g, x, y, t.Floor[p]) {
		return
	}
	first, alone := int(t.First[p]), t.alone()
	last := (*[Samples]Key)(t.Keys[(t.Planes-1)*t.Size+first:])
	for ; set != 0; set &= set - 1 {
		i := sampleOfBit(bits.TrailingZeros64(set))
		wa, wb, wc := g.weights(x+sampleOffsets[0][i], y+sampleOffsets[1][i])
		if !(wa > 0 && wb > 0 && wc > 0) && !g.onEdge(wa, wb, wc) {
			continue
		}
		if k := g.key(wb, wc); alone {
			last[i] = max(last[i], k)
		} else {
			t.insert(first+i, k)
		}
	}
	farthest := func(i int) Key { return min(min(last[i], last[i+1]), min(last[i+2], last[i+3])) }
	// A pixel that is still partly bare keeps its floor.
	if some := farthest(0); some != 0 {
		t.Floor[p] = max(t.Floor[p], min(min(some, farthest(4)), min(farthest(8), farthest(12))))
	}
}
