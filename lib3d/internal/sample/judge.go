package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// An edge is what is known of the edge that has some vertex as its middle.
type edge struct {
	stops    []int32 // vertices, or noVertex for a break, from the edge's first site to its last
	judged   bool
	searched bool // for stops
	bent     bool
	jump     bool
	split    bool
}

const noVertex = -1

// judge finds, once, what happens along the edge from s to t.
func (m *mesher) judge(s, t site, rough bool) *edge {
	mid := m.vertexAt(middle(s, t))
	if e := m.edgeOf(mid); e.judged && (e.searched || !rough) {
		return e
	}
	if t.before(s) {
		s, t = t, s
	}
	first, last := m.vertexAt(s), m.vertexAt(t)
	a, halfway, b := m.vertex(first), m.vertex(mid), m.vertex(last)
	if e, ok := m.twinEdge(middle(s, t), a, b); ok && (e.searched || !rough) {
		return m.record(s, t, e)
	}
	rough = rough || !a.defined() || !halfway.defined() || !b.defined()
	if rough && !m.continuous && m.followsRim(a, b) {
		return m.record(s, t, edge{judged: true, searched: true, stops: []int32{noVertex}})
	}
	var stops []stop
	var seen sighting
	if rough {
		stops, seen = m.examine(a, halfway, b)
	}
	divides := m.adaptive() && !m.plain && !m.overrun && m.samples <= refineBudget+refineBudget/8 && !(rough && m.isSheer(geom.RectOf(a.uv, b.uv)))
	bent := divides && m.bentBetween(a, halfway, b, stops)
	// The halves of a bent edge will be looked at in their turn.
	if rough && m.hunts() && (!bent || (triangle{s, t}).size() <= 2*m.finest) {
		found := len(stops)
		stops = m.complete(stops, a, b, &seen)
		bent = bent || divides && len(stops) > found && m.bentBetween(a, halfway, b, stops)
	}
	e := edge{judged: true, searched: rough, bent: bent, stops: m.number(stops, first, last)}
	e.jump = slices.ContainsFunc(stops, func(s stop) bool { return s.jump })
	return m.record(s, t, e)
}

// record keeps what has been found of the edge from s to t.
func (m *mesher) record(s, t site, e edge) *edge {
	mid := m.vertexAt(middle(s, t))
	e.split, m.jumps = m.edgeOf(mid).split, m.jumps || e.jump
	*m.edgeOf(mid) = e
	if len(e.stops) > 0 {
		if twin, glued := m.glue.twin(middle(s, t)); glued {
			m.openBeside(twin)
		}
		m.openBeside(middle(s, t))
	}
	return m.edgeOf(mid)
}

// openBeside opens the cells on both sides of an edge, since whatever crosses it goes on into them.
func (m *mesher) openBeside(middle site) {
	from, to, left, right := middle.diamond()
	for _, apex := range [2]site{left, right} {
		if m.grid.holds(apex) {
			m.open(m.grid.cellOf(triangle{from, to, apex}), roughCell)
		}
	}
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
