package raster

import "math/bits"

// A pixelSet has a bit for each pixel of a tile.
type pixelSet [tileSize]uint64

func (s *pixelSet) has(p int) bool { return s[p>>6&(tileSize-1)]>>(p&(tileSize-1))&1 != 0 }

func (s *pixelSet) add(p int) { s[p>>6&(tileSize-1)] |= 1 << (p & (tileSize - 1)) }

func (s *pixelSet) each(visit func(p int)) {
	for row, todo := range s {
		eachBit(todo, func(column int) { visit(row*tileSize + column) })
	}
}

func eachBit(set uint64, visit func(bit int)) {
	for ; set != 0; set &= set - 1 {
		visit(bits.TrailingZeros64(set))
	}
}

// dropApron leaves only the tile's own pixels.
func (s *pixelSet) dropApron() {
	s[0], s[tileSize-1] = 0, 0
	for row := range s {
		s[row] &^= 1 | 1<<(tileSize-1)
	}
}

// columns returns a bit for each column of a box of a tile's pixels.
func (a box) columns() uint64 {
	if a.left > a.right {
		return 0
	}
	return ^uint64(0) << (a.left & 63) & (^uint64(0) >> ((63 - a.right) & 63))
}

// A pixelIndex tells without a loop whether a box holds any of a set. Each row at level n is 2ⁿ rows of the set in one.
type pixelIndex [8]pixelSet

func (x *pixelIndex) build(s *pixelSet) {
	x[0] = *s
	for level := 1; 1<<level <= tileSize; level++ {
		for row := range tileSize + 1 - 1<<level {
			x[level][row] = x[level-1][row] | x[level-1][row+1<<(level-1)]
		}
	}
}

// anyIn needs a box that is not empty.
func (x *pixelIndex) anyIn(b box) bool {
	level := (bits.Len32(uint32(b.bottom-b.top+1)) - 1) & 7
	rows := x[level][b.top&63] | x[level][(b.bottom+1-1<<level)&63]
	return rows>>(b.left&63)<<((63+b.left-b.right)&63) != 0
}
