package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// An area is painted from its rim alone. Going right along a row of pixels, each edge adds or takes away as much of the
// row as it spans, so the running sum is each pixel's exact coverage, and edges that two parts share leave no seam.

// A rimEdge runs down the picture. Sign is 1 or −1, by the way that it ran round its area.
type rimEdge struct{ x, top, bottom, run, sign float32 }

// addArea puts an area among the backdrop's shapes.
func (v *view) addArea(source scene.Area) {
	projection := v.camera.Projection(source.Model)
	s, bounds := shape{color: pack(source.Color)}, geom.EmptyRect()
	for _, e := range source.Mesh.Boundary() {
		a, _ := projection.Project(source.Mesh.Positions[e[0]])
		b, _ := projection.Project(source.Mesh.Positions[e[1]])
		sign := float32(1)
		if a.Y > b.Y {
			a, b, sign = b, a, -1
		}
		if float32(a.Y) < float32(b.Y) {
			s.rim = append(s.rim, rimEdge{float32(a.X), float32(a.Y), float32(b.Y), float32((b.X - a.X) / (b.Y - a.Y)), sign})
			bounds = bounds.Extend(a).Extend(b)
		}
	}
	if s.rim == nil {
		return
	}
	for b := range v.binsOver(pixelsOver(bounds)) {
		b.backdrop = append(b.backdrop, int32(len(v.shapes)))
	}
	v.shapes = append(v.shapes, s)
}

// A coverage holds, for each pixel of a tile, how much more of it is covered than of the one to its left.
type coverage struct {
	steps   [tileSize][tileSize + 1]float32
	changed pixelSet
}

func (t *tile) paintArea(s *shape) {
	c := &t.coverage
	left, top := float32(t.left), float32(t.top)
	// The edges to the left of the tile count only by the rows that they span. This is their sum, as steps down.
	var before [tileSize + 2]float32
	step := func(y, sign float32) {
		row := int(y)
		before[row] += sign * (float32(row+1) - y)
		before[row+1] += sign * (y - float32(row))
	}
	for _, e := range s.rim {
		from, to := max(e.top-top, 0), min(e.bottom-top, tileSize)
		first, last := e.x-left, e.x-left+(e.bottom-e.top)*e.run
		if from >= to || first >= tileSize && last >= tileSize {
			continue
		}
		if first <= 0 && last <= 0 {
			step(from, e.sign)
			step(to, -e.sign)
			continue
		}
		for y := from; y < to; {
			row := int(y)
			next := clamp(float32(row+1), 0, to)
			x := e.x - left + (y+top-e.top)*e.run
			c.cross(row, x, x+(next-y)*e.run, e.sign*(next-y))
			y = next
		}
	}
	alpha := alphaOf(s.color)
	var whole pixelSet
	for row, changed := range c.changed {
		before[row+1] += before[row]
		colors, start, sum := t.colors[row*tileSize:][:tileSize], 0, before[row]
		paintUpTo := func(end int) {
			cover := abs(sum)
			if cover > 1-1.0/512 {
				whole[row] |= 1<<end - 1<<start
				return
			}
			for column := start; cover > 1.0/512 && column < end; column++ {
				colors[column] = paint(colors[column], s.color, alpha*cover)
			}
		}
		eachBit(changed, func(column int) {
			paintUpTo(column)
			start = column
			sum += c.steps[row][column]
			c.steps[row][column] = 0
		})
		paintUpTo(tileSize)
	}
	simd.Wash(&t.colors, (*[tileSize]uint64)(&whole), s.color, simd.WeightOf(alpha))
	c.changed = pixelSet{}
}

// cross adds an edge that runs from x0 to x1 within a row, and spans a signed share of its height.
func (c *coverage) cross(row int, x0, x1, share float32) {
	if x0 > x1 {
		x0, x1 = x1, x0
	}
	if x0 >= tileSize {
		return
	}
	add := func(column int, middle, share float32) {
		c.steps[row][column] += share * (1 - middle)
		c.steps[row][column+1] += share * middle
		c.changed[row] |= 3 << column
	}
	if x1 <= 0 {
		add(0, 0, share)
		return
	}
	if x1-x0 < 1e-3 {
		x := max(x0, 0)
		add(int(x), x-float32(int(x)), share)
		return
	}
	perWidth := share / (x1 - x0)
	if x0 < 0 {
		add(0, 0, -x0*perWidth)
	}
	for x, end := max(x0, 0), min(x1, tileSize); x < end; {
		column := float32(math.Floor(float64(x)))
		next := min(column+1, end)
		add(int(column), (x+next)/2-column, (next-x)*perWidth)
		x = next
	}
}
