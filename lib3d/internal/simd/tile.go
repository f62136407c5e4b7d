package simd

import "math"

const (
	// A tile is a square of pixels whose rows fit in a word of bits.
	Side = 64
	Area = Side * Side
	// Samples is the number of samples in a pixel that has any.
	Samples = 16
	// Vertices are snapped to a grid of this many bits within a pixel.
	SubpixelBits = 12
	// A tile's cells are blocks of pixels that can be passed over whole.
	CellWidth, CellHeight = 4, 8
)

// A Key is a nearness and a number in one word, so that the greater key is the nearer thing,
// or the later of two that are equally near. Zero is nothing.
// Read as float64s, keys are positive numbers in the same order, and so one instruction picks the nearer.
type Key uint64

// Closed is nearer than anything.
const Closed Key = 0x7fe << 52

// NewKey drops the last bit of the nearness.
func NewKey(nearness float32, id uint32) Key {
	b := math.Float32bits(nearness)
	return Key((b^(uint32(int32(b)>>31)|1<<31))>>1)<<32 | Key(id)
}

// ID returns the number.
func (k Key) ID() uint32 { return uint32(k) }

// Nearness returns the nearness.
func (k Key) Nearness() float32 {
	b := uint32(k>>32) << 1
	return math.Float32frombits(b ^ (uint32(int32(^b)>>31) | 1<<31))
}

// A Place is a point of a tile: x in the low half and y in the high one, in 32nds of a pixel from the first pixel's centre.
type Place int32

const (
	placeBits = 5
	// placeShift keeps the x of the first column's samples from being negative.
	placeShift = 1 << (placeBits - 1)
	// PixelRight and PixelDown are the steps to the next pixel.
	PixelRight Place = 1 << placeBits
	PixelDown  Place = PixelRight << 16
)

// Centre returns the centre of pixel p.
func Centre(p int) Place {
	return Place(p&(Side-1))*PixelRight + Place(p>>6)*PixelDown + placeShift + placeShift<<16
}

// Sample returns sample i of the pixel with this centre.
func (p Place) Sample(i int) Place {
	cell := &sampleCells[i&(Samples-1)]
	return p + Place(2*cell[0]+1-Samples) + Place(2*cell[1]+1-Samples)<<16
}

// Pixel returns the pixel that holds the place.
func (p Place) Pixel() int { return int(p>>placeBits&(Side-1) | p>>(16+placeBits-6)&(Area-Side)) }

// XY returns the place in pixels.
func (p Place) XY() (x, y float32) {
	return mul(float32(p&0xffff-placeShift), 1.0/(1<<placeBits)), mul(float32(p>>16-placeShift), 1.0/(1<<placeBits))
}

func (p Place) subpixels() (x, y float32) {
	const finer = SubpixelBits - placeBits
	return float32((p&0xffff - placeShift) << finer), float32((p>>16 - placeShift) << finer)
}

// sampleCells holds the column and row of each sample on a 16 × 16 grid, nearest the centre first.
// No two share a column or a row, so nearly level and nearly upright edges get all 16 steps.
var sampleCells = [Samples][2]int32{
	{9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
	{6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0},
}

// sampleOffsets holds the x and the y of the samples, in pixels from the centre.
var sampleOffsets = func() (offsets [2][Samples]float32) {
	for i := range Samples {
		offsets[0][i], offsets[1][i] = Centre(0).Sample(i).XY()
	}
	return offsets
}()

// Cells holds a key for each cell of a tile, by column and then by row.
type Cells [Side / CellWidth][Side / CellHeight]Key

// Raise lifts each cell to the farthest key of its pixels, if that is nearer.
func (c *Cells) Raise(keys *[Area]Key) {
	if useVectors {
		raiseAVX2(c, keys)
		return
	}
	for column := range c {
		for band := range c[column] {
			farthest := Closed
			for row := range CellHeight {
				k := keys[(band*CellHeight+row)*Side+column*CellWidth:][:CellWidth]
				farthest = min(farthest, k[0], k[1], k[2], k[3])
			}
			c[column][band] = max(c[column][band], farthest)
		}
	}
}

// Collect lists the number and the place of each key that is not zero in the rows from top to bottom, and returns how many there are.
func Collect(ids *[Area + Lanes]uint32, places *[Area + Lanes]Place, keys *[Area]Key, top, bottom int) int {
	rows := keys[top*Side : (bottom+1)*Side]
	if useVectors {
		return collectAVX2(ids, places, rows, int32(Centre(top*Side)))
	}
	var n uint
	for row := top; row <= bottom; row++ {
		place := Centre(row * Side)
		for _, k := range (*[Side]Key)(keys[row*Side:]) {
			if k != 0 {
				ids[n%Area], places[n%Area] = k.ID(), place
				n++
			}
			place += PixelRight
		}
	}
	return int(n)
}

// Contrast is the step in a channel, from 0 to 255, that FindBreaks finds. It is a power of two.
const Contrast = 8

// FindBreaks sets the bits of the pixels whose four neighbours do not add up to four times their own colour,
// in the rows from top to bottom. Those must not be the first or the last, and the outer columns mean nothing.
func FindBreaks(breaks *[Side]uint64, colors *[Area]uint32, top, bottom int) {
	rows, around := breaks[top:bottom+1], colors[(top-1)*Side:(bottom+2)*Side]
	if useVectors {
		findBreaksAVX2(rows, around)
		return
	}
	for i := range rows {
		three, columns := (*[3 * Side]uint32)(around[i*Side:]), uint64(0)
		before, here := spread(three[Side-1]), spread(three[Side])
		for p := Side; p < 2*Side; p++ {
			after := spread(three[p+1])
			off := (before + after + spread(three[p-Side]) + spread(three[p+Side]) + Contrast*everyChannel - 4*here) &^ ((2*Contrast - 1) * everyChannel)
			columns = columns>>1 | (off|-off)&(1<<63)
			before, here = here, after
		}
		rows[i] = columns
	}
}
