package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// An area is painted from its borders alone. Going right along a row of pixels, each adds the change of colour across it,
// by as much of the row as it spans. So the running sum is each pixel's exact mean, and parts that meet leave no seam.

// A border runs down the picture. Its change is of a premultiplied colour; that of a whole area may have either sign.
type border struct {
	top, bottom spot
	change      blend
}

// An area is its borders, by the rows of tiles that they enter.
type area struct {
	rows   [][]border
	bounds geom.Rect
	count  int
	// plain tells that it has the colour of its shape all over, and that the changes are only of alpha.
	plain bool
}

func (v *view) newArea() *area {
	return &area{rows: make([][]border, v.rows), bounds: geom.EmptyRect()}
}

// add notes that a colour is added on one side of the way from p to q: always the same side.
func (a *area) add(p, q geom.Point, color blend) {
	b := border{spotOf(scene.Node{Point: p}), spotOf(scene.Node{Point: q}), color}
	if b.top.y > b.bottom.y {
		b = border{b.bottom, b.top, blend{}.plus(color, -1)}
	}
	if !(b.top.y < b.bottom.y) {
		return
	}
	a.bounds = a.bounds.Extend(p).Extend(q)
	// A tile's apron reaches a pixel past its row.
	rowOf := func(y float32) int { return int(clamp(y*(1.0/tileInner), 0, float32(len(a.rows)-1))) }
	for row := rowOf(b.top.y - 1); row <= rowOf(b.bottom.y+1); row++ {
		a.rows[row] = append(a.rows[row], b)
		a.count++
	}
}

// addArea puts an area among the backdrop's shapes.
func (v *view) addArea(source scene.Area) {
	projection, a := v.camera.Projection(source.Model), v.newArea()
	a.plain = true
	for _, e := range source.Mesh.Boundary() {
		p, _ := projection.Project(source.Mesh.Positions[e[0]])
		q, _ := projection.Project(source.Mesh.Positions[e[1]])
		a.add(p, q, blend{a: 1})
	}
	v.binArea(shape{color: pack(source.Color), borders: a})
}

func (v *view) binArea(s shape) {
	if s.borders.count == 0 {
		return
	}
	for b := range v.binsOver(pixelsOver(s.borders.bounds)) {
		b.backdrop = append(b.backdrop, int32(len(v.shapes)))
	}
	v.shapes = append(v.shapes, s)
}

// A coverage holds, for each pixel of a tile, how its colour differs from that of the one to its left.
type coverage struct {
	steps   [tileSize][tileSize + 1]blend
	changed pixelSet
	// before is what the borders to the left of the tile add up to, as steps down the rows.
	before [tileSize + 2]blend
}

func (t *tile) paintArea(s *shape) {
	c := &t.coverage
	c.gather(s.borders.rows[int(t.top+1)/tileInner], float32(t.left), float32(t.top))
	alpha := alphaOf(s.color)
	var whole pixelSet
	var before blend
	for row, changed := range c.changed {
		before = before.plus(c.before[row], 1)
		colors, start, sum := t.colors[row*tileSize:][:tileSize], 0, before
		paintUpTo := func(end int) {
			switch cover := abs(sum.a); {
			case start == end || cover <= 1.0/512:
			case !s.borders.plain:
				paintRun(colors[start:end], sum)
			case cover > 1-1.0/512:
				whole[row] |= 1<<end - 1<<start
			default:
				for column := start; column < end; column++ {
					colors[column] = paint(colors[column], s.color, alpha*cover)
				}
			}
		}
		eachBit(changed, func(column int) {
			paintUpTo(column)
			start = column
			sum = sum.plus(c.steps[row][column], 1)
			c.steps[row][column] = blend{}
		})
		paintUpTo(tileSize)
	}
	simd.Wash(&t.colors, (*[tileSize]uint64)(&whole), s.color, simd.WeightOf(alpha))
	c.changed, c.before = pixelSet{}, [tileSize + 2]blend{}
}

// paintRun lays a premultiplied colour, or its negative, on some pixels.
func paintRun(colors []uint32, c blend) {
	c = blend{clamp(abs(c.r), 0, 255), clamp(abs(c.g), 0, 255), clamp(abs(c.b), 0, 255), clamp(abs(c.a), 0, 255)}
	if c.a > covering {
		packed := c.packed()
		for i := range colors {
			colors[i] = packed
		}
		return
	}
	color, alpha := c.straight().packed(), c.a/255
	for i, ground := range colors {
		colors[i] = paint(ground, color, alpha)
	}
}

// gather adds some borders, as a tile with the given corner sees them.
func (c *coverage) gather(borders []border, left, top float32) {
	step := func(y, sign float32, change blend) {
		row := int(y)
		c.before[row] = c.before[row].plus(change, sign*(float32(row+1)-y))
		c.before[row+1] = c.before[row+1].plus(change, sign*(y-float32(row)))
	}
	for i := range borders {
		b := &borders[i]
		first, last := b.top.x-left, b.bottom.x-left
		if first >= tileSize && last >= tileSize {
			continue
		}
		from, to := clamp(b.top.y-top, 0, tileSize), clamp(b.bottom.y-top, 0, tileSize)
		if first <= 0 && last <= 0 {
			step(from, 1, b.change)
			step(to, -1, b.change)
			continue
		}
		run := (b.bottom.x - b.top.x) / (b.bottom.y - b.top.y)
		for y := from; y < to; {
			row := int(y)
			next := clamp(float32(row+1), 0, to)
			x := first + (y+top-b.top.y)*run
			c.cross(row, x, x+(next-y)*run, blend{}.plus(b.change, next-y))
			y = next
		}
	}
}

// cross adds a border that runs from x0 to x1 within a row.
func (c *coverage) cross(row int, x0, x1 float32, change blend) {
	if x0 > x1 {
		x0, x1 = x1, x0
	}
	if x0 >= tileSize {
		return
	}
	add := func(column int, middle, share float32) {
		steps := c.steps[row][column:][:2]
		steps[0] = steps[0].plus(change, share*(1-middle))
		steps[1] = steps[1].plus(change, share*middle)
		c.changed[row] |= 3 << column
	}
	if x1 <= 0 || x1-x0 < 1e-3 {
		x := clamp(x0, 0, tileSize)
		add(int(x), x-float32(int(x)), 1)
		return
	}
	perWidth := 1 / (x1 - x0)
	if x0 < 0 {
		add(0, 0, -x0*perWidth)
	}
	for x, end := clamp(x0, 0, tileSize), clamp(x1, 0, tileSize); x < end; {
		column := float32(math.Floor(float64(x)))
		next := clamp(column+1, 0, end)
		add(int(column), (x+next)/2-column, (next-x)*perWidth)
		x = next
	}
}
