package raster

import "math"

// A key is a nearness and a number in one word, so that the greater key is the nearer thing,
// or the later of two that are equally near. Zero is nothing.
type key uint64

func newKey(nearness float32, id uint32) key {
	b := math.Float32bits(nearness)
	return key(b^(uint32(int32(b)>>31)|1<<31))<<32 | key(id)
}

func (k key) id() uint32 { return uint32(k) }

func (k key) nearness() float32 {
	b := uint32(k >> 32)
	return math.Float32frombits(b ^ (uint32(int32(^b)>>31) | 1<<31))
}

// A layer is a translucent triangle at a sample, in a list of them.
type layer struct {
	key   key
	next  int32
	shade int32 // into the tile's shades
}

// samples holds what is seen at each of some places.
type samples struct {
	// opaque has the nearest opaque triangle.
	opaque []key
	// heads has the start of the list of translucent layers before that one, or 0. It is empty in a tile with none.
	heads []int32
}

func (s *samples) reset(n int, translucent bool) {
	s.opaque, s.heads = s.opaque[:0], s.heads[:0]
	clear(take(&s.opaque, n))
	if translucent {
		clear(take(&s.heads, n))
	}
}

func (s *samples) head(i int) int32 {
	if i < len(s.heads) {
		return s.heads[i]
	}
	return 0
}

// addLayer puts a translucent triangle on sample i. It gets the colour that was last asked for.
func (t *tile) addLayer(s *samples, i int, k key) {
	t.layers = append(t.layers, layer{k, s.heads[i], int32(len(t.requests) - 1)})
	s.heads[i] = int32(len(t.layers) - 1)
}

// addCentreLayer puts a translucent triangle on the centre of pixel p, unless it is hidden there.
func (t *tile) addCentreLayer(p int, k key) {
	if k > t.centres.opaque[p] {
		x, y := t.centre(p)
		t.request(k, x, y)
		t.addLayer(&t.centres, p, k)
	}
}

const (
	samplesPerPixel = 16
	cellBits        = subpixelBits - 4
	cellSize        = 1 << cellBits
)

// sampleOffsets holds the places of a rough pixel's samples, in subpixels from its centre, nearest first.
// No two share a column or a row of a 16 × 16 grid, so nearly level and nearly upright edges get all 16 steps.
//
// samplesBefore holds, for x and for y, the set of the samples in the first n columns or rows.
var sampleOffsets, samplesBefore = func() (offsets [samplesPerPixel]struct{ x, y int64 }, before [2][samplesPerPixel + 1]uint32) {
	for i, cell := range [samplesPerPixel][2]int64{
		{9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
		{6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0},
	} {
		offsets[i].x, offsets[i].y = cell[0]*cellSize+(cellSize-subpixels)/2, cell[1]*cellSize+(cellSize-subpixels)/2
		for axis, place := range cell {
			for n := place + 1; n <= samplesPerPixel; n++ {
				before[axis][n] |= 1 << i
			}
		}
	}
	return offsets, before
}()

// sampleAt returns the subpixel of sample i of the pixel whose centre is (x, y).
func sampleAt(i int, x, y int32) (int32, int32) {
	offset := &sampleOffsets[i&(samplesPerPixel-1)]
	return x + int32(offset.x), y + int32(offset.y)
}

// samplesIn returns the set of the samples of the pixel at (x, y) that are within bounds.
func samplesIn(bounds box, x, y int32) uint32 {
	upTo := func(axis int, place int32) uint32 {
		// This clamps the count of cells from 0 to 16, in a way that the compiler cannot turn into branches.
		cells := (place + (subpixels+cellSize)/2) >> cellBits
		cells = cells&^(cells>>31) - samplesPerPixel
		return samplesBefore[axis][cells&(cells>>31)+samplesPerPixel]
	}
	return upTo(0, bounds.right-x) &^ upTo(0, bounds.left-1-x) & upTo(1, bounds.bottom-y) &^ upTo(1, bounds.top-1-y)
}
