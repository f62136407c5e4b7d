package lib3d

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	// These register the formats that ReadImage knows.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/kovidgoyal/imaging"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/input"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

// maxImagePixels is the size of the largest image that is read or used as a texture.
const maxImagePixels = 100_000_000

// ReadImage reads a PNG, JPEG, GIF, BMP, TIFF or WebP file, for Texture or HeightMap.
// A JPEG is turned as its orientation tag says.
func ReadImage(path string) (image.Image, error) {
	img, err := readImage(path)
	if err != nil {
		return nil, fmt.Errorf("ReadImage(%q): %w", path, err)
	}
	return img, nil
}

func readImage(path string) (image.Image, error) {
	data, err := input.ReadFile(path)
	if err != nil {
		return nil, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP, TIFF or WebP image")
	}
	if err = cmp.Or(err, checkImageSize(image.Rect(0, 0, config.Width, config.Height))); err != nil {
		return nil, err
	}
	ctx := host.Context()
	if format == "jpeg" {
		// This turns a camera's picture upright. It refuses damaged tags, which are no reason to lose the picture.
		if img, err := imaging.Decode(input.Reader(ctx, data), imaging.Backends(imaging.GO_IMAGE)); err == nil {
			return img, nil
		}
	}
	img, _, err := image.Decode(input.Reader(ctx, data))
	return img, cmp.Or(ctx.Err(), err)
}

func checkImage(img image.Image) error {
	if isNil(img) {
		return errors.New("the image is nil")
	}
	return checkImageSize(img.Bounds())
}

func checkImageSize(r image.Rectangle) error {
	if r.Empty() || float64(r.Dx())*float64(r.Dy()) > maxImagePixels {
		return fmt.Errorf("the image is %d × %d, and must have from 1 to %d million pixels", r.Dx(), r.Dy(), maxImagePixels/1_000_000)
	}
	return nil
}

// Texture covers the newest layer's surfaces with a copy of an image. Solids, parametric surfaces and meshes with
// texture coordinates wear it by those. On a graph or any other mesh it lies like a map, with its top towards +y.
func (f *Figure) Texture(img image.Image) *Figure {
	if err := checkImage(img); err != nil {
		return f.failf("Texture: %w", err)
	}
	texture := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(texture, texture.Rect, img, img.Bounds().Min, draw.Src)
	return f.restyleSurface(func(s *drawing.Style) { s.Texture, s.Color = texture, nil })
}

// HeightMap draws an image's brightness as height, from 0 for black to 1 for white, over x and y in pixels.
// The top of the image lies towards +y. A fully transparent pixel leaves a hole.
func HeightMap(img image.Image) *Figure {
	err := checkImage(img)
	if err == nil {
		err = recipe.CheckGridSize(img.Bounds().Dx(), img.Bounds().Dy())
	}
	if err != nil {
		return failed(fmt.Errorf("HeightMap: %w", err))
	}
	r := img.Bounds()
	z := make([][]float64, r.Dy())
	for j := range z {
		z[j] = make([]float64, r.Dx())
		for i := range z[j] {
			z[j][i] = brightness(img.At(r.Min.X+i, r.Max.Y-1-j))
		}
	}
	return Grid(nil, nil, z)
}

// brightness is Rec. 601 luma, which leaves a grey level as it is.
func brightness(c color.Color) float64 {
	r, g, b, a := c.RGBA()
	if a == 0 {
		return math.NaN()
	}
	return float64(299*r+587*g+114*b) / float64(1000*a)
}
