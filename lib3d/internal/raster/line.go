package raster

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// An ink is the colour that one line or marker leaves on a pixel.
type ink struct {
	// spot is the middle of the line or marker.
	spot
	color uint32
	alpha float32
	// lift orders inks that lie on the same surface: the thicker and the later is on top.
	lift float32
	next int32
}

// A pen draws one line, and its hidden parts with another nib.
type pen struct {
	seen, hidden nib
	// head is the alpha of an arrowhead, and hiddenHead that of a hidden one.
	head, hiddenHead float32
	lift             float32
}

func (v *view) addLine(source *scene.Line) {
	if !source.Visible() {
		return
	}
	p := pen{seen: newNib(source.Stroke, v.scale), head: alphaOf(pack(source.Color))}
	p.lift = p.seen.lift() + float32(min(len(v.pens), 32))/64
	switch source.Hidden {
	case scene.Dashed:
		p.hidden, p.hiddenHead = newNib(source.Faint(), v.scale), p.head/2
	case scene.Shown:
		p.hidden, p.hiddenHead = p.seen, p.head
	}
	line := *source
	line.Head *= v.scale
	line.Paths(v.camera, func(path scene.Path) {
		v.addPath(path, p.seen.reach, len(v.pens), func(bounds geom.Rect) {
			for b := range v.binsOver(pixelsOver(bounds)) {
				b.pieces = append(b.pieces, int32(len(v.pieces)-1))
			}
		})
	})
	v.pens = append(v.pens, p)
}

// inkLines inks the tile's lines. All the pieces of a line make one ink on a pixel, so its joints are no darker than the rest.
func (t *tile) inkLines() {
	for n, i := range t.bin.pieces {
		piece := &t.pieces[i]
		t.wetPiece(piece, &t.pens[piece.pen])
		if n+1 == len(t.bin.pieces) || t.pieces[t.bin.pieces[n+1]].pen != piece.pen {
			t.wet.each(func(p int) { t.addInk(p, t.wetInk[p]) })
			t.wet = pixelSet{}
		}
	}
}

func (t *tile) wetPiece(piece *piece, pen *pen) {
	tr := t.traceOf(piece)
	perLength := 1 / max(tr.length, 1e-6)
	a, b := piece.a, piece.b
	tr.walk(pen.seen.reach, func(p int, distance, along float32) {
		seen, hidden := pen.seen.cover(distance, piece.along+along), float32(0)
		if piece.flare > 0 {
			seen = pen.head * clamp(0.5-distance, 0, 1)
		}
		f := along * perLength
		at := spot{a.x + (b.x-a.x)*f, a.y + (b.y-a.y)*f, a.z + (b.z-a.z)*f}
		if share := t.inSight(p, at); share < 1 {
			if piece.flare > 0 {
				hidden = pen.hiddenHead * clamp(0.5-distance, 0, 1)
			} else if pen.hidden.alpha > 0 {
				hidden = pen.hidden.cover(distance, piece.along+along)
			}
			seen = hidden + (seen-hidden)*share
		}
		if seen <= 0 {
			return
		}
		color := piece.colorA
		if color != piece.colorB {
			color = mix(color, piece.colorB, weightOf(f))
		}
		t.addWet(p, ink{spot: at, color: color, alpha: seen, lift: pen.lift})
	})
}

// addWet merges an ink with what the same line has already left on pixel p.
func (t *tile) addWet(p int, fresh ink) {
	old := &t.wetInk[p]
	if !t.wet.has(p) {
		t.wet.add(p)
		*old = fresh
		return
	}
	if fresh.color == old.color && fresh.alpha != old.alpha {
		if fresh.alpha > old.alpha {
			*old = fresh
		}
		return
	}
	near, far := fresh, *old
	if near.z < far.z {
		near, far = far, near
	}
	alpha := max(near.alpha, far.alpha)
	near.color, near.alpha = mix(far.color, near.color, weightOf(near.alpha/alpha)), alpha
	*old = near
}

func (t *tile) addInk(p int, fresh ink) {
	if !t.inked.has(p) {
		t.inked.add(p)
		t.inkHeads[p] = 0
	}
	fresh.next, t.inkHeads[p] = t.inkHeads[p], int32(len(t.inks))
	t.inks = append(t.inks, fresh)
}
