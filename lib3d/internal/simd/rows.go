package simd

import (
	"encoding/binary"
	"math/bits"
)

// Paeth writes the steps of PNG's filter of that name, for pixels of four bytes: how each differs from whichever of three
// neighbours foretells it best. Both rows start with the pixel before the first.
func Paeth(steps []uint32, row, above []byte) {
	row, above = row[:4*len(steps)+4], above[:4*len(steps)+4]
	if whole := len(steps) &^ (Lanes - 1); useVectors && whole > 0 {
		paethAVX2(steps[:whole], row, above)
		steps, row, above = steps[whole:], row[4*whole:], above[4*whole:]
	}
	for i := 0; i < len(steps); i++ {
		// Most of a figure is flat.
		for i%Lanes == 0 && i+Lanes < len(steps) && foretold((*ninePixels)(row[4*i:]), (*ninePixels)(above[4*i:])) {
			*(*[Lanes]uint32)(steps[i:]) = [Lanes]uint32{}
			i += Lanes
		}
		here, over := binary.LittleEndian.Uint64(row[4*i:]), binary.LittleEndian.Uint64(above[4*i:])
		left, corner, up := uint32(here), uint32(over), uint32(over>>32)
		guess := up
		if up == corner {
			guess = left
		} else if left != corner {
			guess = foretell(left, up, corner)
		}
		steps[i] = Subtract(uint32(here>>32), guess)
	}
}

type ninePixels [4 * (Lanes + 1)]byte

// foretold reports whether two stretches are the same, or have one colour each. All their steps are then zero.
func foretold(row, above *ninePixels) bool {
	le := binary.LittleEndian
	return le.Uint32(row[:]) == le.Uint32(above[:]) && same(row[4:], above[4:]) || same(row[:], row[4:]) && same(above[:], above[4:])
}

// same reports whether two rows start with the same vector of pixels.
func same(a, b []byte) bool { return *(*[4 * Lanes]byte)(a) == *(*[4 * Lanes]byte)(b) }

// foretell is Paeth's rule, for four bytes at once. The corner is best if it lies well between
// the other two, and otherwise the one that is farther from it.
func foretell(left, up, corner uint32) uint32 {
	const signs = 0x8000 * everyChannel
	// notUnder sets the byte of each channel in which a is at least b.
	notUnder := func(a, b uint64) uint64 { return ((a | signs) - b) & signs >> 15 * 0xff }
	a, b, c := spread(left), spread(up), spread(corner)
	swap := (a ^ b) & notUnder(a, b)
	low, high := a^swap, b^swap
	guess := c ^ (c^high)&notUnder(2*low+high, 3*c)
	guess ^= (guess ^ low) & notUnder(3*c, 2*high+low)
	return uint32(guess | guess>>24)
}

// Subtract returns a − b, byte by byte.
func Subtract(a, b uint32) uint32 {
	const tops = 0x80808080
	return ((a | tops) - (b &^ tops)) ^ (a^^b)&tops
}

const (
	// Hashed is the number of steps that a hash covers.
	Hashed = 6
	// MaxSurvey is the most steps whose sums fit.
	MaxSurvey = 1 << 14
)

// Sums adds up the bytes of some steps: alone, times the place of the step, and times their place within it.
type Sums struct{ Plain, ByStep, ByByte uint64 }

// Survey finds what a compressor needs to know of a whole number of vectors of steps: the hash of those from each on,
// a bit for each that repeats the one before, and their sums. It is given one step before them, and Hashed after.
func Survey(hashes []uint32, repeats []byte, around []uint32) (sums Sums) {
	n := len(hashes)
	repeats, around = repeats[:n/Lanes], around[:1+n+Hashed]
	if useVectors {
		// Each lane has its sum, the sum of those after each vector, and the sum by bytes.
		var lanes [3][Lanes]uint32
		surveyAVX2(&lanes, hashes, repeats, around)
		for i, plain := range lanes[0] {
			sums.Plain += uint64(plain)
			sums.ByStep += uint64(plain)*uint64(n+i) - Lanes*uint64(lanes[1][i])
			sums.ByByte += uint64(lanes[2][i])
		}
		return sums
	}
	clear(repeats)
	for i := 0; i < n; i++ {
		for i%Lanes == 0 && i+Lanes < n && blank((*[Lanes + Hashed]uint32)(around[i:])) {
			*(*[Lanes]uint32)(hashes[i:]), repeats[i/Lanes] = [Lanes]uint32{}, 1<<Lanes-1
			i += Lanes
		}
		s := (*[1 + Hashed]uint32)(around[i:])
		hashes[i] = (s[1] ^ s[2]<<1 + s[3]<<3 ^ s[4]<<5 + s[5]<<2 ^ bits.ReverseBytes32(s[6])) * 0x9e3779b1
		step := uint64(s[1])
		repeats[uint(i)/Lanes] |= byte((uint64(s[1]^s[0])-1)>>63) << (uint(i) % Lanes)
		g, b, a := step>>8&0xff, step>>16&0xff, step>>24
		own := step&0xff + g + b + a
		sums = Sums{sums.Plain + own, sums.ByStep + own*uint64(i), sums.ByByte + g + 2*b + 3*a}
	}
	return sums
}

func blank(s *[Lanes + Hashed]uint32) bool {
	return s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7]|s[8]|s[9]|s[10]|s[11]|s[12]|s[13] == 0
}

// Changes sets a bit for each pixel of a row, at four bytes each, that differs from the one above, and clears those of the others.
func Changes(set []byte, row, above []byte) {
	whole := len(row) / (4 * Lanes)
	set, above = set[:(len(row)/4+Lanes-1)/Lanes], above[:len(row)]
	from := 0
	if useVectors && whole > 0 {
		changesAVX2(set[:whole], row, above)
		from = whole
	}
	for i := from; i < len(set); i++ {
		a, b := row[4*Lanes*i:], above[4*Lanes*i:]
		set[i] = 0
		if i < whole && same(a, b) {
			continue
		}
		for lane := range min(Lanes, len(a)/4) {
			difference := binary.LittleEndian.Uint32(a[4*lane:]) ^ binary.LittleEndian.Uint32(b[4*lane:])
			set[i] |= byte(-uint64(difference)>>63) << lane
		}
	}
}

// CommonLength returns the number of steps with which a and b start alike. Both must have room for a vector more.
func CommonLength(a, b []uint32) int {
	n := min(len(a), len(b))
	if useVectors {
		return min(commonLengthAVX2(a[:n+Lanes], b[:n+Lanes]), n)
	}
	i := 0
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}
