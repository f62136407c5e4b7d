package raster

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

type (
	key   = simd.Key
	place = simd.Place
)

const samplesPerPixel = simd.Samples

// samples holds what is seen at each of some places.
type samples struct {
	// opaque has the nearest opaque triangle.
	opaque []key
	// layers has depth planes, each as long as opaque, of the translucent triangles before that one, nearest first.
	layers []key
	depth  int
}

// reset empties n places, with room for some layers at each.
func (s *samples) reset(n, depth int) {
	s.opaque, s.layers, s.depth = emptied(s.opaque, n), emptied(s.layers, n*depth), depth
}

func emptied(keys []key, n int) []key {
	keys = parallel.Resize(keys, n+simd.Spare)[:n]
	clear(keys)
	return keys
}

func (s *samples) layer(i int) []key { return s.layers[i*len(s.opaque):][:len(s.opaque)] }

// trim drops the planes that are empty, and reports whether there were any.
func (s *samples) trim() bool {
	for i := range s.depth {
		if !slices.ContainsFunc(s.layer(i), func(k key) bool { return k != 0 }) {
			s.depth = i
			return true
		}
	}
	return false
}
