package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// How closely a cell is looked at.
const (
	plainCell  = iota // its two triangles will do
	curvedCell        // it may need dividing, but the function is smooth in it
	roughCell         // its edges are searched too
)

// finest is the size of the triangles that are divided no further.
const finest = cellSide / 64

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
	// targets has, for each cell, the summits in it.
	targets map[int][]summit
	// lures are the cells that may hold the foot of a narrow peak.
	lures map[int]bool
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
	split  bool
}

const noVertex = -1

func newMesher(v *survey) *mesher {
	m := &mesher{survey: v, cells: make([]uint8, v.grid.nodes()), targets: map[int][]summit{}, lures: map[int]bool{}}
	if v.place != nil {
		m.glue = v.findGlue()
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
			} else if t.size() > finest && m.samples <= refineBudget {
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
		if t.size() > cellSide/4 && m.lures[cell] || t.size() > finest && m.missedSummit(outline.corners, m.targets[cell]) != nil {
			return true
		}
	}
	return outline.bent || outline.cut && !m.cutsCleanly(outline, t.size())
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
		at := func(v int32) bool {
			p := m.vertex(v)
			return p.defined() && m.span(p, s.point) < 1e-6 && m.gap(p, s.point) < 1e-6
		}
		if !s.defined() {
			vertices = append(vertices, noVertex)
			m.jumps = m.jumps || s.jump
		} else if !at(first) && !at(last) {
			vertices = append(vertices, m.add(s.point))
		}
	}
	return vertices
}
