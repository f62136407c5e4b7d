package raster

import (
	"context"
	"image"
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

const (
	maxRunLength = 32
	// maxRunExtent keeps a run within few tiles, in subpixels.
	maxRunExtent = 24 * subpixels
	// maxParts bounds the workers that share one mesh, since each needs a sum for every vertex.
	maxParts = 4
	// trianglesPerPart is enough work to be worth a worker's while.
	trianglesPerPart = 1 << 13
)

// A run is consecutive triangles that lie close together on the picture. Binning runs, not
// triangles, keeps the bins small when triangles are far smaller than tiles.
type run struct {
	surface, first, length uint32
	// centred has a bit for each triangle whose bounds hold the centre of a pixel.
	centred uint32
	// bounds is in subpixels.
	bounds box
	// A large run's nearness at the subpixel row y is at most top + rise·(y − bounds.top).
	top, rise float32
}

func (r *run) large() bool { return r.bounds.extent() > maxRunExtent }

// A box is a rectangle that includes all its edges.
type box struct{ left, top, right, bottom int32 }

func boundsOf(a, b, c *vertex) box {
	return box{min(a.X, b.X, c.X), min(a.Y, b.Y, c.Y), max(a.X, b.X, c.X), max(a.Y, b.Y, c.Y)}
}

func (a box) union(b box) box {
	return box{min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)}
}

func (a box) extent() int32 { return max(a.right-a.left, a.bottom-a.top) }

func (a box) empty() bool { return (a.right-a.left)|(a.bottom-a.top) < 0 }

// centres converts subpixels to the pixels whose centres are in the box.
func (a box) centres() box {
	return box{(a.left + subpixels - 1) >> subpixelBits, (a.top + subpixels - 1) >> subpixelBits, a.right >> subpixelBits, a.bottom >> subpixelBits}
}

// touched converts subpixels to the pixels that have any part in the box.
func (a box) touched() box {
	const half = subpixels / 2
	return box{(a.left + half) >> subpixelBits, (a.top + half) >> subpixelBits, (a.right + half) >> subpixelBits, (a.bottom + half) >> subpixelBits}
}

// A part is one worker's share of binning a mesh.
type part struct {
	runs    []run
	outline []uint32
}

// binSurface sorts the triangles of a surface into the bins, and finds its outline.
func (v *view) binSurface(ctx context.Context, index int) error {
	s := &v.surfaces[index]
	n := len(s.Triangles)
	parts := v.parts[:min(1+n/trianglesPerPart, parallel.Workers(), maxParts)]
	err := parallel.For(ctx, len(parts), func(i int) {
		outline := s.outline
		if i > 0 {
			parts[i].outline = parallel.Resize(parts[i].outline, len(outline))
			outline = parts[i].outline
		}
		clear(outline)
		parts[i].runs = s.scan(parts[i].runs[:0], outline, n*i/len(parts), n*(i+1)/len(parts))
	})
	if err != nil {
		return err
	}
	const verticesPerFold = 1 << 16
	return parallel.Ranges(ctx, len(s.outline), verticesPerFold, func(start, end int) {
		// Binning is one job, which goes with the first share of the folding.
		if start == 0 {
			v.binRuns(parts, index)
		}
		s.foldOutline(parts[1:], start, end)
	})
}

func (v *view) binRuns(parts []part, index int) {
	for _, p := range parts {
		v.allRuns = slices.Grow(v.allRuns, len(p.runs))
		for _, r := range p.runs {
			r.surface = uint32(index)
			pixels := r.bounds.touched()
			for b := range v.binsOver(image.Rect(int(pixels.left), int(pixels.top), int(pixels.right)+1, int(pixels.bottom)+1)) {
				b.runs = append(b.runs, int32(len(v.allRuns)))
			}
			v.allRuns = append(v.allRuns, r)
		}
	}
}

// scan groups the triangles from start to end into runs, and adds up their share of the outline.
//
// The outline needs no table of neighbours. Going clockwise on the picture, each triangle adds to each
// of its vertices a hash of the next vertex, less that of the one before. Where triangles go all round
// a vertex and face the same way, the terms cancel. At an open edge or a fold they do not.
func (s *surface) scan(runs []run, outline []uint32, start, end int) []run {
	vertices := s.vertices
	outline = outline[:len(vertices)]
	for start < end {
		r := run{first: uint32(start)}
		bounds, centred, length := box{1 << 30, 1 << 30, -1 << 30, -1 << 30}, uint32(0), uint32(0)
		triangles := s.Triangles[start:min(end, start+maxRunLength)]
		for n := range triangles {
			i, j, k := triangles[n][0], triangles[n][1], triangles[n][2]
			a, b, c := &vertices[i], &vertices[j], &vertices[k]
			own := boundsOf(a, b, c)
			if own.left == unplaced {
				break
			}
			all := bounds.union(own)
			if all.extent() > maxRunExtent && n > 0 && !bundles(bounds, own, all) {
				break
			}
			pixels := own.centres()
			centred |= ^uint32((pixels.right-pixels.left)|(pixels.bottom-pixels.top)) >> 31 << (length & 31)
			bounds, length = all, length+1

			facing := uint32(doubleArea(a, b, c)>>63) | 1
			hi, hj, hk := facing*uint32(i*i), facing*uint32(j*j), facing*uint32(k*k)
			outline[i] += hj - hk
			outline[j] += hk - hi
			outline[k] += hi - hj
		}
		if 2*bits.OnesCount32(centred) <= int(length) {
			centred = s.sift(r.first, centred)
		}
		r.bounds, r.centred, r.length = bounds, centred, length
		if length > 0 {
			if r.large() {
				s.boundNearness(&r)
			}
			if len(runs) == cap(runs) {
				// Large triangles have a run each, and append would copy them all many times over.
				runs = slices.Grow(runs, min(3*len(runs), end-start))
			}
			runs = append(runs, r)
		}
		start += max(int(length), 1)
	}
	return runs
}

// bundles reports whether a triangle lies so close along a run that both are best hidden together, as in noise or a thin bar.
func bundles(run, own, all box) bool {
	const gap = 3 * subpixels
	slim := all.right-all.left < min(own.right-own.left+gap, maxRunExtent)
	return slim && 2*max(run.bottom-run.top, own.bottom-own.top) > all.bottom-all.top || all == run && all.right-all.left < maxRunExtent
}

// boundNearness sets a run's top and rise, by the line from its highest corner to its lowest.
func (s *surface) boundNearness(r *run) {
	var high, low float32
	triangles := s.Triangles[r.first:][:r.length]
	for _, t := range triangles {
		for _, i := range t {
			if v := &s.vertices[i]; v.Y == r.bounds.top {
				high = v.Z
			} else if v.Y == r.bounds.bottom {
				low = v.Z
			}
		}
	}
	if height := r.bounds.bottom - r.bounds.top; height > maxRunExtent {
		r.rise = (low - high) / float32(height)
	}
	r.top = -math.MaxFloat32
	for _, t := range triangles {
		for _, i := range t {
			v := &s.vertices[i]
			r.top = clamp(v.Z-r.rise*float32(v.Y-r.bounds.top), r.top, math.MaxFloat32)
		}
	}
}

// sift drops from a set of tiny triangles those that miss the only centre in their bounds, which is
// most of them. It is cheaper here, while they are in the cache, than in the tiles.
func (s *surface) sift(first, set uint32) uint32 {
	for todo := set; todo != 0; todo &= todo - 1 {
		a, b, c := s.corners(first + uint32(bits.TrailingZeros32(todo)))
		pixels := boundsOf(a, b, c).centres()
		centre := vertex{X: pixels.left << subpixelBits, Y: pixels.top << subpixelBits}
		wa, wb, wc := doubleArea(&centre, b, c), doubleArea(&centre, c, a), doubleArea(&centre, a, b)
		// This is negative if the areas have both signs and there is no other centre.
		missed := (wa | wb | wc) & (-wa | -wb | -wc) & int64(pixels.extent()-1)
		set ^= todo & -todo & uint32(missed>>63)
	}
	return set
}

// doubleArea is positive if a, b and c go clockwise on the picture.
func doubleArea(a, b, c *vertex) int64 {
	return int64(b.X-a.X)*int64(c.Y-a.Y) - int64(b.Y-a.Y)*int64(c.X-a.X)
}
