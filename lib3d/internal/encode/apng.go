package encode

import (
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// MaxTolerance is the most by which a channel, from 0 to 255, is changed to keep to a budget.
const MaxTolerance = 3

type apngWriter struct {
	w io.Writer
	sequence
	// chunks numbers the chunks that describe or hold frames.
	chunks           int
	spent, tolerance int
}

// NewAPNG returns a writer of an animated PNG. A program that knows only still ones shows its first frame.
func NewAPNG(w io.Writer, a Animation) FrameWriter {
	return &apngWriter{w: w, sequence: sequence{Animation: a}}
}

func (a *apngWriter) WriteFrame(img image.Image) error {
	p, changed, err := a.next(img)
	if err != nil {
		return err
	}
	var out []byte
	if a.written == 1 {
		const forEver = 0
		out = appendChunk(appendHeader(nil, p), "acTL", bigEndian(a.Frames, forEver))
	}
	// The delay is a fraction. The last two bytes say to replace the rectangle and to leave it there.
	delay := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(nil, uint16(a.Delay.Milliseconds())), 1000)
	out = appendChunk(out, "fcTL", bigEndian(a.nextChunk(), changed.Dx(), changed.Dy(), changed.Min.X, changed.Min.Y), delay, []byte{0, 0})
	for part := range slices.Chunk(a.compress(p.crop(changed)), maxChunk) {
		if a.written == 1 {
			out = appendChunk(out, "IDAT", part)
		} else {
			out = appendChunk(out, "fdAT", bigEndian(a.nextChunk()), part)
		}
	}
	if a.written == a.Frames {
		out = appendChunk(out, "IEND")
	}
	a.spent += len(out)
	_, err = a.w.Write(out)
	return err
}

func (a *apngWriter) nextChunk() int {
	a.chunks++
	return a.chunks - 1
}

// compress raises the tolerance until the frames to come, if they are like this one, fit in the budget.
func (a *apngWriter) compress(p pixels) []byte {
	for {
		data := p.compress(a.tolerance)
		if a.Budget == 0 || a.written == 1 || a.tolerance == MaxTolerance || a.spent+len(data)*(a.Frames-a.written+1) <= a.Budget {
			return data
		}
		a.tolerance++
	}
}
