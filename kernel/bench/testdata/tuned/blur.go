// Blurs a picture in bands, a goroutine to each.
package main

import (
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"sync"
)

func main() {
	const size = 500
	from, to := image.NewRGBA(image.Rect(0, 0, size, size)), image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range from.Pix {
		from.Pix[i] = uint8(i * i >> 7)
	}
	var bands sync.WaitGroup
	for top := 0; top < size; top += 50 {
		bands.Go(func() {
			for y := top; y < top+50; y++ {
				for x := range size {
					var r, g, b int
					for k := range 25 {
						c := from.RGBAAt(x+k%5-2, y+k/5-2)
						r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
					}
					to.SetRGBA(x, y, color.RGBA{R: uint8(r / 25), G: uint8(g / 25), B: uint8(b / 25), A: 255})
				}
			}
		})
	}
	bands.Wait()
	fmt.Println(crc32.ChecksumIEEE(to.Pix))
}
