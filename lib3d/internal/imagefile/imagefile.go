// Package imagefile reads users' pictures: PNG, JPEG, GIF, BMP, TIFF and WebP.
package imagefile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"

	// These register their formats.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/bep/imagemeta"
	"golang.org/x/image/tiff"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// maxPixels is the size of the largest image that is read or used as a texture.
const maxPixels = 100_000_000

// CheckSize refuses an image that is empty or too large.
func CheckSize(r image.Rectangle) error {
	if r.Empty() || float64(r.Dx())*float64(r.Dy()) > maxPixels {
		return fmt.Errorf("the image is %d × %d, and must have from 1 to %d million pixels", r.Dx(), r.Dy(), maxPixels/1_000_000)
	}
	return nil
}

// Read decodes the bytes of a file. A JPEG is turned as its orientation tag says.
func Read(ctx context.Context, data []byte) (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, explain(err, data)
	}
	if err := CheckSize(image.Rect(0, 0, config.Width, config.Height)); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(input.Reader(ctx, data))
	if err := cmp.Or(ctx.Err(), explain(err, data)); err != nil {
		return nil, err
	}
	if format == "jpeg" {
		img = upright(img, orientation(data))
	}
	return img, nil
}

// explain gives the way round a TIFF that x/image cannot read, which is most often a map of heights.
func explain(err error, data []byte) error {
	const wayRound = `for heights, convert it with "gdal_translate -of AAIGrid in.tif out.asc", or save its array with numpy.save, ` +
		`and use ReadTable(…).Grid(); for a picture, save it as PNG`
	unsupported, isUnsupported := errors.AsType[tiff.UnsupportedError](err)
	switch {
	case bytes.HasPrefix(data, []byte("II+\x00")) || bytes.HasPrefix(data, []byte("MM\x00+")):
		return errors.New("it is a BigTIFF, which cannot be read: " + wayRound)
	case unsupported == "sample format":
		return errors.New("it is a TIFF of floating-point or signed numbers, which cannot be read: " + wayRound)
	case isUnsupported:
		return fmt.Errorf("it is a TIFF of a kind that cannot be read (%s): %s", string(unsupported), wayRound)
	case errors.Is(err, image.ErrFormat):
		return errors.New("it is not a PNG, JPEG, GIF, BMP, TIFF or WebP image")
	}
	return err
}

// orientation returns a JPEG's Exif orientation, or 0. Damaged tags are no reason to lose the picture.
func orientation(data []byte) (value uint16) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(data),
		ImageFormat:     imagemeta.JPEG,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return value
}

// upright undoes an orientation: 2 to 4 are stored mirrored or upside down, and 5 to 8 also transposed.
func upright(img image.Image, orientation uint16) image.Image {
	if orientation < 2 || orientation > 8 {
		return img
	}
	size := img.Bounds().Size()
	stored := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(stored, stored.Rect, img, img.Bounds().Min, draw.Src)
	if orientation >= 5 {
		size.X, size.Y = size.Y, size.X
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	first, across, down := 0, 4, out.Stride // where the stored pixels go
	switch orientation {
	case 2, 3, 6, 7:
		first, across = 4*(size.X-1), -across
	}
	switch orientation {
	case 3, 4, 7, 8:
		first, down = first+down*(size.Y-1), -down
	}
	if orientation >= 5 {
		across, down = down, across
	}
	for y := range stored.Rect.Dy() {
		for x := range stored.Rect.Dx() {
			copy(out.Pix[first+x*across+y*down:][:4], stored.Pix[y*stored.Stride+4*x:])
		}
	}
	return out
}
