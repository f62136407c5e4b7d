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
	// minRun is the fewest equal steps that are worth a match, and minFar the fewest that are looked for further back.
	// Shorter matches save little, cost time, and make the codes of literals longer.
	minRun, minFar = 3, 6
)

// A strip is the memory for compressing some rows. Matches are whole pixels, and stay within a row.
type strip struct {
	width, channels int
	// loose tells that rows have been made to repeat those above.
	loose    bool
	steps    []uint32
	straight []byte
	// seen has the last place at which minFar steps with this hash began.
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

// A token is one pixel's step, or a length and a distance in bytes, or a single byte.
type token uint64

const (
	matchToken token = 1 << 63
	byteToken  token = 1 << 62
)

// A block is a strip's part of the deflate stream, which starts and ends on a whole byte.
type block struct {
	data []byte
	checksum
}

func (s *strip) compress(p pixels, tolerance int) block {
	s.width, s.channels, s.loose = p.width, p.channels(), tolerance > 0 && !p.indexed
	s.steps, s.tokens, s.counts = parallel.Resize(s.steps, p.width*p.height), s.tokens[:0], counts{}
	clear(s.seen[:])
	var sum checksum
	for y := range p.height {
		filter := s.filterRow(p, y, tolerance)
		sum = sum.followedBy(rowChecksum(filter, s.steps[y*p.width:][:p.width], s.channels))
		s.addByte(filter)
		s.tokenizeRow(y)
	}
	s.out = writeBlock(s.out, s.tokens, &s.counts, s.channels)
	return block{slices.Clone(s.out), sum}
}

// filterRow fills in the steps of row y, and returns the filter that they are of.
func (s *strip) filterRow(p pixels, y, tolerance int) byte {
	row, steps := p.straightRow(y, &s.straight), s.steps[y*p.width:][:p.width]
	if p.indexed {
		for x := range steps {
			steps[x] = uint32(row[4*x])
		}
		return noFilter
	}
	subtractLeft(steps, row)
	steps[0] &= 1<<(8*s.channels) - 1
	if tolerance > 0 && y > 0 {
		loosenRow(steps, s.steps[(y-1)*p.width:], row, tolerance)
	}
	return subFilter
}

func (s *strip) tokenizeRow(y int) {
	row := s.steps[y*s.width:][:s.width]
	s.addLiterals(row[:1])
	for x := 1; x < len(row); {
		start := x
		var from place
		x, from = s.findCandidate(row, x, y)
		length, distance := s.judge(row, x, y, from)
		if length == 0 {
			x = min(x+1, len(row))
		}
		s.addLiterals(row[start:x])
		s.addMatch(length*s.channels, distance)
		x += length
	}
}

// findCandidate returns the first place from x on at which a match may start, or one near the end of
// the row. If the steps there have been seen before, it returns where.
func (s *strip) findCandidate(row []uint32, x, y int) (int, place) {
	for ; x+minFar <= len(row); x++ {
		steps := row[x-1 : x+minFar]
		first, second := pair(steps[1:]), pair(steps[3:])
		if first == pair(steps) && steps[3] == steps[0] {
			break
		}
		hash := (first ^ bits.RotateLeft64(second, 13) ^ bits.RotateLeft64(pair(steps[5:]), 26)) * 0x9e3779b97f4a7c15
		slot, here := &s.seen[hash>>(64-hashBits)], place{int32(x), int32(y), uint32(hash>>(32-hashBits)) | 1}
		from := *slot
		if *slot = here; from.check == here.check {
			return x, from
		}
		if s.loose && y > 0 && pair(s.steps[(y-1)*s.width+x:]) == first {
			break
		}
	}
	return x, place{}
}

// judge returns the pixels of the best match at x, or 0, and its distance in bytes.
func (s *strip) judge(row []uint32, x, y int, from place) (length, distance int) {
	stride := s.channels*s.width + 1
	length = commonLength(row[x:], row[x-1:])
	if s.loose && y > 0 && stride <= maxDistance && length < minCopy {
		if n := commonLength(row[x:], s.steps[(y-1)*s.width+x:]); n >= minCopy {
			return n, stride
		}
	}
	if far := (y-int(from.y))*stride + (x-int(from.x))*s.channels; from.check != 0 && far <= maxDistance {
		n := commonLength(row[x:], s.steps[int(from.y)*s.width:][from.x:s.width])
		if n >= max(length, minRun) {
			return n, far
		}
	}
	if length < minRun {
		return 0, 0
	}
	return length, s.channels
}

// commonLength returns the number of steps with which a and b start alike.
func commonLength(a, b []uint32) int {
	n, i := min(len(a), len(b)), 0
	for ; i+4 <= n; i += 4 {
		a, b := (*[4]uint32)(a[i:]), (*[4]uint32)(b[i:])
		if first, second := pair(a[:])^pair(b[:]), pair(a[2:])^pair(b[2:]); first|second != 0 {
			early := bits.TrailingZeros64(first)
			return i + (early+early/64*bits.TrailingZeros64(second))/32
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

func (s *strip) addByte(b byte) {
	s.tokens = append(s.tokens, byteToken|token(b))
	s.counts.symbols[b]++
}

func (s *strip) addLiterals(steps []uint32) {
	if s.channels == 1 {
		for _, step := range steps {
			s.addByte(byte(step))
		}
		return
	}
	tokens := s.tokens
	for _, step := range steps {
		tokens = append(tokens, token(step))
		s.counts.symbols[uint8(step)]++
		s.counts.symbols[uint8(step>>8)]++
		s.counts.symbols[uint8(step>>16)]++
		if s.channels == 4 {
			s.counts.symbols[step>>24]++
		}
	}
	s.tokens = tokens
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
