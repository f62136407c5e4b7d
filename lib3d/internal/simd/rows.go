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
	for ; len(steps) >= Lanes; steps, row, above = steps[Lanes:], row[4*Lanes:], above[4*Lanes:] {
		own, here, over := (*[Lanes]uint32)(steps), (*ninePixels)(row), (*ninePixels)(above)
		// Most of a figure is flat.
		if foretold(here, over) {
			*own = [Lanes]uint32{}
		} else {
			paethVector(own, here, over)
		}
	}
	if len(steps) > 0 {
		var own [Lanes]uint32
		var here, over ninePixels
		copy(here[:], row)
		copy(over[:], above)
		paethVector(&own, &here, &over)
		copy(steps, own[:])
	}
}

// paethVector foretells two pixels at a time, with no jump for the processor to guess.
func paethVector(steps *[Lanes]uint32, row, above *ninePixels) {
	const even, tops = 0xff * everyChannel, 0x8080808080808080
	le := binary.LittleEndian
	for i := 0; i < Lanes; i += 2 {
		left, here, corner, up := le.Uint64(row[4*i:]), le.Uint64(row[4*i+4:]), le.Uint64(above[4*i:]), le.Uint64(above[4*i+4:])
		guess := foretell(left&even, up&even, corner&even) | foretell(left>>8&even, up>>8&even, corner>>8&even)<<8
		two := ((here | tops) - (guess &^ tops)) ^ (here^^guess)&tops
		steps[i], steps[i+1] = uint32(two), uint32(two>>32)
	}
}

type ninePixels [4 * (Lanes + 1)]byte

// foretold reports whether two stretches are the same, or have one colour each. All their steps are then zero.
func foretold(row, above *ninePixels) bool {
	le := binary.LittleEndian
	return le.Uint32(row[:]) == le.Uint32(above[:]) && same(row[4:], above[4:]) || same(row[:], row[4:]) && same(above[:], above[4:])
}

// same reports whether two rows start with the same vector of pixels.
func same(a, b []byte) bool {
	le := binary.LittleEndian
	_, _ = a[31], b[31]
	return (le.Uint64(a)^le.Uint64(b))|(le.Uint64(a[8:])^le.Uint64(b[8:]))|(le.Uint64(a[16:])^le.Uint64(b[16:]))|(le.Uint64(a[24:])^le.Uint64(b[24:])) == 0
}

// foretell is Paeth's rule, for four bytes that are 16 bits apart. The corner is best if it lies well between
// the other two, and otherwise the one that is farther from it.
func foretell(left, up, corner uint64) uint64 {
	// Each product sets the byte of the channels in which a difference is not negative.
	low := left ^ (left^up)&((left+signs-up)&signs>>15*0xff)
	rest := left + up + signs - 3*corner
	high := left ^ up ^ low
	corner ^= (corner ^ high) & ((rest + low) & signs >> 15 * 0xff)
	return corner ^ (corner^low)&((signs-rest-high+signs)&signs>>15*0xff)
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
	for v := 0; v < len(repeats); {
		own, vectors := surveyRun(hashes[v*Lanes:], repeats[v:], around[v*Lanes:])
		if vectors == 0 {
			own, vectors = surveyVector((*[Lanes]uint32)(hashes[v*Lanes:]), &repeats[v], (*[1 + Lanes + Hashed]uint32)(around[v*Lanes:])), 1
		}
		sums = Sums{sums.Plain + own.Plain, sums.ByStep + own.ByStep + own.Plain*uint64(v*Lanes), sums.ByByte + own.ByByte}
		v += vectors
	}
	return sums
}

// surveyRun takes the vectors at the start that see only one step, as most of a figure does, and returns their number.
func surveyRun(hashes []uint32, repeats []byte, around []uint32) (sums Sums, vectors int) {
	step := around[0]
	two := uint64(step) * (1<<32 + 1)
	unlike := func(s *[Lanes]uint32, i int) uint64 { return pair(s[:], i) ^ two }
	if s := (*[Lanes]uint32)(around); unlike(s, 0)|unlike(s, 2)|unlike(s, 4) != 0 {
		return sums, 0
	}
	hash := hashOf((*[Hashed]uint32)(around))
	same := [Lanes]uint32{hash, hash, hash, hash, hash, hash, hash, hash}
	for around = around[Hashed:]; len(hashes) >= Lanes && len(around) >= Lanes; hashes, around = hashes[Lanes:], around[Lanes:] {
		if s := (*[Lanes]uint32)(around); unlike(s, 0)|unlike(s, 2)|unlike(s, 4)|unlike(s, 6) != 0 {
			break
		}
		*(*[Lanes]uint32)(hashes), repeats[vectors] = same, 1<<Lanes-1
		vectors++
	}
	n, plain := uint64(vectors*Lanes), spread(step)*everyChannel>>48
	return Sums{n * plain, n * (n - 1) / 2 * plain, n * (spread(step) * byPlace >> 48)}, vectors
}

// A product with everyChannel, or with byPlace, gathers the channels in its top 16 bits.
const byPlace = 3 | 1<<16 | 2<<32

func surveyVector(hashes *[Lanes]uint32, repeats *byte, s *[1 + Lanes + Hashed]uint32) Sums {
	// all adds up the channels apart, and running the values that it has had.
	var all, running, set uint64
	for i := range hashes {
		hashes[i] = hashOf((*[Hashed]uint32)(s[i+1:]))
		set = set>>1 | (uint64(s[i+1]^s[i])-1)&(1<<63)
		all += spread(s[i+1])
		running += all
	}
	*repeats = byte(set >> (64 - Lanes))
	plain := all * everyChannel >> 48
	return Sums{plain, Lanes*plain - running*everyChannel>>48, all * byPlace >> 48}
}

// pair returns two steps as one word, which is one load.
func pair(steps []uint32, i int) uint64 { return uint64(steps[i]) | uint64(steps[i+1])<<32 }

func hashOf(s *[Hashed]uint32) uint32 {
	return (s[0] ^ s[1]<<1 + s[2]<<3 ^ s[3]<<5 + s[4]<<2 ^ bits.ReverseBytes32(s[5])) * 0x9e3779b1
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
	le := binary.LittleEndian
	for i := from; i < whole; i++ {
		a, b := (*[4 * Lanes]byte)(row[4*Lanes*i:]), (*[4 * Lanes]byte)(above[4*Lanes*i:])
		if same(a[:], b[:]) {
			set[i] = 0
			continue
		}
		two := func(at int) byte {
			difference := le.Uint64(a[at:]) ^ le.Uint64(b[at:])
			return byte(-(difference&(1<<32-1))>>63 | -(difference>>32)>>63<<1)
		}
		set[i] = two(0) | two(8)<<2 | two(16)<<4 | two(24)<<6
	}
	clear(set[whole:])
	for x := whole * Lanes; x < len(row)/4; x++ {
		if le.Uint32(row[4*x:]) != le.Uint32(above[4*x:]) {
			set[whole] |= 1 << (x % Lanes)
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
	for a, b := a[:n], b[:n]; len(a) >= Lanes && len(b) >= Lanes; a, b, i = a[Lanes:], b[Lanes:], i+Lanes {
		if (pair(a, 0)^pair(b, 0))|(pair(a, 2)^pair(b, 2))|(pair(a, 4)^pair(b, 4))|(pair(a, 6)^pair(b, 6)) != 0 {
			break
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}
