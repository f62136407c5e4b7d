package classic

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
)

// Line draws the segment from a to b, with round ends.
func (c *Canvas) Line(a, b geom.Point, paint color.Color, width float64) {
	c.Polyline([]geom.Point{a, b}, paint, width)
}

// Polyline draws the segments from each point to the next.
func (c *Canvas) Polyline(points []geom.Point, paint color.Color, width float64) {
	c.Polylines([][]geom.Point{points}, paint, width)
}

// Outline draws the edges of a polygon.
func (c *Canvas) Outline(polygon []geom.Point, paint color.Color, width float64) {
	c.Polyline(slices.Concat(polygon, polygon[:min(len(polygon), 1)]), paint, width)
}

// Polylines draws several polylines as one stroke, which is no darker where they meet or cross.
func (c *Canvas) Polylines(lines [][]geom.Point, paint color.Color, width float64) {
	if !c.ok(checkRange("the width of a line", width, 0, maxSide)) {
		return
	}
	if c.pen.cover == nil {
		c.pen.cover = make([]uint8, len(c.pixels.Pix)/4)
	}
	ctx := host.Context()
	for _, line := range lines {
		line, ok := c.place(line)
		if !ok {
			return
		}
		for i := 1; i < len(line) && c.ok(ctx.Err()); i++ {
			c.trace(line[i-1], line[i], width*c.matrix.stretch())
		}
	}
	ink, columns := rgba(paint), int32(c.pixels.Rect.Dx())
	for _, i := range c.pen.touched {
		c.blend(int(i%columns), int(i/columns), ink, c.pen.cover[i])
		c.pen.cover[i] = 0
	}
	c.pen.touched = c.pen.touched[:0]
}

// A pen collects a stroke before it is painted, so that each pixel is painted once.
type pen struct {
	cover   []uint8 // for every pixel of the canvas
	touched []int32 // where cover is not zero
}

// trace adds a segment to the pen. A pixel's cover falls off with its distance from the segment.
// Only pixels near the segment are visited, where Fill would visit its whole bounding box.
func (c *Canvas) trace(a, b geom.Point, width float64) {
	reach := max(width, 1)/2 + 0.5
	strength := 255 * min(width, 1) // a line thinner than a pixel is drawn paler
	a, b, ok := c.area().Grow(reach).ClipSegment(a, b)
	if !ok {
		return
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	along, length := b.Sub(a).Normalize(), a.Distance(b)
	for y := max(floor(a.Y-reach), c.window.Min.Y); y < min(ceil(b.Y+reach), c.window.Max.Y); y++ {
		left, right := spanNear(a, b, float64(y)+0.5, reach)
		for x := max(ceil(left-0.5), c.window.Min.X); x < min(ceil(right-0.5), c.window.Max.X); x++ {
			offset := geom.P(float64(x)+0.5, float64(y)+0.5).Sub(a)
			distance := offset.Sub(along.Scale(clamp(offset.Dot(along), 0, length))).Length()
			c.pen.mark(y*c.pixels.Rect.Dx()+x, uint8(clamp(reach-distance, 0, 1)*strength+0.5))
		}
	}
}

// spanNear returns a range of x that holds all points at height y within reach of the downward segment ab.
func spanNear(a, b geom.Point, y, reach float64) (left, right float64) {
	left, right = a.X, b.X
	if rise := b.Y - a.Y; rise > 0 {
		left = a.Lerp(b, clamp((y-reach-a.Y)/rise, 0, 1)).X
		right = a.Lerp(b, clamp((y+reach-a.Y)/rise, 0, 1)).X
	}
	return min(left, right) - reach, max(left, right) + reach
}

func (p *pen) mark(pixel int, cover uint8) {
	if old := p.cover[pixel]; cover > old {
		if old == 0 {
			p.touched = append(p.touched, int32(pixel))
		}
		p.cover[pixel] = cover
	}
}

// clamp holds x between low and high, and takes NaN to low.
func clamp(x, low, high float64) float64 {
	if x > high {
		return high
	}
	if x < low || math.IsNaN(x) {
		return low
	}
	return x
}
