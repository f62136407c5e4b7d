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
	matches   [maxMatch + 1]uint32 // by their pixels
	// The channels of a step are counted apart, since they are often alike, and would wait for each other.
	channels [4][256]uint32
}

func (c *counts) addLiterals(steps []uint32) {
	for _, step := range steps {
		c.channels[0][uint8(step)]++
		c.channels[1][uint8(step>>8)]++
		c.channels[2][uint8(step>>16)]++
		if step>>24 != 0 {
			c.channels[3][step>>24]++
		}
	}
}

// total adds the counts of channels and of matches to those of the symbols.
func (c *counts) total(channels int) {
	c.symbols[endOfBlock]++
	for symbol := range c.channels[3] {
		// Steps that leave alpha as it is, as nearly all do, have not been counted.
		c.symbols[0] += (c.channels[0][symbol] - c.channels[3][symbol]) * uint32(channels/4)
	}
	for _, channel := range c.channels[:channels] {
		for symbol, n := range channel {
			c.symbols[symbol] += n
		}
	}
	for n := shortestMatch[channels]; n <= longestMatch[channels]; n++ {
		symbol, _ := splitLength(n * channels)
		c.symbols[symbol] += c.matches[n]
	}
}

// A codebook has the codes of a block.
type codebook struct {
	symbols   [symbolCount]code
	distances [distanceCount]code
	// matches has the code of each length in pixels, with its extra bits.
	matches [maxMatch + 1]code
}

func (b *codebook) assign(c *counts, channels int) {
	c.total(channels)
	assignCodes(b.symbols[:], c.symbols[:], maxCodeBits)
	assignCodes(b.distances[:], c.distances[:], maxCodeBits)
	for n := shortestMatch[channels]; n <= longestMatch[channels]; n++ {
		symbol, extra := splitLength(n * channels)
		b.matches[n] = b.symbols[symbol].then(lowBits(n*channels-minMatch, extra))
	}
}

// writeBlock returns the phrases as a deflate block with its own codes, padded to a byte by an empty stored block.
func (s *strip) writeBlock(filter byte) []byte {
	var b codebook
	b.assign(&s.counts, s.channels)
	s.out = parallel.Resize(s.out, 9*len(s.steps)+1024)
	out, steps := s.out, s.steps
	w := writeTables(out, slices.Concat(b.symbols[:], b.distances[:])).put(out, b.symbols[filter])
	for i := range s.phrases {
		p := &s.phrases[i]
		if s.channels == 3 && p.literals > 0 {
			w = w.putColors(out, steps[:p.literals], &b.symbols)
		} else if p.literals > 0 {
			w = w.putSteps(out, steps[:p.literals], &b.symbols, s.channels)
		}
		steps = steps[int(p.literals)+int(p.matched):]
		if p.matched > 0 {
			extra := lowBits(int(p.back), uint(max(p.distanceSymbol/2, 1)-1))
			w = w.put(out, b.matches[p.matched].then(b.distances[p.distanceSymbol]).then(extra))
		} else if i+1 < len(s.phrases) {
			w = w.put(out, b.symbols[filter])
		}
	}
	w = w.put(out, b.symbols[endOfBlock].then(code{0, 3}))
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
