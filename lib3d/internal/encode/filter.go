package encode

import "encoding/binary"

// subFilter is PNG's name for storing each byte less that of the pixel to its left. On shaded
// surfaces it does as well as the dearer filters, and it makes rows independent of each other.
const subFilter = 1

// subtract returns a − b, byte by byte.
func subtract(a, b uint64) uint64 {
	const tops = 0x8080808080808080
	return ((a | tops) - (b &^ tops)) ^ (a^^b)&tops
}

// filterRow writes the difference of each pixel from the one before.
func filterRow(steps []uint32, row []byte) {
	steps[0] = binary.LittleEndian.Uint32(row)
	steps = steps[1:]
	for ; len(row) >= 12 && len(steps) >= 2; row, steps = row[8:], steps[2:] {
		pair := subtract(binary.LittleEndian.Uint64(row[4:]), binary.LittleEndian.Uint64(row))
		steps[0], steps[1] = uint32(pair), uint32(pair>>32)
	}
	if len(steps) > 0 {
		steps[0] = uint32(subtract(uint64(binary.LittleEndian.Uint32(row[4:])), uint64(binary.LittleEndian.Uint32(row))))
	}
}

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
func rowChecksum(steps []uint32, channels int) checksum {
	total := checksum{length: 1, sum: subFilter}
	// The moment of a part this long cannot overflow.
	const part = 1 << 20
	for ; len(steps) > 0; steps = steps[min(part, len(steps)):] {
		total = total.followedBy(stepsChecksum(steps[:min(part, len(steps))], uint64(channels)))
	}
	return total
}

func stepsChecksum(steps []uint32, channels uint64) checksum {
	var sum, byPixel, withinPixel uint64
	for x := 0; x < len(steps); x++ {
		for x+4 < len(steps) && steps[x]|steps[x+1]|steps[x+2]|steps[x+3] == 0 {
			x += 4
		}
		// One product adds up all the bytes, each times a weight.
		bytes := spread(steps[x])
		own := bytes * everyByte >> 48
		sum, byPixel, withinPixel = sum+own, byPixel+own*uint64(x), withinPixel+bytes*0x0000000200010003>>48
	}
	return checksum{channels * uint64(len(steps)), sum, channels*byPixel + withinPixel}
}
