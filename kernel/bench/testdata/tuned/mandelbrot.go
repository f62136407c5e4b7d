// The Mandelbrot set, painted into an image.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
)

func escape(c complex128) (n int) {
	for z := c; n < 100 && real(z)*real(z)+imag(z)*imag(z) < 4; n++ {
		z = z*z + c
	}
	return n
}

func main() {
	picture := image.NewGray(image.Rect(0, 0, 800, 600))
	for y := range 600 {
		for x := range 800 {
			picture.Set(x, y, color.Gray{Y: uint8(escape(complex(float64(x)/256-2.25, float64(y)/256-1.25)))})
		}
	}
	fmt.Println(bytes.Count(picture.Pix, []byte{100}) / 100)
}
