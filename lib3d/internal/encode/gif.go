package encode

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"time"
)

// GIF writes img as a still GIF file, with the 256 colours that suit it best.
func GIF(w io.Writer, img image.Image) error {
	return NewGIF(w, Animation{Frames: 1}, new(Colors)).WriteFrame(img)
}

type gifWriter struct {
	w io.Writer
	sequence
	colors *Colors
	shared *palette
}

// NewGIF returns a writer of an animated GIF. Its frames share a palette, so that they do not flicker, which is made
// from the first and from those already added to colors. A frame that it does not suit gets its own.
// Package image/gif would need all the frames in memory.
func NewGIF(w io.Writer, a Animation, colors *Colors) FrameWriter {
	return &gifWriter{w: w, sequence: sequence{Animation: a}, colors: colors}
}

// Bytes of the GIF89a format.
const (
	gifTable     = 0x87 // a table of 256 colours follows
	gifLoop      = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifControl   = "\x21\xf9\x04"
	gifKeep      = 1 << 2
	gifClear     = 2<<2 | 1 // clear the frame afterwards, and leave pixels of one index transparent
	gifImage     = 0x2c
	gifIndexBits = 8
	gifTrailer   = 0x3b
)

func (g *gifWriter) WriteFrame(img image.Image) error {
	p, changed, err := g.next(img)
	if err != nil {
		return err
	}
	if max(p.width, p.height) > math.MaxUint16 {
		return fmt.Errorf("a GIF cannot be %d × %d pixels: the most is %d a side", p.width, p.height, math.MaxUint16)
	}
	var out []byte
	if g.written == 1 {
		g.colors.add(p)
		g.shared = g.colors.palette(p.alpha)
		out = g.shared.appendTable(append(appendShorts([]byte("GIF89a"), p.width, p.height), gifTable|0x70, 0, 0))
		if g.Frames > 1 {
			out = append(out, gifLoop...)
		}
	}
	if p.alpha {
		// A transparent pixel cannot replace an opaque one, so each frame starts afresh.
		changed = image.Rect(0, 0, p.width, p.height)
	}
	out = g.appendFrame(out, p.crop(changed), changed.Min)
	if g.written == g.Frames {
		out = append(out, gifTrailer)
	}
	_, err = g.w.Write(out)
	return err
}

func (g *gifWriter) appendFrame(out []byte, p pixels, at image.Point) []byte {
	disposal := byte(gifKeep)
	if p.alpha {
		disposal = gifClear
	}
	// Browsers slow down frames shorter than two hundredths of a second.
	const tick = 10 * time.Millisecond
	out = append(appendShorts(append(append(out, gifControl...), disposal), max(int((g.Delay+tick/2)/tick), 2)), transparentIndex, 0)
	out = appendShorts(append(out, gifImage), at.X, at.Y, p.width, p.height)
	indices, misfits := g.shared.index(p)
	if misfits > len(indices)/200 && g.Frames > 1 {
		var colors Colors
		colors.add(p)
		own := colors.palette(p.alpha)
		if ownIndices, fewer := own.index(p); fewer < misfits/2 {
			return appendIndices(own.appendTable(append(out, gifTable)), ownIndices)
		}
	}
	return appendIndices(append(out, 0), indices)
}

func appendIndices(out, indices []byte) []byte {
	var packed bytes.Buffer
	w := lzw.NewWriter(&packed, lzw.LSB, gifIndexBits)
	// Writing to memory cannot fail.
	_, _ = w.Write(indices)
	_ = w.Close()
	out = append(out, gifIndexBits)
	for part := range slices.Chunk(packed.Bytes(), math.MaxUint8) {
		out = append(append(out, byte(len(part))), part...)
	}
	return append(out, 0)
}

func appendShorts(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.LittleEndian.AppendUint16(out, uint16(n))
	}
	return out
}
