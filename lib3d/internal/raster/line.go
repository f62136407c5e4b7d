package raster

import (
	"context"
	"math"
	"slices"
	"sort"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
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
	headed           bool
	// color is that of the whole line, made opaque, or zero if it has several.
	color uint32
	// far and near bound its nearness, with its lift.
	far, near float32
}

// addLines projects the lines side by side. Each has room for a piece for each of its points, which is the most that it can need.
func (v *view) addLines(ctx context.Context, sources []scene.Line) error {
	const piecesPerLook, spareForShapes = 1 << 16, 1 << 10
	var lines []scene.Line
	var starts []int
	points := 0
	for _, line := range sources {
		if line.Visible() {
			v.pens = append(v.pens, v.newPen(&line))
			line.Head *= v.scale
			lines, starts, points = append(lines, line), append(starts, points), points+len(line.Points)
		}
	}
	v.pieces = parallel.Resize(v.pieces, points+spareForShapes)[:points]
	counts := make([]int, len(lines))
	err := parallel.For(ctx, len(lines), func(n int) {
		line := &lines[n]
		pieces := v.pieces[starts[n]:starts[n]]
		line.Paths(v.camera, func(path scene.Path) {
			if len(line.Points) >= leastFineLine {
				path.Nodes = thinned(path.Nodes)
			}
			pieces = v.appendPieces(pieces, path, v.pens[n].seen.Reach, n)
		})
		counts[n] = len(pieces)
		v.pens[n].bound(pieces)
	})
	for n, start := range starts {
		for i := start; i < start+counts[n] && err == nil; i++ {
			v.binPiece(&v.pieces[i], v.pens[n].seen.Reach, i, func(b *bin) *[]int32 { return &b.pieces })
			if i%piecesPerLook == 0 {
				err = ctx.Err()
			}
		}
	}
	return err
}

func (v *view) newPen(source *scene.Line) pen {
	p := pen{seen: newNib(source.Stroke, v.scale), head: alphaOf(pack(source.Color))}
	p.headed = source.Head > 0
	p.lift = liftOf(p.seen) + float32(min(len(v.pens), 32))/64
	if source.Colors == nil {
		p.color = pack(source.Color) | opaque
	}
	switch source.Hidden {
	case scene.Dashed:
		p.hidden, p.hiddenHead = newNib(source.Faint(), v.scale), p.head/2
	case scene.Shown:
		p.hidden, p.hiddenHead = p.seen, p.head
	}
	return p
}

func (p *pen) bound(pieces []piece) {
	p.far, p.near = math.MaxFloat32, -math.MaxFloat32
	for i := range pieces {
		for _, z := range [2]float32{pieces[i].a.z + p.lift, pieces[i].b.z + p.lift} {
			p.far, p.near = clamp(z, -math.MaxFloat32, p.far), clamp(z, p.near, math.MaxFloat32)
		}
	}
}

// A line of leastFineLine points is drawn without those that are within lineError pixels of the last one drawn.
const leastFineLine, lineError = 1 << 17, 1.0 / 4

// thinned drops such nodes, in place. It keeps both ends.
func thinned(nodes []scene.Node) []scene.Node {
	last := 0
	for i := 1; i < len(nodes); i++ {
		step, rise := nodes[i].Sub(nodes[last].Point), nodes[i].Nearness-nodes[last].Nearness
		if i == len(nodes)-1 || !(step.X*step.X+step.Y*step.Y < lineError*lineError && rise*rise < 1) {
			last++
			nodes[last] = nodes[i]
		}
	}
	return nodes[:last+1]
}

// wetLines draws the tile's lines, either direct on the colours or as inks to be sorted.
func (t *tile) wetLines(direct bool) {
	const fewPieces = 64
	culling := len(t.bin.pieces) > fewPieces && len(t.solid.runs) > 0
	if culling {
		t.findFarthest()
	}
	for pieces := t.bin.pieces; len(pieces) > 0; {
		index := t.pieces[pieces[0]].pen
		n := sort.Search(len(pieces), func(i int) bool { return t.pieces[pieces[i]].pen != index })
		t.wetLine(&t.pens[index], pieces[:n], direct, culling)
		if direct {
			t.paintWet()
		} else {
			t.keepInks(&t.pens[index])
		}
		pieces = pieces[n:]
	}
}

func (t *tile) wetLine(pen *pen, pieces []int32, direct, culling bool) {
	const piecesPerLook = 512
	t.strokes.Placed = !direct || pen.color == 0
	soaked := false
	for n, i := range pieces {
		if direct && pen.color != 0 && !soaked && n%piecesPerLook == piecesPerLook-1 {
			soaked = t.findSoaked(max(pen.seen.Alpha, pen.hidden.Alpha))
		}
		if soaked && !pen.headed {
			return
		}
		piece := &t.pieces[i]
		if culling && pen.hiddenHead == 0 && t.buried(piece, pen.seen.Reach) {
			continue
		}
		s := t.aim(piece, pen.seen, pen.head)
		s.Hidden = pen.hidden
		if piece.flare > 0 {
			s.Hidden = headNib(pen.hiddenHead)
		}
		// Where the stroke is before everything, as in a flat plot, no more need be known.
		t.behind = t.behind || t.front > min(piece.a.z, piece.b.z)+t.slack
		t.queueStroke(s)
	}
}

func (t *tile) inView(x, y, z float32) spot {
	return spot{x + 0.5 + float32(t.left), y + 0.5 + float32(t.top), z}
}

// needsNoSorting reports whether the tile's lines can be painted as they come: there is one, all have one colour,
// or each lies wholly on those before it, as in a flat plot.
func (t *tile) needsNoSorting() bool {
	own := t.bin.pieces
	if len(own) == 0 || t.maxDepth > 0 || len(t.bin.dots) > 0 {
		return false
	}
	pens := t.pens[t.pieces[own[0]].pen : t.pieces[own[len(own)-1]].pen+1]
	return stacked(pens) || !slices.ContainsFunc(pens, func(p pen) bool { return p.color == 0 || p.color != pens[0].color })
}

func stacked(pens []pen) bool {
	near := float32(-math.MaxFloat32)
	for i := range pens {
		if pens[i].far < near {
			return false
		}
		near = max(near, pens[i].near)
	}
	return true
}

// keepInks moves what is wet to the lists of its pixels.
func (t *tile) keepInks(pen *pen) {
	t.takeWet(func(p int, k *simd.Ink, lane int) {
		t.addInk(p, ink{spot: t.inView(k.X[lane], k.Y[lane], k.Z[lane]), color: k.Color[lane], alpha: k.Alpha[lane], lift: pen.lift})
	})
}

// addInk drops an ink that lies under a solid one.
func (t *tile) addInk(p int, fresh ink) {
	if !t.inked.has(p) {
		t.inked.add(p)
		t.inkHeads[p], t.inkFloors[p] = 0, -math.MaxFloat32
	}
	if fresh.z+fresh.lift < t.inkFloors[p] {
		return
	}
	if fresh.alpha >= 1 {
		t.inkFloors[p] = fresh.z + fresh.lift
	}
	fresh.next, t.inkHeads[p] = t.inkHeads[p], int32(len(t.inks))
	t.inks = append(t.inks, fresh)
}
