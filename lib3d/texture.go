package lib3d

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/imagefile"
	"example.com/lib3d-kernel/lib3d/internal/input"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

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
	return imagefile.Read(host.Context(), data)
}

func checkImage(img image.Image) error {
	if isNil(img) {
		return errors.New("the image is nil")
	}
	return imagefile.CheckSize(img.Bounds())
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
