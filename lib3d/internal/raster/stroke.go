package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

type nib = simd.Nib

func newNib(s scene.Stroke, scale float64) nib {
	width := float32(s.Width * scale)
	n := nib{Reach: 0.5*max(width, 1) + 0.5, Alpha: alphaOf(pack(s.Color)) * min(width, 1)}
	if s.Dashed() {
		n.Dash, n.Period = float32(s.Dash[0]*scale), float32((s.Dash[0]+s.Dash[1])*scale)
	}
	return n
}

// A piece is a straight stretch of a stroke, or its arrowhead.
type piece struct {
	a, b           spot
	colorA, colorB uint32
	// along is the length of the stroke before a.
	along float32
	// flare is 0 for a stretch. For a head, whose tip is b, it is half the width at a.
	flare float32
	pen   int32
}

// appendPieces appends those of a path, as far as they are within reach of the view.
func (v *view) appendPieces(pieces []piece, path scene.Path, reach float32, pen int) []piece {
	area := v.area().Grow(float64(reach) + 2)
	add := func(a, b *scene.Node, along, flare float64) {
		pieces = append(pieces, piece{spotOf(*a), spotOf(*b), pack(a.Color), pack(b.Color), float32(along), float32(flare), int32(pen)})
	}
	var along float64
	for i := 1; i < len(path.Nodes); i++ {
		a, b := &path.Nodes[i-1], &path.Nodes[i]
		length := a.Distance(b.Point)
		if area.Contains(a.Point) && area.Contains(b.Point) {
			add(a, b, along, 0)
		} else if from, to, ok := scene.Clip(*a, *b, area); ok {
			add(&from, &to, along+a.Distance(from.Point), 0)
		}
		if !math.IsNaN(length) {
			along += length
		}
	}
	if head := path.Head; head != nil {
		base := head[1].Lerp(head[2], 0.5)
		add(&base, &head[0], along, base.Distance(head[1].Point))
	}
	return pieces
}

// binPiece adds id to a list of each bin that a piece may ink.
func (v *view) binPiece(p *piece, reach float32, id int, listOf func(*bin) *[]int32) {
	a, b := p.a, p.b
	if a.y > b.y {
		a, b = b, a
	}
	// A tile's apron reaches a pixel past its bin.
	margin := reach + p.flare + 1
	span := func(low, high float32, bins int) (first, last int) {
		if low > high {
			low, high = high, low
		}
		return int(clamp((low-margin)*(1.0/tileInner), 0, float32(bins))), int(clamp((high+margin)*(1.0/tileInner)+1, 0, float32(bins))) - 1
	}
	top, bottom := span(a.y, b.y, v.rows)
	for row := top; row <= bottom; row++ {
		from, to := a.x, b.x
		if b.y-a.y > tileInner {
			at := func(y float32) float32 { return a.x + (b.x-a.x)*clamp((y-a.y)/(b.y-a.y), 0, 1) }
			from, to = at(float32(row*tileInner)-margin), at(float32((row+1)*tileInner)+margin)
		}
		left, right := span(from, to, v.columns)
		for column := left; column <= right; column++ {
			if list := listOf(&v.bins[row*v.columns+column]); len(*list) == 0 || (*list)[len(*list)-1] != int32(id) {
				*list = append(*list, int32(id))
			}
		}
	}
}

// pixelRange returns the first and last of a tile's rows or columns within margin of the stretch from a to b.
func pixelRange(a, b, margin float32) (first, last int) {
	if a > b {
		a, b = b, a
	}
	return int(clamp(a-margin+1, 0, tileSize)), int(clamp(b+margin+1, 0, tileSize)) - 1
}
