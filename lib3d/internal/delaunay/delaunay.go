// Package delaunay joins scattered points into triangles whose circumcircles hold no other point.
//
// The points are scaled to a square and rounded to a fine lattice, where integer arithmetic answers
// every question exactly. So grids, circles and lines, which defeat floating point, need no special care.
package delaunay

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A Triangulation is triangles, anticlockwise in x and y, that cover the convex hull of some points.
type Triangulation struct {
	// Mesh has one vertex for the points at each x and y, at their mean height.
	// It has no triangles if they all lie on one line.
	mesh.Mesh
	// Across[3*t+k] is the like index of the edge that runs back along triangle t's edge
	// from its corner k, or −1 on the hull.
	Across []int32
}

// Triangulate joins finite points by their x and y, as if those two axes were equally long.
func Triangulate(ctx context.Context, points []geom.Vector) (*Triangulation, error) {
	var b builder
	t := new(Triangulation)
	t.Positions, b.points = sortAndMerge(ctx, points)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	first, ok := b.start()
	if !ok {
		return t, nil
	}
	const task = "Triangulating"
	defer host.Progress(task, len(b.points), len(b.points))
	for i, v := range insertionOrder(len(b.points)) {
		if i%(1<<14) == 0 {
			if host.Progress(task, i, len(b.points)); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		if !slices.Contains(first[:], v) {
			b.insert(v)
		}
	}
	t.Triangles, t.Across = b.finish()
	return t, nil
}

// sortAndMerge puts the points in Z order, which keeps neighbours near in memory, and merges those that coincide.
func sortAndMerge(ctx context.Context, points []geom.Vector) (merged []geom.Vector, rounded []point) {
	box := geom.BoxOf(points...)
	round := func(x, low, high float64) int32 {
		if low == high {
			return 0
		}
		return int32(math.Round((x/2 - low/2) / (high/2 - low/2) * resolution)) // halves cannot overflow
	}
	onLattice := func(p geom.Vector) point {
		return point{round(p.X, box.Min.X, box.Max.X), round(p.Y, box.Min.Y, box.Max.Y)}
	}
	entries := make([]entry, len(points))
	for i, p := range points {
		q := onLattice(p)
		entries[i] = entry{spread(q.x) | spread(q.y)<<1, i}
	}
	sortEntries(ctx, entries, make([]entry, len(entries)), 52)
	merged, rounded = make([]geom.Vector, 0, len(points)), make([]point, 0, len(points))
	count := 0.0
	for i, e := range entries {
		p := points[e.index]
		if i == 0 || e.key != entries[i-1].key {
			merged, rounded, count = append(merged, p), append(rounded, onLattice(p)), 0
		}
		count++
		mean := &merged[len(merged)-1].Z
		*mean += (p.Z - *mean) / count
	}
	return merged, rounded
}

type entry struct {
	key   uint64
	index int
}

// sortEntries is a stable radix sort, from the byte of the keys at shift downwards. It gives up when ctx ends.
func sortEntries(ctx context.Context, entries, spare []entry, shift int) {
	if len(entries) < 48 || shift <= -8 {
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
		return
	}
	if ctx.Err() != nil {
		return
	}
	var ends [257]int
	digit := func(e entry) int { return int(uint8(e.key >> max(shift, 0))) }
	for _, e := range entries {
		ends[digit(e)+1]++
	}
	for d := range 256 {
		ends[d+1] += ends[d]
	}
	for _, e := range entries {
		spare[ends[digit(e)]] = e
		ends[digit(e)]++
	}
	copy(entries, spare)
	start := 0
	for _, end := range ends[:256] {
		sortEntries(ctx, entries[start:end], spare, shift-8)
		start = end
	}
}

// spread moves bit i of x to bit 2i.
func spread(x int32) uint64 {
	s := uint64(x)
	s = (s | s<<16) & 0x0000ffff0000ffff
	s = (s | s<<8) & 0x00ff00ff00ff00ff
	s = (s | s<<4) & 0x0f0f0f0f0f0f0f0f
	s = (s | s<<2) & 0x3333333333333333
	return (s | s<<1) & 0x5555555555555555
}

// insertionOrder deals the vertices into rounds, each about eight times the one before and each in order.
// Chance keeps the expected work low on any input, and the order keeps each search short.
func insertionOrder(n int) []int32 {
	random := rand.NewPCG(1, 2)
	var rounds [22][]int32
	for v := range int32(n) {
		round := len(rounds) - 1 - bits.TrailingZeros64(random.Uint64())/3
		rounds[round] = append(rounds[round], v)
	}
	return slices.Concat(rounds[:]...)
}
