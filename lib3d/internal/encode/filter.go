package encode

import "encoding/binary"

// subFilter is PNG's name for storing each byte less that of the pixel to its left. On shaded
// surfaces it does as well as the dearer filters, and it makes rows independent of each other.
const subFilter = 1

// noFilter suits entries of a palette, whose differences mean nothing.
const noFilter = 0

// subtract returns a − b, byte by byte.
func subtract(a, b uint64) uint64 {
	const tops = 0x8080808080808080
	return ((a | tops) - (b &^ tops)) ^ (a^^b)&tops
}

// subtractLeft writes the difference of each pixel from the one before.
func subtractLeft(steps []uint32, row []byte) {
	le := binary.LittleEndian
	steps[0] = le.Uint32(row)
	for steps = steps[1:]; len(row) >= 36 && len(steps) >= 8; row, steps = row[32:], steps[8:] {
		// Most of a figure is flat.
		if two := le.Uint64(row[4:]); (two^le.Uint64(row))|(two^le.Uint64(row[12:]))|(two^le.Uint64(row[20:]))|(two^le.Uint64(row[28:])) == 0 {
			clear(steps[:8])
			continue
		}
		for i := 0; i < 8; i += 2 {
			two := subtract(le.Uint64(row[4*i+4:]), le.Uint64(row[4*i:]))
			steps[i], steps[i+1] = uint32(two), uint32(two>>32)
		}
	}
	for i := range steps {
		steps[i] = uint32(subtract(uint64(le.Uint32(row[4*i+4:])), uint64(le.Uint32(row[4*i:]))))
	}
}

// pair returns two steps as one word, which is one load.
func pair(steps []uint32) uint64 { return uint64(steps[0]) | uint64(steps[1])<<32 }

// spread puts a pixel's bytes 16 bits apart, in the order 0, 2, 1, 3, so that they can be added without carries.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & (0xff * everyByte) }

const everyByte = 0x0001000100010001

const adlerBase = 65521

// A checksum is Adler-32 in a form that skips zeros and joins across strips:
// the number of some bytes, their sum, and the sum of each times its place.
type checksum struct{ length, sum, moment uint64 }

func (c checksum) followedBy(d checksum) checksum {
	return checksum{(c.length + d.length) % adlerBase, (c.sum + d.sum) % adlerBase, (c.moment + d.moment + c.length*d.sum) % adlerBase}
}

func (c checksum) adler32() uint32 {
	return uint32((c.length+c.length*c.sum+adlerBase-c.moment)%adlerBase<<16 | (1+c.sum)%adlerBase)
}

// rowChecksum covers the filter's byte and the steps after it.
func rowChecksum(filter byte, steps []uint32, channels int) checksum {
	total := checksum{length: 1, sum: uint64(filter)}
	// The moment of a part this long cannot overflow.
	const part = 1 << 20
	for ; len(steps) > 0; steps = steps[min(part, len(steps)):] {
		total = total.followedBy(stepsChecksum(steps[:min(part, len(steps))], uint64(channels)))
	}
	return total
}

func stepsChecksum(steps []uint32, channels uint64) checksum {
	// One product adds up the four spread bytes, each times a weight.
	const inOrder = 0x0000000200010003
	var sum, byPixel, withinPixel, x uint64
	for ; len(steps) >= 8; steps, x = steps[8:], x+8 {
		if pair(steps)|pair(steps[2:])|pair(steps[4:])|pair(steps[6:]) == 0 {
			continue
		}
		// The sums of eight steps, and of each times its place among them, fit between the spread bytes.
		var total, moment uint64
		for i := 7; i >= 0; i-- {
			moment += total
			total += spread(steps[i])
		}
		own := total * everyByte >> 48
		sum, byPixel, withinPixel = sum+own, byPixel+own*x+moment*everyByte>>48, withinPixel+total*inOrder>>48
	}
	for i, step := range steps {
		own := spread(step) * everyByte >> 48
		sum, byPixel, withinPixel = sum+own, byPixel+own*(x+uint64(i)), withinPixel+spread(step)*inOrder>>48
	}
	return checksum{channels * (x + uint64(len(steps))), sum, channels*byPixel + withinPixel}
}
