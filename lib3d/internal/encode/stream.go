package encode

import (
	"context"
	"encoding/binary"
	"image"
	"slices"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// stripPixels is the size of the strips that are compressed apart: large enough to pay for a Huffman table each.
const stripPixels = 3 << 14

// A stream is an image's zlib stream in the making, a block for each strip.
type stream struct {
	pixels
	rows, tolerance int
	blocks          []block
	claimed         atomic.Int64
}

func newStream(p pixels, tolerance int) *stream {
	rows := max(stripPixels/p.width, 8)
	return &stream{pixels: p, rows: rows, tolerance: tolerance, blocks: make([]block, (p.height+rows-1)/rows)}
}

func (s *stream) strip(i int) image.Rectangle {
	return image.Rect(0, i*s.rows, s.width, min((i+1)*s.rows, s.height))
}

func (s *stream) left() int { return len(s.blocks) - int(s.claimed.Load()) }

// claim returns a strip that nobody has claimed, if there is one within some rows from the top.
func (s *stream) claim(rows int) (int, bool) {
	for {
		i := s.claimed.Load()
		if int(i) == len(s.blocks) || s.strip(int(i)).Max.Y > rows {
			return 0, false
		}
		if s.claimed.CompareAndSwap(i, i+1) {
			return int(i), true
		}
	}
}

func (s *stream) compress(i int) {
	memory := strips.Get()
	defer strips.Put(memory)
	s.blocks[i] = memory.compress(s.pixels, s.strip(i).Min.Y, s.strip(i).Max.Y, s.tolerance)
}

func (s *stream) joined() []byte {
	const header, lastBlock = "\x78\x01", "\x03\x00"
	parts, sum := [][]byte{[]byte(header)}, checksum{}
	for _, b := range s.blocks {
		parts, sum = append(parts, b.data), sum.followedBy(b.checksum)
	}
	return slices.Concat(append(parts, binary.BigEndian.AppendUint32([]byte(lastBlock), sum.adler32()))...)
}

// compress returns the zlib stream of the filtered rows. Each channel may be off by tolerance, which makes it shorter.
func (p pixels) compress(tolerance int) []byte {
	s := newStream(p, tolerance)
	// The context never ends, so there is no error.
	_ = parallel.For(context.Background(), len(s.blocks), s.compress)
	return s.joined()
}
