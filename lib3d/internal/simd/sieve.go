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

// edges returns the edges of facet i at the tile's first pixel, clockwise.
func (f *Facets) edges(i int) (a, b, c edge) {
	x, y, corners := f.mesh.Left, f.mesh.Top, &f.corners[i&(MaxFacets-1)]
	p, q, r := &corners[0], &corners[1], &corners[2]
	if int64(q.X-p.X)*int64(r.Y-p.Y) < int64(q.Y-p.Y)*int64(r.X-p.X) {
		q, r = r, q
	}
	px, py, qx, qy, rx, ry := int64(p.X-x), int64(p.Y-y), int64(q.X-x), int64(q.Y-y), int64(r.X-x), int64(r.Y-y)
	return edgeOf(qx, qy, rx, ry), edgeOf(rx, ry, px, py), edgeOf(px, py, qx, qy)
}

// smallSize is what a facet must be under for the 16 rows that it may touch to fit in a quarter of a word. Larger ones are walked by spans.
const smallSize = 15 << SubpixelBits

// fourColumns has the number of each quarter of a word.
const fourColumns = 1<<16 | 2<<32 | 3<<48

// inFours returns the weights of four pixels in a row, and the step to the next row, without their last bits.
func (e edge) inFours(dropped uint8) (weights, down uint64) {
	return uint64(e.weight>>(dropped&63)>>SubpixelBits)*everyChannel + uint64(e.across>>(dropped&63))*fourColumns, uint64(e.down>>(dropped&63)) * everyChannel
}

// likelyCentres returns a set that holds the centres inside a small triangle, in four columns from a subpixel within its bounds.
// It has 16 bits for each column, of which those past the height mean nothing.
func likelyCentres(corners *[3]Vertex, x, y, size, height int32) (likely uint64) {
	// No weight is over the square of the size, with the three pixels by which a block may overshoot. They keep 14 bits.
	dropped := uint8(2*bits.Len32(uint32(size+3<<SubpixelBits)) - 14 - SubpixelBits)
	px, py, qx, qy := int64(corners[0].X-x), int64(corners[0].Y-y), int64(corners[1].X-x), int64(corners[1].Y-y)
	ec := edgeOf(px, py, qx, qy)
	c, downC := ec.inFours(dropped)
	rx, ry := int64(corners[2].X-x), int64(corners[2].Y-y)
	ea := edgeOf(qx, qy, rx, ry)
	a, downA := ea.inFours(dropped)
	eb := edgeOf(rx, ry, px, py)
	b, downB := eb.inFours(dropped)
	if ea.weight+eb.weight+ec.weight < 0 {
		a, b, c, downA, downB, downC = -a, -b, -c, -downA, -downB, -downC
	}
	// What is added allows for the dropped bits.
	const start = signs + 2*everyChannel + fourColumns
	a, b, c, downA, downB, downC = a+start, b+start, c+start, downA+everyChannel, downB+everyChannel, downC+everyChannel
	for row := int32(0); ; row += 4 {
		four := a & b & c & signs >> 15
		a, b, c = a+downA, b+downB, c+downC
		four |= a & b & c & signs >> 14
		a, b, c = a+downA, b+downB, c+downC
		four |= a & b & c & signs >> 13
		a, b, c = a+downA, b+downB, c+downC
		four |= a & b & c & signs >> 12
		if likely |= four << (row & 15); row+4 >= height {
			return likely
		}
		a, b, c = a+downA, b+downB, c+downC
	}
}

// upTo returns the bits of the columns of a word, as far as a last one.
func upTo(last int32) uint64 { return ^uint64(0) >> (max(3-last, 0) & 3 * 16) }

// drawSmall draws facet i on the centres in its bounds, four columns at a time.
func (t *Target) drawSmall(f *Facets, i int, g *gauge) {
	i &= MaxFacets - 1
	for left := f.Left[i]; left <= f.Right[i]; left += 4 {
		likely := likelyCentres(&f.corners[i], f.mesh.Left+left<<SubpixelBits, f.mesh.Top+f.Top[i]<<SubpixelBits, f.size[i], f.Bottom[i]-f.Top[i]+1)
		rows := uint64(2)<<((f.Bottom[i]-f.Top[i])&15) - 1
		t.drawLikely(g, likely&(rows*everyChannel)&upTo(f.Right[i]-left), uint(left), uint(f.Top[i]))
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
