// Package encode writes images as PNG, JPEG, animated PNG and GIF.
package encode

import (
	"bytes"
	"image"
	"image/png"
)

// PNG returns img as a PNG file. It is fastest for an *image.RGBA.
func PNG(img image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, img)
	return file.Bytes(), err
}
