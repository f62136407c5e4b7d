package raster

import "sync/atomic"

// foldOutline adds the other parts' sums for some vertices to the surface's own, and notes where those on the outline are.
func (s *surface) foldOutline(others []part, start, end int) {
	outline := s.outline[start:end]
	for _, p := range others {
		for i, sum := range p.outline[start:end] {
			outline[i] += sum
		}
	}
	for i, sum := range outline {
		if sum != 0 {
			s.outlineGrid.mark(&s.vertices[start+i])
		}
	}
}

// An outlineGrid tells roughly where on the picture the vertices of an outline are. It repeats every
// 512 pixels, since a false alarm only costs a look at the run's triangles.
type outlineGrid [128][2]uint64

const outlineCellBits = subpixelBits + 2

func (g *outlineGrid) mark(v *vertex) {
	column := v.X >> outlineCellBits
	if word, bit := &g[v.Y>>outlineCellBits&127][column>>6&1], uint64(1)<<(column&63); atomic.LoadUint64(word)&bit == 0 {
		atomic.OrUint64(word, bit)
	}
}

func (g *outlineGrid) anyMarked(bounds box) bool {
	if bounds.extent() > maxRunExtent {
		return true
	}
	left := bounds.left >> outlineCellBits
	var marked uint64
	for row := bounds.top >> outlineCellBits; row <= bounds.bottom>>outlineCellBits; row++ {
		words := &g[row&127]
		marked |= words[left>>6&1]>>(left&63) | words[^left>>6&1]<<1<<(^left&63)
	}
	return marked<<((63-(bounds.right>>outlineCellBits-left))&63) != 0
}
