package sample

import (
	"maps"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// leastNeedle is the height from which a peak is worth a line.
const leastNeedle = 8 * pixel

// needles returns a line up each peak of a graph that is too thin for its triangles to show.
func (m *mesher) needles() (lines [][]geom.Vector) {
	for _, h := range m.headings() {
		if m.placed || m.plain || !m.adaptive() || m.exhausted {
			return nil
		}
		risers := m.risers(h)
		for _, cell := range slices.Sorted(maps.Keys(risers)) {
			top := slices.MaxFunc(risers[cell], func(a, b point) int { return int(math.Copysign(1, h.height(a)-h.height(b))) })
			if m.hiddenBy(top) != 0 {
				continue
			}
			if foot, thin := m.footOf(top, h, cell, risers); thin {
				lines = append(lines, []geom.Vector{m.inData(m.shown(top.at.WithComponent(2, h.sign*foot))), m.inData(top.at)})
			}
		}
	}
	return lines
}

// risers returns, by cell, the summits and the added vertices that stand well above the cell's nodes.
func (m *mesher) risers(h heading) map[int][]point {
	risers, g, nu := map[int][]point{}, m.grid, m.grid.nu
	for k := range m.points {
		p := &m.points[k]
		cell := m.cellAt(p.uv)
		if m.calm && m.cells[cell] == curvedCell { // bounds hold it near the nodes
			continue
		}
		s, t := Range{g.us[cell%nu], g.us[cell%nu+1]}.share(p.uv.X), Range{g.vs[cell/nu], g.vs[cell/nu+1]}.share(p.uv.Y)
		nodes := lerp(lerp(m.height(cell, h), m.height(cell+1, h), s), lerp(m.height(cell+nu, h), m.height(cell+nu+1, h), s), t)
		if (h.height(*p)-nodes)*m.unit.Z > leastNeedle {
			risers[cell] = append(risers[cell], *p)
		}
	}
	for _, s := range m.summits {
		if s.peak && s.heading == h {
			risers[m.cellAt(s.uv)] = append(risers[m.cellAt(s.uv)], s.point)
		}
	}
	return risers
}

// footOf returns the height of a peak a pixel from its top, and whether it is a needle: far lower there, and no ridge.
func (m *mesher) footOf(top point, h heading, cell int, risers map[int][]point) (foot float64, thin bool) {
	foot = math.Inf(-1)
	for _, direction := range slices.Concat(compass[:], alongAxes[:]) {
		p, _ := m.near(top.uv, direction.Scale(pixel*m.spanned))
		foot = max(foot, h.height(p))
	}
	rise := h.height(top) - foot
	thin = finite(rise) && rise*m.unit.Z > leastNeedle
	rivals := func(p point) bool {
		if m.span(p, top) <= pixel*m.spanned {
			return h.height(p) > h.height(top)
		}
		return h.height(p) > foot+rise/2 && m.standsAlone(p, h, rise/2)
	}
	visit := func(cell int) {
		thin = thin && !rivals(m.grid.node(cell)) && !slices.ContainsFunc(risers[cell], rivals)
	}
	visit(cell)
	m.grid.around(cell, visit)
	return foot, thin
}

// standsAlone reports whether p is well above the function on two opposite sides of it, as a ridge is and a slope is not.
func (m *mesher) standsAlone(p point, h heading, by float64) bool {
	lower := func(direction geom.Point) bool {
		q, _ := m.near(p.uv, direction.Scale(pixel*m.spanned))
		return h.height(q) < h.height(p)-by
	}
	return lower(compass[0]) && lower(compass[1]) || lower(compass[2]) && lower(compass[3])
}
