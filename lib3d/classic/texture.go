package classic

import (
	"cmp"
	"errors"
	"image"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Pin fixes a point of a texture to a corner of a shape.
type Pin struct {
	// At is the corner on the canvas.
	At geom.Point
	// U and V run from 0 to 1 across and down the texture.
	U, V float64
	// Depth is the corner's distance in front of the eye; zero counts as 1.
	// Where all depths are equal, the mapping is affine.
	Depth float64
}

// FillTexture paints a triangle with a texture. More than three pins make a convex polygon,
// painted as a fan of triangles from the first, with no seam between them.
func (c *Canvas) FillTexture(texture image.Image, pins ...Pin) {
	if !c.ok(checkTexture(texture, pins)) {
		return
	}
	polygon := make([]geom.Point, len(pins))
	for i, pin := range pins {
		polygon[i] = pin.At
	}
	sample := sampler(texture)
	c.shade(polygon, func(p geom.Point) (paint color.RGBA) {
		for i := 2; i < len(pins); i++ {
			if uv, beyond := unproject(pins[0], pins[i-1], pins[i], p); !beyond || i == len(pins)-1 {
				return sample(uv)
			}
		}
		return paint
	})
}

// unproject returns the texture's coordinates at p, and whether p is beyond the edge from a to c.
// It is u/depth, v/depth and 1/depth that vary linearly on the screen, not u and v.
func unproject(a, b, c Pin, p geom.Point) (uv geom.Point, beyond bool) {
	pa, pb, pc := a.At.Sub(p), b.At.Sub(p), c.At.Sub(p)
	areaA, areaB, areaC := pb.Cross(pc), pc.Cross(pa), pa.Cross(pb)
	wa, wb, wc := areaA/cmp.Or(a.Depth, 1), areaB/cmp.Or(b.Depth, 1), areaC/cmp.Or(c.Depth, 1)
	uv = geom.P(wa*a.U+wb*b.U+wc*c.U, wa*a.V+wb*b.V+wc*c.V).Scale(1 / (wa + wb + wc))
	return uv, areaB*(areaA+areaB+areaC) <= 0
}

// sampler returns a function that reads a texture, blending the four pixels nearest to a point.
func sampler(texture image.Image) func(uv geom.Point) color.RGBA {
	at := func(x, y int) color.RGBA { return rgba(texture.At(x, y)) }
	if direct, ok := texture.(*image.RGBA); ok {
		at = direct.RGBAAt
	}
	bounds := texture.Bounds()
	width, height := float64(bounds.Dx()), float64(bounds.Dy())
	return func(uv geom.Point) color.RGBA {
		x, y := clamp(uv.X*width-0.5, 0, width-1), clamp(uv.Y*height-0.5, 0, height-1)
		left, top := bounds.Min.X+int(x), bounds.Min.Y+int(y)
		right, bottom := min(left+1, bounds.Max.X-1), min(top+1, bounds.Max.Y-1)
		across, down := x-float64(int(x)), y-float64(int(y))
		return mix(mix(at(left, top), at(right, top), across), mix(at(left, bottom), at(right, bottom), across), down)
	}
}

func checkTexture(texture image.Image, pins []Pin) error {
	if texture == nil || texture.Bounds().Empty() {
		return errors.New("the texture is an image with no pixels")
	}
	if len(pins) < 3 {
		return errors.New("a texture needs three Pins or more")
	}
	for _, pin := range pins {
		err := cmp.Or(checkCoordinate("Pin.U", pin.U), checkCoordinate("Pin.V", pin.V), checkRange("Pin.Depth", pin.Depth, 0, maxScreen))
		if err != nil {
			return err
		}
	}
	return nil
}

// Checkerboard returns a blue and white texture of 8 × 8 squares, on which any distortion shows.
func Checkerboard() image.Image {
	const side, square = 128, 16
	colors := [2]color.RGBA{RGB(250, 246, 235), RGB(38, 98, 170)}
	board := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			board.SetRGBA(x, y, colors[(x/square+y/square)%2])
		}
	}
	return board
}
