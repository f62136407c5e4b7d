package encode

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/flate"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// A strip is the memory for compressing some rows.
type strip struct {
	steps    []uint32 // for each pixel, its difference from the one before
	straight []byte
	filtered []byte
	out      bytes.Buffer
	writer   *flate.Writer
}

var strips parallel.Pool[strip]

// A block is a strip's part of the deflate stream, which starts and ends on a whole byte.
type block struct {
	data []byte
	checksum
}

func (s *strip) compress(p pixels, tolerance int) block {
	channels := p.channels()
	stride := 1 + channels*p.width
	s.steps = parallel.Resize(s.steps, p.width*p.height)
	s.filtered = parallel.Resize(s.filtered, stride*p.height+4) // pack writes whole words
	var sum checksum
	for y := range p.height {
		filter := s.filterRow(p, y, tolerance)
		steps := s.steps[y*p.width:][:p.width]
		sum = sum.followedBy(rowChecksum(filter, steps, channels))
		s.filtered[y*stride] = filter
		pack(s.filtered[y*stride+1:], steps, channels)
	}
	s.out.Reset()
	if s.writer == nil {
		// Level 4 takes a third longer, for a file an eighth smaller at best.
		s.writer, _ = flate.NewWriter(&s.out, flate.BestSpeed)
	}
	// Writing to memory cannot fail. Flush leaves the stream open for the next strip.
	s.writer.Reset(&s.out)
	_, _ = s.writer.Write(s.filtered[:stride*p.height])
	_ = s.writer.Flush()
	return block{slices.Clone(s.out.Bytes()), sum}
}

// pack writes the channels of each step, and may overwrite three bytes after the last.
func pack(row []byte, steps []uint32, channels int) {
	le := binary.LittleEndian
	for ; channels == 3 && len(steps) >= 4; row, steps = row[12:], steps[4:] {
		four, out := (*[4]uint32)(steps), (*[12]byte)(row)
		le.PutUint64(out[:], uint64(four[0])|uint64(four[1])<<24|uint64(four[2])<<48)
		le.PutUint32(out[8:], four[2]>>16|four[3]<<8)
	}
	for i, step := range steps {
		le.PutUint32(row[i*channels:], step)
	}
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
	steps[0] &= 1<<(8*p.channels()) - 1
	if tolerance > 0 && y > 0 {
		loosenRow(steps, s.steps[(y-1)*p.width:], row, tolerance)
	}
	return subFilter
}
