package classic

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A Canvas is a picture to draw on. Its units are pixels from the top left corner, with y down:
// pixel (3, 5) is the square from (3, 5) to (4, 6). Edges are anti-aliased, what falls outside is
// cut off, and a nil colour is black.
//
// After a mistake, such as a coordinate that is NaN, nothing more is drawn, and Err, Image and Save
// return that mistake. One goroutine at a time may use a canvas.
type Canvas struct {
	*sheet
	matrix Matrix
	window image.Rectangle // the pixels that may change
	clip   *image.Alpha    // how much each of them may change; nil for wholly
}

// A sheet is what a canvas shares with the views that Transform and Clip make of it.
type sheet struct {
	pixels *image.RGBA
	err    error
	pen    pen
}

// NewCanvas returns a white canvas. Each side is from 1 to 8192 pixels.
func NewCanvas(width, height int) *Canvas {
	if err := checkSize(width, height); err != nil {
		return failed(err)
	}
	bounds := image.Rect(0, 0, width, height)
	c := &Canvas{sheet: &sheet{pixels: image.NewRGBA(bounds)}, window: bounds}
	c.Clear(color.White)
	return c
}

func failed(err error) *Canvas { return &Canvas{sheet: &sheet{pixels: &image.RGBA{}, err: err}} }

// Err returns the first mistake made on the canvas, or nil.
func (c *Canvas) Err() error {
	if c.sheet == nil {
		*c = *failed(errors.New("make a Canvas with classic.NewCanvas(width, height)"))
	}
	return c.err
}

// ok records err, unless it is nil or not the first, and reports whether drawing can go on.
func (c *Canvas) ok(err error) bool {
	first := cmp.Or(c.Err(), err)
	c.err = first
	return first == nil
}

// Size returns the width and height of the canvas in pixels.
func (c *Canvas) Size() (width, height int) {
	if c.sheet == nil {
		return 0, 0
	}
	return c.pixels.Rect.Dx(), c.pixels.Rect.Dy()
}

// Image returns a copy of the picture as it is now.
func (c *Canvas) Image() (image.Image, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	return &image.RGBA{Pix: slices.Clone(c.pixels.Pix), Stride: c.pixels.Stride, Rect: c.pixels.Rect}, nil
}

// Transform returns a view of the same pixels, on which points go through m before they are drawn.
func (c *Canvas) Transform(m Matrix) *Canvas {
	c.ok(m.check())
	view := *c
	view.matrix = m.Then(c.matrix)
	return &view
}

// Clip returns a view of the same pixels, on which drawing shows only inside a polygon.
func (c *Canvas) Clip(polygon []geom.Point) *Canvas {
	mask := c.coverage(polygon)
	view := *c
	view.window, view.clip = mask.Rect, mask
	if c.clip != nil {
		eachCovered(mask, func(x, y int, cover uint8) {
			mask.SetAlpha(x, y, color.Alpha{scale(cover, c.clip.AlphaAt(x, y).A)})
		})
	}
	return &view
}

// Clear gives every pixel of the canvas one colour, whatever the clip.
func (c *Canvas) Clear(background color.Color) {
	if c.ok(nil) {
		draw.Draw(c.pixels, c.pixels.Rect, image.NewUniform(rgba(background)), image.Point{}, draw.Src)
	}
}

// Set paints one pixel. The clip applies, but not the matrix.
func (c *Canvas) Set(x, y int, paint color.Color) {
	if c.ok(nil) && image.Pt(x, y).In(c.window) {
		c.blend(x, y, rgba(paint), 255)
	}
}

// At returns the colour of one pixel. Outside the canvas it is transparent.
func (c *Canvas) At(x, y int) color.RGBA {
	if !c.ok(nil) {
		return color.RGBA{}
	}
	return c.pixels.RGBAAt(x, y)
}

// Text writes s, centred on a point, in letters of a size in pixels. The matrix moves the text,
// which stays upright and keeps its size.
func (c *Canvas) Text(s string, at geom.Point, paint color.Color, size float64) {
	at = c.matrix.Apply(at)
	if !c.ok(cmp.Or(checkScreen(at), checkRange("the size of text", size, 1, 500), text.Check(s))) {
		return
	}
	label := text.Label{Text: s, Size: size, Color: color.NRGBA{A: 255}, At: at, Anchor: geom.P(0.5, 0.5)}
	if !label.Bounds().Grow(size).Overlaps(c.area()) {
		return
	}
	ink := rgba(paint)
	for _, stamp := range label.Stamps() {
		mask := *stamp.Mask
		mask.Rect = stamp.Bounds()
		eachCovered(mask.SubImage(c.window).(*image.Alpha), func(x, y int, cover uint8) { c.blend(x, y, ink, cover) })
	}
}

// place takes points through the matrix, and reports whether they can be drawn.
func (c *Canvas) place(points []geom.Point) ([]geom.Point, bool) {
	placed := c.matrix.applyAll(points)
	return placed, c.ok(cmp.Or(checkScreen(points...), checkScreen(placed...)))
}

// area returns the part of the picture that drawing can change.
func (c *Canvas) area() geom.Rect {
	w := c.window
	return geom.Rect{Min: geom.P(float64(w.Min.X), float64(w.Min.Y)), Max: geom.P(float64(w.Max.X), float64(w.Max.Y))}
}

// blend lays paint over a pixel of the window, of which it covers cover/255.
func (c *Canvas) blend(x, y int, paint color.RGBA, cover uint8) {
	if c.clip != nil {
		cover = scale(cover, c.clip.Pix[c.clip.PixOffset(x, y)])
	}
	pixel := c.pixels.Pix[c.pixels.PixOffset(x, y):][:4]
	kept := 255 - scale(paint.A, cover)
	for i, part := range [4]uint8{paint.R, paint.G, paint.B, paint.A} {
		pixel[i] = uint8(min((uint32(part)*uint32(cover)+uint32(pixel[i])*uint32(kept)+127)/255, 255))
	}
}

// scale multiplies two fractions of 255.
func scale(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }
