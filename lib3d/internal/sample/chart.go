package sample

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// settled is the leeway within which a cell needs no closer look.
const settled = 0.8 * pixel

// A block is the cells from column i0 and row j0 up to column i1 and row j1.
type block struct{ i0, j0, i1, j1 int }

func (g *grid) allCells() block { return block{0, 0, g.nu - 1, g.nv - 1} }

// chart visits the cells of a block that bounds cannot settle, and reports whether it got through them all.
// One bound on the second derivatives settles all the cells in a gentle block. On a fixed grid it is enough that a cell is whole.
func (v *survey) chart(b block, visit func(cell int, how uint8) bool) bool {
	g := v.grid
	lo, hi := geom.P(g.us[b.i0], g.vs[b.j0]), geom.P(g.us[b.i1], g.vs[b.j1])
	s := v.scout.sight(lo, hi)
	if v.unseen(&s) || s.whole && (!v.adaptive() || v.overrun) {
		return true
	}
	how := uint8(roughCell)
	cells := (b.i1 - b.i0) * (b.j1 - b.j0)
	// Fourth derivatives cost more, but a loose bound on them does less harm. The first and last blocks may do without.
	byFourths := s.whole && v.scout.isShort() && cells > 2 && b != g.allCells()
	if byFourths && v.followsNodes(b) {
		v.bowed = true
		return true
	}
	if s.whole && !byFourths {
		v.scout.sharpen(&s, lo, hi, 2)
		leeway := v.leeway(&s, geom.P(g.us[1]-g.us[0], g.vs[1]-g.vs[0]))
		if leeway <= settled && s.smooth() || leeway < leastJump/8 || v.unseen(&s) {
			v.bowed = v.bowed || leeway > flatness
			return true
		}
		if cells == 1 && s.smooth() && v.bow(g, b.i0, b.j0) < 4*pixel {
			how = doubtfulCell
		}
	}
	first, second := b, b
	switch {
	case v.scout.spent() || v.interrupted():
		return false
	case cells == 1:
		return visit(b.j0*g.nu+b.i0, how)
	case b.i1-b.i0 > b.j1-b.j0:
		first.i1, second.i0 = (b.i0+b.i1)/2, (b.i0+b.i1)/2
	default:
		first.j1, second.j0 = (b.j0+b.j1)/2, (b.j0+b.j1)/2
	}
	return v.chart(first, visit) && v.chart(second, visit)
}

// followsNodes reports whether, all over a block, the function is near the cubics through the nodes round each cell.
// The nodes' own differences then tell where it is curved.
func (v *survey) followsNodes(b block) bool {
	const cubicError = 0.07 // for a step and a fourth derivative of 1, on the border, and with what the other variable makes of it
	g := v.grid
	round := func(steps []float64, from, to int) (float64, float64) {
		last := len(steps) - 1
		return steps[max(min(from-1, last-3), 0)], steps[min(max(to+1, 3), last)]
	}
	var lo, hi geom.Point
	lo.X, hi.X = round(g.us, b.i0, b.i1)
	lo.Y, hi.Y = round(g.vs, b.j0, b.j1)
	du, dv := g.us[1]-g.us[0], g.vs[1]-g.vs[0]
	for column, fourths := range v.scout.fourths(lo, hi) {
		u, w := fourths[0], fourths[1]
		off := cubicError * (u.Magnitude()*du*du*du*du + w.Magnitude()*dv*dv*dv*dv) * v.scoutUnit(column)
		if u.Doubts|w.Doubts != 0 || !(off <= pixel-flatness) {
			return false
		}
	}
	return v.region == nil || v.scout.sight(lo, hi).whole
}

// corners returns the ends of the domain's diagonal.
func (s *source) corners() (lo, hi geom.Point) {
	return geom.P(s.Domain[0].Min, s.Domain[1].Min), geom.P(s.Domain[0].Max, s.Domain[1].Max)
}

// scouts reports whether bounds can be taken over any part of the domain.
func (f *field) scouts() bool { return f.scout != nil && f.route == nil }

// isCalm reports whether bounds settle every cell, in a view of the grid's own range. Nothing then needs looking for.
func (v *survey) isCalm() bool {
	if !v.continuous || !v.adaptive() || v.grid.nv == 1 || v.banded {
		return false
	}
	v.reach = v.grid.boxOf(v.grid.bounds)
	v.show(v.reach)
	if !v.placed && v.isFlat(0) { // the least bump would fill the axis
		s := v.scout.sight(v.corners())
		return s.columns[0].Width() == 0 && !v.complex
	}
	return v.chart(v.grid.allCells(), func(int, uint8) bool { return false })
}

// isFlat reports whether a column has one value, but for rounding, as far as is known.
func (v *survey) isFlat(column int) bool {
	axis := axisOf[column]
	return v.reach.Size().Component(axis) <= 1e-10*math.Abs(v.reach.Center().Component(axis))
}

// A tile is a part of the domain.
type tile struct {
	lo, hi geom.Point
	sighting
}

// tiles returns the parts of a coarse division of the domain in which the function may be defined.
func (v *survey) tiles() []tile {
	columns, rows := 11, 11
	if v.grid.nv == 1 {
		columns, rows = 61, 1
	}
	var tiles []tile
	for k := range columns * rows {
		i, j := k%columns, k/columns
		t := tile{lo: geom.P(v.Domain[0].at(i, columns), v.Domain[1].at(j, rows)), hi: geom.P(v.Domain[0].at(i+1, columns), v.Domain[1].at(j+1, rows))}
		if rows == 1 {
			t.hi.Y = t.lo.Y
		}
		if t.sighting = v.scout.sight(t.lo, t.hi); !t.void {
			v.scout.sharpen(&t.sighting, t.lo, t.hi, 1)
			tiles = append(tiles, t)
		}
	}
	return tiles
}

// seed looks for places at which the function is defined though it is at no node, and takes them into the reach.
func (v *survey) seed() {
	for _, t := range v.tiles() {
		h := v.unlikeHunt(true)
		h.patience = 1000
		if h.run(t.lo, t.hi) && !v.stranded(h.best) {
			v.reach, v.seeded = v.reach.Extend(h.best.at), true
		}
	}
}

// findExtremes hunts for peaks and poles that reach well beyond all that the grid has shown, since they change the view.
func (v *survey) findExtremes() {
	const notable, mostBounded, mostUnbounded = 0.02, 8, 4
	tiles := v.tiles()
	for _, h := range v.headings() {
		if v.Limits[h.axis()].Set() || slices.Contains(v.fenced, h) {
			continue
		}
		v.show(v.reach)
		height := h.sign * h.far(v.reach)
		crest := v.crestHunt(h, height, 0)
		if crest.margin = notable / v.scoutUnit(h.column); v.isFlat(h.column) && (!v.placed || v.unequal) {
			crest.margin = max(1e-9*math.Abs(height), 1e-300)
		}
		slices.SortStableFunc(tiles, func(a, b tile) int { return cmp.Compare(h.reach(&b.sighting), h.reach(&a.sighting)) })
		left := map[bool]int{true: mostBounded, false: mostUnbounded}
		for _, t := range tiles {
			if most := h.reach(&t.sighting); most > crest.record+crest.margin && left[finite(most)] > 0 {
				left[finite(most)]--
				crest.patience = 32
				crest.run(t.lo, t.hi)
			}
		}
		if crest.record > height+crest.margin && v.climbFrom(crest.best, h, v.footing(crest.best, h, height)).pole {
			v.fence(h)
		}
	}
}

// footing returns a first step for a climb from p that does not leave the peak, which rises from some height.
func (f *field) footing(p point, h heading, base float64) float64 {
	step := 1.0 / firstCells
	for ; step > 16*f.grain; step /= 4 {
		onPeak := func(direction geom.Point) bool {
			q, _ := f.near(p.uv, direction.Scale(step))
			return h.height(q)-base > (h.height(p)-base)/4
		}
		if onPeak(compass[0]) || onPeak(compass[1]) {
			break
		}
	}
	return step
}

// narrowed returns the source on the least part of the domain outside which bounds show it to be undefined, or nil if that is not much less.
// A small island is framed by itself, and so needs a grid of its own.
func (v *survey) narrowed() *source {
	const mostTiles = 1000
	lo, hi := v.corners()
	tiles := [][2]geom.Point{{lo, hi}}
	for size := 1.0; len(tiles) > 0 && len(tiles) < mostTiles && size > 1e4*v.grain; size /= 2 {
		var next [][2]geom.Point
		for _, t := range tiles {
			centre := t[0].Lerp(t[1], 0.5)
			for _, corner := range [4]geom.Point{t[0], t[1], geom.P(t[0].X, t[1].Y), geom.P(t[1].X, t[0].Y)} {
				if !v.scout.sight(corner, centre).void {
					next = append(next, [2]geom.Point{corner, centre})
				}
			}
		}
		tiles = next
	}
	var corners []geom.Point
	for _, t := range tiles {
		corners = append(corners, t[:]...)
	}
	kept := geom.RectOf(corners...)
	if share := v.offset(kept.Min, kept.Max); len(tiles) == 0 || min(share.X, share.Y) > 0.3 || max(share.X, share.Y) < 1e6*v.grain {
		return nil
	}
	s, room := *v.source, kept.Size().Scale(0.0137)
	s.Domain[0] = Range{max(kept.Min.X-room.X, lo.X), min(kept.Max.X+room.X, hi.X)}
	s.Domain[1] = Range{max(kept.Min.Y-room.Y, lo.Y), min(kept.Max.Y+room.Y, hi.Y)}
	return &s
}
