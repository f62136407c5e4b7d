package encode

import (
	"encoding/binary"
	"errors"
)

// lineTolerance is the most by which a palette may change a channel on a thin line. Only its rarest blends come near that.
const lineTolerance = 48

// ErrMisfit says that a frame has colours which the first frame's palette lacks. Start again without Animation.Indexed.
var ErrMisfit = errors.New("a frame does not fit the palette")

// lineArtPalette returns a palette that holds all the colours of p within the tolerances, or nil.
func lineArtPalette(p pixels) *palette {
	var colors Colors
	if p.alpha {
		return nil
	}
	colors.add(p)
	chosen := colors.palette(false)
	if _, ok := chosen.indexed(p); !ok {
		return nil
	}
	return chosen
}

// indexed returns img with the nearest entry in the low byte of each pixel, and false if any is off by more than its tolerance.
func (p *palette) indexed(img pixels) (pixels, bool) {
	out := pixels{pix: make([]byte, 4*img.width*img.height), stride: 4 * img.width, width: img.width, height: img.height, indexed: true}
	for y := range img.height {
		from, to := img.row(y), out.row(y)
		for x := 0; x < len(from); x += 4 {
			pixel := binary.LittleEndian.Uint32(from[x:])
			m := p.slot(pixel)
			if m.pixel != pixel {
				*m = p.newMix(pixel)
			}
			if m.off > MaxTolerance && (m.off > lineTolerance || !img.onLine(x/4, y)) {
				return out, false
			}
			to[x] = m.first
		}
	}
	return out, true
}

// onLine reports whether a pixel differs sharply from any that is within two of it.
func (p pixels) onLine(x, y int) bool {
	at := func(x, y int) uint32 { return binary.LittleEndian.Uint32(p.row(y)[4*x:]) }
	for row := max(y-2, 0); row < min(y+3, p.height); row++ {
		for column := max(x-2, 0); column < min(x+3, p.width); column++ {
			if !near(at(x, y), at(column, row), sharpStep) {
				return true
			}
		}
	}
	return false
}
