package sample

import (
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Detail that is finer than a pixel cannot be drawn, and any even samples of it look like a slower wave. It is drawn as a zigzag
// between its extremes, which fills the band that the function covers.

// bandCells is the number of strokes in a surface's zigzag, which is two or more to a pixel.
const bandCells = 8 * firstCells

const bandNote = "detail too fine to draw is shown as the band that it fills (narrow the ranges to see it)"

// bandGrid returns a grid in which each pair of nodes along one variable has the extremes of the function between them.
func (s *source) bandGrid(ctx context.Context, p plan) (*grid, error) {
	along := slices.Index(p.tooFine[:], true)
	counts, samples := [2]int{min(p.cells[0], firstCells) + 1, min(p.cells[1], firstCells) + 1}, 16
	if counts[1-along] < firstCells {
		samples *= 2
	}
	counts[along] = bandCells
	stride := [2]int{1, counts[0]}[along]
	g := s.newGrid(counts[0], counts[1])
	err := g.sampleRows(ctx, func(probe *probe, from, to int) error {
		points := make([]point, samples)
		for node := from * g.nu; node < to*g.nu; node++ {
			index := [2]int{node % g.nu, node / g.nu}
			if index[along]%2 == 1 {
				continue
			}
			for k := range points {
				// The same places in every row keep the strokes straight where the rows are alike.
				var share [2]float64
				u, v := scatter(index[along]*samples + k)
				share[along] = (float64(index[along]) + 2*(float64(k)+u)/float64(samples)) / bandCells
				share[1-along] = float64(index[1-along]) / float64(counts[1-along]-1)
				if p.tooFine[1-along] {
					share[1-along] = (float64(index[1-along]) + v) / float64(counts[1-along])
				}
				uv := geom.P(min(lerp(s.Domain[0].Min, s.Domain[0].Max, share[0]), s.Domain[0].Max), min(lerp(s.Domain[1].Min, s.Domain[1].Max, share[1]), s.Domain[1].Max))
				points[k] = s.point(uv, probe.sample(uv))
			}
			first, second := s.extremesOf(points)
			g.set(node, s.columnsOf(first))
			g.set(node+stride, s.columnsOf(second))
		}
		return probe.err()
	})
	g.excluded, g.nonPositive = 0, [3]int{} // they are counted in the first survey
	return g, err
}

// extremesOf returns two of a run of samples that span it. They are its ends if it only falls, and else the lower comes first.
func (s *source) extremesOf(points []point) (first, second point) {
	start := max(slices.IndexFunc(points, point.defined), 0)
	farthestFrom := func(p point) (farthest int) {
		farthest, most := start, 0.0
		for k, q := range points {
			d := q.at.Sub(p.at)
			if !s.placed {
				d.X, d.Y = 0, 0
			}
			if d.Dot(d) > most && q.defined() {
				farthest, most = k, d.Dot(d)
			}
		}
		return farthest
	}
	a := farthestFrom(points[start])
	b := farthestFrom(points[a])
	a, b = min(a, b), max(a, b)
	if b-a < len(points)-1 && points[a].at.Z > points[b].at.Z {
		a, b = b, a
	}
	return points[a], points[b]
}

// band returns the lowest and highest points of a step of a curve, in order, if it swings to and fro along one axis
// and is narrower than a pixel along the others.
func (t *tracer) band(a, m, b point) []point {
	const samples, leastTurns = 32, 4
	size := hull(a, m, b).Size().Mul(t.unit)
	if !size.Finite() || size.X+size.Y+size.Z-max(size.X, size.Y, size.Z) > 2*flatness {
		return nil
	}
	points, box := make([]point, samples), hull(a, m, b)
	for k := range points {
		jitter, _ := scatter(k + t.samples%1024)
		points[k] = t.between(a, b, (float64(k)+jitter)/samples)
		if !points[k].defined() {
			return nil
		}
		box = box.Extend(t.shown(points[k].at))
	}
	wide := slices.DeleteFunc([]int{0, 1, 2}, func(column int) bool {
		return box.Size().Component(axisOf[column])*t.unitOf(column) <= flatness
	})
	if len(wide) != 1 {
		return nil
	}
	up, turns := heading{wide[0], 1}, 0
	for k := 2; k < samples; k++ {
		if middle := up.height(points[k-1]); (up.height(points[k-2])-middle)*(up.height(points[k])-middle) > 0 {
			turns++
		}
	}
	if turns < leastTurns {
		return nil
	}
	low, high := t.farthest(points, a, b, heading{wide[0], -1}), t.farthest(points, a, b, up)
	if high.uv.X < low.uv.X {
		return []point{high, low}
	}
	return []point{low, high}
}

// farthest returns the point between a and b that is farthest along a heading, starting from some samples.
func (t *tracer) farthest(points []point, a, b point, h heading) point {
	best := points[0]
	for _, p := range points {
		if h.height(p) > h.height(best) {
			best = p
		}
	}
	if t.hunts() {
		crest := t.crestHunt(h, h.height(best), 0)
		crest.line = true
		if crest.run(a.uv, b.uv) {
			return crest.best
		}
	}
	return best
}
