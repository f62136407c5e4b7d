package encode

import (
	"encoding/binary"

	"example.com/lib3d-kernel/lib3d/internal/simd"
)

const (
	// minCopy is the fewest steps that are worth copying from the row above.
	minCopy = 12
	// minFlat is the fewest pixels of one colour that stay exact.
	minFlat = 8
	// edgeStep is the step in a channel beyond which a pixel is on an edge, where the eye cannot judge its colour.
	edgeStep = 6
)

// loosenRow changes the steps of a row so that they compress better, while no channel strays from row by more
// than tolerance. Smooth stretches take the steps of the row above, and edges are rounded. Alpha and flat areas stay exact.
func loosenRow(steps, above []uint32, row []byte, tolerance int) {
	for start := 1; start < len(steps); start++ {
		if steps[start] == 0 {
			continue
		}
		last := start
		for x := start + 1; x < min(last+1+minFlat, len(steps)); x++ {
			if steps[x] != 0 {
				last = x
			}
		}
		loosenStretch(steps[start:last+1], above[start:last+1], row[4*(start-1):], tolerance)
		start = last
	}
}

// loosenStretch leaves the last pixel exact. The pixels start with the one before the first step.
func loosenStretch(steps, above []uint32, pixels []byte, tolerance int) {
	shown, last := binary.LittleEndian.Uint32(pixels), len(steps)-1
	for x := 0; x <= last; x++ {
		if n, end := follow(shown, above[x:last], pixels[4*x+4:], tolerance); n >= minCopy {
			x, shown = x+copy(steps[x:], above[x:x+n]), end
		}
		want := binary.LittleEndian.Uint32(pixels[4*x+4:])
		if x < last && !near(shown, want, edgeStep) {
			want = roundStep(shown, want, tolerance)
		}
		steps[x], shown = simd.Subtract(want, shown), want
	}
}

// follow returns how many of the steps keep within tolerance of the pixels, and where they lead.
func follow(shown uint32, steps []uint32, pixels []byte, tolerance int) (int, uint32) {
	for n, step := range steps {
		const tops = 0x80808080
		next := (shown&^tops + step&^tops) ^ (shown^step)&tops
		if !near(next, binary.LittleEndian.Uint32(pixels[4*n:]), tolerance) {
			return n, shown
		}
		shown = next
	}
	return len(steps), shown
}

// near reports whether a and b have the same alpha, and colours within tolerance.
func near(a, b uint32, tolerance int) bool {
	const signs = 0x8000 * everyByte
	room, difference := signs+uint64(tolerance)*(everyByte>>16), spread(a)-spread(b)
	return (room+difference)&(room-difference)&signs == signs
}

// roundStep returns a colour near want that differs from shown by multiples of 2·tolerance + 1.
func roundStep(shown, want uint32, tolerance int) uint32 {
	unit := int32(2*tolerance + 1)
	for shift := 0; shift < 24; shift += 8 {
		from, to := int32(shown>>shift&0xff), int32(want>>shift&0xff)
		if rounded := to + unit/2 - (to-from+unit/2+256*unit)%unit; rounded >= 0 && rounded <= 0xff {
			want ^= uint32(to^rounded) << shift
		}
	}
	return want
}
