package implicit

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// vastBox is as far as a box grows.
var vastBox = geom.Box{Min: geom.V(-1e6, -1e6, -1e6), Max: geom.V(1e6, 1e6, 1e6)}

// sides is a set of the six sides of a box: the low and the high one of x, then of y and of z.
type sides [6]bool

func wall(box geom.Box, side int) float64 {
	return [2]geom.Vector{box.Min, box.Max}[side%2].Component(side / 2)
}

func withWall(box geom.Box, side int, at float64) geom.Box {
	if side%2 == 0 {
		box.Min = box.Min.WithComponent(side/2, at)
	} else {
		box.Max = box.Max.WithComponent(side/2, at)
	}
	return box
}

// names returns the names of those of some axes that have a side in s.
func (s sides) names(axes [3]bool) (names []string) {
	for axis, wanted := range axes {
		if wanted && (s[2*axis] || s[2*axis+1]) {
			names = append(names, "XYZ"[axis:axis+1])
		}
	}
	return names
}

// frame returns a lattice of about cubic cells that holds a box, or nil if that is empty.
func (o Options) frame(box geom.Box) *lattice {
	if o.Samples[0] != 0 {
		return newLattice(box.Union(o.Box), [3]int{o.Samples[0] - 1, o.Samples[1] - 1, o.Samples[2] - 1}, true)
	}
	if box.Empty() {
		return nil
	}
	const fewest = 6
	// The ranges say how the units of the axes compare.
	ranges, limits := o.Box.Size().Max(box.Size()), o.Box.Union(box)
	shares := box.Size().Div(ranges)
	// A needle along an axis is shown stretched across.
	if sorted := slices.Sorted(slices.Values([]float64{shares.X, shares.Y, shares.Z})); 16*sorted[1] < sorted[2] {
		for axis, free := range o.Free {
			if free && shares.Component(axis) < sorted[2] {
				ranges = ranges.WithComponent(axis, ranges.Component(axis)/8)
			}
		}
		shares = box.Size().Div(ranges)
	}
	cell := max(shares.X, shares.Y, shares.Z) / (usualCells - 1)
	var counts [3]int
	for axis := range counts {
		cells := max(fewest, math.Ceil(shares.Component(axis)/cell+0.5))
		centre, reach := box.Center().Component(axis), cells*cell*ranges.Component(axis)/2
		box = withWall(box, 2*axis, max(centre-reach, wall(limits, 2*axis)))
		box = withWall(box, 2*axis+1, min(centre+reach, wall(limits, 2*axis+1)))
		counts[axis] = int(cells)
	}
	return newLattice(box, counts, false)
}

// widened returns a box with some sides moved out, as far as they may go. They may leave o.Box along free axes if the shape is bounded.
func (o Options) widened(box geom.Box, cut sides, bounded bool) geom.Box {
	size := box.Size()
	for side, isCut := range cut {
		if !isCut {
			continue
		}
		wider := withWall(box, side, wall(box, side)+float64(side%2*2-1)*size.Component(side/2)/3)
		if !bounded || !o.Free[side/2] {
			wider = wider.Intersect(o.Box.Union(box))
		}
		box = wider
	}
	return box
}

// grow returns a box that just holds the shape within o.Box, once that has grown. It is empty if there is none of the shape.
// It reports whether that is all of the shape, along the free axes.
func (s *shape) grow(ctx context.Context, o Options) (box geom.Box, bounded bool) {
	// In a lattice of one cell round the unit cube, points are the same as in data.
	h := &shaver{gauge: s.gauge(ctx, newLattice(geom.Box{Max: geom.V(1, 1, 1)}, [3]int{1, 1, 1}, true)), axes: 2}
	if slices.ContainsFunc(s.fields, func(f field) bool { return f.f.Inputs() == 3 }) {
		h.axes = 3
	} else {
		o.Free[2] = false
	}
	if s.guessed() {
		return s.growByValues(ctx, o, h.axes)
	}
	all, near := h.within(o, vastBox.Max.X)
	if all.Empty() || near == all {
		return all, true
	}
	// Seen from afar, bounds may be too loose to show where a thin shape ends.
	for _, reach := range [...]float64{1000, 50} {
		if found, clear := h.within(o, reach); !found.Empty() && found == clear {
			return found, true
		}
	}
	// A side is bounded, as a cylinder's are, if it stays where it is however much of the length is taken. A cone's do not.
	near = h.shave(near)
	box = o.Box
	for side := range 6 {
		own, furthest := wall(near, side), wall(all, side)
		if !near.Empty() && math.Abs(furthest-own) < 0.25*math.Abs(own) {
			box = box.Union(withWall(o.Box, side, own))
		}
	}
	if !near.Empty() && near.Union(box) == box {
		return near, false
	}
	return h.shave(box), false
}

// cutByRanges returns the names of the ranges that cut a bounded shape, given the sides at which its mesh is cut.
func (s *shape) cutByRanges(ctx context.Context, o Options, cut sides) []string {
	names := cut.names([3]bool{!o.Free[0], !o.Free[1], !o.Free[2]})
	if names == nil {
		return nil
	}
	o.Free = [3]bool{true, true, true}
	if _, bounded := s.grow(ctx, o); !bounded {
		return nil
	}
	return names
}

// growByValues is grow for a shape with no bounds. It tries a few larger boxes, and gives up if a function panics in one.
func (s *shape) growByValues(ctx context.Context, o Options, axes int) (box geom.Box, bounded bool) {
	box, _ = s.scan(ctx, o.Box, axes)
	reaches := func(found, box geom.Box) bool {
		return found.Empty() || slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5}, func(side int) bool {
			return o.Free[side/2] && wall(found, side) == wall(box, side)
		})
	}
	bounded = !reaches(box, o.Box)
	for larger, round := o.Box, 0; !bounded && o.Free != [3]bool{} && round < 4; round++ {
		size := larger.Size()
		for side := range 6 {
			if o.Free[side/2] {
				larger = withWall(larger, side, wall(larger, side)+float64(side%2*2-1)*size.Component(side/2))
			}
		}
		found, err := s.scan(ctx, larger, axes)
		if err != nil {
			break
		}
		if !reaches(found, larger) {
			box, bounded = box.Union(found), true
		}
	}
	if box.Empty() { // the search looks closer
		return o.Box, false
	}
	for range 8 {
		found, _ := s.scan(ctx, box, axes)
		shares := found.Size().Div(box.Size())
		if found.Empty() {
			break
		}
		box = found
		if max(shares.X, shares.Y, shares.Z*float64(axes-2)) > 0.7 {
			break
		}
	}
	return box, bounded
}

// scan returns the bounds of the blocks of a box that may have some of the shape.
func (s *shape) scan(ctx context.Context, box geom.Box, axes int) (geom.Box, error) {
	const blocks = 12
	g := s.gauge(ctx, newLattice(box, [3]int{blocks, blocks, 1 + (blocks-1)*(axes-2)}, false))
	found, count := geom.EmptyBox(), g.counts[0]*g.counts[1]*g.counts[2]
	for i := range count {
		at := i * 719 % count // far apart at first, so that most of the rest lie among those found
		first := spot{int32(at%blocks) * cellSide, int32(at/blocks%blocks) * cellSide, int32(at/blocks/blocks) * cellSide}
		block := geom.Box{Min: g.place(first), Max: g.place(first.plus(cellSide))}
		if found.Union(block) == found {
			continue
		}
		var known signs
		for k := range g.probes {
			known = g.learn(known, k, g.probes[k].over(block, false).Value)
		}
		if g.mayFill(known) {
			found = found.Union(block)
		}
	}
	if !found.Empty() {
		margin := geom.V(0.5, 0.5, 0.5) // for a corner that pokes in between the values
		found = geom.Box{Min: g.inData(found.Min.Sub(margin).Max(geom.Vector{})), Max: g.inData(found.Max.Add(margin).Min(g.size()))}
	}
	return found, g.err()
}
