package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A mesher's vertices are numbered with the grid's nodes first, then its points.

func (m *mesher) add(p point) int32 {
	if len(m.points) == cap(m.points) { // append alone grows long slices by only a quarter
		more := len(m.points) + 4*len(m.opened) + fewPoints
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

// placeOf and positionOf give parts of a vertex several times faster, since a whole point does not fit in registers.
func (m *mesher) placeOf(v int32) geom.Point {
	g := m.grid
	if extra := int(v) - g.nodes(); extra >= 0 {
		return m.points[extra].uv
	}
	return geom.P(g.us[uint32(v)%uint32(g.nu)], g.vs[uint32(v)/uint32(g.nu)])
}

func (m *mesher) positionOf(v int32) geom.Vector {
	g := m.grid
	if extra := int(v) - g.nodes(); extra >= 0 {
		return m.points[extra].at
	}
	if g.placed {
		return geom.V(g.data[1][v], g.data[2][v], g.data[0][v])
	}
	return geom.V(g.us[uint32(v)%uint32(g.nu)], g.vs[uint32(v)/uint32(g.nu)], g.data[0][v])
}

func (m *mesher) isDefined(v int32) bool {
	at := m.positionOf(v)
	return finite(at.X + at.Y + at.Z)
}

// apart is span for two vertices.
func (m *mesher) apart(a, b int32) float64 {
	d := m.offset(m.placeOf(a), m.placeOf(b))
	return math.Sqrt(d.Dot(d))
}

func (m *mesher) vertexAt(s site) int32 {
	if s.isNode() {
		return s.j/cellSide*int32(m.grid.nu) + s.i/cellSide
	}
	if v, ok := m.sites.get(s); ok {
		return v
	}
	return m.addSite(s)
}

func (m *mesher) addSite(s site) int32 {
	v := m.add(m.at(m.grid.uvOf(s)))
	m.sites.add(s, v)
	if m.continuous && m.isDefined(v) {
		return v
	}
	from, to, _, _ := s.diamond()
	p, a, b := m.vertex(v), m.vertex(m.vertexAt(from)), m.vertex(m.vertexAt(to))
	if a.defined() && b.defined() && (!p.defined() || m.kink(a, p, b) > 1.5*m.gap(a, b)+8*flatness) {
		m.points[int(v)-m.grid.nodes()], _ = m.mend(p)
	}
	return v
}
