package simd

import "math/bits"

// The plain Go weighs points four to a word, roughly and in whole numbers, to find those that may be inside a facet.
// It always errs upwards, so that only the true weights ever decide.

// signs has the top bit of each quarter of a word. A weight is added to it, and leaves it set unless it is negative.
const signs = 0x8000 * everyChannel

// An edge is the weight of the corner that faces it: at some pixel in square subpixels, and its change for a subpixel across and down.
type edge struct{ weight, across, down int64 }

// edgeOf is given the ways from a pixel to the two ends.
func edgeOf(ax, ay, bx, by int64) edge { return edge{ax*by - ay*bx, ay - by, bx - ax} }

// edgesAt returns the edges of facet i at a pixel, clockwise.
func (f *Facets) edgesAt(i int, column, row int32) (a, b, c edge) {
	x, y, corners := f.mesh.Left+column<<SubpixelBits, f.mesh.Top+row<<SubpixelBits, &f.corners[i&(MaxFacets-1)]
	p, q, r := &corners[0], &corners[1], &corners[2]
	if int64(q.X-p.X)*int64(r.Y-p.Y) < int64(q.Y-p.Y)*int64(r.X-p.X) {
		q, r = r, q
	}
	px, py, qx, qy, rx, ry := int64(p.X-x), int64(p.Y-y), int64(q.X-x), int64(q.Y-y), int64(r.X-x), int64(r.Y-y)
	return edgeOf(qx, qy, rx, ry), edgeOf(rx, ry, px, py), edgeOf(px, py, qx, qy)
}

// smallSize is that of facets whose rows fit in a quarter of a word. Larger ones are walked by spans.
const smallSize = 15 << SubpixelBits

// inFours returns the weights of four pixels in a row, without their last bits, and the steps to the next four and the next row.
func (e edge) inFours(dropped uint) (weights, right, down uint64) {
	const columns = 1<<16 | 2<<32 | 3<<48
	across := uint64(e.across<<SubpixelBits>>(dropped&63) + 1)
	return signs + uint64(e.weight>>(dropped&63)+2)*everyChannel + across*columns, across * (4 * everyChannel), uint64(e.down<<SubpixelBits>>(dropped&63)+1) * everyChannel
}

// drawSmall draws facet i on the centres in its bounds, four columns at a time. It sets g only if there is a likely one.
func (t *Target) drawSmall(f *Facets, i int, g *gauge) {
	i &= MaxFacets - 1
	e, size, gauged := f.bounds(i), f.size[i], false
	// No weight is over the square of the size, with the three pixels by which a word may overshoot.
	dropped := uint(2*bits.Len32(uint32(size+3<<SubpixelBits)) - 14)
	ea, eb, ec := f.edgesAt(i, e.left, e.top)
	a, rightA, downA := ea.inFours(dropped)
	b, rightB, downB := eb.inFours(dropped)
	c, rightC, downC := ec.inFours(dropped)
	height := uint(e.bottom-e.top) + 1
	rows := (uint64(1)<<(height&31) - 1) * everyChannel
	for left := e.left; left <= e.right; left, a, b, c = left+4, a+rightA, b+rightB, c+rightC {
		var likely uint64
		for row, a, b, c := uint(0), a, b, c; row < height; row += 4 {
			four := a & b & c & signs >> 15
			a, b, c = a+downA, b+downB, c+downC
			four |= a & b & c & signs >> 14
			a, b, c = a+downA, b+downB, c+downC
			four |= a & b & c & signs >> 13
			a, b, c = a+downA, b+downB, c+downC
			four |= a & b & c & signs >> 12
			a, b, c = a+downA, b+downB, c+downC
			likely |= four << (row & 15)
		}
		beyond := uint(max(left+3-e.right, 0)) * 16
		if likely &= rows >> (beyond & 63); likely == 0 {
			continue
		}
		if !gauged && !g.set(f, i) {
			return
		}
		gauged = true
		t.drawLikely(g, likely, uint(left), uint(e.top))
	}
}

// drawLikely draws on a set of centres, which has 16 bits for the rows of each column.
func (t *Target) drawLikely(g *gauge, set uint64, left, top uint) {
	keys, alone := (*[Area]Key)(t.Keys), t.alone()
	for ; set != 0; set &= set - 1 {
		bit := uint(bits.TrailingZeros64(set))
		column, row := (left+bit/16)%Side, (top+bit%16)%Side
		wa, wb, wc := g.weights(wholeNumbers[column], wholeNumbers[row])
		if !(wa > 0 && wb > 0 && wc > 0) && !g.onEdge(wa, wb, wc) {
			continue
		}
		if k, p := g.key(wb, wc), row*Side+column; alone {
			keys[p] = max(keys[p], k)
		} else {
			t.insert(int(p), k)
		}
	}
}

// sampleWords has the x and the y of the samples in 32nds of a pixel, four to a word, as signed numbers that borrow from each other.
var sampleWords = func() (words [2][Samples / 4]uint64) {
	for i := range Samples {
		for axis, cell := range sampleCells[i] {
			words[axis][i%4] += uint64(2*cell+1-Samples) << (i / 4 * 16)
		}
	}
	return words
}()

func sampleOfBit(bit int) int { return (bit>>2 | bit&3) & (Samples - 1) }

// A sieve finds the samples that may be on the inner side of an edge.
type sieve struct {
	edge
	// rises has what each sample weighs more than its pixel's centre, without the dropped bits.
	rises   [Samples / 4]uint64
	dropped uint
}

// set is given an edge at the tile's first pixel, and the size of its facet.
func (s *sieve) set(e edge, size int32) {
	// The slopes keep nine bits, so that a rise is under the limit in middle.
	coarse := uint(bits.Len32(uint32(size)>>9)) & 31
	across, down := uint64(e.across>>coarse), uint64(e.down>>coarse)
	xs, ys := &sampleWords[0], &sampleWords[1]
	s.rises[0], s.rises[1], s.rises[2], s.rises[3] = across*xs[0]+down*ys[0], across*xs[1]+down*ys[1], across*xs[2]+down*ys[2], across*xs[3]+down*ys[3]
	// Each product in a true weight is rounded, and more so the farther off the corners are.
	reach := (int64(size) + 3<<SubpixelBits) >> 9
	s.weight, s.across, s.down = e.weight+reach*reach, e.across<<SubpixelBits, e.down<<SubpixelBits
	s.dropped = coarse + SubpixelBits - placeBits
}

// middle returns the weight of a pixel's centre, in each quarter of a word.
func (s *sieve) middle(column, row int64) uint64 {
	const limit = 1 << 14
	// What is added allows for the dropped bits.
	weight := (s.weight+s.across*column+s.down*row)>>(s.dropped&63) + 2*Samples
	return signs + uint64(min(max(weight, -limit), limit))*everyChannel
}

// likelySamples returns a set that holds the samples of a pixel that are inside three edges, and hardly any more.
func likelySamples(s *[3]sieve, column, row int64) uint64 {
	a, b, c := s[0].middle(column, row), s[1].middle(column, row), s[2].middle(column, row)
	four := func(i int) uint64 { return (a + s[0].rises[i]) & (b + s[1].rises[i]) & (c + s[2].rises[i]) & signs }
	return four(0)>>15 | four(1)>>14 | four(2)>>13 | four(3)>>12
}
