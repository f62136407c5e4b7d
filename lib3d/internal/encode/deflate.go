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
	hashBits = 13
	// minFar is the fewest pixels that are worth naming a distance for.
	minFar = 3
)

// A strip is the memory for compressing some rows. Matches are whole pixels, and stay within a row.
type strip struct {
	width, channels int
	steps           []uint32
	straight        []byte
	// seen has the last place at which three steps with this hash began.
	seen   [1 << hashBits]place
	tokens []token
	counts counts
	out    []byte
}

var strips parallel.Pool[strip]

type place struct{ x, y int32 }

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
	s.width, s.channels = p.width, p.channels()
	s.steps, s.tokens, s.counts = parallel.Resize(s.steps, p.width*p.height), s.tokens[:0], counts{}
	clear(s.seen[:])
	var sum checksum
	for y := range p.height {
		row, steps := p.straightRow(y, &s.straight), s.steps[y*p.width:][:p.width]
		filterRow(steps, row, 1<<(8*s.channels)-1)
		if tolerance > 0 {
			smoothRow(steps, row, tolerance)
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
		length, distance := 0, s.channels
		if row[x] == row[x-1] {
			length = commonLength(row[x:], row[x-1:])
		}
		if length < 2*minFar && x+minFar <= len(row) {
			hash := (uint64(row[x]) | uint64(row[x+1])<<32 ^ uint64(row[x+2])<<13) * 0x9e3779b97f4a7c15 >> (64 - hashBits)
			from := s.seen[hash]
			s.seen[hash] = place{int32(x), int32(y)}
			source := s.steps[int(from.y)*s.width:][from.x:s.width]
			far := (y-int(from.y))*(s.channels*s.width+1) + (x-int(from.x))*s.channels
			if n := commonLength(row[x:], source); n >= minFar+length && far <= maxDistance {
				length, distance = n, far
			}
		}
		if length == 0 {
			s.addLiteral(row[x])
			x++
		} else {
			s.addMatch(length*s.channels, distance)
			x += length
		}
	}
}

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
