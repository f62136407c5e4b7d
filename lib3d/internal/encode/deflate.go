package encode

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// Limits of deflate (RFC 1951), in bytes.
const (
	minMatch    = 3
	maxMatch    = 258
	maxDistance = 32768
)

const (
	hashBits = 12
	// placeBits holds any distance in pixels.
	placeBits = 15
	// minRun is the fewest steps that are worth a match. Shorter ones save little, cost time, and make the codes of literals longer.
	minRun = 3
)

// A strip is the memory for compressing some rows. Matches are whole pixels, and stay within a row.
type strip struct {
	width, channels int
	// loose tells that rows have been made to repeat those above.
	loose bool
	// steps has each pixel's difference from what the filter foretells. It starts after a spare one, and ends in more.
	steps, around []uint32
	straight      [2][]byte

	// hashes has the hash of the steps from each of a row on. repeats has a bit for each that is like the one before,
	// and stops for each at which a match starts that needs no search.
	hashes         []uint32
	repeats, stops []byte
	// seen has the low bits of the last place with a hash, under more of the hash.
	seen [1 << hashBits]uint32

	// pairs and singles are what a drawing has in place of seen: the low bits of the last place of two pixels, and of one.
	pairs, singles [1 << hashBits]uint16
	changes        changeSet
	// above is the row whose steps are the pixels above, in a drawing.
	above int

	tokens   []token
	codebook codebook
	out      []byte
}

var strips parallel.Pool[strip]

// A block is a strip's part of the deflate stream, which starts and ends on a whole byte.
type block struct {
	data []byte
	checksum
}

// compress returns the rows from top to before bottom.
func (s *strip) compress(p pixels, top, bottom, tolerance int) block {
	const spare = simd.Lanes + simd.Hashed
	s.width, s.channels = p.width, p.channels()
	s.around = parallel.Resize(s.around, 1+p.width*(bottom-top+1)+spare)
	s.steps, s.tokens = s.around[1:], s.tokens[:0]
	var sum checksum
	filter := s.chooseFilter(p.crop(image.Rect(0, top, p.width, bottom)), tolerance)
	if filter == noFilter && !p.indexed {
		clear(s.pairs[:])
		clear(s.singles[:])
	} else {
		clear(s.seen[:])
	}
	s.loose, s.above = filter == subFilter, 0
	for y := range bottom - top {
		own := s.filterRow(p, filter, top+y, y, tolerance)
		clear(s.steps[(y+1)*s.width:][:spare])
		// A step is at most two tokens, and they are written a vector at a time.
		s.tokens = append(slices.Grow(s.tokens, 1+2*s.width+simd.Lanes), oneByte|token(own))
		sum = sum.followedBy(checksum{length: 1, sum: uint64(own)})
		switch {
		case own == upFilter:
			sum = sum.followedBy(checksum{length: uint64(s.width * s.channels)})
			s.addLiterals(s.steps[y*s.width:][:1])
			s.addMatch(s.width-1, s.channels)
		case own == noFilter && !p.indexed:
			sum = sum.followedBy(s.surveyRow(y))
			s.phraseDrawing(y)
			s.above = y
		default:
			sum = sum.followedBy(s.surveyRow(y))
			s.phraseRow(y)
			s.above = y
		}
	}
	return block{slices.Clone(s.writeBlock()), sum}
}

// surveyRow fills in hashes and repeats, and returns the checksum of the row.
func (s *strip) surveyRow(y int) (sum checksum) {
	whole := (s.width + simd.Lanes - 1) &^ (simd.Lanes - 1)
	// The sets are read a word at a time, so they end in a spare one.
	s.hashes, s.repeats, s.stops = parallel.Resize(s.hashes, whole), parallel.Resize(s.repeats, whole/8+16), parallel.Resize(s.stops, whole/8+16)
	for x := 0; x < whole; x += simd.MaxSurvey {
		part, channels := simd.Survey(s.hashes[x:min(x+simd.MaxSurvey, whole)], s.repeats[x/8:], s.around[y*s.width+x:]), uint64(s.channels)
		sum = sum.followedBy(checksum{channels * uint64(min(simd.MaxSurvey, s.width-x)), part.Plain, channels*part.ByStep + part.ByByte})
	}
	s.repeats[0] &^= 1
	s.repeats[s.width/8] &= 1<<(s.width%8) - 1
	clear(s.repeats[s.width/8+1:])
	return sum
}

// findStops marks where runs start, and copies of the row above where those are likely.
func (s *strip) findStops(y int) {
	for i := 0; i <= s.width/8; i += 7 {
		word := binary.LittleEndian.Uint64(s.repeats[i:])
		word &= (word >> 1) & (word >> 2)
		if s.channels == 1 { // a literal is cheap here, so a run needs four entries and a copy six
			same := ^binary.LittleEndian.Uint64(s.changes[i:])
			same &= (same >> 1) & (same >> 2)
			word = word&(word>>1) | same&(same>>3)
		}
		binary.LittleEndian.PutUint64(s.stops[i:], word)
	}
	s.stops[s.width/8] |= 1 << (s.width % 8)
	for x, i := 1, y*s.width+1; s.loose && y > 0 && x+1 < s.width; x, i = x+1, i+1 {
		if pair(s.steps[i:]) == pair(s.steps[i-s.width:]) {
			s.stops[x/8] |= 1 << (x % 8)
		}
	}
}

// nextBit returns the first place from x on whose bit, changed by flip, is set. There must be one.
func nextBit(set []byte, x int, flip uint64) int {
	for ; ; x = x&^7 + 64 {
		if word := (binary.LittleEndian.Uint64(set[x>>3:]) ^ flip) >> (x & 7); word != 0 {
			return x + bits.TrailingZeros64(word)
		}
	}
}

func (s *strip) phraseRow(y int) {
	s.findStops(y)
	first, start := y*s.width, 0
	for x := 0; x < s.width; {
		stop := nextBit(s.stops, x, 0)
		skipped, back := s.findSeen(s.hashes[x:stop], uint32(first+x))
		x += skipped
		var length, distance int
		if x < stop {
			length, distance = s.matchBack(first, x, back)
			if length >= minRun {
				earlier := s.alikeBefore(first+x, back, x-start)
				x, length = x-earlier, length+earlier
			}
		} else if x < s.width {
			length, distance = s.matchNear(y, x)
		}
		if length < minRun {
			x++
			continue
		}
		s.addLiterals(s.steps[first+start : first+x])
		s.addMatch(length, distance)
		x += length
		start = x
	}
	s.addLiterals(s.steps[first+start : first+s.width])
}

// findSeen returns the number of hashes before one that has been seen, and how many pixels back that was.
//
//go:noinline
func (s *strip) findSeen(hashes []uint32, place uint32) (skipped, back int) {
	const low = 1<<placeBits - 1
	for i, hash := range hashes {
		slot, here := &s.seen[hash>>(32-hashBits)], hash<<hashBits&^low|(place+uint32(i))&low
		old := *slot
		*slot = here
		if old^here <= low {
			return i, int((here - old) & low)
		}
	}
	return len(hashes), 0
}

// matchBack returns the pixels, and the distance in bytes, of the match at x that lies some pixels back in the strip.
func (s *strip) matchBack(first, x, back int) (length, distance int) {
	rows := int(uint32(back+s.width-1-x) / uint32(s.width))
	// Each row starts with a byte that names its filter.
	distance = back*s.channels + rows
	if back == 0 || back > first+x || distance > maxDistance {
		return 0, 0
	}
	return simd.CommonLength(s.steps[first+x:first+s.width], s.steps[first+x-back:first-(rows-1)*s.width]), distance
}

// alikeBefore returns how many steps before i, up to a limit, are like those some way back, within the row of those.
func (s *strip) alikeBefore(i, back, limit int) (n int) {
	limit = min(limit, int(uint32(i-back)%uint32(s.width)))
	for n < limit && s.steps[i-n-1] == s.steps[i-n-1-back] {
		n++
	}
	return n
}

// matchNear returns the match at a stop: a run, or in indexed and loosened rows the steps above.
func (s *strip) matchNear(y, x int) (length, distance int) {
	const worthOfDistance = 4 // in entries, beside the distance of a run
	first := y * s.width
	length = nextBit(s.repeats, x, ^uint64(0)) - x
	if s.channels == 1 && length < maxMatch {
		if n, up := s.changes.next(x)-x, (y-s.above)*(1+s.width); n > length+worthOfDistance && up <= maxDistance {
			return n, up
		}
	}
	if s.loose && length < minCopy {
		if n, distance := s.matchBack(first, x, s.width); n >= minCopy {
			return n, distance
		}
	}
	return length, s.channels
}

// pair returns two steps as one word, which is one load.
func pair(steps []uint32) uint64 { return uint64(steps[0]) | uint64(steps[1])<<32 }

func (s *strip) addLiterals(steps []uint32) {
	switch n := len(s.tokens); {
	case s.channels == 3 && len(steps) <= simd.Lanes: // copying a whole vector is faster than a call
		*(*[simd.Lanes]token)(s.tokens[n : n+simd.Lanes]) = [simd.Lanes]token(steps[:simd.Lanes])
		s.tokens = s.tokens[:n+len(steps)]
	case s.channels == 3:
		s.tokens = append(s.tokens, steps...)
	case s.channels == 1:
		for _, step := range steps {
			s.tokens = append(s.tokens, oneByte|step)
		}
	default:
		for _, step := range steps {
			s.tokens = append(s.tokens, threeBytes|step&0xffffff, oneByte|step>>24)
		}
	}
}

func (s *strip) addMatch(pixels, distance int) {
	for pixels*s.channels > maxMatch {
		// What is left must be long enough to be a match.
		part := min(longestMatch[s.channels], pixels-shortestMatch[s.channels])
		s.tokens = append(s.tokens, matchToken(part*s.channels, distance))
		pixels -= part
	}
	s.tokens = append(s.tokens, matchToken(pixels*s.channels, distance))
}

// These are in pixels, by the bytes of one.
var (
	shortestMatch = [...]int{1: minMatch, 3: 1, 4: 1}
	longestMatch  = [...]int{1: maxMatch, 3: maxMatch / 3, 4: maxMatch / 4}
)
