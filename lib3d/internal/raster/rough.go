package raster

// markOutlines marks as rough the pixels in which an outline may be in sight.
func (t *tile) markOutlines() {
	if len(t.order) == 0 {
		for i := range t.runs {
			t.markOutline(&t.runs[i])
		}
		return
	}
	t.findFloor(&t.centres, 0)
	for i := range t.order {
		e := &t.order[i]
		if newKey(e.ahead+2*t.slack, 0) < t.lowest {
			return
		}
		b := e.pixels()
		around := box{max(b.left-1, 0), max(b.top-1, 0), min(b.right+1, tileSize-1), min(b.bottom+1, tileSize-1)}
		if t.aboveFloor(newKey(e.key.nearness()+2*t.slack, 0), around) && !t.allRough(b) {
			t.markOutline(&t.runs[e.key.id()])
		}
	}
}

func (t *tile) allRough(pixels box) bool {
	columns := pixels.columns()
	for row := pixels.top; row <= pixels.bottom; row++ {
		if columns&^t.rough[row] != 0 {
			return false
		}
	}
	return true
}

// markOutline marks as rough the pixels crossed by a run's edges that join two vertices of the outline.
func (t *tile) markOutline(r *run) {
	s := &t.surfaces[r.surface]
	if !s.outlineGrid.anyMarked(r.bounds) {
		return
	}
	outline := s.outline
	for n := range r.length {
		corners := &s.Triangles[r.first+n]
		i, j, k := corners[0], corners[1], corners[2]
		if outline[i]|outline[j] == 0 {
			continue
		}
		for _, e := range [3][2]int32{{i, j}, {j, k}, {k, i}} {
			if outline[e[0]] != 0 && outline[e[1]] != 0 {
				t.markEdge(&s.vertices[e[0]], &s.vertices[e[1]])
			}
		}
	}
}

func (t *tile) markEdge(a, b *vertex) {
	if a.y > b.y {
		a, b = b, a
	}
	pixels := t.local(boundsOf(a, b, b).touched())
	if pixels.empty() {
		return
	}
	slope := float64(b.x-a.x) / float64(b.y-a.y)
	from := a.x
	// An edge is out of sight where the surface is well in front of it all round a pixel.
	cover := newKey(t.nearestOn(a, b).nearness()+2*t.slack, 0)
	for row := pixels.top; row <= pixels.bottom; row++ {
		centre, to := (t.top+row)<<subpixelBits, b.x
		if top := centre - subpixels/2; top > a.y {
			from = a.x + int32(slope*float64(top-a.y))
		}
		if bottom := centre + subpixels/2; bottom < b.y {
			to = a.x + int32(slope*float64(bottom-a.y))
		}
		crossed := t.local(box{left: min(from, to), right: max(from, to)}.touched()).columns()
		eachBit(crossed&^t.rough[row], func(column int) {
			if p := int(row)*tileSize + column; t.farthestAround(p) < cover {
				t.rough.add(p)
			}
		})
	}
}

// farthestAround returns the farthest of what is seen at pixel p and its four neighbours in the tile.
func (t *tile) farthestAround(p int) key {
	seen, column := t.centres.opaque, p%tileSize
	return min(seen[p], seen[p-min(column, 1)], seen[p+min(tileSize-1-column, 1)], seen[max(p-tileSize, column)], seen[min(p+tileSize, tileArea-tileSize+column)])
}

// contrast is the step in a channel, from 0 to 255, that is smoothed. It is a power of two.
const contrast = 8

// markContrasts marks as rough the pixels in a box whose colour breaks with the trend of their neighbours'.
// That finds creases and the lines where surfaces cross, which are on no outline. A break beside
// a pixel that is already rough is taken to be that outline's.
func (t *tile) markContrasts(pixels box) {
	left, right := max(int(pixels.left), 1), min(int(pixels.right), tileInner)
	outline := t.rough
	for row := max(int(pixels.top), 1); row <= min(int(pixels.bottom), tileInner); row++ {
		explained := outline[row-1] | outline[row]<<1 | outline[row] | outline[row]>>1 | outline[row+1]
		eachBit(findBreaks(&t.colors, row*tileSize+left, row*tileSize+right)&^explained, func(column int) {
			if p := row*tileSize + column; !t.plain(p) {
				t.rough.add(p)
			}
		})
	}
}

// findBreaks returns the columns of the pixels from first to last, on one row, whose four neighbours
// do not add up to four times their own colour.
func findBreaks(colors *[tileArea]uint32, first, last int) (columns uint64) {
	const everyChannel = 0x0001000100010001
	at := func(p int) uint64 { return spread(colors[p&(tileArea-1)]) }
	before, here := at(first-1), at(first)
	for p := first; p <= last; p++ {
		after := at(p + 1)
		if (before+after+at(p-tileSize)+at(p+tileSize)+contrast*everyChannel-4*here)&^((2*contrast-1)*everyChannel) != 0 {
			columns |= 1 << (p & (tileSize - 1))
		}
		before, here = here, after
	}
	return columns
}

// plain reports whether more samples would show nothing new in pixel p, since it and its neighbours all show
// the backdrop, or all the same triangle.
func (t *tile) plain(p int) bool {
	own := t.centres.opaque[p]
	for _, q := range [...]int{p, p - 1, p + 1, p - tileSize, p + tileSize} {
		if k := t.centres.opaque[q]; t.centres.head(q) != 0 || (k == 0) != (own == 0) || k.id() != own.id() {
			return false
		}
	}
	return own == 0 || !t.surfaceAt(own.id()).banded
}
