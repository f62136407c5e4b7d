package colormap

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

// initials are the letters that MATLAB and matplotlib take for colours.
var initials = map[string]string{"r": "red", "g": "green", "b": "blue", "c": "cyan", "m": "magenta", "y": "yellow", "k": "black", "w": "white"}

// Parse reads a CSS colour name or its initial, "transparent", rgb(r, g, b), or #rgb, #rgba, #rrggbb or #rrggbbaa.
func Parse(name string) (color.NRGBA, error) {
	key := strings.ToLower(strings.ReplaceAll(name, " ", ""))
	if digits, ok := strings.CutPrefix(key, "#"); ok {
		if c, ok := fromHex(digits); ok {
			return c, nil
		}
	}
	var c color.NRGBA
	if _, err := fmt.Sscanf(key+"\n", "rgb(%d,%d,%d)\n", &c.R, &c.G, &c.B); err == nil {
		c.A = 255
		return c, nil
	}
	if c, ok := colornames.Map[cmp.Or(initials[key], key)]; ok {
		return color.NRGBA(c), nil
	}
	if key == "transparent" || key == "none" {
		return color.NRGBA{}, nil
	}
	if _, err := Named(key); err == nil {
		return color.NRGBA{}, fmt.Errorf("unknown colour %q: that is a colour map, so write Colormap(%[1]q)", name)
	}
	return color.NRGBA{}, fmt.Errorf(`unknown colour %q: write a CSS name such as "steelblue", or "#rrggbb"`, name)
}

func fromHex(digits string) (color.NRGBA, bool) {
	if len(digits) <= 4 {
		var doubled []byte
		for _, d := range []byte(digits) {
			doubled = append(doubled, d, d)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{b[0], b[1], b[2], b[3]}, true
}

// Mix returns the colour a fraction t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Luma returns the Rec. 601 brightness of c, rounded down, from 0 to 255.
func Luma(c color.NRGBA) int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

// IsDark reports whether white text reads better on c than black does.
func IsDark(c color.NRGBA) bool { return Luma(c) < 128 }

// Series returns the colour that tells the i-th of several layers from the others.
func Series(i int) color.NRGBA {
	series := [...]color.NRGBA{
		{0x2f, 0x7e, 0xc7, 255}, {0xf0, 0x86, 0x2a, 255}, {0x3a, 0xa6, 0x55, 255}, {0xd6, 0x3a, 0x3a, 255},
		{0x93, 0x67, 0xc4, 255}, {0x1f, 0xb5, 0xc2, 255}, {0xe0, 0x6f, 0xb8, 255}, {0x9a, 0x6a, 0x4a, 255},
	}
	return series[i%len(series)]
}

// Face returns the colour that tells the i-th face of a solid from the others. All are light, so that dark edges show on them.
func Face(i int) color.NRGBA {
	faces := [...]color.NRGBA{
		{0x7d, 0xb9, 0xf0, 255}, {0xff, 0xba, 0x75, 255}, {0x96, 0xd8, 0x9e, 255}, {0xfa, 0xa0, 0x9c, 255},
		{0xc6, 0xad, 0xee, 255}, {0x86, 0xe0, 0xe0, 255}, {0xf7, 0xb5, 0xdd, 255}, {0xd9, 0xd9, 0xde, 255},
	}
	return faces[i%len(faces)]
}

// flatSeries are from the set of Okabe and Ito, which readers with any common colour blindness can tell apart.
var flatSeries = [...]color.NRGBA{
	{0x00, 0x72, 0xb2, 255}, {0xd5, 0x5e, 0x00, 255}, {0x00, 0x9e, 0x73, 255},
	{0xcc, 0x79, 0xa7, 255}, {0xe6, 0x9f, 0x00, 255}, {0x56, 0xb4, 0xe9, 255},
}

// FlatColors is the number of layers after which FlatSeries repeats.
const FlatColors = len(flatSeries)

// FlatSeries is Series for thin lines and unlit areas, which have no shading to tell them apart.
func FlatSeries(i int) color.NRGBA { return flatSeries[i%FlatColors] }
