package encode

import (
	"encoding/binary"
	"math/bits"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A drawing has few colours, and each edge repeats some that came a little earlier. So its rows take no filter,
// and nearly every pixel is part of a match, if only of one pixel.

// A changeSet has a bit for each pixel of a row that differs from the one above, and for the place after the last.
type changeSet []byte

// find fills the set for row y. If that is not to be compared, all its pixels count as changed.
func (c *changeSet) find(p pixels, y int, compare bool) {
	// It is read a word at a time, so it ends in a spare one.
	*c = parallel.Resize(*c, p.width/8+16)
	set := *c
	if compare {
		simd.Changes(set, p.row(y), p.row(y-1))
	} else {
		for i := range set {
			set[i] = 0xff
		}
	}
	set[p.width/8] |= 0xff << (p.width % 8)
	set[p.width/8+1] = 0xff
}

// next returns the first change from x on.
func (c changeSet) next(x int) int { return nextBit(c, x, 0) }

// isDrawing reports whether the colours of some rows in the middle cost less to repeat than their steps do to spell.
func (s *strip) isDrawing(p pixels) bool {
	// These are about the bits of a match, of a colour never seen, and of a gentle and a sharp step.
	const repeated, novel, gentle, sharp = 9, 20, 6, 20
	const rows = 6
	le := binary.LittleEndian
	clear(s.seen[:])
	saved, top := 0, max(p.height/2-rows, 1)
	for y := top; y < min(top+rows, p.height); y++ {
		row, above := p.row(y), p.row(y-1)
		s.changes.find(p, y, true)
		for x := s.changes.next(1); x < p.width; x = s.changes.next(x + 1) {
			color, left, up := le.Uint32(row[4*x:]), le.Uint32(row[4*x-4:]), le.Uint32(above[4*x:])
			slot := &s.seen[color*0x9e3779b1>>(32-hashBits)]
			if y == top+rows-1 && color != left {
				saved += gentle - repeated
				if *slot != color {
					saved -= novel - repeated
				}
				if !near(color, up, edgeStep) && !near(color, left, edgeStep) {
					saved += sharp - gentle
				}
			}
			*slot = color
		}
	}
	return saved >= 0
}

// sureBits is how many bits bitsFrom returns at least.
const sureBits = 57

func bitsFrom(set []byte, x int) uint64 { return binary.LittleEndian.Uint64(set[x>>3:]) >> (x & 7) }

// A choice is a match for the next pixels. The greater is the better: the longer, and then the nearer.
// One of no pixels is not above zero. They are compared with no jump for the processor to guess.
type choice int

const backBits = 16

func newChoice(pixels, back int) choice { return choice(pixels<<backBits - back) }

func (c choice) match() (pixels, back int) { return int(c>>backBits) + 1, int(-c & (1<<backBits - 1)) }

func (c choice) or(d choice) choice { return c - (c-d)&((c-d)>>63) }

// unless returns c, or if fault is negative no match.
func (c choice) unless(fault int) choice { return c &^ choice(fault>>63) }

func smaller(a, b int) int { return b + (a-b)&((a-b)>>63) }

// slotsOf returns where the last places of two steps, and of the first alone, are kept.
func (s *strip) slotsOf(steps []uint32) (two, one *uint16) {
	return &s.pairs[pair(steps)*0x9e3779b97f4a7c15>>(64-hashBits)], &s.singles[steps[0]*0x9e3779b1>>(32-hashBits)]
}

// phraseDrawing takes, at each pixel, the longest of a run, the row above, and where it last began as it does here.
func (s *strip) phraseDrawing(y int) {
	width, channels, steps := s.width, s.channels, s.steps
	first, longest, up := y*width, longestMatch[channels], (y-s.above)*width
	// Each row starts with a byte that names its filter, which counts in a distance.
	mostBack, perWidth := (maxDistance-maxDistance/(1+width*channels)-1)/channels, 1<<40/width+1
	rowsBack := func(x, back int) int { return (back + width - 1 - x) * perWidth >> 40 }
	outOfReach := func(back int) int { return (back - 1) | (mostBack - back) }
	tokens, count := s.tokens[:cap(s.tokens)], len(s.tokens)
	for x := 0; x < width; {
		i := first + x
		own := (*[4]uint32)(steps[i:])
		two, one := s.slotsOf(own[:])
		toTwo, toOne := int(uint16(i)-*two), int(uint16(i)-*one)
		*two, *one = uint16(i), uint16(i)

		run, copied := bits.TrailingZeros64(^bitsFrom(s.repeats, x)), bits.TrailingZeros64(bitsFrom(s.changes, x))
		if run >= sureBits || copied >= sureBits {
			run, copied = min(nextBit(s.repeats, x, ^uint64(0))-x, longest), min(s.changes.next(x)-x, longest)
		}
		old := (*[4]uint32)(steps[i-toTwo:])
		alike := bits.TrailingZeros64(pair(own[:])^pair(old[:])) / 32
		alike += bits.TrailingZeros64(pair(own[2:])^pair(old[2:])) / 32 & -(alike >> 1)
		if alike == len(old) {
			alike = simd.CommonLength(steps[i:first+width], steps[i-toTwo:][:width])
		}
		restOfRow := toTwo - x - (rowsBack(x, toTwo)-1)*width
		alike = smaller(smaller(alike, width-x), smaller(longest, restOfRow))
		best := newChoice(run, 1).or(newChoice(copied, up).unless(outOfReach(up)))
		best = best.or(newChoice(alike, toTwo).unless(outOfReach(toTwo)))
		best = best.or(newChoice(1, toOne).unless(outOfReach(toOne) | -int(steps[i-toOne]^own[0])))

		if best <= 0 {
			tokens[count] = threeBytes | own[0]&0xffffff
			tokens[count+1] = oneByte | own[0]>>24
			count, x = count+channels-2, x+1 // the second token only if there is a fourth channel
			continue
		}
		length, back := best.match()
		tokens[count] = matchToken(length*channels, back*channels+rowsBack(x, back))
		if length > 1 {
			two, one = s.slotsOf(own[1:])
			*two, *one = uint16(i+1), uint16(i+1)
		}
		count, x = count+1, x+length
	}
	s.tokens = tokens[:count]
}
