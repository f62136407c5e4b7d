package encode

import (
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// A token is three bytes as they are, one byte, or a match. Its top two bits say which. All kinds are counted and written
// by the same steps, with tables by the kind and by each of the three low bytes, so the processor has no jump to guess.
// A match has its length in bytes less minMatch, the symbol of its distance, and in its upper half that symbol's extra bits.
type token = uint32

const (
	threeBytes token = iota << 30
	oneByte
	match
)

func matchToken(bytes, distance int) token {
	symbol, extra := splitDistance(distance)
	return match | token(bytes-minMatch) | token(symbol)<<8 | token((distance-1)&(1<<(extra&31)-1))<<16
}

// A tokenTable has a value for each kind of token, at 256 times its number, and each value of one of its bytes.
type tokenTable[T any] [3][4 << 8]T

func kindOf(t token) uint32 { return t >> 30 << 8 }

// counts says how often a block uses each literal or length, and each distance.
type counts struct {
	symbols   [symbolCount]uint32
	distances [distanceCount]uint32
}

func countTokens(tokens []token) (c counts) {
	var bytes tokenTable[uint32]
	for _, t := range tokens {
		kind := kindOf(t)
		bytes[0][kind|t&0xff]++
		bytes[1][kind|t>>8&0xff]++
		bytes[2][kind|t>>16&0xff]++
	}
	for b := range uint32(256) {
		c.symbols[b] += bytes[0][b] + bytes[1][b] + bytes[2][b] + bytes[0][kindOf(oneByte)|b]
		symbol, _ := splitLength(int(b) + minMatch)
		c.symbols[symbol] += bytes[0][kindOf(match)|b]
	}
	copy(c.distances[:], bytes[1][kindOf(match):])
	c.symbols[endOfBlock]++
	return c
}

// A codebook has the codes of a block.
type codebook struct {
	symbols   [symbolCount]code
	distances [distanceCount]code
	tokens    tokenTable[shortCode]
}

// A shortCode is a code. That of a distance has room for its extra bits, which are multiplied by shift.
type shortCode struct {
	bits          uint32
	length, shift uint16
}

func shorten(c code) shortCode { return shortCode{bits: uint32(c.bits), length: uint16(c.length)} }

func (c *shortCode) code() code { return code{uint64(c.bits), uint(c.length)} }

func (b *codebook) assign(c counts) {
	b.symbols, b.distances = [symbolCount]code{}, [distanceCount]code{}
	assignCodes(b.symbols[:], c.symbols[:], maxCodeBits)
	assignCodes(b.distances[:], c.distances[:], maxCodeBits)
	for i := range uint32(256) {
		own := shorten(b.symbols[i])
		b.tokens[0][i], b.tokens[1][i], b.tokens[2][i], b.tokens[0][kindOf(oneByte)|i] = own, own, own, own
		symbol, extra := splitLength(int(i) + minMatch)
		b.tokens[0][kindOf(match)|i] = shorten(b.symbols[symbol].then(lowBits(int(i), extra)))
	}
	for symbol, own := range b.distances {
		extra := max(symbol/2, 1) - 1
		b.tokens[1][int(kindOf(match))|symbol] = shortCode{uint32(own.bits), uint16(int(own.length) + extra), 1 << own.length}
	}
}

// writeBlock returns the tokens as a deflate block with its own codes, padded to a byte by an empty stored block.
func (s *strip) writeBlock() []byte {
	b := &s.codebook
	b.assign(countTokens(s.tokens))
	s.out = parallel.Resize(s.out, 6*len(s.tokens)+1024)
	w := writeTables(s.out, slices.Concat(b.symbols[:], b.distances[:])).putTokens(s.out, s.tokens, &b.tokens)
	w = w.put(s.out, b.symbols[endOfBlock].then(code{0, 3}))
	w = w.put(s.out, code{0, -w.waiting.length & 7}.then(code{0xffff0000, 32}))
	return s.out[:w.at]
}

// Out of line, the variables of putTokens stay in registers.
//
//go:noinline
func (w bitWriter) putTokens(out []byte, tokens []token, codes *tokenTable[shortCode]) bitWriter {
	for _, t := range tokens {
		kind := kindOf(t)
		first, second, third := &codes[0][kind|t&0xff], &codes[1][kind|t>>8&0xff], &codes[2][kind|t>>16&0xff]
		extra := uint64(t << 2 >> 18 * uint32(second.shift))
		middle := code{uint64(second.bits) | extra, uint(second.length)}
		w = w.put(out, first.code().then(middle.then(third.code())))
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
