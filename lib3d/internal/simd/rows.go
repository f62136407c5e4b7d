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
	for i := range steps {
		here, over := binary.LittleEndian.Uint64(row[4*i:]), binary.LittleEndian.Uint64(above[4*i:])
		left, corner, up := uint32(here), uint32(over), uint32(over>>32)
		guess := up
		if up == corner {
			guess = left
		} else if left != corner {
			guess = foretell(left, up, corner, 0) | foretell(left, up, corner, 8) | foretell(left, up, corner, 16) | foretell(left, up, corner, 24)
		}
		steps[i] = Subtract(uint32(here>>32), guess)
	}
}

// foretell is Paeth's rule for one byte.
func foretell(left, up, corner uint32, shift uint) uint32 {
	a, b, c := int32(left>>shift&0xff), int32(up>>shift&0xff), int32(corner>>shift&0xff)
	missA, missB, missC := max(b-c, c-b), max(a-c, c-a), max(a+b-2*c, 2*c-a-b)
	if missB < missA {
		a, missA = b, missB
	}
	if missC < missA {
		a = c
	}
	return uint32(a) << shift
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
	for i := range hashes {
		s := (*[1 + Hashed]uint32)(around[i:])
		hashes[i] = (s[1] ^ s[2]<<1 + s[3]<<3 ^ s[4]<<5 + s[5]<<2 ^ bits.ReverseBytes32(s[6])) * 0x9e3779b1
		if s[1] == s[0] {
			repeats[i/Lanes] |= 1 << (i % Lanes)
		}
		if step := uint64(s[1]); step != 0 {
			g, b, a := step>>8&0xff, step>>16&0xff, step>>24
			own := step&0xff + g + b + a
			sums = Sums{sums.Plain + own, sums.ByStep + own*uint64(i), sums.ByByte + g + 2*b + 3*a}
		}
	}
	return sums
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
