package raster

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// Noisy data piles hundreds of triangles on each pixel. A tile that crowded
// draws its runs from the front, and skips those that are wholly behind what it has.
const (
	// crowdedArea is the sum of the areas of its runs' boxes from which a tile is crowded.
	crowdedArea = 24 * tileArea
	depthBands  = 64
	floorRows   = 8
	// runsPerFloor is enough drawing to be worth finding the floor again.
	runsPerFloor = 128
	// Layers behind at least minPile others, through which less than saturated shows, are dropped.
	minPile   = 8
	saturated = 1.0 / 1024
)

// A crowd is the order in which a tile draws its runs.
type crowd struct {
	// order is empty unless the tile is crowded.
	order, unsorted []entry
	// floor has, for each column in each band of rows, the farthest thing that is seen there, and lowest the farthest of all.
	floor  [tileSize / floorRows][tileSize]key
	lowest key
	// pixelFloor has the same for each open pixel.
	pixelFloor [tileArea]key
}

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

// orderRuns sorts the runs roughly from near to far, opaque ones first.
func (t *tile) orderRuns() {
	unsorted := parallel.Resize(t.unsorted, len(t.runs))[:0]
	near, far := key(0), key(math.MaxUint64)
	for i := range t.runs {
		if i%runsPerFetch == 0 {
			t.fetch(t.runs[i:min(i+runsPerFetch, len(t.runs))])
		}
		if b := t.local(t.runs[i].bounds.touched()); !b.empty() {
			k := newKey(t.nearestOf(&t.runs[i]), uint32(i))
			unsorted = append(unsorted, entry{k, 0, int8(b.left), int8(b.top), int8(b.right), int8(b.bottom)})
			near, far = max(near, k), min(far, k)
		}
	}
	scale := depthBands / (near.nearness() - far.nearness())
	t.order, t.unsorted = parallel.Resize(t.order, len(unsorted)), unsorted
	sortIntoBands(t.order, unsorted, func(k key) int {
		band := int(clamp((near.nearness()-k.nearness())*scale, 0, depthBands-1))
		if t.translucent && t.surfaces[t.runs[k.id()].surface].translucent {
			band += depthBands
		}
		return band
	})
	near = 0
	for i := len(t.order) - 1; i >= 0; i-- {
		near = max(near, t.order[i].key)
		t.order[i].ahead = near.nearness()
	}
}

// sortIntoBands is a counting sort.
func sortIntoBands(sorted, entries []entry, band func(key) int) {
	var starts [2*depthBands + 1]int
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
	s := &t.surfaces[r.surface]
	nearest := key(0)
	for i := range r.length {
		a, b, c := s.corners(r.first + i)
		if r.length > 1 {
			nearest = max(nearest, newKey(a.z, 0), newKey(b.z, 0), newKey(c.z, 0))
		} else {
			nearest = max(t.nearestOn(a, b), t.nearestOn(b, c), t.nearestOn(c, a))
		}
	}
	// The margin is for rounding and for the surface's bias.
	return nearest.nearness() + 0.1 + 1e-5*abs(nearest.nearness())
}

// nearestOn returns the greatest nearness of the part of an edge on the tile's rows, or 0 if there is none.
func (t *tile) nearestOn(a, b *vertex) key {
	// The rows to spare make sure that some of each run in the bin is within these.
	top, bottom := (t.top-2)<<subpixelBits, (t.top+tileSize+1)<<subpixelBits
	if a.z < b.z {
		a, b = b, a
	}
	if max(a.y, b.y) < top || min(a.y, b.y) > bottom {
		return 0
	}
	if y := min(max(a.y, top), bottom); y != a.y {
		return newKey(float32(float64(a.z)+float64(b.z-a.z)*float64(y-a.y)/float64(b.y-a.y)), 0)
	}
	return newKey(a.z, 0)
}

// eachRun calls draw for the runs that may show in some of the samples, which are the centres or the fine ones.
func (t *tile) eachRun(s *samples, draw func(*run)) {
	defer t.trimPiles(s)
	runs := t.runs
	if len(t.order) == 0 {
		for i := range runs {
			if i%runsPerFetch == 0 && s == &t.centres {
				t.fetch(runs[i:min(i+runsPerFetch, len(runs))])
			}
			draw(&runs[i])
		}
		return
	}
	drawn, layers := runsPerFloor, len(t.layers)
	for i := range t.order {
		e := &t.order[i]
		if len(t.layers) > layers+minPile*len(s.heads) {
			t.trimPiles(s)
			drawn, layers = runsPerFloor, len(t.layers)
		}
		ahead := newKey(e.ahead, 0)
		if drawn >= runsPerFloor {
			t.findFloor(s, ahead)
			drawn = 0
		}
		if ahead < t.lowest {
			return
		}
		if t.aboveFloor(e.key, e.pixels()) {
			r := &runs[e.key.id()]
			if draw(r); !t.surfaces[r.surface].translucent {
				drawn++
			}
		}
	}
}

// findFloor also closes the rough pixels that nothing as far as ahead can change.
func (t *tile) findFloor(s *samples, ahead key) {
	for band := range t.floor {
		floor := &t.floor[band]
		for column := range floor {
			floor[column] = math.MaxUint64
		}
		for row := band * floorRows; row < (band+1)*floorRows; row++ {
			if s == &t.centres {
				for column, k := range s.opaque[row*tileSize:][:tileSize] {
					floor[column] = min(floor[column], k)
				}
				continue
			}
			eachBit(t.open[row], func(column int) {
				p := row*tileSize + column
				if t.pixelFloor[p] = slices.Min(s.opaque[t.firstSample[p]:][:samplesPerPixel]); t.pixelFloor[p] < ahead {
					floor[column] = min(floor[column], t.pixelFloor[p])
				} else {
					t.open[row] &^= 1 << column
				}
			})
		}
	}
	t.lowest = math.MaxUint64
	for band := range t.floor {
		t.lowest = min(t.lowest, slices.Min(t.floor[band][:]))
	}
}

func (t *tile) aboveFloor(k key, pixels box) bool {
	for band := pixels.top / floorRows; band <= pixels.bottom/floorRows; band++ {
		for _, floor := range t.floor[band][pixels.left : pixels.right+1] {
			if k > floor {
				return true
			}
		}
	}
	return false
}

// trimPiles treats as opaque the layer of each sample behind which nothing can be made out.
func (t *tile) trimPiles(s *samples) {
	for i, head := range s.heads {
		n := 0
		for next := head; next != 0 && n <= minPile; next = t.layers[next].next {
			n++
		}
		if n <= minPile {
			continue
		}
		layers, clarity := t.layersFrom(head), float32(1)
		for j, l := range slices.Backward(layers) {
			surface := t.surfaceAt(l.key.id())
			if surface.holed {
				continue
			}
			if clarity < saturated && len(layers)-j > minPile {
				s.opaque[i] = l.key
				t.unlinkBehind(&s.heads[i], l.key)
				break
			}
			clarity *= 1 - surface.opacity
		}
	}
}

// unlinkBehind takes out of a list the layers that are not nearer than limit.
func (t *tile) unlinkBehind(link *int32, limit key) {
	for *link != 0 {
		if l := &t.layers[*link]; l.key > limit {
			link = &l.next
		} else {
			*link = l.next
		}
	}
}
