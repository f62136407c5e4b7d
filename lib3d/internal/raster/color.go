package raster

import (
	"image/color"

	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// Colours are packed into a uint32 in the order of an image's bytes: red lowest, alpha highest.

const opaque = 0xff << 24

func pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func alphaOf(c uint32) float32 { return float32(c>>24) * (1.0 / 255) }

// paint lays color, whose own alpha is ignored, on the premultiplied ground.
func paint(ground, color uint32, alpha float32) uint32 {
	return simd.Mix(ground, color|opaque, simd.WeightOf(alpha))
}

func premultiply(c uint32) uint32 { return blend{}.under(c, alphaOf(c)).packed() }

// spread gives each channel 16 bits, with room for sums: red, blue, green, alpha.
func spread(c uint32) uint64 { return (uint64(c) | uint64(c)<<24) & 0x00ff00ff00ff00ff }

// A blend is a colour, from 0 to 255, that keeps its fractions through lighting and through many layers.
type blend struct{ r, g, b, a float32 }

func unpack(c uint32) blend {
	return blend{float32(c & 0xff), float32(c >> 8 & 0xff), float32(c >> 16 & 0xff), float32(c >> 24)}
}

// under returns the premultiplied c with color, whose own alpha is ignored, laid on it.
func (c blend) under(color uint32, alpha float32) blend {
	top := unpack(color)
	return blend{c.r + (top.r-c.r)*alpha, c.g + (top.g-c.g)*alpha, c.b + (top.b-c.b)*alpha, c.a + (255-c.a)*alpha}
}

// plus returns c with share of d added to it.
func (c blend) plus(d blend, share float32) blend {
	return blend{c.r + d.r*share, c.g + d.g*share, c.b + d.b*share, c.a + d.a*share}
}

func (c blend) quad() simd.Quad { return simd.Quad{c.r, c.g, c.b, c.a} }

func (c blend) packed() uint32 {
	return uint32(int32(c.r+0.5)) | uint32(int32(c.g+0.5))<<8 | uint32(int32(c.b+0.5))<<16 | uint32(int32(c.a+0.5))<<24
}

// straight undoes premultiplication.
func (c blend) straight() blend {
	if c.a <= 0 {
		return blend{}
	}
	k := 255 / c.a
	return blend{clamp(c.r*k, 0, 255), clamp(c.g*k, 0, 255), clamp(c.b*k, 0, 255), c.a}
}
