package delaunay

import (
	"math"
	"math/bits"
)

// A point has whole coordinates below 2³⁰, for which the two tests below are exact.
type point struct{ x, y int32 }

const resolution = 1<<30 - 1

func (a point) minus(b point) (x, y int64) { return int64(a.x - b.x), int64(a.y - b.y) }

// orient is positive if c lies to the left of the line from a to b, and zero if on it.
func orient(a, b, c point) int64 {
	bx, by := b.minus(a)
	cx, cy := c.minus(a)
	return bx*cy - by*cx
}

// between reports whether p, which is in line with a and b, lies strictly between them.
func between(a, b, p point) bool {
	ax, ay := a.minus(p)
	bx, by := b.minus(p)
	return ax*bx+ay*by < 0
}

// inCircle reports whether p lies strictly inside the circle through the anticlockwise a, b and c.
func inCircle(a, b, c, p point) bool {
	ax, ay := a.minus(p)
	bx, by := b.minus(p)
	cx, cy := c.minus(p)
	lifts := [3]int64{ax*ax + ay*ay, bx*bx + by*by, cx*cx + cy*cy}
	areas := [3]int64{bx*cy - by*cx, cx*ay - cy*ax, ax*by - ay*bx}
	u, v, w := float64(lifts[0])*float64(areas[0]), float64(lifts[1])*float64(areas[1]), float64(lifts[2])*float64(areas[2])
	if sum := u + v + w; math.Abs(sum) > 1e-15*(math.Abs(u)+math.Abs(v)+math.Abs(w)) {
		return sum > 0
	}
	// Too close for floats to call: add the products in 128 bits.
	var high, low uint64
	for i, lift := range lifts {
		h, l := bits.Mul64(uint64(lift), uint64(areas[i]))
		if areas[i] < 0 {
			h -= uint64(lift)
		}
		var carry uint64
		low, carry = bits.Add64(low, l, 0)
		high += h + carry
	}
	return int64(high) >= 0 && high|low != 0
}
