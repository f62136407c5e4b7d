package classic

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/vector"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Fill paints the inside of a polygon, which need not be convex.
func (c *Canvas) Fill(polygon []geom.Point, paint color.Color) {
	flat := rgba(paint)
	eachCovered(c.coverage(polygon), func(x, y int, cover uint8) { c.blend(x, y, flat, cover) })
}

// shade paints a polygon, asking for the colour at the centre of each pixel, in the polygon's coordinates.
func (c *Canvas) shade(polygon []geom.Point, colorAt func(geom.Point) color.RGBA) {
	mask := c.coverage(polygon)
	if back, ok := c.matrix.Inverse(); ok {
		eachCovered(mask, func(x, y int, cover uint8) {
			c.blend(x, y, colorAt(back.Apply(geom.P(float64(x)+0.5, float64(y)+0.5))), cover)
		})
	}
}

// coverage returns how much of each pixel of the window lies inside a polygon.
func (c *Canvas) coverage(polygon []geom.Point) *image.Alpha {
	polygon, ok := c.place(polygon)
	if !ok {
		return &image.Alpha{}
	}
	// The rasterizer walks every row that an edge crosses, on the picture or not.
	polygon = clipPolygon(polygon, c.area())
	if len(polygon) < 3 {
		return &image.Alpha{}
	}
	b := geom.RectOf(polygon...)
	mask := image.NewAlpha(image.Rect(floor(b.Min.X), floor(b.Min.Y), ceil(b.Max.X), ceil(b.Max.Y)).Intersect(c.window))
	if mask.Rect.Empty() {
		return mask
	}
	local := func(p geom.Point) (x, y float32) {
		return float32(p.X - float64(mask.Rect.Min.X)), float32(p.Y - float64(mask.Rect.Min.Y))
	}
	path := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	path.DrawOp = draw.Src
	path.MoveTo(local(polygon[len(polygon)-1]))
	for _, p := range polygon {
		path.LineTo(local(p))
	}
	// The rasterizer is fastest on an image that starts at the origin.
	atOrigin := &image.Alpha{Pix: mask.Pix, Stride: mask.Stride, Rect: path.Bounds()}
	path.Draw(atOrigin, atOrigin.Rect, image.Opaque, image.Point{})
	return mask
}

func clipPolygon(polygon []geom.Point, area geom.Rect) []geom.Point {
	if b := geom.RectOf(polygon...); area.Contains(b.Min) && area.Contains(b.Max) {
		return polygon
	}
	corners := make([]geom.Vector, len(polygon))
	for i, p := range polygon {
		corners[i] = geom.V(p.X, p.Y, 0)
	}
	box := geom.Box{Min: geom.V(area.Min.X, area.Min.Y, 0), Max: geom.V(area.Max.X, area.Max.Y, 0)}
	var kept []geom.Point
	for _, p := range box.ClipPolygon(corners) {
		kept = append(kept, geom.P(p.X, p.Y))
	}
	return kept
}

func eachCovered(mask *image.Alpha, visit func(x, y int, cover uint8)) {
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for i, cover := range mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):][:mask.Rect.Dx()] {
			if cover != 0 {
				visit(mask.Rect.Min.X+i, y, cover)
			}
		}
	}
}
