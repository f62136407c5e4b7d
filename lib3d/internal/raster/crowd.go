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
	crowdedArea = 64 * tileArea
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
	// order has each run's number and its greatest nearness in the tile. It is empty unless the tile is crowded.
	order []key
	// ahead has, for each place in the order, the greatest nearness from there on.
	ahead []key
	// floor has, for each column in each band of rows, the farthest thing that is seen there.
	floor [tileSize / floorRows][tileSize]key
}

// orderRuns sorts the runs roughly from near to far, opaque ones first.
func (t *tile) orderRuns() {
	runs := t.runs
	t.order, t.ahead = parallel.Resize(t.order, len(runs)), parallel.Resize(t.ahead, len(runs))
	unsorted := t.ahead
	near, far := key(0), key(math.MaxUint64)
	for i := range runs {
		if i%runsPerFetch == 0 {
			t.fetch(runs[i:min(i+runsPerFetch, len(runs))])
		}
		k := newKey(t.nearestOf(&runs[i]), uint32(i))
		unsorted[i], near, far = k, max(near, k), min(far, k)
	}
	scale := depthBands / (near.nearness() - far.nearness())
	band := func(k key) int {
		band := int(clamp((near.nearness()-k.nearness())*scale, 0, depthBands-1))
		if t.translucent && t.surfaces[runs[k.id()].surface].translucent {
			band += depthBands
		}
		return band
	}
	var starts [2*depthBands + 1]int
	for _, k := range unsorted {
		starts[band(k)+1]++
	}
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	for _, k := range unsorted {
		start := &starts[band(k)]
		t.order[*start] = k
		*start++
	}
	near = 0
	for i, k := range slices.Backward(t.order) {
		near = max(near, k)
		t.ahead[i] = near
	}
}

// nearestOf returns a nearness that no part of the run within the tile's rows exceeds.
func (t *tile) nearestOf(r *run) float32 {
	s := &t.surfaces[r.surface]
	nearest := key(0)
	for i := range uint32(r.length) {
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
	for i, k := range t.order {
		if len(t.layers) > layers+minPile*len(s.heads) {
			t.trimPiles(s)
			drawn, layers = runsPerFloor, len(t.layers)
		}
		r := &runs[k.id()]
		if drawn >= runsPerFloor {
			t.findFloor(s, t.ahead[i])
			drawn = 0
		}
		if t.aboveFloor(k, t.local(r.bounds.touched())) {
			if draw(r); !t.surfaces[r.surface].translucent {
				drawn++
			}
		}
	}
}

// findFloor also closes the rough pixels that nothing as far as ahead can change.
func (t *tile) findFloor(s *samples, ahead key) {
	for band := range t.floor {
		for column := range t.floor[band] {
			t.floor[band][column] = math.MaxUint64
		}
	}
	lower := func(p int, k key) {
		floor := &t.floor[p/tileSize/floorRows][p%tileSize]
		*floor = min(*floor, k)
	}
	if s == &t.centres {
		for p, k := range s.opaque {
			lower(p, k)
		}
		return
	}
	var open pixelSet
	t.open.each(func(p int) {
		if k := slices.Min(s.opaque[t.firstSample[p]:][:samplesPerPixel]); k < ahead {
			open.add(p)
			lower(p, k)
		}
	})
	t.open = open
}

func (t *tile) aboveFloor(k key, pixels box) bool {
	if pixels.empty() {
		return false
	}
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
