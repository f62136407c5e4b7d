package encode

import (
	"encoding/binary"

	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// PNG's filters say what is taken from each byte before it is compressed.
const (
	// noFilter suits entries of a palette, whose differences mean nothing, and line drawings, which have fewer colours than steps.
	noFilter = 0
	// subFilter takes away the pixel to the left. That makes rows independent of each other, so they can be loosened.
	subFilter = 1
	// upFilter takes away the pixel above. It is for a drawing's rows that repeat the one before, since zeros are the cheapest match.
	upFilter    = 2
	paethFilter = 4
)

func (s *strip) chooseFilter(p pixels, tolerance int) byte {
	switch {
	case p.indexed || s.isDrawing(p):
		return noFilter
	case tolerance > 0:
		return subFilter
	}
	return paethFilter
}

// filterRow fills in the steps of row y, which is the strip's row number n, and returns the filter that it took.
func (s *strip) filterRow(p pixels, filter byte, y, n, tolerance int) byte {
	row, steps := p.straightRow(y, &s.straight[0]), s.steps[n*p.width:][:p.width]
	le := binary.LittleEndian
	if filter == noFilter {
		s.changes.find(p, y, n > 0)
		switch {
		case s.changes.next(0) == p.width && p.width > minMatch && (n+1-s.above)*(1+s.width*s.channels) <= maxDistance:
			clear(steps)
			return upFilter
		case p.census != nil:
			copy(steps, s.steps[s.above*p.width:])
			p.census.index(steps, row, s.changes)
		default:
			copyChannels(steps, row, 1<<(8*s.channels)-1)
		}
		return noFilter
	}
	// Under a row of zeros, Paeth's filter takes away the pixel to the left.
	var above []byte
	if filter == paethFilter && y > 0 {
		above = p.straightRow(y-1, &s.straight[1])
	} else {
		s.straight[1] = append(s.straight[1][:0], make([]byte, len(row))...)
		above = s.straight[1]
	}
	steps[0] = simd.Subtract(le.Uint32(row), le.Uint32(above)) & (1<<(8*s.channels) - 1)
	simd.Paeth(steps[1:], row, above)
	if filter == subFilter && n > 0 {
		loosenRow(steps, s.steps[(n-1)*p.width:], row, tolerance)
	}
	return filter
}

func copyChannels(steps []uint32, row []byte, mask uint32) {
	le := binary.LittleEndian
	for ; len(steps) >= 4 && len(row) >= 16; steps, row = steps[4:], row[16:] {
		steps[0], steps[1], steps[2], steps[3] = le.Uint32(row)&mask, le.Uint32(row[4:])&mask, le.Uint32(row[8:])&mask, le.Uint32(row[12:])&mask
	}
	for x := range steps {
		steps[x] = le.Uint32(row[4*x:]) & mask
	}
}

// spread puts a pixel's bytes 16 bits apart, in the order 0, 2, 1, 3, so that they can be added without carries.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & (0xff * everyByte) }

const everyByte = 0x0001000100010001

const adlerBase = 65521

// A checksum is Adler-32 in a form that joins across strips:
// the number of some bytes, their sum, and the sum of each times its place.
type checksum struct{ length, sum, moment uint64 }

func (c checksum) followedBy(d checksum) checksum {
	return checksum{(c.length + d.length) % adlerBase, (c.sum + d.sum) % adlerBase, (c.moment + d.moment + c.length*d.sum) % adlerBase}
}

func (c checksum) adler32() uint32 {
	return uint32((c.length+c.length*c.sum+adlerBase-c.moment)%adlerBase<<16 | (1+c.sum)%adlerBase)
}
