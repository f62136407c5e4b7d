package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A mixer averages the colours in those pixels of a phase portrait within which the phase turns far.
// One sample in each would show it as a slower wave.
type mixer struct {
	function *numeric.Evaluator
	hues     *colormap.Map
	xs, ys   []float64 // the pixels' middles
	pixel    geom.Point
}

// mixFastPhases tries one pixel in each small block off its middle, where the function has the values re and im.
// It mixes the blocks that fail, with those on each side, and returns how many pixels they have.
func (m mixer) mixFastPhases(pixels []byte, re, im []float64) (mixed int) {
	const side = 4
	fast := make([]bool, (len(m.xs)+side-1)/side+2)
	for top := 0; top < len(m.ys); top += side {
		bottom := min(top+side, len(m.ys))
		for block := range len(fast) - 2 {
			i, j := min(block*side+side/2, len(m.xs)-1), (top+bottom)/2
			fast[block+1] = m.turnsFar(i, j, geom.P(re[j*len(m.xs)+i], im[j*len(m.xs)+i]))
		}
		for i := range m.xs {
			for j := top; j < bottom && (fast[i/side] || fast[i/side+1] || fast[i/side+2]); j++ {
				*(*[4]byte)(pixels[4*(j*len(m.xs)+i):]) = m.mean(i, j)
				if fast[i/side+1] {
					mixed++
				}
			}
		}
	}
	return mixed
}

// at returns the function at the kth of some places that are spread over a pixel, in a way that differs from one pixel to the next.
func (m mixer) at(i, j, k int) geom.Point {
	shift := float64(uint32(i*i*7919+j*j*104729+i*j)*2654435761) / (1 << 32)
	_, s := math.Modf(shift + 0.7548776662*float64(k))
	_, t := math.Modf(97*shift + 0.569840291*float64(k))
	w := m.function.AllAt(m.xs[i]+(s-0.5)*m.pixel.X, m.ys[j]+(t-0.5)*m.pixel.Y, 0)
	return geom.P(w[0], w[1])
}

// turnsFar reports whether the phase somewhere in a pixel is over an eighth of a turn from that of its middle.
func (m mixer) turnsFar(i, j int, middle geom.Point) bool {
	for k := range 2 {
		if w := m.at(i, j, k); math.Abs(w.Cross(middle)) > w.Dot(middle) {
			return true
		}
	}
	return false
}

func (m mixer) mean(i, j int) [4]byte {
	const samples = 16
	var r, g, b, shown int
	for k := range samples {
		w := m.at(i, j, k)
		if c := phaseColor(m.hues, w.X, w.Y); c.A > 0 {
			r, g, b, shown = r+int(c.R), g+int(c.G), b+int(c.B), shown+1
		}
	}
	n := max(shown, 1)
	return [4]byte{byte(r / n), byte(g / n), byte(b / n), byte(255 * shown / samples)}
}
