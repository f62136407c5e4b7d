package encode

import (
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// counts says how often a block uses each literal or length, and each distance.
type counts struct {
	symbols   [symbolCount]uint32
	distances [distanceCount]uint32
	// The channels of a step are counted apart, since they are often alike, and would wait for each other.
	channels [4][256]uint32
}

func (c *counts) addLiteral(step uint32) {
	c.channels[0][uint8(step)]++
	c.channels[1][uint8(step>>8)]++
	c.channels[2][uint8(step>>16)]++
	if step>>24 != 0 {
		c.channels[3][step>>24]++
	}
}

// firstPart returns how much of a long match goes in one symbol. What is left must be long enough to be a match.
func firstPart(length int) int {
	if length > maxMatch {
		return min(maxMatch, length-3)
	}
	return length
}

// writeBlock returns the phrases as a deflate block with its own codes, padded to a byte by an empty stored block.
func (s *strip) writeBlock(filter byte) []byte {
	c := &s.counts
	c.symbols[endOfBlock]++
	for symbol := range c.channels[3] {
		// Steps that leave alpha as it is, as nearly all do, have not been counted.
		c.symbols[0] += (c.channels[0][symbol] - c.channels[3][symbol]) * uint32(s.channels/4)
	}
	for _, channel := range c.channels[:s.channels] {
		for symbol, n := range channel {
			c.symbols[symbol] += n
		}
	}
	var symbols [symbolCount]code
	var distances [distanceCount]code
	assignCodes(symbols[:], c.symbols[:], maxCodeBits)
	assignCodes(distances[:], c.distances[:], maxCodeBits)
	s.out = parallel.Resize(s.out, 9*len(s.steps)+1024)
	out, steps, x := s.out, s.steps, 0
	w := writeTables(out, slices.Concat(symbols[:], distances[:]))
	for _, p := range s.phrases {
		if x == 0 {
			w = w.put(out, symbols[filter])
		}
		if s.channels == 3 && p.literals > 0 {
			w = w.putColors(out, steps[:p.literals], &symbols)
		} else {
			w = w.putSteps(out, steps[:p.literals], &symbols, s.channels)
		}
		if p.matched > 0 {
			symbol, extra := splitDistance(int(p.distance))
			distance := distances[symbol].then(lowBits(int(p.distance)-1, extra))
			for length := int(p.matched) * s.channels; length > 0; {
				part := firstPart(length)
				symbol, extra := splitLength(part)
				w = w.put(out, symbols[symbol].then(lowBits(part-3, extra)).then(distance))
				length -= part
			}
		}
		steps, x = steps[p.literals+p.matched:], x+int(p.literals+p.matched)
		if x == s.width {
			x = 0
		}
	}
	w = w.put(out, symbols[endOfBlock].then(code{0, 3}))
	w = w.put(out, code{0, -w.waiting.length & 7}.then(code{0xffff0000, 32}))
	return out[:w.at]
}

func (w bitWriter) putSteps(out []byte, steps []uint32, symbols *[symbolCount]code, channels int) bitWriter {
	for _, step := range steps {
		var all code
		for i := range channels {
			all = all.then(symbols[uint8(step>>(8*i&31))])
		}
		w = w.put(out, all)
	}
	return w
}

// putColors is putSteps for three channels. Out of line, its variables stay in registers.
//
//go:noinline
func (w bitWriter) putColors(out []byte, steps []uint32, symbols *[symbolCount]code) bitWriter {
	for _, step := range steps {
		w = w.put(out, symbols[uint8(step)].then(symbols[uint8(step>>8)].then(symbols[uint8(step>>16)])))
	}
	return w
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
