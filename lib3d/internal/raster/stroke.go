package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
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

// addPath adds the pieces of a path, as far as they are within reach of the view, and calls added after each.
func (v *view) addPath(path scene.Path, reach float32, pen int, added func(bounds geom.Rect)) {
	area := v.area().Grow(float64(reach) + 2)
	add := func(a, b *scene.Node, along, flare float64) {
		v.pieces = append(v.pieces, piece{spotOf(*a), spotOf(*b), pack(a.Color), pack(b.Color), float32(along), float32(flare), int32(pen)})
		bounds := geom.Rect{Min: a.Point, Max: b.Point}
		if a.X > b.X {
			bounds.Min.X, bounds.Max.X = b.X, a.X
		}
		if a.Y > b.Y {
			bounds.Min.Y, bounds.Max.Y = b.Y, a.Y
		}
		added(bounds.Grow(float64(reach) + flare))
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
}

// pixelRange returns the first and last of a tile's rows or columns within margin of the stretch from a to b.
func pixelRange(a, b, margin float32) (first, last int) {
	if a > b {
		a, b = b, a
	}
	return int(clamp(a-margin+1, 0, tileSize)), int(clamp(b+margin+1, 0, tileSize)) - 1
}
