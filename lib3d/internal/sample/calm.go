package sample

import (
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
)

// unsettledCells are the cells that bounds cannot settle, by how closely they must be looked at.
type unsettledCells struct{ doubtful, rough []int }

func (u *unsettledCells) add(cell int, how uint8) {
	if how == roughCell {
		u.rough = append(u.rough, cell)
	} else {
		u.doubtful = append(u.doubtful, cell)
	}
}

func (u *unsettledCells) count() int { return len(u.doubtful) + len(u.rough) }

// isCalm reports whether the function is continuous, and bounds settle all cells but those of a few points or creases,
// in a view of the grid's own range. They then stay settled, since the range can only grow.
func (v *survey) isCalm() bool {
	if !v.continuous || !v.adaptive() || v.grid.nv == 1 || v.banded || v.strayPhases() != nil {
		return false
	}
	v.reach = v.grid.boxOf(v.grid.bounds)
	v.show(v.reach)
	if !v.placed && v.isFlat(0) { // the least bump would fill the axis
		s := v.scout.sight(v.corners())
		return s.columns[0].Width() == 0 && !v.complex
	}
	const ofPoints = 16
	isFineEnough := sync.OnceValue(v.isFineEnough)
	cells, calm := v.chartAll(func(cells *unsettledCells) bool {
		return cells.count() <= ofPoints || cells.count() <= v.grid.nodes()/16 && isFineEnough()
	})
	v.unsettled, v.bowed = cells, v.bowed || cells.count() > 0
	return calm
}

// searchUnsettled finds the peaks of a calm function, which can be nowhere else.
func (v *survey) searchUnsettled() {
	g := v.grid
	var corners []int
	var tiles []tile
	for _, cell := range slices.Concat(v.unsettled.doubtful, v.unsettled.rough) {
		corners = append(corners, cell, cell+1, cell+g.nu, cell+g.nu+1)
		i, j := cell%g.nu, cell/g.nu
		tiles = v.appendTile(tiles, geom.P(g.us[i], g.vs[j]), geom.P(g.us[i+1], g.vs[j+1]))
	}
	slices.Sort(corners)
	for _, node := range slices.Compact(corners) {
		for column := range g.columns() {
			v.blemishes = g.appendBlemish(v.blemishes, column, node%g.nu, node/g.nu, 0)
		}
	}
	v.findSummits()
	v.findExtremes(tiles)
	v.show(v.reach)
}
