package encode

import (
	"encoding/binary"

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

// longEnough is the pixels of a match that it would not pay to better.
const longEnough = 24

// A sighting is where in a strip some pixels last were: their place among its steps, and among its bytes.
type sighting struct{ step, place int32 }

// phraseDrawing takes, at each pixel, the longest of a run, the row above, and where it last began as it does here.
func (s *strip) phraseDrawing(y int) {
	first, rowBytes := y*s.width, 1+s.width*s.channels
	steps, start, least := s.steps[first:first+s.width], 0, shortestMatch[s.channels]
	for x := 0; x < len(steps); {
		step, here := steps[x], sighting{int32(first + x), int32(y*rowBytes + x*s.channels)}
		length, distance := nextBit(s.repeats, x, ^uint64(0))-x, s.channels
		if n := s.changes.next(x) - x; n > length+least-1 && rowBytes <= maxDistance {
			length, distance = n, rowBytes
		}
		hash := s.hashes[x]
		if s.channels > 1 {
			hash = uint32(pair(s.steps[first+x:]) * 0x9e3779b97f4a7c15 >> 32)
		}
		slot := &s.pairs[hash>>(32-hashBits)]
		old := *slot
		*slot = here
		if back := int(here.place - old.place); length < longEnough && pair(s.steps[old.step:]) == pair(s.steps[here.step:]) && uint(back-1) < maxDistance {
			rowEnd := (uint32(old.step)/uint32(s.width) + 1) * uint32(s.width)
			if n := simd.CommonLength(steps[x:], s.steps[old.step:rowEnd]); n > length+least-1 {
				length, distance = n, back
			}
		}
		if s.channels > 1 {
			slot = &s.singles[step*0x9e3779b1>>(32-hashBits)]
			old, *slot = *slot, here
			if back := int(here.place - old.place); length == 0 && s.steps[old.step] == step && uint(back-1) < maxDistance {
				length, distance = 1, back
			}
		}
		if length < least {
			x++
			continue
		}
		s.addPhrase(steps[start:x], length, distance)
		x += length
		start = x
	}
	s.endRow(steps[start:])
}
