package raster

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// Noisy data piles hundreds of triangles on each pixel. A tile that crowded
// draws its runs from the front, and skips those that are wholly behind what it has.
const (
	// crowdedArea is the sum of the areas of its runs' boxes from which a group is crowded.
	crowdedArea = 24 * tileArea
	// A run of large triangles fills more of its box than a row of small ones does.
	largeWeight = 4
	depthBands  = 256
	// areaPerRaise is enough drawing to be worth raising the cells again.
	areaPerRaise = 2 * tileArea
)

// An entry is all that is needed to skip a run, so that the run itself need not be fetched.
type entry struct {
	// key has the run's number and its greatest nearness in the tile.
	key key
	// ahead is the greatest nearness of this and all later entries.
	ahead                    float32
	left, top, right, bottom int8
}

func (e *entry) pixels() box {
	return box{int32(e.left), int32(e.top), int32(e.right), int32(e.bottom)}
}

func (a box) area() int { return int(max(a.right-a.left+1, 0) * max(a.bottom-a.top+1, 0)) }

func (t *tile) crowded(runs []run) bool {
	area := 0
	for i := 0; i < len(runs) && area < crowdedArea; i++ {
		own := t.local(runs[i].bounds.touched()).area()
		if runs[i].large() {
			own *= largeWeight
		}
		area += own
	}
	return area >= crowdedArea
}

// orderRuns sorts the runs of a crowded group roughly from near to far.
func (t *tile) orderRuns(g *group) {
	g.order = g.order[:0]
	if !t.crowded(g.runs) {
		return
	}
	unsorted := parallel.Resize(t.unsorted, len(g.runs))[:0]
	near, far := key(0), key(math.MaxUint64)
	for i := range g.runs {
		if i%runsPerFetch == 0 && !g.runs[i].large() {
			t.fetch(g.runs[i:min(i+runsPerFetch, len(g.runs))])
		}
		if b := t.local(g.runs[i].bounds.touched()); !b.empty() {
			k := simd.NewKey(t.nearestOf(&g.runs[i]), uint32(i))
			unsorted = append(unsorted, entry{k, 0, int8(b.left), int8(b.top), int8(b.right), int8(b.bottom)})
			near, far = max(near, k), min(far, k)
		}
	}
	scale := depthBands / (near.Nearness() - far.Nearness())
	g.order, t.unsorted = parallel.Resize(g.order, len(unsorted)), unsorted
	sortIntoBands(g.order, unsorted, func(k key) int {
		return int(clamp((near.Nearness()-k.Nearness())*scale, 0, depthBands-1))
	})
	near = 0
	for i := len(g.order) - 1; i >= 0; i-- {
		near = max(near, g.order[i].key)
		g.order[i].ahead = near.Nearness()
	}
}

// sortIntoBands is a counting sort.
func sortIntoBands(sorted, entries []entry, band func(key) int) {
	var starts [depthBands + 1]int
	for i := range entries {
		starts[band(entries[i].key)+1]++
	}
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	for _, e := range entries {
		start := &starts[band(e.key)]
		sorted[*start] = e
		*start++
	}
}

// nearestOf returns a nearness that no part of the run within the tile's rows exceeds.
func (t *tile) nearestOf(r *run) float32 {
	var nearest float32
	if r.large() {
		// The rows to spare take in the samples round the tile's centres.
		from, to := max((t.top-1)<<subpixelBits, r.bounds.top), min((t.top+tileSize)<<subpixelBits, r.bounds.bottom)
		nearest = r.top + max(r.rise*float32(from-r.bounds.top), r.rise*float32(to-r.bounds.top))
	} else {
		s, k := &t.surfaces[r.surface], key(0)
		for i := range r.length {
			a, b, c := s.corners(r.first + i)
			k = max(k, simd.NewKey(a.Z, 0), simd.NewKey(b.Z, 0), simd.NewKey(c.Z, 0))
		}
		nearest = k.Nearness()
	}
	// The margin is for rounding and for the surface's bias.
	return nearest + 0.1 + 1e-5*(abs(nearest)+abs(r.top))
}

// nearestOn returns the greatest nearness of the part of an edge on the tile's rows, or 0 if there is none.
func (t *tile) nearestOn(a, b *vertex) key {
	// The rows to spare make sure that some of each run in the bin is within these.
	top, bottom := (t.top-2)<<subpixelBits, (t.top+tileSize+1)<<subpixelBits
	if a.Z < b.Z {
		a, b = b, a
	}
	if max(a.Y, b.Y) < top || min(a.Y, b.Y) > bottom {
		return 0
	}
	if y := min(max(a.Y, top), bottom); y != a.Y {
		return simd.NewKey(float32(float64(a.Z)+float64(b.Z-a.Z)*float64(y-a.Y)/float64(b.Y-a.Y)), 0)
	}
	return simd.NewKey(a.Z, 0)
}

// drawCrowd draws the runs of a crowded group that may yet show.
func (t *tile) drawCrowd(g *group, target *simd.Target) {
	drawn, lowest := 0, t.lowestCell()
	for i := range g.order {
		e := &g.order[i]
		if drawn >= areaPerRaise {
			t.drawQueue(target)
			t.raiseCells(target)
			drawn, lowest = 0, t.lowestCell()
		}
		if simd.NewKey(e.ahead, 0) < lowest {
			return
		}
		if t.aboveCells(e.key, e.pixels()) {
			t.queueRun(&g.runs[e.key.ID()], target)
			drawn += e.pixels().area()
		}
	}
}

// raiseCells brings the cells up to date with what has been drawn.
func (t *tile) raiseCells(target *simd.Target) {
	if target.Floor != nil {
		t.cells.Raise((*[tileArea]key)(target.Floor[:]))
	} else {
		t.cells.Raise((*[tileArea]key)(target.Keys[(target.Planes-1)*planeSize:]))
	}
}

func (t *tile) lowestCell() key {
	lowest := simd.Closed
	for column := range t.cells {
		lowest = min(lowest, slices.Min(t.cells[column][:]))
	}
	return lowest
}

func (t *tile) aboveCells(k key, pixels box) bool {
	for column := pixels.left / simd.CellWidth; column <= pixels.right/simd.CellWidth; column++ {
		for _, floor := range t.cells[column][pixels.top/simd.CellHeight : pixels.bottom/simd.CellHeight+1] {
			if k > floor {
				return true
			}
		}
	}
	return false
}
