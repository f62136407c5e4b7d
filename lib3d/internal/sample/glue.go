package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// glue says which opposite sides of the domain are one curve in space, as on a torus or a Möbius strip.
type glue struct {
	last  site
	sides [2]struct{ joined, reversed bool } // the sides of constant u, and of constant v
}

// seamTolerance is how far apart rounding may put two points that are meant to be one, in parts of the axis box.
const seamTolerance = 1e-9

func (v *survey) findGlue() glue {
	g := v.grid
	found := glue{last: site{int32(g.nu-1) * cellSide, int32(g.nv-1) * cellSide}}
	match := func(count int, pair func(k int) (point, point)) bool {
		for k := range count {
			if a, b := pair(k); a.defined() != b.defined() || a.defined() && v.gap(a, b) > seamTolerance {
				return false
			}
		}
		return true
	}
	for k, side := range [2]struct {
		count       int
		first, last func(int) point
	}{
		{g.nv, func(j int) point { return g.at(0, j) }, func(j int) point { return g.at(g.nu-1, j) }},
		{g.nu, func(i int) point { return g.at(i, 0) }, func(i int) point { return g.at(i, g.nv-1) }},
	} {
		straight := match(side.count, func(n int) (point, point) { return side.first(n), side.last(n) })
		reversed := !straight && match(side.count, func(n int) (point, point) { return side.first(n), side.last(side.count - 1 - n) })
		found.sides[k].joined, found.sides[k].reversed = straight || reversed, reversed
	}
	return found
}

// twin returns the site on the opposite side that is at the same place as s.
func (g glue) twin(s site) (site, bool) {
	mirror := site{g.last.i - s.i, g.last.j - s.j}
	onSide := [2]bool{s.i == 0 || mirror.i == 0, s.j == 0 || mirror.j == 0}
	straight := [2]site{{mirror.i, s.j}, {s.i, mirror.j}}
	for k, side := range g.sides {
		if side.joined && onSide[k] {
			if side.reversed {
				return mirror, true
			}
			return straight[k], true
		}
	}
	return s, false
}

// twinEdge returns what has been found of the edge from a to b on the opposite side of a seam, if anything. Searched twice,
// the two could get different stops from their rounding errors, and the seam would open.
func (m *mesher) twinEdge(middle site, a, b geom.Point) (edge, bool) {
	twin, glued := m.glue.twin(middle)
	if !glued {
		return edge{}, false
	}
	v, known := m.sites.get(twin)
	if !known || !m.edgeOf(v).judged {
		return edge{}, false
	}
	e, side := *m.edgeOf(v), 1
	if a.X == b.X {
		side = 0
	}
	lo, hi := m.corners()
	reversed := m.glue.sides[side].reversed
	e.stops = slices.Clone(e.stops)
	for k, stop := range e.stops {
		if stop == noVertex {
			continue
		}
		p := m.vertex(stop)
		if reversed {
			p.uv = lo.Add(hi).Sub(p.uv)
		}
		p.uv = [2]geom.Point{geom.P(a.X, p.uv.Y), geom.P(p.uv.X, a.Y)}[side]
		e.stops[k] = m.add(p)
	}
	if reversed {
		slices.Reverse(e.stops)
	}
	return e, true
}

// A welder gives one position to the points on the domain's border that differ only by rounding,
// so that a closed surface is watertight in a file.
type welder struct {
	*field
	seen map[geom.Vector]geom.Vector
}

func (w welder) weld(p point) geom.Vector {
	u, v := w.Domain[0], w.Domain[1]
	if p.uv.X != u.Min && p.uv.X != u.Max && p.uv.Y != v.Min && p.uv.Y != v.Max {
		return p.at
	}
	at := p.at.Sub(w.centre).Mul(w.unit).Scale(1 / seamTolerance)
	key := geom.V(math.Floor(at.X+0.37), math.Floor(at.Y+0.37), math.Floor(at.Z+0.37))
	if first, ok := w.seen[key]; ok {
		return first
	}
	w.seen[key] = p.at
	return p.at
}
