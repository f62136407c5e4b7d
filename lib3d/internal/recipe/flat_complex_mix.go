package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// mixFastPhases averages the colours in those pixels within which the phase turns far, since one sample in each would show
// a slower wave. It tries one pixel of each block that is not smooth, mixes the blocks that fail with those on each side,
// and returns how many pixels the former have.
func (p *painter) mixFastPhases() (mixed int) {
	columns := blocksIn(len(p.xs))
	fast := make([]bool, columns+2)
	for top := 0; top < len(p.ys); top += blockSide {
		bottom := min(top+blockSide, len(p.ys))
		for block, done := range p.done[top/blockSide*columns:][:columns] {
			fast[block+1] = !done && p.turnsFar(min(block*blockSide+blockSide/2, len(p.xs)-1), (top+bottom)/2)
		}
		for block := range columns {
			if !fast[block] && !fast[block+1] && !fast[block+2] {
				continue
			}
			left, right := block*blockSide, min((block+1)*blockSide, len(p.xs))
			for k := range (right - left) * (bottom - top) {
				i, j := left+k%(right-left), top+k/(right-left)
				p.set(i, j, p.mean(i, j))
			}
			if fast[block+1] {
				mixed += (right - left) * (bottom - top)
			}
		}
	}
	return mixed
}

// at returns the function at the kth of some places that are spread over a pixel, in a way that differs from one pixel to the next.
func (p *painter) at(i, j, k int) geom.Point {
	shift := float64(uint32(i*i*7919+j*j*104729+i*j)*2654435761) / (1 << 32)
	_, s := math.Modf(shift + 0.7548776662*float64(k))
	_, t := math.Modf(97*shift + 0.569840291*float64(k))
	w := p.function.AllAt(p.xs[i]+(s-0.5)*p.pixel.X, p.ys[j]+(t-0.5)*p.pixel.Y, 0)
	return geom.P(w[0], w[1])
}

// turnsFar reports whether the phase somewhere in a pixel is over an eighth of a turn from that of its middle.
func (p *painter) turnsFar(i, j int) bool {
	parts := p.function.AllAt(p.xs[i], p.ys[j], 0)
	middle := geom.P(parts[0], parts[1])
	for k := range 2 {
		if w := p.at(i, j, k); math.Abs(w.Cross(middle)) > w.Dot(middle) {
			return true
		}
	}
	return false
}

func (p *painter) mean(i, j int) uint32 {
	const samples, alternate = 16, 0x00ff00ff
	var even, odd uint32
	for k := range samples {
		w := p.at(i, j, k)
		c := p.hues.colorOf(w.X, w.Y)
		even, odd = even+c&alternate, odd+c>>8&alternate
	}
	return even/samples&alternate | odd/samples&alternate<<8
}
