package sample

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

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
		lo, hi := geom.P(v.Domain[0].at(i, columns), v.Domain[1].at(j, rows)), geom.P(v.Domain[0].at(i+1, columns), v.Domain[1].at(j+1, rows))
		if rows == 1 {
			hi.Y = lo.Y
		}
		tiles = v.appendTile(tiles, lo, hi)
	}
	return tiles
}

// appendTile appends the tile between two places, unless the function is undefined all over it.
func (v *survey) appendTile(tiles []tile, lo, hi geom.Point) []tile {
	t := tile{lo, hi, v.scout.sight(lo, hi)}
	if t.void {
		return tiles
	}
	v.scout.sharpen(&t.sighting, lo, hi, 1)
	return append(tiles, t)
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

// findExtremes hunts in some tiles for peaks and poles that reach well beyond all that the grid has shown, since they change the view.
func (v *survey) findExtremes(tiles []tile) {
	const notable, mostBounded, mostUnbounded = 0.02, 8, 4
	for _, h := range v.headings() {
		if v.Limits[h.axis()].Set() || slices.Contains(v.fenced, h) {
			continue
		}
		v.show(v.reach)
		height := h.sign * h.far(v.reach)
		crest := v.crestHunt(h, height, 0)
		crest.margin = notable / v.scoutUnit(h.column)
		if v.isFlat(h.column) && (!v.placed || v.unequal) {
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
		if crest.found && h.height(crest.best) > height+crest.margin && v.climbFrom(crest.best, h, v.footing(crest.best, h, height)).pole {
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
