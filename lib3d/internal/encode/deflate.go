package encode

import (
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// Limits of deflate (RFC 1951), in bytes.
const (
	maxMatch    = 258
	maxDistance = 32768
)

const (
	hashBits = 12
	// longRun is the number of equal steps past which no better match is looked for.
	longRun = 6
	// runCost and farCost are what a match must save to be used, in half bits, besides the bits of its distance.
	runCost, farCost = 20, 34
)

// A strip is the memory for compressing some rows. Matches are whole pixels, and stay within a row.
type strip struct {
	width, channels int
	// loose tells that rows have been made to repeat those above.
	loose    bool
	steps    []uint32
	straight []byte
	// seen has the last place at which three steps with this hash began.
	seen   [1 << hashBits]place
	tokens []token
	counts counts
	out    []byte
}

var strips parallel.Pool[strip]

type place struct {
	x, y int32
	// check is more of the hash, and zero for no place.
	check uint32
}

// A token is one pixel's step, or a length and a distance in bytes, or the start of a row.
type token uint64

const (
	matchToken token = 1 << 63
	rowToken   token = 1 << 62
)

// A block is a strip's part of the deflate stream, which starts and ends on a whole byte.
type block struct {
	data []byte
	checksum
}

func (s *strip) compress(p pixels, tolerance int) block {
	s.width, s.channels, s.loose = p.width, p.channels(), tolerance > 0
	s.steps, s.tokens, s.counts = parallel.Resize(s.steps, p.width*p.height), s.tokens[:0], counts{}
	clear(s.seen[:])
	var sum checksum
	for y := range p.height {
		row, steps := p.straightRow(y, &s.straight), s.steps[y*p.width:][:p.width]
		filterRow(steps, row)
		steps[0] &= 1<<(8*s.channels) - 1
		if tolerance > 0 && y > 0 {
			loosenRow(steps, s.steps[(y-1)*p.width:], row, tolerance)
		}
		sum = sum.followedBy(rowChecksum(steps, s.channels))
		s.tokenizeRow(y)
	}
	s.out = writeBlock(s.out, s.tokens, &s.counts, s.channels)
	return block{slices.Clone(s.out), sum}
}

func (s *strip) tokenizeRow(y int) {
	row := s.steps[y*s.width:][:s.width]
	s.tokens = append(s.tokens, rowToken)
	s.counts.symbols[subFilter]++
	s.addLiteral(row[0])
	for x := 1; x < len(row); {
		length, distance := s.findMatch(row, x, y)
		if length == 0 {
			s.addLiteral(row[x])
			x++
		} else {
			s.addMatch(length*s.channels, distance)
			x += length
		}
	}
}

// findMatch returns the pixels of the best match at x, or 0, and its distance in bytes.
// Short matches are refused: they save little, and make the codes of literals longer.
func (s *strip) findMatch(row []uint32, x, y int) (length, distance int) {
	saving := 0
	if row[x] == row[x-1] {
		length, distance = commonLength(row[x:], row[x-1:]), s.channels
		if length >= longRun {
			return length, distance
		}
		if saving = literalCost(row[x:x+length]) - runCost; saving <= 0 {
			length, saving = 0, 0
		}
	}
	if stride := s.channels*s.width + 1; s.loose && y > 0 && stride <= maxDistance {
		if n := commonLength(row[x:], s.steps[(y-1)*s.width+x:]); n >= minCopy {
			return n, stride
		}
	}
	if x+3 > len(row) {
		return length, distance
	}
	hash := (uint64(row[x]) | uint64(row[x+1])<<32 ^ uint64(row[x+2])<<13) * 0x9e3779b97f4a7c15
	slot, check := &s.seen[hash>>(64-hashBits)], uint32(hash>>(32-hashBits))|1
	from := *slot
	*slot = place{int32(x), int32(y), check}
	if from.check != check {
		return length, distance
	}
	far := (y-int(from.y))*(s.channels*s.width+1) + (x-int(from.x))*s.channels
	n := commonLength(row[x:], s.steps[int(from.y)*s.width:][from.x:s.width])
	if far <= maxDistance && (n >= 2*longRun || literalCost(row[x:x+n])-farCost-2*bits.Len(uint(far)) > saving) {
		return n, far
	}
	return length, distance
}

// literalCost guesses the half bits that steps would take as literals: small ones are common, and so cheap.
func literalCost(steps []uint32) (cost int) {
	for _, step := range steps {
		cost += int(byteCosts[uint8(step)] + byteCosts[uint8(step>>8)] + byteCosts[uint8(step>>16)])
	}
	return cost
}

var byteCosts = func() (costs [256]uint8) {
	bySize := [...]uint8{3, 6, 8, 10, 12, 14, 15, 16, 18}
	for b := range costs {
		costs[b] = bySize[min(b, 256-b, len(bySize)-1)]
	}
	return costs
}()

// commonLength returns the number of steps with which a and b start alike.
func commonLength(a, b []uint32) int {
	n := min(len(a), len(b))
	a, b = a[:n], b[:n]
	for i := range a {
		if a[i] != b[i] {
			return i
		}
	}
	return n
}

func (s *strip) addLiteral(step uint32) {
	s.tokens = append(s.tokens, token(step))
	s.counts.symbols[uint8(step)]++
	s.counts.symbols[uint8(step>>8)]++
	s.counts.symbols[uint8(step>>16)]++
	if s.channels == 4 {
		s.counts.symbols[step>>24]++
	}
}

func (s *strip) addMatch(length, distance int) {
	distanceSymbol, _ := splitDistance(distance)
	for length > 0 {
		part := length
		if length > maxMatch {
			// What is left must be long enough to be a match.
			part = min(maxMatch, length-3)
		}
		lengthSymbol, _ := splitLength(part)
		s.counts.symbols[lengthSymbol]++
		s.counts.distances[distanceSymbol]++
		s.tokens = append(s.tokens, matchToken|token(distance)<<16|token(part))
		length -= part
	}
}

// splitLength returns the symbol of a match's length, and the number of its extra bits, which are the low bits of length − 3.
func splitLength(length int) (symbol int, extra uint) {
	if length == maxMatch {
		return 285, 0
	}
	extra = uint(bits.Len(uint(length-3)|4) - 3)
	return 257 + 4*int(extra) + (length-3)>>extra, extra
}

// splitDistance returns the symbol of a distance, and the number of its extra bits, which are the low bits of distance − 1.
func splitDistance(distance int) (symbol int, extra uint) {
	extra = uint(bits.Len(uint(distance-1)|2) - 2)
	return 2*int(extra) + (distance-1)>>extra, extra
}
