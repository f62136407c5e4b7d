package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A nib is a stroke in image pixels.
type nib struct {
	// reach is the distance from the middle at which coverage ends.
	reach float32
	// alpha includes the width of a line thinner than a pixel, which is drawn one pixel wide and fainter.
	alpha        float32
	dash, period float32
}

func newNib(s scene.Stroke, scale float64) nib {
	width := float32(s.Width * scale)
	n := nib{reach: 0.5*max(width, 1) + 0.5, alpha: alphaOf(pack(s.Color)) * min(width, 1)}
	if s.Dashed() {
		n.dash, n.period = float32(s.Dash[0]*scale), float32((s.Dash[0]+s.Dash[1])*scale)
	}
	return n
}

// cover returns the alpha of a pixel at a distance from the middle of the line, and so far along it.
func (n *nib) cover(distance, along float32) float32 {
	alpha := n.alpha * clamp(n.reach-distance, 0, 1)
	if n.period > 0 {
		phase := along + (n.period-n.dash)/2
		phase -= n.period * float32(int32(phase/n.period))
		alpha *= clamp(n.dash/2+0.5-abs(phase-n.period/2), 0, 1)
	}
	return alpha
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

// A trace is a piece in a tile's coordinates, in which the centres of pixels are whole numbers.
type trace struct {
	x, y, dx, dy float32 // the start, and the unit direction
	length       float32
	flare        float32
}

func (t *tile) traceOf(p *piece) trace {
	tr := trace{x: p.a.x - 0.5 - float32(t.left), y: p.a.y - 0.5 - float32(t.top), dx: 1, flare: p.flare}
	dx, dy := p.b.x-p.a.x, p.b.y-p.a.y
	if tr.length = sqrt(dx*dx + dy*dy); tr.length > 0 {
		tr.dx, tr.dy = dx/tr.length, dy/tr.length
	}
	return tr
}

// walk visits the tile's pixels that are within reach of the trace, with their distances from it and along it.
// The distance from an arrowhead is negative inside it.
func (tr *trace) walk(reach float32, visit func(p int, distance, along float32)) {
	margin := reach + tr.flare
	top, bottom := pixelRange(tr.y, tr.y+tr.dy*tr.length, margin)
	left, right := pixelRange(tr.x, tr.x+tr.dx*tr.length, margin)
	// On each row, only the pixels between the two long sides need be tried.
	slanted := abs(tr.dy) > 1e-3
	run, halfSpan := tr.dx/tr.dy, margin/abs(tr.dy)
	for row := top; row <= bottom; row++ {
		y := float32(row) - tr.y
		from, to := left, right
		if slanted {
			from, to = pixelRange(tr.x+y*run, tr.x+y*run, halfSpan)
			from, to = max(from, left), min(to, right)
		}
		for column := from; column <= to; column++ {
			x := float32(column) - tr.x
			along, distance := x*tr.dx+y*tr.dy, abs(x*tr.dy-y*tr.dx)
			within := clamp(along, 0, tr.length)
			if tr.flare > 0 {
				side := (distance*tr.length - (tr.length-along)*tr.flare) / sqrt(tr.length*tr.length+tr.flare*tr.flare)
				distance = max(side, -along)
			} else if beyond := along - within; beyond != 0 {
				distance = sqrt(distance*distance + beyond*beyond)
			}
			if distance < reach {
				visit(row*tileSize+column, distance, within)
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
