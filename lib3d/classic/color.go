package classic

import "image/color"

// RGB returns the opaque colour with these amounts of red, green and blue.
func RGB(red, green, blue uint8) color.RGBA { return color.RGBA{red, green, blue, 255} }

// Mix returns the colour a fraction t of the way from a to b. It holds t between 0 and 1.
func Mix(a, b color.Color, t float64) color.RGBA { return mix(rgba(a), rgba(b), clamp(t, 0, 1)) }

func mix(a, b color.RGBA, t float64) color.RGBA {
	weight := uint32(t*0x10000 + 0.5)
	part := func(a, b uint8) uint8 { return uint8((uint32(a)*(0x10000-weight) + uint32(b)*weight + 0x8000) >> 16) }
	return color.RGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), part(a.A, b.A)}
}

// rgba converts a colour to the form that a canvas stores. Nil is black.
func rgba(c color.Color) color.RGBA {
	if c == nil {
		c = color.Black
	}
	return color.RGBAModel.Convert(c).(color.RGBA)
}
