package raster

import (
	"example.com/lib3d-kernel/lib3d/internal/simd"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// markOutlines marks as rough the pixels in which an outline may be in sight.
func (t *tile) markOutlines(g *group) {
	if len(g.order) == 0 {
		for i := range g.runs {
			t.markOutline(&g.runs[i])
		}
		return
	}
	t.cells.Raise((*[tileArea]key)(t.centres.opaque))
	lowest := t.lowestCell()
	for i := range g.order {
		e := &g.order[i]
		if simd.NewKey(e.ahead+2*t.slack, 0) < lowest {
			return
		}
		b := e.pixels()
		around := box{max(b.left-1, 0), max(b.top-1, 0), min(b.right+1, tileSize-1), min(b.bottom+1, tileSize-1)}
		if t.aboveCells(simd.NewKey(e.key.Nearness()+2*t.slack, 0), around) && !t.allRough(b) {
			t.markOutline(&g.runs[e.key.ID()])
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
	outline, large := s.outline, r.large()
	for n := range r.length {
		corners := &s.Triangles[r.first+n]
		i, j, k := corners[0], corners[1], corners[2]
		if outline[i]|outline[j] == 0 {
			continue
		}
		for _, e := range [3][2]int32{{i, j}, {j, k}, {k, i}} {
			if outline[e[0]] != 0 && outline[e[1]] != 0 && !(large && s.isPassed(r.first+n, e[0], e[1])) {
				t.markEdge(&s.vertices[e[0]], &s.vertices[e[1]])
			}
		}
	}
}

// isPassed reports whether an edge of triangle n needs no marking, since it is shared with the triangle that makes a pair with n.
// It is then the diagonal of a face, or else a fold, which the first of the two marks.
func (s *surface) isPassed(n uint32, from, to int32) bool {
	other := n ^ 1
	if int(other) == len(s.Triangles) || !hasSide(&s.Triangles[other], to, from) {
		return false
	}
	a, b, c := s.corners(other)
	if boundsOf(a, b, c).left == unplaced {
		return false
	}
	return other < n || doubleArea(a, b, c)^doubleArea(s.corners(n)) >= 0
}

func hasSide(t *mesh.Triangle, from, to int32) bool {
	return t[0] == from && t[1] == to || t[1] == from && t[2] == to || t[2] == from && t[0] == to
}

func (t *tile) markEdge(a, b *vertex) {
	if a.Y > b.Y {
		a, b = b, a
	}
	pixels := t.local(boundsOf(a, b, b).touched())
	if pixels.empty() {
		return
	}
	slope := float64(b.X-a.X) / float64(b.Y-a.Y)
	from := a.X
	// An edge is out of sight where the surface is well in front of it all round a pixel.
	cover := simd.NewKey(t.nearestOn(a, b).Nearness()+2*t.slack, 0)
	for row := pixels.top; row <= pixels.bottom; row++ {
		centre, to := (t.top+row)<<subpixelBits, b.X
		if top := centre - subpixels/2; top > a.Y {
			from = a.X + int32(slope*float64(top-a.Y))
		}
		if bottom := centre + subpixels/2; bottom < b.Y {
			to = a.X + int32(slope*float64(bottom-a.Y))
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

// markContrasts marks as rough the pixels in a box whose colour breaks with the trend of their neighbours'.
// That finds creases and the lines where surfaces cross, which are on no outline. A break beside
// a pixel that is already rough is taken to be that outline's.
func (t *tile) markContrasts(pixels box) {
	top, bottom := max(int(pixels.top), 1), min(int(pixels.bottom), tileInner)
	if top > bottom {
		return
	}
	outline, columns := &t.rough, box{left: max(pixels.left, 1), right: min(pixels.right, tileInner)}.columns()
	var breaks pixelSet
	findBreaks := func(colors *[tileArea]uint32) *pixelSet {
		simd.FindBreaks((*[tileSize]uint64)(&breaks), colors, top, bottom)
		return &breaks
	}
	doubtful := *findBreaks(&t.colors)
	for row := top; row <= bottom; row++ {
		doubtful[row] &= columns &^ (outline[row-1] | outline[row]<<1 | outline[row] | outline[row]>>1 | outline[row+1])
	}
	// The backdrop shows through the layers, so a break counts only if one of them has it, or the opaque surfaces do.
	for i := 0; i < len(t.veils) && doubtful != (pixelSet{}); i++ {
		for row, own := range findBreaks(&t.veils[i]) {
			t.rough[row], doubtful[row] = t.rough[row]|doubtful[row]&own, doubtful[row]&^own
		}
	}
	if len(t.solid.runs) > 0 {
		doubtful.each(func(p int) {
			if !t.plain(p) {
				t.rough.add(p)
			}
		})
	}
}

// plain reports whether more samples would show nothing new that is opaque in pixel p, since it and its
// neighbours all show the backdrop, or all the same triangle.
func (t *tile) plain(p int) bool {
	own := t.centres.opaque[p]
	for _, q := range [...]int{p - 1, p + 1, p - tileSize, p + tileSize} {
		if k := t.centres.opaque[q]; (k == 0) != (own == 0) || k.ID() != own.ID() {
			return false
		}
	}
	return own == 0 || !t.surfaceAt(own.ID()).banded
}
