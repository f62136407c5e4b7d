package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// How closely a cell is looked at.
const (
	plainCell  = iota // its two triangles will do
	curvedCell        // it may need dividing, but the function is smooth in it
	roughCell         // its edges are searched too
)

// A mesher divides the cells that need it, widest triangles first, so that the budget is spent evenly.
// Vertices are numbered with the grid's nodes first, then points.
type mesher struct {
	*survey
	report
	points []point
	edges  []edge // for each point that is the middle of one
	sites  map[site]int32
	cells  []uint8
	opened []int // the cells that are not plain
	queue  []triangle
	// finest is the size of the triangles that are divided no further: at most a 64th of a cell, and about an 8000th of the domain.
	finest int32
	// targets has, for each cell, the summits in it.
	targets map[int][]summit
	// lures are the cells that may hold the foot of a narrow peak.
	lures map[int]bool
	// tangled has the vertices beside a meeting or an end of jumps. Their triangles are specks, and could join the wrong sheets.
	tangled map[int32]bool
	// glue pairs the sides of the domain that are one curve in space.
	glue glue
	// unresolved counts the triangles that are far from the function and could not be divided.
	unresolved int
}

// An edge is what is known of the edge that has some vertex as its middle.
type edge struct {
	stops  []int32 // vertices, or noVertex for a break, from the edge's first site to its last
	judged bool
	bent   bool
	jump   bool
	split  bool
}

const noVertex = -1

func newMesher(v *survey) *mesher {
	m := &mesher{survey: v, cells: make([]uint8, v.grid.nodes()), targets: map[int][]summit{}, lures: map[int]bool{}, tangled: map[int32]bool{}}
	if v.placed {
		m.glue = v.findGlue()
	}
	for m.finest = cellSide / 64; m.finest > 2 && (min(v.grid.nu, v.grid.nv)-1)*int(cellSide/m.finest) < 6000; {
		m.finest /= 2
	}
	m.openRoughCells()
	m.sites = make(map[site]int32, 4*len(m.opened))
	for _, s := range v.summits {
		if cell := m.cellAt(s.uv); s.peak && v.adaptive() || s.pole {
			m.targets[cell] = append(m.targets[cell], s)
			m.open(cell, roughCell)
		}
	}
	if v.adaptive() && !v.plain {
		curved := v.curvedCells()
		if m.exhausted = len(curved) > refineBudget/8; m.exhausted { // too many to divide them all even once
			curved = nil
		}
		for _, cell := range curved {
			m.open(cell, curvedCell)
		}
	}
	return m
}

func (m *mesher) cellAt(uv geom.Point) int {
	g, at := m.grid, m.shares(uv)
	return min(int(at.Y*float64(g.nv-1)), g.nv-2)*g.nu + min(int(at.X*float64(g.nu-1)), g.nu-2)
}

func (m *mesher) open(cell int, how uint8) {
	if m.cells[cell] == plainCell {
		halves := m.grid.trianglesOf(cell)
		m.opened, m.queue = append(m.opened, cell), append(m.queue, halves[:]...)
	}
	m.cells[cell] = max(m.cells[cell], how)
}

func (m *mesher) add(p point) int32 {
	if len(m.points) == cap(m.points) { // append alone grows long slices by only a quarter
		more := len(m.points) + 4*len(m.opened)
		m.points, m.edges = slices.Grow(m.points, more), slices.Grow(m.edges, more)
	}
	m.points, m.edges = append(m.points, p), append(m.edges, edge{})
	return int32(m.grid.nodes() + len(m.points) - 1)
}

func (m *mesher) vertex(v int32) point {
	if extra := int(v) - m.grid.nodes(); extra >= 0 {
		return m.points[extra]
	}
	return m.grid.node(int(v))
}

func (m *mesher) vertexAt(s site) int32 {
	if s.isNode() {
		return s.j/cellSide*int32(m.grid.nu) + s.i/cellSide
	}
	v, ok := m.sites[s]
	if !ok {
		from, to, _, _ := s.diamond()
		p, a, b := m.at(m.grid.uvOf(s)), m.vertex(m.vertexAt(from)), m.vertex(m.vertexAt(to))
		if a.defined() && b.defined() && (!p.defined() || m.kink(a, p, b) > 1.5*m.gap(a, b)+8*flatness) {
			p, _ = m.mend(p)
		}
		v = m.add(p)
		m.sites[s] = v
	}
	return v
}

func (m *mesher) edgeOf(middle int32) *edge { return &m.edges[int(middle)-m.grid.nodes()] }

func (m *mesher) isSplit(s site) bool {
	v, ok := m.sites[s]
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

func (m *mesher) refine() error {
	var round []triangle
	for len(m.queue) > 0 && m.failure() == nil {
		round, m.queue = m.queue, round[:0]
		for _, t := range round {
			if hypotenuse := middle(t[0], t[1]); m.ended || m.isSplit(hypotenuse) || !m.needsSplit(t) {
				continue
			} else if t.size() > m.finest && m.samples <= refineBudget {
				m.split(hypotenuse)
			} else if m.adaptive() && (t.size() > cellSide/2 || m.swings(t)) {
				m.unresolved++
			}
		}
	}
	return m.failure()
}

// swings reports whether the function goes far beyond both ends of t's hypotenuse, which has no break.
func (m *mesher) swings(t triangle) bool {
	halfway := m.vertexAt(middle(t[0], t[1]))
	a, p, b := m.vertex(m.vertexAt(t[0])), m.vertex(halfway), m.vertex(m.vertexAt(t[1]))
	return !slices.Contains(m.edgeOf(halfway).stops, noVertex) && m.excess(p, hull(a, a, b)) > 0.1
}

func (m *mesher) needsSplit(t triangle) bool {
	outline := m.outline(t)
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

// judge finds, once, what happens along the edge from s to t.
func (m *mesher) judge(s, t site, rough bool) *edge {
	mid := m.vertexAt(middle(s, t))
	if e := m.edgeOf(mid); e.judged {
		return e
	}
	if t.before(s) {
		s, t = t, s
	}
	first, last := m.vertexAt(s), m.vertexAt(t)
	a, halfway, b := m.vertex(first), m.vertex(mid), m.vertex(last)
	var stops []stop
	if rough || !a.defined() || !halfway.defined() || !b.defined() {
		stops = m.stops(nil, end{point: a}, halfway, end{point: b}, 2)
	}
	e := edge{judged: true, split: m.edgeOf(mid).split, stops: m.number(stops, first, last)}
	e.jump = slices.ContainsFunc(stops, func(s stop) bool { return s.jump })
	m.jumps = m.jumps || e.jump
	e.bent = m.adaptive() && !m.plain && m.samples <= refineBudget+refineBudget/8 && m.bentBetween(a, halfway, b, stops)
	if len(e.stops) > 0 {
		_, _, left, right := middle(s, t).diamond()
		for _, apex := range [2]site{left, right} {
			if m.grid.holds(apex) { // whatever crosses this edge goes on into the cells on both sides
				m.open(m.grid.cellOf(triangle{s, t, apex}), roughCell)
			}
		}
	}
	*m.edgeOf(mid) = e
	return m.edgeOf(mid)
}

// bentBetween reports whether any stretch of an edge between its stops is bent.
func (v *survey) bentBetween(a, halfway, b point, stops []stop) bool {
	if len(stops) == 0 {
		return a.defined() && v.bent(a, halfway, b)
	}
	for _, next := range append(stops, stop{point: b}) {
		if a.defined() && next.defined() && v.span(a, next.point) > 1e-6 && v.bent(a, v.midpoint(a, next.point), next.point) {
			return true
		}
		a = next.point
	}
	return false
}

// number makes vertices of stops. One that is at an end of the edge is that end's vertex.
func (m *mesher) number(stops []stop, first, last int32) []int32 {
	var vertices []int32
	for _, s := range stops {
		if !s.defined() {
			vertices = append(vertices, noVertex)
			continue
		}
		same := false
		for _, v := range [2]int32{first, last} {
			if p := m.vertex(v); p.defined() && m.span(p, s.point) < 1e-6 && m.distance(p, s.point) < 1e-6 {
				s.at, same = p.at, m.gap(p, s.point) < leastJump
			}
		}
		if !same {
			vertices = append(vertices, m.add(s.point))
		}
	}
	return vertices
}
