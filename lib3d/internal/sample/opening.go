package sample

import (
	"math"
	"slices"
)

// openRoughCells opens the cells that bounds cannot settle. Without bounds, it opens those in which the samples hint at something.
func (m *mesher) openRoughCells() {
	if m.calm {
		m.openUnsettled(m.unsettled)
		return
	}
	charted := m.scout != nil && !m.noisy && !m.banded && m.openCharted()
	least := math.Inf(1)
	if !charted && !m.plain {
		least = m.leastBlemish()
	}
	for _, b := range m.blemishes {
		if math.IsInf(b.size, 1) && charted { // rounding can put a node on the other side of a rim than bounds do
			m.grid.cellsRound(b.node, m.openIfRim)
		} else if math.IsInf(b.size, 1) || b.size*m.unitOf(b.column) > least {
			m.grid.cellsRound(b.node, m.openRough)
		}
	}
	if m.plain || m.overrun {
		return
	}
	for _, cell := range m.strayPhases() {
		m.openLure(cell)
	}
	if charted {
		return
	}
	if m.adaptive() {
		for _, node := range m.grid.blips() {
			m.grid.cellsRound(node, m.openLure)
		}
		m.openSuspects()
	}
	for node := 0; m.aliasing && node < m.grid.nodes() && m.grid.nodes() < refineBudget/4; node++ {
		m.grid.cellsRound(node, m.openRough)
	}
}

func (m *mesher) openRough(cell int) { m.open(cell, roughCell) }

func (m *mesher) openLure(cell int) {
	m.openRough(cell)
	m.lures[cell] = true
}

func (m *mesher) openIfRim(cell int) {
	g := m.grid
	if first := g.defined(cell); first != g.defined(cell+1) || first != g.defined(cell+g.nu) || first != g.defined(cell+g.nu+1) {
		m.openRough(cell)
	}
}

// cellsRound visits the cells that have a node as a corner.
func (g *grid) cellsRound(node int, visit func(cell int)) {
	i, j := node%g.nu, node/g.nu
	for row := max(j-1, 0); row <= min(j, g.nv-2); row++ {
		for column := max(i-1, 0); column <= min(i, g.nu-2); column++ {
			visit(row*g.nu + column)
		}
	}
}

// openCharted opens the cells that bounds cannot settle, unless they are more than the budget could look into.
func (m *mesher) openCharted() bool {
	if m.boundsAreHopeless() {
		m.scout.work = -1
		return false
	}
	cells, finished := m.chartAll(func(cells *unsettledCells) bool { return max(len(cells.doubtful), len(cells.rough)) < refineBudget/4 })
	if !finished {
		m.exhausted = m.exhausted || m.adaptive() && !m.scout.spent()
		return false
	}
	m.openUnsettled(cells)
	return true
}

func (m *mesher) openUnsettled(cells unsettledCells) {
	g := m.grid
	for _, cell := range cells.doubtful {
		m.open(cell, doubtfulCell)
	}
	for _, cell := range cells.rough {
		m.openRough(cell)
		// The normals on the border are from differences that reach over two cells.
		i, j := cell%g.nu, cell/g.nu
		for _, next := range [4][3]int{{i, 1, -1}, {i, g.nu - 3, 1}, {j, 1, -g.nu}, {j, g.nv - 3, g.nu}} {
			if next[0] == next[1] {
				m.openRough(cell + next[2])
			}
		}
	}
}

// openSuspects opens the cells that failed a spot check, and spreads to their neighbours for as long as those fail too.
func (m *mesher) openSuspects() {
	g, queue, tried := m.grid, slices.Clone(m.suspects), map[int]bool{}
	for k := 0; k < len(queue) && m.samples < refineBudget/2; k++ {
		m.openRough(queue[k])
		g.around(queue[k], func(cell int) {
			if tried[cell] || cell%g.nu == g.nu-1 || cell/g.nu == g.nv-1 {
				return
			}
			tried[cell] = true
			if m.misjudges(g, cell, cell) || m.misjudges(g, cell, 3*cell+1) {
				queue = append(queue, cell)
			}
		})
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
