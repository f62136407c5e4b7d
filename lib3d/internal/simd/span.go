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
