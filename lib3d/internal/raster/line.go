package raster

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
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
	p.lift = liftOf(p.seen) + float32(min(len(v.pens), 32))/64
	switch source.Hidden {
	case scene.Dashed:
		p.hidden, p.hiddenHead = newNib(source.Faint(), v.scale), p.head/2
	case scene.Shown:
		p.hidden, p.hiddenHead = p.seen, p.head
	}
	line := *source
	line.Head *= v.scale
	line.Paths(v.camera, func(path scene.Path) {
		v.addPath(path, p.seen.Reach, len(v.pens), func(bounds geom.Rect) {
			for b := range v.binsOver(pixelsOver(bounds)) {
				b.pieces = append(b.pieces, int32(len(v.pieces)-1))
			}
		})
	})
	v.pens = append(v.pens, p)
}

// wetLines draws the tile's lines, and calls dry after each. The pieces of a line make one ink on a pixel.
func (t *tile) wetLines(dry func(*pen)) {
	for n, i := range t.bin.pieces {
		piece := &t.pieces[i]
		pen := &t.pens[piece.pen]
		s := t.aim(piece, pen.seen, pen.head)
		s.Hidden = pen.hidden
		if piece.flare > 0 {
			s.Hidden = headNib(pen.hiddenHead)
		}
		if len(t.solid.runs) > 0 {
			t.wetAmongSurfaces()
		} else {
			s.Draw(&t.wetInk, nil, t.findPatches())
		}
		if n+1 == len(t.bin.pieces) || t.pieces[t.bin.pieces[n+1]].pen != piece.pen {
			dry(pen)
		}
	}
}

// wetAmongSurfaces draws the stroke as far as it is in sight. It may be so in only part of a rough pixel.
func (t *tile) wetAmongSurfaces() {
	s, patches := &t.stroke, t.findPatches()
	for i := range patches {
		patch := &patches[i]
		if !t.surveyed.has(*patch) {
			t.surveyed.add(*patch)
			t.survey(*patch)
		}
		patch.Lanes = t.rough.lanesOf(*patch)
		eachBit(uint64(patch.Lanes), func(lane int) {
			column, row := patch.Pixel(lane)
			if d := s.At(column, row); d.Seen+d.Hidden > 0 {
				share := t.inSight(row*tileSize+column, t.inView(d.X, d.Y, d.Z))
				t.wetInk[patch.Number].Add(lane, s, &d, d.Hidden+(d.Seen-d.Hidden)*share)
			}
		})
	}
	s.Draw(&t.wetInk, &t.sights, patches)
}

func (t *tile) inView(x, y, z float32) spot {
	return spot{x + 0.5 + float32(t.left), y + 0.5 + float32(t.top), z}
}

// oneLine reports whether the tile has a line with nothing to be sorted among.
func (t *tile) oneLine() bool {
	own := t.bin.pieces
	return len(own) > 0 && t.pieces[own[0]].pen == t.pieces[own[len(own)-1]].pen && t.maxDepth == 0 && len(t.bin.dots) == 0
}

// keepInks moves what is wet to the lists of its pixels.
func (t *tile) keepInks(pen *pen) {
	t.takeWet(func(p int, k *simd.Ink, lane int) {
		t.addInk(p, ink{spot: t.inView(k.X[lane], k.Y[lane], k.Z[lane]), color: k.Color[lane], alpha: k.Alpha[lane], lift: pen.lift})
	})
}

func (t *tile) addInk(p int, fresh ink) {
	if !t.inked.has(p) {
		t.inked.add(p)
		t.inkHeads[p] = 0
	}
	fresh.next, t.inkHeads[p] = t.inkHeads[p], int32(len(t.inks))
	t.inks = append(t.inks, fresh)
}
