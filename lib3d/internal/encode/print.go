package encode

import (
	"image"
	"math"
	"slices"
)

// Rows returns the pixels of an opaque image as a PNG holds them: filtered rows of red, green and blue, in a zlib stream.
// A PDF can hold the same.
func Rows(img image.Image) ([]byte, error) {
	p, err := newPixels(img)
	if err != nil {
		return nil, err
	}
	return p.compress(0), nil
}

// WithDensity returns a PNG file that says how large it is to be printed.
func WithDensity(png []byte, pixelsPerInch float64) []byte {
	const headerEnd, inchesPerMetre, perMetre = len(pngSignature) + 25, 1 / 0.0254, 1
	density := int(math.Round(pixelsPerInch * inchesPerMetre))
	return slices.Insert(png, headerEnd, appendChunk(nil, "pHYs", bigEndian(density, density), []byte{perMetre})...)
}
