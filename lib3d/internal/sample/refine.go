package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// How closely a cell is looked at.
const (
	plainCell    = iota // its two triangles will do
	curvedCell          // it may need dividing, but the function is smooth in it
	doubtfulCell        // smooth too, but bounds leave room for more than its samples show
	roughCell           // its edges are searched too
)

// A mesher divides the cells that need it, widest triangles first, so that the budget is spent evenly.
type mesher struct {
	*survey
	report
	points []point
	edges  []edge // for each point that is the middle of one
	sites  siteTable
	cells  []uint8
	opened []int // the cells that are not plain
	queue  []triangle
	// accepted has the triangles that wait to be inspected. Meanwhile many are divided for a neighbour's sake, and need not be.
	accepted []candidate
	// finest is the size of the triangles that are divided no further: at most a 64th of a cell, and about an 8000th of the domain.
	finest int32
	// targets has, for each cell, the summits in it.
	targets map[int][]summit
	// lures are the cells that may hold the foot of a narrow peak, or a swirl of phase.
	lures map[int]bool
	// tangled has the vertices beside a meeting or an end of jumps. Their triangles are specks, and could join the wrong sheets.
	tangled map[int32]bool
	// glue pairs the sides of the domain that are one curve in space.
	glue glue
	// unresolved counts the triangles that are far from the function and could not be divided.
	unresolved int
	// cleared has the boxes that took long to hunt through, with what the function was shown to keep within. Triangles share them.
	cleared   map[geom.Rect]geom.Box
	inspected inspection // reused
}

// fewPoints is room for the points that a crease or two would add.
const fewPoints = 1000

func newMesher(v *survey) *mesher {
	m := &mesher{survey: v, cells: make([]uint8, v.grid.nodes()), targets: map[int][]summit{}, lures: map[int]bool{}, tangled: map[int32]bool{}}
	m.cleared = map[geom.Rect]geom.Box{}
	if v.placed {
		m.glue = v.findGlue()
	}
	for m.finest = cellSide / 64; m.finest > 2 && (min(v.grid.nu, v.grid.nv)-1)*int(cellSide/m.finest) < 6000; {
		m.finest /= 2
	}
	m.exhausted = v.overrun
	m.sites = newSiteTable(fewPoints)
	m.openRoughCells()
	for _, s := range v.summits {
		if cell := m.cellAt(s.uv); s.peak && v.adaptive() && !m.isGentle(cell) || s.pole {
			m.targets[cell] = append(m.targets[cell], s)
			m.open(cell, roughCell)
		}
	}
	if v.adaptive() && !v.plain && !v.overrun {
		curved := v.curved()
		if len(curved) > refineBudget/8 { // too many to divide them all even once
			curved, m.exhausted = nil, true
		}
		for _, cell := range curved {
			m.open(cell, curvedCell)
		}
	}
	return m
}

// isGentle reports whether bounds have settled a cell that is not even curved, so that a top in it needs no vertex.
func (m *mesher) isGentle(cell int) bool {
	g := m.grid
	return m.continuous && !m.exhausted && !m.plain && m.cells[cell] == plainCell && m.bow(g, cell%g.nu, cell/g.nu) <= flatness
}

func (m *mesher) cellAt(uv geom.Point) int {
	g, at := m.grid, m.shares(uv)
	return min(int(at.Y*float64(g.nv-1)), g.nv-2)*g.nu + min(int(at.X*float64(g.nu-1)), g.nu-2)
}

// open has a cell looked at, or looked at again if it has turned out to be rough.
func (m *mesher) open(cell int, how uint8) {
	was := m.cells[cell]
	m.cells[cell] = max(was, how)
	if was == plainCell {
		m.opened = append(m.opened, cell)
	}
	if was == plainCell || was < roughCell && how == roughCell {
		for _, t := range m.grid.trianglesOf(cell) {
			m.enqueue(t, was != plainCell)
		}
	}
}

// enqueue queues t, or else the parts that it has been divided into.
func (m *mesher) enqueue(t triangle, mayBeSplit bool) {
	if !mayBeSplit || !m.isSplit(middle(t[0], t[1])) {
		m.queue = append(m.queue, t)
		return
	}
	for _, half := range t.halves() {
		m.enqueue(half, true)
	}
}

func (m *mesher) edgeOf(middle int32) *edge { return &m.edges[int(middle)-m.grid.nodes()] }

func (m *mesher) isSplit(s site) bool {
	v, ok := m.sites.get(s)
	return ok && m.edgeOf(v).split
}

// split makes s a vertex of the mesh, after those that it depends on, so that no edge has a vertex on one side only.
func (m *mesher) split(s site) {
	if s.isNode() || !m.grid.holds(s) || m.isSplit(s) {
		return
	}
	from, to, left, right := s.diamond()
	m.edgeOf(m.vertexAt(s)).split = true
	for _, t := range [2]triangle{{from, to, left}, {to, from, right}} {
		if m.grid.holds(t[2]) {
			m.split(t[2])
			m.open(m.grid.cellOf(t), curvedCell)
			halves := t.halves()
			m.queue = append(m.queue, halves[:]...)
		}
	}
	if twin, ok := m.glue.twin(s); ok {
		m.split(twin)
	}
}

// mostAtOnce is how many triangles are searched or inspected together. It is small beside the budget.
const mostAtOnce = 1024

func (m *mesher) refine() error {
	var round []triangle
	for len(m.queue) > 0 && m.failure() == nil {
		round, m.queue = m.queue, round[:0]
		for wave := range slices.Chunk(round, mostAtOnce) {
			if m.scout != nil && !m.ended {
				m.searchSides(wave)
			}
			for _, t := range wave {
				if !m.ended && !m.isSplit(middle(t[0], t[1])) {
					m.consider(t)
				}
			}
			if len(m.accepted) >= mostAtOnce {
				m.inspectAccepted()
			}
		}
		if len(m.queue) == 0 {
			m.inspectAccepted()
		}
	}
	return m.failure()
}

// consider divides t if it needs it and may be.
func (m *mesher) consider(t triangle) {
	o := m.outline(t)
	if m.cells[m.grid.cellOf(t)] == roughCell && m.isSheer(geom.RectOf(m.placeOf(o.corners[0]), m.placeOf(o.corners[1]), m.placeOf(o.corners[2]))) {
		m.bands = m.bands || m.swingsOften(m.vertex(o.corners[0]), m.vertex(o.corners[1]))
		return
	}
	needs := m.needsSplit(t, o)
	if t.size() > m.finest && m.samples <= refineBudget {
		if needs {
			m.split(middle(t[0], t[1]))
		} else if m.mayMiss(t, o) {
			m.accepted = append(m.accepted, candidate{triangle: t, outline: o})
		}
		return
	}
	if needs && m.adaptive() && !m.hunts() && (t.size() > cellSide/2 || m.swings(t)) {
		m.unresolved++
	}
	m.bands = m.bands || needs && m.hunts() && !m.placed && !o.jump && m.swingsOften(m.vertex(o.corners[0]), m.vertex(o.corners[1]))
	m.giveUp(t, o)
}

// swings reports whether the function goes far beyond both ends of t's hypotenuse, which has no break.
func (m *mesher) swings(t triangle) bool {
	halfway := m.vertexAt(middle(t[0], t[1]))
	a, p, b := m.vertex(m.vertexAt(t[0])), m.vertex(halfway), m.vertex(m.vertexAt(t[1]))
	return !slices.Contains(m.edgeOf(halfway).stops, noVertex) && m.excess(p, hull(a, a, b)) > 0.1
}

func (m *mesher) needsSplit(t triangle, outline outline) bool {
	if cell := m.grid.cellOf(t); m.cells[cell] == roughCell {
		if t.size() > cellSide/4 && m.lures[cell] || t.size() > m.finest && m.missedSummit(outline.corners, m.targets[cell]) != nil {
			return true
		}
	}
	if outline.bent && t.size() > m.finest {
		return true
	}
	clean := !outline.cut || m.cutsCleanly(outline, t.size())
	for _, corner := range outline.corners {
		if !clean && outline.jump && t.size() <= m.finest {
			m.tangled[corner] = true
		}
	}
	return outline.bent || !clean
}

// missedSummit returns a summit that lies over a triangle and well above its corners, or nil.
func (m *mesher) missedSummit(corners [3]int32, summits []summit) *summit {
	for k := range summits {
		s, missed := &summits[k], true
		for side, v := range corners {
			a, b := m.vertex(v), m.vertex(corners[(side+1)%3])
			missed = missed && m.offset(a.uv, b.uv).Cross(m.offset(a.uv, s.uv)) >= 0 &&
				(s.height(point{at: m.shown(s.at)})-s.height(a))*m.unitOf(s.column) > 1e-6
		}
		if missed {
			return s
		}
	}
	return nil
}
