package raster

import (
	"math"
	"math/bits"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A group is the opaque runs of a tile, or the translucent ones.
type group struct {
	runs []run
	// order is empty unless the group is crowded.
	order []entry
}

// findSurfaces finds what is seen at the centre of each pixel, and returns a box round the pixels where that is anything.
func (t *tile) findSurfaces() box {
	t.runs = parallel.Resize(t.runs, len(t.bin.runs))
	t.only, t.banded, t.allInked, t.maxDepth, t.front = nil, false, true, 0, -math.MaxFloat32
	covered, solid := box{tileSize, tileSize, -1, -1}, 0
	for i, n := range t.bin.runs {
		t.runs[i] = t.allRuns[n]
	}
	for i := range t.runs {
		r := &t.runs[i]
		if pixels := t.local(r.bounds.touched()); !pixels.empty() {
			covered = covered.union(pixels)
		}
		s := &t.surfaces[r.surface]
		t.banded, t.allInked, t.maxDepth = t.banded || s.banded, t.allInked && s.inked, max(t.maxDepth, s.depth)
		if !s.translucent {
			solid, t.front = solid+1, clamp(s.front, t.front, math.MaxFloat32)
		}
	}
	if covered.empty() {
		t.centres.depth, t.solid.runs, t.maxDepth, t.front = 0, nil, 0, -math.MaxFloat32
		return covered
	}
	if first := t.runs[0].surface; first == t.runs[len(t.runs)-1].surface {
		t.only = &t.surfaces[first]
	}
	t.solid.runs, t.clear.runs = t.runs[:solid], t.runs[solid:]
	t.orderRuns(&t.solid)
	t.orderRuns(&t.clear)
	c := &t.centres
	t.deepen(usualDepth, func(depth int) bool {
		c.opaque, c.layers, c.depth = emptied(c.opaque, tileArea), emptied(c.layers, depth*planeSize), depth
		t.drawGroups(&simd.Target{Keys: c.opaque, Size: planeSize}, c.layers, depth)
		return c.trim()
	})
	return covered
}

// usualDepth is room for the layers of most pictures.
const usualDepth = 6

// refine finds what is seen at each sample of the rough pixels.
func (t *tile) refine() {
	if t.rough == (pixelSet{}) {
		return
	}
	t.roughIndex.build(&t.rough)
	s := &t.fine
	// Samples see a few more layers than centres do.
	t.deepen(t.centres.depth+3, func(depth int) bool {
		s.reset(&t.rough, depth)
		fill(t.floor[:], simd.Closed)
		t.rough.each(func(p int) { t.floor[p] = 0 })
		t.drawGroups(&simd.Target{Keys: s.keys, Size: samplesPerPixel, Floor: &t.floor, First: &s.first}, s.keys[samplesPerPixel:], depth)
		return depth == 0 || !s.full()
	})
}

// deepen calls draw with room for more and more layers, until it has some to spare or no more could be seen.
func (t *tile) deepen(guess int, draw func(depth int) (spare bool)) {
	if len(t.clear.order) > 0 {
		guess *= 3
	}
	for !draw(min(guess, t.maxDepth)) && guess < t.maxDepth {
		guess *= 3
	}
}

// drawGroups draws the opaque triangles on a target, and then the translucent ones on some planes before it.
func (t *tile) drawGroups(target *simd.Target, layers []key, depth int) {
	t.cells = simd.Cells{}
	target.Planes, target.Cells = 1, &t.cells
	if target.Floor != nil {
		t.raiseCells(target)
	}
	t.drawGroup(&t.solid, target)
	if depth == 0 {
		return
	}
	if len(t.solid.runs) > 0 {
		t.raiseCells(target)
		target.Behind = target.Keys
	}
	target.Keys, target.Planes = layers, depth
	t.drawGroup(&t.clear, target)
}

func (t *tile) drawGroup(g *group, target *simd.Target) {
	if len(g.order) > 0 {
		t.drawCrowd(g, target)
	} else {
		for i := range g.runs {
			if i%runsPerFetch == 0 && target.Floor == nil {
				t.fetch(g.runs[i:min(i+runsPerFetch, len(g.runs))])
			}
			t.queueRun(&g.runs[i], target)
		}
	}
	t.drawQueue(target)
}

// queueRun adds a run's triangles to those that are set up together.
func (t *tile) queueRun(r *run, target *simd.Target) {
	todo := r.centred
	if target.Floor != nil {
		if pixels := t.local(r.bounds.touched()); pixels.empty() || !t.roughIndex.anyIn(pixels) {
			return
		}
		todo = uint32(uint64(1)<<r.length - 1)
	}
	s, f := &t.surfaces[r.surface], &t.facets
	if s != t.queued {
		t.drawQueue(target)
		t.queued, t.mesh = s, t.meshOf(s)
	}
	for first := s.firstID + r.first; todo != 0; {
		n := uint(f.Count)
		for ; todo != 0 && n < simd.MaxFacets; todo, n = todo&(todo-1), n+1 {
			f.ID[n] = first + uint32(bits.TrailingZeros32(todo))
		}
		if f.Count = int(n); n == simd.MaxFacets {
			t.drawQueue(target)
		}
	}
}

func (t *tile) drawQueue(target *simd.Target) {
	f := &t.facets
	if f.Count == 0 {
		return
	}
	if target.Floor == nil {
		f.DrawCentres(f.SetUp(&t.mesh, simd.Centred), target)
	} else {
		live := f.SetUp(&t.mesh, simd.Touched)
		for todo := live; todo != 0; todo &= todo - 1 {
			i := bits.TrailingZeros32(todo) % simd.MaxFacets
			var smooth uint32
			if !t.roughIndex.anyIn(box{f.Left[i], f.Top[i], f.Right[i], f.Bottom[i]}) {
				smooth = todo & -todo
			}
			live ^= smooth
		}
		f.DrawSamples(live, target)
	}
	f.Count = 0
}

// meshOf returns a surface as the tile sees it.
func (t *tile) meshOf(s *surface) simd.Mesh {
	centre := s.projection.Center
	m := simd.Mesh{
		Triangles: s.Triangles, Vertices: s.vertices, FirstID: s.firstID, Left: t.left << subpixelBits, Top: t.top << subpixelBits,
		CentreX: float32(centre.X - 0.5 - float64(t.left)), CentreY: float32(centre.Y - 0.5 - float64(t.top)),
		Convergence: float32(s.projection.Convergence), Bias: s.bias,
	}
	if s.ramp.cyclic {
		m.Period = float32(len(s.ramp.colors))
		m.PerPeriod = 1 / m.Period
	}
	return m
}

const runsPerFetch = 16

// fetch brings the triangles and vertices of some runs into the cache. The processor waits for all these
// loads at once, whereas drawing would wait for each in turn.
func (t *tile) fetch(runs []run) {
	var sum int32
	for i := range runs {
		r := &runs[i]
		s := &t.surfaces[r.surface]
		triangles := s.Triangles[r.first:][:r.length]
		for n := 0; n < len(triangles); n += 5 {
			sum += s.vertices[triangles[n][0]].X + s.vertices[triangles[n][2]].X
		}
	}
	t.fetched = sum
}
