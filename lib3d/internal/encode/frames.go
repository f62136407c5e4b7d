package encode

import (
	"bytes"
	"fmt"
	"image"
	"time"
)

// An Animation is what the writers of animated files must know before the first frame.
type Animation struct {
	Frames int
	// Delay is how long each frame shows. The whole repeats for ever.
	Delay time.Duration
	// Transparent must be set if any frame has transparent pixels while the first has none.
	Transparent bool
	// Budget, if not zero, is a size in bytes that an animated PNG tries to keep to. To that end the
	// colours of frames after the first may be off by up to MaxTolerance, which the eye cannot see in motion.
	Budget int
	// Indexed lets an animated PNG of line drawings keep to its budget with a palette, which changes
	// the first frame too. Writing a later frame may then fail with ErrMisfit.
	Indexed bool
}

// A FrameWriter writes an animated file as its frames come. It ends the file after the last.
type FrameWriter interface {
	// WriteFrame keeps nothing of img.
	WriteFrame(img image.Image) error
}

// A sequence checks that frames fit together, and finds what changes between them.
type sequence struct {
	Animation
	written int
	// last is a copy of the latest frame.
	last pixels
}

// next returns the pixels of a frame, and a rectangle that holds all that differ from the frame before.
func (s *sequence) next(img image.Image) (pixels, image.Rectangle, error) {
	p, err := newPixels(img)
	if err != nil {
		return p, image.Rectangle{}, err
	}
	changed := image.Rect(0, 0, p.width, p.height)
	switch {
	case s.written == 0:
		s.last = pixels{pix: make([]byte, 4*p.width*p.height), stride: 4 * p.width, width: p.width, height: p.height, alpha: s.Transparent || !p.opaque()}
	case p.width != s.last.width || p.height != s.last.height:
		return p, changed, fmt.Errorf("frame %d is %d × %d pixels, but the first is %d × %d", s.written+1, p.width, p.height, s.last.width, s.last.height)
	case !s.last.alpha && !p.opaque():
		return p, changed, fmt.Errorf("frame %d has transparent pixels, but the first has none", s.written+1)
	case !s.last.alpha || p.premultiplied == s.last.premultiplied:
		changed = difference(p, s.last)
	}
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		copy(s.last.row(y), p.row(y))
	}
	p.alpha, s.last.premultiplied = s.last.alpha, p.premultiplied
	s.written++
	return p, changed, nil
}

// difference returns a rectangle of at least one pixel, outside which a and b are equal.
func difference(a, b pixels) image.Rectangle {
	const step = 16
	var changed image.Rectangle
	for y := range a.height {
		equal := func(from, to int) bool { return bytes.Equal(a.row(y)[4*from:4*to], b.row(y)[4*from:4*to]) }
		if equal(0, a.width) {
			continue
		}
		left, right := 0, a.width
		for left+step < right && equal(left, left+step) {
			left += step
		}
		for right-step > left && equal(right-step, right) {
			right -= step
		}
		changed = changed.Union(image.Rect(left, y, right, y+1))
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}
