package encode

import (
	"encoding/binary"
	"math"
)

// misfitDistance is the squared distance from its entry at which a colour is plainly wrong.
const misfitDistance = 20 * 20

type palette struct {
	colors []rgb
	// mixes remembers how colours are made, by their hash.
	mixes [1 << 17]mix
}

// A mix makes a colour from two entries: the second on share of every 16 pixels.
type mix struct {
	pixel                uint32
	first, second, share uint8
	misfit               bool
}

// bayer orders the pixels of a square so that the first few are always spread evenly. Unlike
// error diffusion, it leaves the parts of an animation that do not move alone.
var bayer = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// index returns the entry for each pixel, and the number of pixels that have no good one.
func (p *palette) index(img pixels) (indices []byte, misfits int) {
	indices = make([]byte, img.width*img.height)
	var buffer []byte
	for y := range img.height {
		row, out := img.straightRow(y, &buffer), indices[y*img.width:][:img.width]
		for x := range out {
			pixel := binary.LittleEndian.Uint32(row[4*x:])
			if !visible(pixel) {
				out[x] = transparentIndex
				continue
			}
			m := p.slot(pixel)
			if m.pixel != pixel {
				*m = p.newMix(pixel)
			}
			if out[x] = m.first; bayer[y&3][x&3] < m.share {
				out[x] = m.second
			}
			if m.misfit {
				misfits++
			}
		}
	}
	return indices, misfits
}

func (p *palette) slot(pixel uint32) *mix { return &p.mixes[pixel*0x9e3779b1>>15] }

func (p *palette) newMix(pixel uint32) mix {
	if len(p.colors) == 0 {
		return mix{pixel: pixel, misfit: true}
	}
	want := rgbOf(onWhite(pixel))
	first := p.nearest(want)
	short := want.sub(p.colors[first])
	// The partner lies on the far side of the colour.
	second := p.nearest(want.sub(p.colors[first].sub(want)).sub(p.colors[first].sub(want)))
	m := mix{pixel: pixel, first: first, second: second, misfit: short.dot(short) > misfitDistance}
	if way := p.colors[second].sub(p.colors[first]); way != (rgb{}) {
		m.share = uint8(max(16*short.dot(way)+way.dot(way)/2, 0) / way.dot(way))
	}
	return m
}

func (p *palette) nearest(want rgb) uint8 {
	best := int32(math.MaxInt32)
	for i := range p.colors {
		c := &p.colors[i]
		r, g, b := c[0]-want[0], c[1]-want[1], c[2]-want[2]
		best = min(best, (r*r+g*g+b*b)<<8|int32(i))
	}
	return uint8(best)
}

func (a rgb) sub(b rgb) rgb { return rgb{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func (a rgb) dot(b rgb) int32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// appendTable appends all 256 entries, three bytes each.
func (p *palette) appendTable(out []byte) []byte {
	for _, c := range p.colors {
		out = append(out, byte(c[0]), byte(c[1]), byte(c[2]))
	}
	return append(out, make([]byte, 3*(paletteSize-len(p.colors)))...)
}
