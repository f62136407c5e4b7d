package raster

import (
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

type (
	key   = simd.Key
	place = simd.Place
)

const samplesPerPixel = simd.Samples

// centres holds what is seen at the centre of each pixel.
type centres struct {
	// opaque has the nearest opaque triangle.
	opaque []key
	// layers has depth planes of the translucent triangles before that one, nearest first.
	layers []key
	depth  int
}

// planeSize is not a power of two, which would crowd the layers of a pixel into one set of the cache.
const planeSize = tileArea + simd.Spare

func emptied(keys []key, n int) []key {
	keys = parallel.Resize(keys, n+simd.Spare)[:n]
	clear(keys)
	return keys
}

func (c *centres) layer(i int) []key { return c.layers[i*planeSize:][:tileArea] }

// trim drops the planes that are empty, and reports whether there were any.
func (c *centres) trim() bool {
	for i := range c.depth {
		if !anySeen(c.layer(i)) {
			c.depth = i
			return true
		}
	}
	return false
}

// anySeen needs a whole number of pixels' samples.
func anySeen(keys []key) bool {
	for ; len(keys) >= samplesPerPixel; keys = keys[samplesPerPixel:] {
		if keys[0]|keys[1]|keys[2]|keys[3]|keys[4]|keys[5]|keys[6]|keys[7]|keys[8]|keys[9]|keys[10]|keys[11]|keys[12]|keys[13]|keys[14]|keys[15] != 0 {
			return true
		}
	}
	return false
}

// samples holds what is seen at the samples of the rough pixels. Each pixel has a plane of them
// for the nearest opaque triangle, followed by depth planes for the translucent ones before that.
type samples struct {
	keys  []key
	first [tileArea]int32
	depth int
}

func (s *samples) reset(rough *pixelSet, depth int) {
	n := 0
	rough.each(func(p int) {
		s.first[p] = int32(n)
		n += (1 + depth) * samplesPerPixel
	})
	s.keys, s.depth = emptied(s.keys, n), depth
}

func (s *samples) plane(p, i int) *[samplesPerPixel]key {
	return (*[samplesPerPixel]key)(s.keys[int(s.first[p])+i*samplesPerPixel:])
}

// layersAt returns the number of translucent planes of pixel p that are in use.
func (s *samples) layersAt(p int) int {
	n := 0
	for n < s.depth && anySeen(s.plane(p, n+1)[:]) {
		n++
	}
	return n
}

// full reports whether any pixel uses its last plane.
func (s *samples) full() bool {
	for i := s.depth * samplesPerPixel; i < len(s.keys); i += (1 + s.depth) * samplesPerPixel {
		if anySeen(s.keys[i:][:samplesPerPixel]) {
			return true
		}
	}
	return false
}
