package classic

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// Row returns pictures side by side on a new canvas, with their bottoms level.
func Row(pictures ...Picture) *Canvas {
	const gap = 12
	images, err := imagesOf(pictures...)
	if err != nil {
		return failed(err)
	}
	width, height := -gap, 0
	for _, img := range images {
		width, height = width+gap+img.Bounds().Dx(), max(height, img.Bounds().Dy())
	}
	c, left := NewCanvas(width, height), 0
	for _, img := range images {
		c.paste(img, left, height-img.Bounds().Dy())
		left += img.Bounds().Dx() + gap
	}
	return c
}

// Caption returns a picture on a new canvas, with words under it.
func Caption(words string, picture Picture) *Canvas {
	const textSize, margin = 14, 7
	images, err := imagesOf(picture)
	if err != nil {
		return failed(err)
	}
	size, room := images[0].Bounds().Size(), text.Measure(words, textSize).Add(geom.P(2*margin, 2*margin))
	width := max(size.X, ceil(room.X))
	c := NewCanvas(width, size.Y+ceil(room.Y))
	c.paste(images[0], (width-size.X)/2, 0)
	c.Text(words, geom.P(float64(width)/2, float64(size.Y)+room.Y/2), color.Black, textSize)
	return c
}

func (c *Canvas) paste(img image.Image, left, top int) {
	b := img.Bounds()
	draw.Draw(c.pixels, b.Sub(b.Min).Add(image.Pt(left, top)), img, b.Min, draw.Over)
}

func imagesOf(pictures ...Picture) ([]image.Image, error) {
	if len(pictures) == 0 {
		return nil, errors.New("there are no pictures to lay out")
	}
	var images []image.Image
	for _, picture := range pictures {
		if picture == nil {
			return nil, errors.New("a Picture is nil")
		}
		img, err := picture.Image()
		if err != nil {
			return nil, err
		}
		images = append(images, img)
	}
	return images, nil
}
