package recipe

import (
	"math"
	"slices"
	"sort"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
)

// spreadOver returns points that are evenly spread over a drawing's surfaces, or along its curves, and about how far apart they are.
// A flat region counts as its rim. The normals are those of the drawing: to the right of a curve.
func spreadOver(d *drawing.Drawing, count int) (points []contact, spacing float64) {
	c := cellsOf(d)
	if c.dimension == 2 && d.Flat {
		c = rimOf(d.Skin())
	}
	if len(c.corners) == 0 {
		return nil, 0
	}
	// A stretchy plot is to look even in its box.
	units := geom.V(1, 1, 1)
	if size := d.Bounds().Size(); d.Shape == drawing.Stretchy && !d.Flat && size.Z > size.X {
		units.Z = size.X / size.Z
	}
	totals, total := make([]float64, len(c.corners)), 0.0
	for i, p := range c.corners {
		total += cells{c.dimension, [][3]geom.Vector{{p[0].Mul(units), p[1].Mul(units), p[2].Mul(units)}}}.measure()
		totals[i] = total
	}
	candidates := count
	if c.dimension == 2 || len(d.Surfaces) > 0 {
		candidates = max(12*count, 3000)
	}
	for k := range candidates {
		ahead := total * (float64(k) + 0.5) / float64(candidates)
		i := sort.SearchFloat64s(totals, ahead)
		before := 0.0
		if i > 0 {
			before = totals[i-1]
		}
		share, p := (ahead-before)/(totals[i]-before), c.corners[i]
		if c.dimension == 1 {
			points = append(points, contact{p[0].Lerp(p[1], share), c.element(i).Cross(geom.V(0, 0, 1)).Normalize()})
			continue
		}
		_, across := math.Modf(0.5 + float64(k)*(math.Sqrt(5)-1)/2)
		points = append(points, contact{p[0].Lerp(p[1].Lerp(p[2], across), math.Sqrt(share)), c.element(i).Normalize()})
	}
	if candidates > count {
		points = evenly(points, count, units)
	}
	return points, math.Pow(total/float64(count), 1/float64(c.dimension))
}

// evenly picks some of many points: each the farthest from those before it, and then moved a few times to the middle of those that it is nearest to.
func evenly(all []contact, count int, units geom.Vector) []contact {
	places := list.Map(all, func(c contact) geom.Vector { return c.at.Mul(units) })
	owners, room := make([]int, len(all)), slices.Repeat([]float64{math.Inf(1)}, len(all))
	picked := make([]int, count)
	claim := func(k int) (farthest int) {
		for i, p := range places {
			offset := p.Sub(places[picked[k]])
			if square := offset.Dot(offset); square < room[i] {
				owners[i], room[i] = k, square
			}
			if room[i] > room[farthest] {
				farthest = i
			}
		}
		return farthest
	}
	for k, next := 0, 0; k < count; k++ {
		picked[k] = next
		next = claim(k)
	}
	const affordable = 20_000_000
	for range min(8, affordable/(count*len(all))) {
		sums, members := make([]geom.Vector, count), make([]float64, count)
		for i, k := range owners {
			sums[k], members[k] = sums[k].Add(places[i]), members[k]+1
		}
		for i, k := range owners {
			if middle := sums[k].Scale(1 / members[k]); places[i].Distance(middle) < places[picked[k]].Distance(middle) {
				picked[k] = i
			}
			room[i] = math.Inf(1)
		}
		for k := range count {
			claim(k)
		}
	}
	return list.Map(picked, func(i int) contact { return all[i] })
}
