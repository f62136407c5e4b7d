// Draws a Julia set into an image, and dithers it to black and white.
package main

import (
	"fmt"
	"image"
	"image/color"
	"math/cmplx"
)

func draw(size int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			z, n := complex(3*float64(x)/float64(size)-1.5, 3*float64(y)/float64(size)-1.5), uint8(0)
			for ; n < 30 && cmplx.Abs(z) < 2; n++ {
				z = z*z - 0.8 + 0.156i
			}
			picture.Set(x, y, color.RGBA{8 * n, 4 * n, 255 - 8*n, 255})
		}
	}
	return picture
}

func main() {
	picture, white := draw(600), 0
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		carried := 0
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			carried += int(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
			if carried > 127 {
				carried -= 255
				white++
			}
		}
	}
	fmt.Println(white / 100)
}
