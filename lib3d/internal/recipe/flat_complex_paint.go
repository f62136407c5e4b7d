package recipe

import (
	"encoding/binary"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// blockSide is the pixels along a block of a phase portrait, which is painted in one way throughout.
const blockSide = 4

// A painter colours a band of a phase portrait's rows.
type painter struct {
	function *numeric.Evaluator
	hues     *hueTable
	xs, ys   []float64 // the pixels' middles
	pixel    geom.Point
	pixels   []byte
	// done has, row by row, the blocks that have been painted from the function at their corners.
	done []bool
	// These are only memory.
	corners []polar
	in, out [2][]float64
}

var painters parallel.Pool[painter]

func blocksIn(pixels int) int { return (pixels + blockSide - 1) / blockSide }

func (p *painter) set(i, j int, c uint32) {
	binary.LittleEndian.PutUint32(p.pixels[4*(j*len(p.xs)+i):], c)
}

// outputs returns room for the parts of some values.
func (p *painter) outputs(count int) [][]float64 {
	p.out = [2][]float64{parallel.Resize(p.out[0], count), parallel.Resize(p.out[1], count)}
	return p.out[:]
}

// paintEach paints the pixels that are left from the function at the middle of each.
func (p *painter) paintEach() error {
	columns := blocksIn(len(p.xs))
	eachLeft := func(visit func(i, j int)) {
		for j := range p.ys {
			for block, done := range p.done[j/blockSide*columns:][:columns] {
				for i := block * blockSide; !done && i < min((block+1)*blockSide, len(p.xs)); i++ {
					visit(i, j)
				}
			}
		}
	}
	xs, ys := p.in[0][:0], p.in[1][:0]
	eachLeft(func(i, j int) { xs, ys = append(xs, p.xs[i]), append(ys, p.ys[j]) })
	p.in = [2][]float64{xs, ys}
	var err error
	if out := p.outputs(len(xs)); len(xs) == len(p.xs)*len(p.ys) {
		err = p.function.Grid(p.xs, p.ys, 0, out)
	} else if len(xs) > 0 {
		err = p.function.Batch(p.in[:], out)
	}
	k := 0
	eachLeft(func(i, j int) {
		p.set(i, j, p.hues.colorOf(p.out[0][k], p.out[1][k]))
		k++
	})
	return err
}

// paintSmooth paints the blocks across which an analytic function's modulus and phase are as good as straight. Nothing
// can hide between their corners, as it could in another function: a pole or a zero bends the values far round it.
func (p *painter) paintSmooth() error {
	columns, rows := blocksIn(len(p.xs)), blocksIn(len(p.ys))
	steps := func(room []float64, first, step float64, blocks int) []float64 {
		for k := -1; k <= blocks+1; k++ {
			room = append(room, first+float64(k*blockSide)*step)
		}
		return room
	}
	p.in = [2][]float64{steps(p.in[0][:0], p.xs[0], p.pixel.X, columns), steps(p.in[1][:0], p.ys[0], -p.pixel.Y, rows)}
	stride, count := len(p.in[0]), len(p.in[0])*len(p.in[1])
	if err := p.function.Grid(p.in[0], p.in[1], 0, p.outputs(count)); err != nil {
		return err
	}
	corners := parallel.Resize(p.corners, count)
	p.corners = corners
	for k := range corners {
		corners[k] = polarOf(p.out[0][k], p.out[1][k])
	}
	for k := stride; k < count-stride; k++ {
		corners[k].straight = corners[k].isBetween(corners[k-1], corners[k+1], corners[k-stride], corners[k+stride], p.pixel.X/p.pixel.Y)
	}
	for row := range rows {
		upper, lower := corners[(row+1)*stride+1:], corners[(row+2)*stride+1:]
		for column := range columns {
			if upper[column].straight && upper[column+1].straight && lower[column].straight && lower[column+1].straight {
				p.blend(column*blockSide, row*blockSide, upper[column], upper[column+1], lower[column], lower[column+1])
				p.done[row*columns+column] = true
			}
		}
	}
	return nil
}

// blend paints a block from its upper and lower corners.
func (p *painter) blend(left, top int, a, b, c, d polar) {
	downA, downB := a.stepTo(c), b.stepTo(d)
	for j := top; j < min(top+blockSide, len(p.ys)); j++ {
		at, across := a, a.stepTo(b)
		for i := left; i < min(left+blockSide, len(p.xs)); i++ {
			p.set(i, j, p.hues.color(at))
			at = at.plus(across)
		}
		a, b = a.plus(downA), b.plus(downB)
	}
}

// A polar is a complex number.
type polar struct {
	modulus  float64
	phase    int32 // whose range is one turn, so that differences wrap round
	straight bool
}

const wholeTurn = 1 << 32

func polarOf(re, im float64) polar {
	modulus := math.Sqrt(re*re + im*im)
	if !(modulus > 1e-150 && modulus < 1e150) {
		modulus = math.Hypot(re, im)
	}
	if !(modulus > 0 && modulus <= math.MaxFloat64) {
		return polar{modulus: modulus}
	}
	return polar{modulus: modulus, phase: int32(int64(turns(re/modulus, im/modulus) * wholeTurn))}
}

// turns returns the angle of a unit vector, in whole turns, to within a fiftieth of the step between two hues.
func turns(x, y float64) float64 {
	// An odd polynomial in the sine of the angle from the nearest diagonal, which is at most an eighth of a turn.
	sine := (math.Abs(y) - math.Abs(x)) * (math.Sqrt2 / 2)
	square := sine * sine
	fromAxis := 0.125 + sine*(1.00087+square*(0.1505+square*0.1385))*(1/(2*math.Pi))
	return math.Copysign(0.25-math.Copysign(0.25-fromAxis, x), y)
}

// stepTo returns the change over one pixel on the way to the next corner.
func (w polar) stepTo(next polar) polar {
	return polar{modulus: (next.modulus - w.modulus) / blockSide, phase: (next.phase - w.phase) / blockSide}
}

func (w polar) plus(step polar) polar {
	return polar{modulus: w.modulus + step.modulus, phase: w.phase + step.phase}
}

// isBetween reports whether straight lines from w to its neighbours would move no ring by an eighth of a pixel, and change no hue by a quarter of a step.
// The phase turns along each axis as the modulus grows along the other, which shows a turn that keeps step with the corners.
func (w polar) isBetween(left, right, above, below polar, aspect float64) bool {
	across, down := math.Abs(right.modulus-left.modulus), math.Abs(below.modulus-above.modulus)
	bend := math.Abs(left.modulus+right.modulus-2*w.modulus) + math.Abs(above.modulus+below.modulus-2*w.modulus)
	turning := func(a, b polar) float64 { return math.Abs(float64(a.phase + b.phase - 2*w.phase)) }
	return w.modulus > 1e-300 && across/aspect+down*aspect < w.modulus && bend <= (across+down)/8 &&
		turning(left, right)+turning(above, below) < wholeTurn/128
}

// A hueTable has the colours of the phases, with 16 bits for each of red, green and blue.
type hueTable [256]uint64

func newHueTable() *hueTable {
	table := new(hueTable)
	for k, c := range colormap.Phase().Colors {
		table[k] = uint64(c.R) | uint64(c.B)<<16 | uint64(c.G)<<32
	}
	return table
}

// color returns the bytes of a pixel, lowest first. It darkens the hue just past each power of two, so that the rings close in on zeros and poles.
func (t *hueTable) color(w polar) uint32 {
	hue := t[uint8((uint64(uint32(w.phase)+wholeTurn/2)*255+wholeTurn/2)>>32)]
	const leadingBits = 46 // leaves six of the mantissa
	levels := (hue*(192+math.Float64bits(w.modulus)>>leadingBits&63) + 0x80_0080_0080) >> 8 & 0xff_00ff_00ff
	return uint32(levels|levels>>24) | opaqueBlack
}

const opaqueBlack = 0xff << 24

// colorOf is clear where the function is undefined; where that is too large or small for a phase, it is white or black.
func (t *hueTable) colorOf(re, im float64) uint32 {
	switch w := polarOf(re, im); {
	case math.IsNaN(w.modulus):
		return 0
	case math.IsInf(w.modulus, 1):
		return math.MaxUint32
	case w.modulus == 0:
		return opaqueBlack
	default:
		return t.color(w)
	}
}
