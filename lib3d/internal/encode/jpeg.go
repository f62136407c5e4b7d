package encode

import (
	"image"
	"image/draw"
	"image/jpeg"
	"io"
)

// jpegQuality is high because thin lines and text ring at the usual 75.
const jpegQuality = 95

// JPEG writes img as a JPEG file. The format has no transparency, so the image is laid on white.
func JPEG(w io.Writer, img image.Image) error {
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, flat.Rect.Min, draw.Over)
	return jpeg.Encode(w, flat, &jpeg.Options{Quality: jpegQuality})
}
