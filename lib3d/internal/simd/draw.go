package simd

import (
	"math/bits"
	"slices"
)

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

// set makes g the test of facet i for a square of some size, which is zero for a point.
func (g *gauge) set(f *Facets, i int, size float32) {
	i %= MaxFacets
	g.ax, g.ay, g.bx, g.by, g.cx, g.cy = f.x[0][i], f.y[0][i], f.x[1][i], f.y[1][i], f.x[2][i], f.y[2][i]
	g.overA, g.overB, g.overC = f.tie[0][i], f.tie[1][i], f.tie[2][i]
	g.z, g.zb, g.zc, g.near, g.id = f.z[i], f.zb[i], f.zc[i], f.near[i], f.ID[i]
	if size > 0 {
		g.overA, g.overB, g.overC = mul(f.margin[0][i], size), mul(f.margin[1][i], size), mul(f.margin[2][i], size)
		g.z += mul(f.rise[i], size)
	}
}

// over returns 1 if a is greater than b, with no jump for the processor to guess.
func over(a, b float32) uint32 {
	var bit uint32
	if a > b {
		bit = 1
	}
	return bit
}

// inside returns a bit for each of some points that is inside, given their offsets from (x, y).
func (g *gauge) inside(x, y float32, across, down []float32) (set uint32) {
	down = down[:len(across)]
	for i := len(across) - 1; i >= 0; i-- {
		px, py := x+across[i], y+down[i]
		ax, ay, bx, by, cx, cy := g.ax-px, g.ay-py, g.bx-px, g.by-py, g.cx-px, g.cy-py
		set = set<<1 | over(cross(bx, by, cx, cy), g.overA)&over(cross(cx, cy, ax, ay), g.overB)&over(cross(ax, ay, bx, by), g.overC)
	}
	return set
}

// key returns the key at a point that is inside.
func (g *gauge) key(x, y float32) Key {
	ax, ay := g.ax-x, g.ay-y
	wb, wc := cross(g.cx-x, g.cy-y, ax, ay), cross(ax, ay, g.bx-x, g.by-y)
	return NewKey(atMost(g.z+(mul(wb, g.zb)+mul(wc, g.zc)), g.near), g.id)
}

// shows reports whether a point is inside, and nearer than a floor.
func (g *gauge) shows(x, y float32, floor Key) bool {
	return g.inside(x, y, blockOffsets[0][0][:1], blockOffsets[0][1][:1]) != 0 && g.key(x, y) > floor
}

// blockOffsets has the x and the y of the pixels of a cell, row by row, for cells cut to each width.
var blockOffsets = func() (offsets [CellWidth][2][CellWidth * CellHeight]float32) {
	for narrower := range offsets {
		for i := range offsets[narrower][0] {
			offsets[narrower][0][i], offsets[narrower][1][i] = float32(i%(CellWidth-narrower)), float32(i/(CellWidth-narrower))
		}
	}
	return offsets
}()

// eachStrip visits the columns of cells within the bounds of facet i, with the pixels of each that it may show in.
func (f *Facets) eachStrip(i int, cells *Cells, visit func(left, top, right, bottom int32)) {
	top, bottom := f.Top[i], f.Bottom[i]
	for column := f.Left[i] &^ (CellWidth - 1); column <= f.Right[i]; column += CellWidth {
		first, last := top, bottom
		if bottom-top >= tall {
			var g gauge
			var shown uint8
			g.set(f, i, cellScale)
			for band, floor := range cells[column/CellWidth] {
				if g.shows(float32(column)+(CellWidth-1)/2.0, float32(band*CellHeight)+(CellHeight-1)/2.0, floor) {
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
		var g gauge
		g.set(f, i, 0)
		f.eachStrip(i, t.Cells, func(left, top, right, bottom int32) {
			offsets := &blockOffsets[CellWidth-1-(right-left)]
			for ; top <= bottom; top += CellHeight {
				x, y, n := float32(left), float32(top), (right-left+1)*min(bottom-top+1, CellHeight)
				for set := g.inside(x, y, offsets[0][:n], offsets[1][:n]); set != 0; set &= set - 1 {
					k := bits.TrailingZeros32(set) % len(offsets[0])
					x, y := x+offsets[0][k], y+offsets[1][k]
					t.insert(int(y)*Side+int(x), g.key(x, y))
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
		var point, pixel gauge
		point.set(f, i, 0)
		pixel.set(f, i, 1)
		f.eachStrip(i, t.Cells, func(left, top, right, bottom int32) {
			for row := top; row <= bottom; row++ {
				for column := left; column <= right; column++ {
					if floor := t.Floor[row*Side+column]; floor != Closed && pixel.shows(float32(column), float32(row), floor) {
						t.drawPixel(&point, column, row)
					}
				}
			}
		})
	}
}

func (t *Target) drawPixel(g *gauge, column, row int32) {
	p := row*Side + column
	first, x, y := int(t.First[p]), float32(column), float32(row)
	set := g.inside(x, y, sampleOffsets[0][:], sampleOffsets[1][:])
	if set == 0 {
		return
	}
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros32(set) % Samples
		t.insert(first+i, g.key(x+sampleOffsets[0][i], y+sampleOffsets[1][i]))
	}
	t.Floor[p] = max(t.Floor[p], slices.Min(t.Keys[(t.Planes-1)*t.Size+first:][:Samples]))
}
