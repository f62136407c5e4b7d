package encode

import (
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// MaxTolerance is the most by which a channel, from 0 to 255, is changed to keep to a budget.
const MaxTolerance = 5

type apngWriter struct {
	w io.Writer
	sequence
	// chunks numbers the chunks that describe or hold frames.
	chunks           int
	spent, tolerance int
	palette          *palette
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
	var data []byte
	if p = p.crop(changed); a.palette == nil {
		data = p.compress(a.tolerance)
	}
	if a.written == 1 && a.Indexed && a.Budget > 0 && len(data)*a.Frames > a.Budget {
		a.palette = lineArtPalette(p)
	}
	if a.palette != nil {
		var ok bool
		if p, ok = a.palette.indexed(p); !ok {
			return ErrMisfit
		}
		data = p.compress(a.tolerance)
	}
	var out []byte
	if a.written == 1 {
		out = a.start(p)
	}
	// The delay is a fraction. The last two bytes say to replace the rectangle and to leave it there.
	delay := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(nil, uint16(a.Delay.Milliseconds())), 1000)
	out = appendChunk(out, "fcTL", bigEndian(a.nextChunk(), changed.Dx(), changed.Dy(), changed.Min.X, changed.Min.Y), delay, []byte{0, 0})
	for part := range slices.Chunk(data, maxChunk) {
		if a.written == 1 {
			out = appendChunk(out, "IDAT", part)
		} else {
			out = appendChunk(out, "fdAT", bigEndian(a.nextChunk()), part)
		}
	}
	if a.written == a.Frames {
		out = appendChunk(out, "IEND")
	}
	a.steer(len(out))
	_, err = a.w.Write(out)
	return err
}

func (a *apngWriter) start(first pixels) []byte {
	const forEver = 0
	out := appendChunk(appendHeader(nil, first), "acTL", bigEndian(a.Frames, forEver))
	if a.palette != nil {
		out = appendChunk(out, "PLTE", a.palette.appendTable(nil))
	}
	return out
}

func (a *apngWriter) nextChunk() int {
	a.chunks++
	return a.chunks - 1
}

// steer sets the tolerance so that the frames to come, if they are as large as the last, just fit in the budget.
func (a *apngWriter) steer(lastSize int) {
	a.spent += lastSize
	needed, left := lastSize*(a.Frames-a.written), a.Budget-a.spent
	switch {
	case a.Budget > 0 && needed > left:
		a.tolerance = min(a.tolerance+1, MaxTolerance)
	case needed < left-left/8:
		a.tolerance = max(a.tolerance-1, 0)
	}
}
