package encode

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	endOfBlock    = 256
	symbolCount   = 286
	distanceCount = 30
	// maxCodeBits lets the codes of a token, and the seven bits that may wait before them, share a word.
	maxCodeBits = 14
)

// A code is some bits, lowest first.
type code struct {
	bits   uint64
	length uint
}

func (c code) then(d code) code { return code{c.bits | d.bits<<(c.length&63), c.length + d.length} }

func lowBits(value int, n uint) code { return code{uint64(value) & (1<<(n&63) - 1), n} }

// A bitWriter writes into a buffer that has room. It is passed by value to stay in registers.
type bitWriter struct {
	at      int
	waiting code
}

func (w bitWriter) put(buffer []byte, c code) bitWriter {
	c = w.waiting.then(c)
	binary.LittleEndian.PutUint64(buffer[w.at:], c.bits)
	return bitWriter{w.at + int(c.length/8), code{c.bits >> (c.length & 56), c.length & 7}}
}

// writeTables starts a block with the lengths of its codes.
func writeTables(buffer []byte, codes []code) bitWriter {
	const shortGap, longGap, kinds = 17, 18, 19
	type entry struct {
		symbol int
		extra  code
	}
	entries := make([]entry, 0, len(codes))
	var counts [kinds]uint32
	for len(codes) > 0 {
		gap := 0
		for gap < min(len(codes), 138) && codes[gap].length == 0 {
			gap++
		}
		e := entry{symbol: int(codes[0].length)}
		switch {
		case gap >= 11:
			e = entry{longGap, lowBits(gap-11, 7)}
		case gap >= 3:
			e = entry{shortGap, lowBits(gap-3, 3)}
		default:
			gap = 1
		}
		entries, codes = append(entries, e), codes[gap:]
		counts[e.symbol]++
	}
	var lengths [kinds]code
	assignCodes(lengths[:], counts[:], 7)
	const dynamicBlock = 0b100
	w := bitWriter{}.put(buffer, code{dynamicBlock, 3}.then(code{symbolCount - 257, 5}).then(code{distanceCount - 1, 5}).then(code{kinds - 4, 4}))
	for _, symbol := range [kinds]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15} {
		w = w.put(buffer, code{uint64(lengths[symbol].length), 3})
	}
	for _, e := range entries {
		w = w.put(buffer, lengths[e.symbol].then(e.extra))
	}
	return w
}

// assignCodes gives each symbol that is used a canonical Huffman code of at most limit bits.
func assignCodes(codes []code, counts []uint32, limit uint) {
	// Each leaf is a count above a symbol. Decoders want at least two.
	leaves := make([]uint64, 0, symbolCount)
	for symbol, count := range counts {
		if count > 0 || symbol < 2 {
			leaves = append(leaves, uint64(count)<<16|uint64(symbol))
		}
	}
	slices.Sort(leaves)
	// Making the rarest symbols seem commoner makes the tree shallower.
	for floor := uint64(1); assignLengths(codes, leaves, floor) > limit; floor *= 2 {
	}
	var next [maxCodeBits + 2]uint16
	for _, c := range codes {
		next[c.length+1]++
	}
	next[1] = 0
	for length := 2; length <= maxCodeBits; length++ {
		next[length] = (next[length-1] + next[length]) << 1
	}
	for i, c := range codes {
		if c.length > 0 {
			codes[i].bits = uint64(bits.Reverse16(next[c.length]) >> (16 - c.length))
			next[c.length]++
		}
	}
}

// assignLengths builds a Huffman tree on sorted leaves whose counts are raised to floor, and returns its depth.
func assignLengths(codes []code, leaves []uint64, floor uint64) uint {
	var weights [2 * symbolCount]uint64
	var parents, depths [2 * symbolCount]uint16
	n := len(leaves)
	for i, leaf := range leaves {
		weights[i] = max(leaf>>16, floor)
	}
	// Leaves and joined nodes each come in order of weight, so the lightest is at the front of one or the other.
	leaf, joined := 0, n
	for node := n; node < 2*n-1; node++ {
		for range 2 {
			lightest := &joined
			if leaf < n && (joined == node || weights[leaf] <= weights[joined]) {
				lightest = &leaf
			}
			weights[node] += weights[*lightest]
			parents[*lightest] = uint16(node)
			*lightest++
		}
	}
	for node := 2*n - 3; node >= 0; node-- {
		depths[node] = depths[parents[node]] + 1
	}
	for i, leaf := range leaves {
		codes[uint16(leaf)].length = uint(depths[i])
	}
	return uint(slices.Max(depths[:n]))
}
