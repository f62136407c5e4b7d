package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// An edge is what is known of the edge that has some vertex as its middle.
type edge struct {
	stops    []int32 // vertices, or noVertex for a break, from the edge's first site to its last
	judged   bool
	listed   bool // to be searched
	searched bool // for stops
	bent     bool
	jump     bool
	split    bool
}

const noVertex = -1

// A study is what the samples of an edge show, before any are made vertices.
type study struct {
	stops          []stop
	bent, searched bool
}

// judge finds, once, what happens along the edge from s to t. Its study may have been made beforehand.
func (m *mesher) judge(s, t site, rough bool, made *study) *edge {
	mid := m.vertexAt(middle(s, t))
	if e := m.edgeOf(mid); e.judged && (e.searched || !rough) {
		return e
	}
	if t.before(s) {
		s, t = t, s
	}
	first, last := m.vertexAt(s), m.vertexAt(t)
	if e, ok := m.twinEdge(middle(s, t), m.placeOf(first), m.placeOf(last)); ok && (e.searched || !rough) {
		return m.record(s, t, e)
	}
	if !rough && m.isStraight(first, mid, last) {
		m.edgeOf(mid).judged = true
		return m.edgeOf(mid)
	}
	if made == nil {
		made = new(m.study(m.vertex(first), m.vertex(mid), m.vertex(last), rough, m.isLastToDivide(s, t)))
	}
	e := edge{judged: true, searched: made.searched, bent: made.bent, stops: m.number(made.stops, first, last)}
	e.jump = slices.ContainsFunc(made.stops, func(s stop) bool { return s.jump })
	return m.record(s, t, e)
}

// isStraight is a quick test that spares most edges of smooth cells a study.
func (m *mesher) isStraight(first, mid, last int32) bool {
	halfway := m.positionOf(mid)
	kink := m.positionOf(first).Sub(halfway).Add(m.positionOf(last).Sub(halfway))
	return !m.complex && finite(kink.X+kink.Y+kink.Z) && m.size(kink, geom.Point{}) < 2*flatness
}

func (m *mesher) isLastToDivide(s, t site) bool { return (triangle{s, t}).size() <= 2*m.finest }

// study looks along an edge, and searches it if it is rough. The halves of a bent one will be looked at in their turn, unless it is the last.
func (v *survey) study(a, halfway, b point, rough, last bool) study {
	rough = rough || !a.defined() || !halfway.defined() || !b.defined()
	if rough && !v.continuous && v.followsRim(a, b) {
		return study{stops: []stop{breakStop}, searched: true}
	}
	var stops []stop
	var seen sighting
	if rough {
		stops, seen = v.examine(a, halfway, b)
	}
	divides := v.adaptive() && !v.plain && !v.overrun && v.samples <= refineBudget+refineBudget/8 && !(rough && v.isSheer(geom.RectOf(a.uv, b.uv)))
	bent := divides && v.bentBetween(a, halfway, b, stops)
	if rough && v.hunts() && (!bent || last) {
		found := len(stops)
		stops = v.complete(stops, a, b, &seen)
		bent = bent || divides && len(stops) > found && v.bentBetween(a, halfway, b, stops)
	}
	return study{stops, bent, rough}
}

// searchSides judges the sides of those triangles that are in rough cells, and has all cores study them.
func (m *mesher) searchSides(triangles []triangle) {
	const leastPerShare = 48
	type side struct {
		from, to site
		vertices [3]int32
		study
	}
	var sides []side
	for _, t := range triangles {
		if m.cells[m.grid.cellOf(t)] != roughCell || m.isSplit(middle(t[0], t[1])) {
			continue
		}
		for k, from := range t {
			to := t[(k+1)%3]
			if to.before(from) {
				from, to = to, from
			}
			mid := m.vertexAt(middle(from, to))
			if e := m.edgeOf(mid); !e.searched && !e.listed {
				e.listed = true
				sides = append(sides, side{from: from, to: to, vertices: [3]int32{m.vertexAt(from), mid, m.vertexAt(to)}})
			}
		}
	}
	m.shareOut(len(sides), leastPerShare, func(own *survey) func(int) {
		return func(k int) {
			s := &sides[k]
			s.study = own.study(m.vertex(s.vertices[0]), m.vertex(s.vertices[1]), m.vertex(s.vertices[2]), true, m.isLastToDivide(s.from, s.to))
		}
	})
	for k := range sides {
		m.judge(sides[k].from, sides[k].to, true, &sides[k].study)
	}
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
