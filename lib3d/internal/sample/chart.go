package sample

import (
	"math"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
)

// settled is the leeway within which a cell needs no closer look.
const settled = 0.8 * pixel

// A block is the cells from column i0 and row j0 up to column i1 and row j1.
type block struct{ i0, j0, i1, j1 int }

func (b block) cells() int { return (b.i1 - b.i0) * (b.j1 - b.j0) }

func (b block) halves() (first, second block) {
	first, second = b, b
	if b.i1-b.i0 > b.j1-b.j0 {
		first.i1, second.i0 = (b.i0+b.i1)/2, (b.i0+b.i1)/2
	} else {
		first.j1, second.j0 = (b.j0+b.j1)/2, (b.j0+b.j1)/2
	}
	return first, second
}

func (g *grid) allCells() block { return block{0, 0, g.nu - 1, g.nv - 1} }

// chartAll returns the cells that bounds cannot settle, and reports whether it got through them all. It gives up
// at more than are bearable, which may be asked by several goroutines at once, and of only some of the cells.
func (v *survey) chartAll(bearable func(*unsettledCells) bool) (all unsettledCells, finished bool) {
	const halvings = 3
	blocks := []block{v.grid.allCells()}
	for range halvings {
		var next []block
		for _, b := range blocks {
			if b.cells() == 1 {
				next = append(next, b)
			} else if v.appraise(b) != plainCell {
				first, second := b.halves()
				next = append(next, first, second)
			}
		}
		blocks = next
	}
	parts, charted := make([]unsettledCells, len(blocks)), make([]bool, len(blocks))
	v.shareOut(len(blocks), 1, func(own *survey) func(int) {
		return func(k int) {
			parts[k] = unsettledCells{}
			charted[k] = own.chart(blocks[k], &parts[k], bearable)
		}
	})
	for _, part := range parts {
		all.doubtful, all.rough = append(all.doubtful, part.doubtful...), append(all.rough, part.rough...)
	}
	return all, !slices.Contains(charted, false) && bearable(&all)
}

// chart is chartAll for one block.
func (v *survey) chart(b block, cells *unsettledCells, bearable func(*unsettledCells) bool) bool {
	switch how := v.appraise(b); {
	case how == plainCell:
		return true
	case v.scout.spent() || v.interrupted():
		return false
	case b.cells() == 1:
		cells.add(b.j0*v.grid.nu+b.i0, how)
		return bearable(cells)
	}
	first, second := b.halves()
	return v.chart(first, cells, bearable) && v.chart(second, cells, bearable)
}

// appraise returns how closely bounds say that a block must be looked at. One bound on the second derivatives settles
// all the cells in a gentle block. On a fixed grid it is enough that a cell is whole.
func (v *survey) appraise(b block) uint8 {
	g := v.grid
	lo, hi := geom.P(g.us[b.i0], g.vs[b.j0]), geom.P(g.us[b.i1], g.vs[b.j1])
	s := v.scout.sight(lo, hi)
	if v.unseen(&s) || s.whole && (!v.adaptive() || v.overrun) {
		return plainCell
	}
	if !s.whole {
		return roughCell
	}
	cells, step := b.cells(), geom.P(g.us[1]-g.us[0], g.vs[1]-g.vs[0])
	// Fourth derivatives cost more, but a loose bound on them does less harm. The first and last blocks may do without.
	byFourths := v.scout.isShort() && cells > 2 && b != g.allCells()
	if v.isTame(lo, hi, step) || byFourths && !v.analytic && v.followsNodes(b) {
		v.bowed = true
		return plainCell
	}
	if byFourths {
		return roughCell
	}
	v.scout.sharpen(&s, lo, hi, 2)
	leeway := v.leeway(&s, step)
	if leeway <= settled && s.smooth() || leeway < leastJump/8 || v.unseen(&s) {
		v.bowed = v.bowed || leeway > flatness
		return plainCell
	}
	if cells == 1 && s.smooth() && v.bow(g, b.i0, b.j0) < 4*pixel {
		return doubtfulCell
	}
	return roughCell
}

// boundsAreHopeless reports whether bounds settle most places so badly that the budget would be spent in vain,
// as they are where a formula takes the difference of nearly equal terms.
func (v *survey) boundsAreHopeless() bool {
	const trials = 12
	g, unsettled := v.grid, 0
	if !v.adaptive() || v.overrun {
		return false
	}
	for k := range trials {
		s, t := scatter(k)
		if v.costsTooMuch(int(s*float64(g.nu-1)), int(t*float64(g.nv-1))) {
			unsettled++
		}
		if unsettled < k-trials/3 {
			return false
		}
	}
	return true
}

// costsTooMuch reports whether a cell looks gentle, and yet bounds need more boxes to settle it than every cell could have.
func (v *survey) costsTooMuch(i, j int) bool {
	const leastInspection = 6 // boxes, in a cell that one does not settle
	g, share := v.grid, 0.25
	if v.bow(g, i, j) >= pixel {
		return false
	}
	if g.nodes()*leastInspection*(v.scout.values.Cost(1)+v.scout.values.Cost(2)) > v.scout.work {
		share = 1
	}
	corner := geom.P(g.us[i], g.vs[j])
	seen, leeway := v.assess(corner, corner.Lerp(geom.P(g.us[i+1], g.vs[j+1]), share))
	return seen.whole && leeway > pixel && !(v.scout.isShort() && v.followsNodes(block{i, j, i + 1, j + 1}))
}

// cubicError is how far a function can be from a cubic through evenly spaced values, for a step and a fourth derivative of 1,
// with what the cubics along the other variable make of it.
const cubicError = 0.03

// settlingCells returns about how many cells along each variable let bounds settle the function round a place, if any grid would.
// A long sum of waves needs more than its shape does, and nodes cost far less than inspections.
func (v *survey) settlingCells(uv geom.Point) (cells [2]float64) {
	if !v.continuous || !v.scout.isShort() {
		return cells
	}
	size := [2]float64{v.Domain[0].size(), v.Domain[1].size()}
	reach := geom.P(size[0], size[1]).Scale(3.0 / mostCells)
	for column, fourths := range v.scout.fourths(uv.Sub(reach), uv.Add(reach)) {
		for k, fourth := range fourths[:2] {
			count := size[k] * math.Pow(2*cubicError*fourth.Magnitude()*v.scoutUnit(column)/(pixel-flatness), 0.25)
			if fourth.Doubts == 0 && count <= 8*mostCells {
				cells[k] = max(cells[k], count)
			}
		}
	}
	return cells
}

// blockErrors has a number for each column over some blocks. Cores share it.
type blockErrors struct {
	mutex sync.Mutex
	all   map[block][3]float64
}

func (e *blockErrors) get(b block) (offs [3]float64, known bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	offs, known = e.all[b]
	return offs, known
}

func (e *blockErrors) set(b block, offs [3]float64) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.all[b] = offs
}

// followsNodes reports whether, all over a block, the function is near the cubics through the nodes round each cell.
// The nodes' own differences then tell where it is curved.
func (v *survey) followsNodes(b block) bool {
	g, scale := v.grid, cubicError
	if b.i0 == 0 || b.j0 == 0 || b.i1 == g.nu-1 || b.j1 == g.nv-1 { // the nodes there are all on one side
		scale *= 2.3
	}
	round := func(steps []float64, from, to int) (float64, float64) {
		last := len(steps) - 1
		return steps[max(min(from-1, last-3), 0)], steps[min(max(to+1, 3), last)]
	}
	var lo, hi geom.Point
	lo.X, hi.X = round(g.us, b.i0, b.i1)
	lo.Y, hi.Y = round(g.vs, b.j0, b.j1)
	offs, known := v.fourthErrors.get(b)
	if !known {
		du, dv := g.us[1]-g.us[0], g.vs[1]-g.vs[0]
		for column, fourths := range v.scout.fourths(lo, hi) {
			u, w := fourths[0], fourths[1]
			offs[column] = scale * (u.Magnitude()*du*du*du*du + w.Magnitude()*dv*dv*dv*dv)
			if u.Doubts|w.Doubts != 0 {
				offs[column] = math.Inf(1)
			}
		}
		v.fourthErrors.set(b, offs)
	}
	for column, off := range offs[:v.coordinates()] {
		if !(off*v.scoutUnit(column) <= pixel-flatness) {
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

// isFlat reports whether a column has one value, but for rounding, as far as is known.
func (v *survey) isFlat(column int) bool {
	axis := axisOf[column]
	return v.reach.Size().Component(axis) <= 1e-10*math.Abs(v.reach.Center().Component(axis))
}
