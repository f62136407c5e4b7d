package install

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"golang.org/x/image/vector"
)

// A tile is one quadrilateral of the logo, in the unit square with y down.
type tile struct {
	corners [4][2]float32
	color   color.RGBA
}

// logoTiles returns a peak on a square grid, from back to front.
func logoTiles() []tile {
	const n, overlap = 7, 0.04 // the overlap hides the seams that anti-aliasing would leave
	place := func(i, j float64) (point [2]float32, height float64) {
		u, v := 2*i/n-1, 2*j/n-1
		height = math.Exp(-3.4 * (u*u + v*v))
		return [2]float32{float32(0.5 + 0.24*(u-v)), float32(0.68 + 0.14*(u+v) - 0.64*height)}, height
	}
	var tiles []tile
	for k := range n * n {
		i, j := float64(k/n), float64(k%n)
		var t tile
		for c, step := range [4][2]float64{{-overlap, -overlap}, {1 + overlap, -overlap}, {1 + overlap, 1 + overlap}, {-overlap, 1 + overlap}} {
			t.corners[c], _ = place(i+step[0], j+step[1])
		}
		_, height := place(i+0.5, j+0.5)
		light := 1 - 0.16*float64(k%2)
		mix := func(low, high float64) uint8 { return uint8(light * (low + (high-low)*height)) }
		t.color = color.RGBA{mix(0, 253), mix(150, 221), mix(205, 40), 255}
		tiles = append(tiles, t)
	}
	return tiles
}

func logoSVG() []byte {
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 1 1">` + "\n")
	for _, t := range logoTiles() {
		svg = fmt.Appendf(svg, `<polygon fill="#%02x%02x%02x" points="`, t.color.R, t.color.G, t.color.B)
		for _, corner := range t.corners {
			svg = fmt.Appendf(svg, "%.3f,%.3f ", corner[0], corner[1])
		}
		svg = append(svg, "\"/>\n"...)
	}
	return append(svg, "</svg>\n"...)
}

func logoPNG(side int) []byte {
	picture, scale := image.NewRGBA(image.Rect(0, 0, side, side)), float32(side)
	for _, t := range logoTiles() {
		outline := vector.NewRasterizer(side, side)
		outline.MoveTo(t.corners[3][0]*scale, t.corners[3][1]*scale)
		for _, corner := range t.corners {
			outline.LineTo(corner[0]*scale, corner[1]*scale)
		}
		outline.Draw(picture, picture.Bounds(), image.NewUniform(t.color), image.Point{})
	}
	var file bytes.Buffer
	png.Encode(&file, picture) // cannot fail: the picture is not empty and the writer is memory
	return file.Bytes()
}
