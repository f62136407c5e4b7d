package simd

import "math/bits"

// A Target holds the nearest few triangles at each of some points: the centres of a tile's pixels, or the samples of some.
type Target struct {
	// Keys has Planes planes of Size keys each, nearest first. It must have room for Spare more.
	Keys         []Key
	Planes, Size int
	// Behind, if set, is a plane behind which nothing is kept. It needs the same room.
	Behind []Key
	// Cells has a key for each cell, behind which nothing need be drawn there.
	Cells *Cells

	// Only samples have these. Floor is like Cells, for each pixel, and is Closed for one without samples.
	// Drawing raises it. First says where the samples of each pixel start in a plane.
	Floor *[Area + Spare]Key
	First *[Area]int32
}

// Spare is how far past the end of a plane a vector may reach.
const Spare = Side

// tall is the height from which it pays to find the cells of a column that a triangle may show in.
const tall = 20

// cellScale is the size of a cell in pixels, and a little for rounding.
const cellScale = CellHeight + 0.5

// A gauge is a facet as it is tested: at a point, or anywhere in a pixel or a cell round that point.
type gauge struct {
	ax, ay, bx, by, cx, cy float32
	overA, overB, overC    float32
	z, zb, zc, near        float32
	id                     uint32
}

// gauge returns the test of facet i for a square of some size, which is zero for a point.
func (f *Facets) gauge(i int, size float32) gauge {
	g := gauge{
		f.x[0][i], f.y[0][i], f.x[1][i], f.y[1][i], f.x[2][i], f.y[2][i],
		f.tie[0][i], f.tie[1][i], f.tie[2][i], f.z[i], f.zb[i], f.zc[i], f.near[i], f.ID[i],
	}
	if size > 0 {
		g.overA, g.overB, g.overC = mul(f.margin[0][i], size), mul(f.margin[1][i], size), mul(f.margin[2][i], size)
		g.z += mul(f.rise[i], size)
	}
	return g
}

// key returns zero for a point outside.
func (g *gauge) key(x, y float32) Key {
	ax, ay, bx, by, cx, cy := g.ax-x, g.ay-y, g.bx-x, g.by-y, g.cx-x, g.cy-y
	wb, wc := cross(cx, cy, ax, ay), cross(ax, ay, bx, by)
	if wb > g.overB && wc > g.overC && cross(bx, by, cx, cy) > g.overA {
		return NewKey(atMost(g.z+(mul(wb, g.zb)+mul(wc, g.zc)), g.near), g.id)
	}
	return 0
}

// eachStrip visits the columns of cells within the bounds of facet i, with the pixels of each that it may show in.
func (f *Facets) eachStrip(i int, cells *Cells, visit func(left, top, right, bottom int32)) {
	top, bottom := f.Top[i], f.Bottom[i]
	for column := f.Left[i] &^ (CellWidth - 1); column <= f.Right[i]; column += CellWidth {
		first, last := top, bottom
		if bottom-top >= tall {
			g, shown := f.gauge(i, cellScale), uint8(0)
			for band, floor := range cells[column/CellWidth] {
				if g.key(float32(column)+(CellWidth-1)/2.0, float32(band*CellHeight)+(CellHeight-1)/2.0) > floor {
					shown |= 1 << band
				}
			}
			first, last = max(top, int32(bits.TrailingZeros8(shown)*CellHeight)), min(bottom, int32(bits.Len8(shown)*CellHeight-1))
		}
		visit(max(column, f.Left[i]), first, min(column+CellWidth-1, f.Right[i]), last)
	}
}

// insert sorts a key in among the planes at point i. The farthest falls off the end.
func (t *Target) insert(i int, k Key) {
	if t.Behind != nil && k <= t.Behind[i] {
		return
	}
	for plane := 0; plane < t.Planes && k != 0; plane++ {
		old := &t.Keys[plane*t.Size+i]
		*old, k = max(*old, k), min(*old, k)
	}
}

// DrawCentres draws the live facets on the centres of the tile's pixels.
func (f *Facets) DrawCentres(live uint32, t *Target) {
	if useVectors {
		drawCentresAVX2(f, uint64(live), t)
		return
	}
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros32(live)
		g := f.gauge(i, 0)
		f.eachStrip(i, t.Cells, func(left, top, right, bottom int32) {
			for row := top; row <= bottom; row++ {
				for column := left; column <= right; column++ {
					if k := g.key(float32(column), float32(row)); k != 0 {
						t.insert(int(row*Side+column), k)
					}
				}
			}
		})
	}
}

// DrawSamples draws the live facets on the samples of the pixels that have them.
func (f *Facets) DrawSamples(live uint32, t *Target) {
	if useVectors {
		drawSamplesAVX2(f, uint64(live), t)
		return
	}
	for ; live != 0; live &= live - 1 {
		i := bits.TrailingZeros32(live)
		point, pixel := f.gauge(i, 0), f.gauge(i, 1)
		f.eachStrip(i, t.Cells, func(left, top, right, bottom int32) {
			for row := top; row <= bottom; row++ {
				for column := left; column <= right; column++ {
					if floor := t.Floor[row*Side+column]; floor != Closed && pixel.key(float32(column), float32(row)) > floor {
						t.drawPixel(&point, column, row)
					}
				}
			}
		})
	}
}

func (t *Target) drawPixel(g *gauge, column, row int32) {
	p := row*Side + column
	first, farthest := int(t.First[p]), Closed
	for i := range Samples {
		if k := g.key(float32(column)+sampleOffsets[0][i], float32(row)+sampleOffsets[1][i]); k != 0 {
			t.insert(first+i, k)
		}
		farthest = min(farthest, t.Keys[(t.Planes-1)*t.Size+first+i])
	}
	t.Floor[p] = max(t.Floor[p], farthest)
}
