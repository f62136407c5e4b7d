package encode

import (
	"encoding/binary"
	"errors"
)

// maxLineArtColors is the most colours that a palette is tried for. Line drawings have some hundreds, and shaded surfaces far more.
const maxLineArtColors = 4096

// ErrMisfit says that a frame has colours which the first frame's palette lacks. Start again without Animation.Indexed.
var ErrMisfit = errors.New("a frame does not fit the palette")

// lineArtPalette returns a palette that holds all the colours of p within MaxTolerance, or nil.
func lineArtPalette(p pixels) *palette {
	var colors Colors
	if colors.add(p); p.alpha || len(colors.counts) > maxLineArtColors {
		return nil
	}
	chosen := colors.palette(false)
	if _, ok := chosen.indexed(p); !ok {
		return nil
	}
	return chosen
}

// indexed returns img with the nearest entry in the low byte of each pixel, and false if any is off by more than MaxTolerance.
func (p *palette) indexed(img pixels) (pixels, bool) {
	out := pixels{pix: make([]byte, 4*img.width*img.height), stride: 4 * img.width, width: img.width, height: img.height, indexed: true}
	for y := range img.height {
		for from, to := img.row(y), out.row(y); len(from) >= 4; from, to = from[4:], to[4:] {
			pixel := binary.LittleEndian.Uint32(from)
			m := p.slot(pixel)
			if m.pixel != pixel {
				*m = p.newMix(pixel)
				if off := rgbOf(pixel).sub(p.colors[m.first]); max(off[0], off[1], off[2], -off[0], -off[1], -off[2]) > MaxTolerance {
					return out, false
				}
			}
			to[0] = m.first
		}
	}
	return out, true
}
