package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// openRoughCells opens the cells round the blemishes and blips.
func (m *mesher) openRoughCells() {
	g := m.grid
	openRound := func(node int, lure bool) {
		i, j := node%g.nu, node/g.nu
		for row := max(j-1, 0); row <= min(j, g.nv-2); row++ {
			for column := max(i-1, 0); column <= min(i, g.nu-2); column++ {
				if m.open(row*g.nu+column, roughCell); lure {
					m.lures[row*g.nu+column] = true
				}
			}
		}
	}
	least := m.leastBlemish()
	for _, b := range m.blemishes {
		size := b.size * m.unitOf(b.column)
		if size > least && !m.plain || math.IsInf(b.size, 1) {
			openRound(b.node, false)
		}
	}
	if m.adaptive() && !m.plain {
		for _, node := range g.blips() {
			openRound(node, true)
		}
	}
	for node := 0; m.aliasing && node < g.nodes() && g.nodes() < refineBudget/4; node++ {
		openRound(node, false)
	}
}

// leastBlemish returns the size above which blemishes are looked into. Where there are very many, and trials find no break
// among them, they come from detail too fine for the grid, and only those that stand out from the rest are worth the samples.
func (m *mesher) leastBlemish() float64 {
	const many, trials = 20_000, 128
	var large []blemish
	for _, b := range m.blemishes {
		if b.size*m.unitOf(b.column) > leastJump && finite(b.size) {
			large = append(large, b)
		}
	}
	if len(large) < max(many, m.grid.nodes()/8) || len(m.fenced) > 0 {
		return leastJump
	}
	sizes := make([]float64, trials)
	for k := range sizes {
		share, _ := scatter(k)
		b := large[int(share*float64(len(large)))]
		sizes[k] = b.size * m.unitOf(b.column)
		from, to := m.grid.node(b.node), m.grid.node(min(b.node+m.grid.nu+1, m.grid.nodes()-1))
		if slices.ContainsFunc(m.stops(nil, end{point: from}, m.midpoint(from, to), end{point: to}, 0), func(s stop) bool { return !s.defined() }) {
			return leastJump
		}
	}
	return 1.25 * slices.Max(sizes)
}

// curvedCells returns the cells in view whose two triangles may be too far from the function.
func (v *survey) curvedCells() []int {
	g := v.grid
	found := make([][]int, g.bands().count())
	g.bands().all(func(band, from, to int) {
		for j := from; j < min(to, g.nv-1); j++ {
			for i := range g.nu - 1 {
				if bow := v.bow(g, i, j); bow > flatness && bow > flatness*v.steepness(i, j) && v.shows(i, j, bow) {
					found[band] = append(found[band], j*g.nu+i)
				}
			}
		}
	})
	return slices.Concat(found...)
}

// steepness returns how many times smaller an error in height looks on a cell, for its slope. It allows up to 4.
func (v *survey) steepness(i, j int) float64 {
	if v.columns() > 1 {
		return 1
	}
	g := v.grid
	z := g.data[0][j*g.nu+i:]
	rise := func(a, b float64, steps int) float64 {
		return max(min(a, b), -max(a, b), 0) * v.unit.Z * float64(steps)
	}
	dx, dy := rise(z[1]-z[0], z[g.nu+1]-z[g.nu], g.nu-1), rise(z[g.nu]-z[0], z[g.nu+1]-z[1], g.nv-1)
	return min(math.Sqrt(1+dx*dx+dy*dy), 4)
}

// shows reports whether a cell, which may bow out by so much, can reach into view.
func (v *survey) shows(i, j int, bow float64) bool {
	for _, p := range [4]point{v.grid.at(i, j), v.grid.at(i+1, j+1), v.grid.at(i+1, j), v.grid.at(i, j+1)} {
		if v.size(p.at.Sub(v.shown(p.at)), geom.Point{}) < 8*bow {
			return true
		}
	}
	return false
}
