package simd

// spanBits is the number of bits within a pixel that the ends of spans have.
const spanBits = 24

// A border is the column, at some row, beyond which a facet has nothing, and its change for each row down.
type border struct{ x, step int64 }

func (b *border) next() int {
	b.x += b.step
	return int(b.x >> spanBits)
}

// A spanner spares the plain Go most of the tests that vectors make for nothing. Row by row, it gives columns outside which
// a facet has no point. They are a little too wide, so that only the weights ever decide.
type spanner struct{ left, right [2]border }

// start begins at a row, for points that are within some pixels each way of a centre.
func (s *spanner) start(g *gauge, row int32, within float32) {
	const far = 1 << 20 << spanBits
	s.left, s.right = [2]border{{x: -far}, {x: -far}}, [2]border{{x: far}, {x: far}}
	// Each product in a weight is rounded, and more so the farther off the corners are.
	rounding := 0x1p-20 * (abs(g.ax) + abs(g.bx) + abs(g.cx) + 2*Side) * (abs(g.ay) + abs(g.by) + abs(g.cy) + 2*Side)
	above := float32(row - 1)
	s.add(g.ax, g.ay-above, g.bx-g.ax, g.by-g.ay, over(g.ay, g.cy), rounding, within)
	s.add(g.bx, g.by-above, g.cx-g.bx, g.cy-g.by, over(g.by, g.ay), rounding, within)
	s.add(g.cx, g.cy-above, g.ax-g.cx, g.ay-g.cy, over(g.cy, g.by), rounding, within)
}

// add takes the side that leaves x, y along dx, dy. Of two that run the same way, just one follows a side that falls.
func (s *spanner) add(x, y, dx, dy float32, followsFall uint32, rounding, within float32) {
	perRow := 1 / dy
	slope := dx * perRow
	room := rounding*(abs(perRow)+1.0/Side) + within*(1+abs(slope))
	if !(room < Side && abs(slope) < 1<<16) {
		return
	}
	x, step := x-y*slope, int64(slope*(1<<spanBits))
	if dy < 0 {
		s.left[followsFall&1] = border{int64((x-room)*(1<<spanBits)) + 1<<spanBits - 1, step}
	} else {
		s.right[followsFall&1] = border{int64((x + room) * (1 << spanBits)), step}
	}
}

// first and last move down, and return the ends of the next row's span, within a limit.
func (s *spanner) first(limit int) int { return max(s.left[0].next(), s.left[1].next(), limit) }

func (s *spanner) last(limit int) int { return min(s.right[0].next(), s.right[1].next(), limit) }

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

// likelySamples returns a set that holds the samples of a pixel that are inside, and hardly any more.
// It weighs four at a time, roughly, in whole numbers.
func (g *gauge) likelySamples(x, y float32) uint64 {
	const signs, unit = 0x8000 * everyChannel, 256
	ax, ay, bx, by, cx, cy := g.ax-x, g.ay-y, g.bx-x, g.by-y, g.cx-x, g.cy-y
	rounding := 0x1p-21 * (ax*ax + ay*ay + bx*bx + by*by + cx*cx + cy*cy + 1)
	inside := [Samples / 4]uint64{signs, signs, signs, signs}
	keep := func(weight, across, down float32) {
		scale := unit / (abs(across) + abs(down))
		// What is added allows for the dropped fractions.
		middle := (weight+rounding)*scale*32 + 2*Samples + 2
		if !(middle < Samples*unit) {
			return
		}
		a, b, c := uint64(int64(across*scale)), uint64(int64(down*scale)), signs+uint64(int64(atLeast(middle, -Samples*unit)))*everyChannel
		inside[0] &= a*sampleWords[0][0] + b*sampleWords[1][0] + c
		inside[1] &= a*sampleWords[0][1] + b*sampleWords[1][1] + c
		inside[2] &= a*sampleWords[0][2] + b*sampleWords[1][2] + c
		inside[3] &= a*sampleWords[0][3] + b*sampleWords[1][3] + c
	}
	keep(bx*cy-by*cx, by-cy, cx-bx)
	keep(cx*ay-cy*ax, cy-ay, ax-cx)
	keep(ax*by-ay*bx, ay-by, bx-ax)
	return inside[0]>>15 | inside[1]>>14 | inside[2]>>13 | inside[3]>>12
}
