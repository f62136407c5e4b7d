package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/gridmesh"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// mostNormals is the size of the largest grid that gets normals. The facets of a finer one are smaller than pixels.
const mostNormals = 600 * 600

// newSurface returns a surface with room for its vertices.
func (v *survey) newSurface(vertices int, triangles []mesh.Triangle) *Surface {
	s := &Surface{Mesh: &mesh.Mesh{Positions: make([]geom.Vector, vertices), Triangles: triangles}}
	if v.grid.nodes() <= mostNormals {
		s.Mesh.Normals = make([]geom.Vector, vertices)
	}
	if v.placed {
		s.Mesh.UVs = make([]mesh.UV, vertices)
	}
	if v.complex {
		s.Phases = make([]float64, vertices)
	}
	return s
}

// store sets a vertex of s. It asks for the normal only if s has normals.
func (v *survey) store(s *Surface, k int, p point, normal func() geom.Vector) {
	s.Mesh.Positions[k] = v.inData(p.at)
	if s.Mesh.Normals != nil {
		s.Mesh.Normals[k] = v.normalInData(normal(), s.Mesh.Positions[k])
	}
	if v.placed {
		s.Mesh.UVs[k] = mesh.UV{U: float32(v.asked[0].share(p.uv.X)), V: float32(v.asked[1].share(p.uv.Y))}
	}
	if v.complex {
		s.Phases[k] = math.Atan2(p.phase.Y, p.phase.X)
	}
}

// wholeGrid returns the grid as it is, with vertex k at node k.
func (v *survey) wholeGrid() *Surface {
	g := v.grid
	s := v.newSurface(g.nodes(), gridmesh.Triangles(g.nu, g.nv))
	g.bands().all(func(_, from, to int) {
		for j := from; j < to; j++ {
			if g.isPlainGraph() {
				g.storeGraphRow(s.Mesh, j)
				continue
			}
			for i := range g.nu {
				v.store(s, j*g.nu+i, g.at(i, j), func() geom.Vector { return v.nodeNormal(i, j) })
			}
		}
	})
	if v.placed {
		w := welder{v.field, map[geom.Vector]geom.Vector{}}
		for j := range g.nv {
			stride := g.nu - 1
			if j == 0 || j == g.nv-1 {
				stride = 1
			}
			for i := 0; i < g.nu; i += stride {
				s.Mesh.Positions[j*g.nu+i] = v.inData(w.weld(g.at(i, j)))
			}
		}
	}
	if g.isPlainGraph() {
		s.Bounds = g.boxOf(g.bounds) // a third as much to read
	} else {
		s.Bounds = s.Mesh.Bounds()
	}
	return s
}

// storeGraphRow is store for a whole row of a graph, where most of the time of a plain plot would otherwise go.
func (g *grid) storeGraphRow(m *mesh.Mesh, j int) {
	nu, y := g.nu, g.vs[j]
	row, positions := g.data[0][j*nu:][:nu], m.Positions[j*nu:][:nu]
	for i, x := range g.us[:nu] {
		positions[i] = geom.Vector{X: x, Y: y, Z: row[i]}
	}
	if m.Normals == nil {
		return
	}
	perU, perV := float64(nu-1)/g.Domain[0].size(), float64(g.nv-1)/g.Domain[1].size()
	normals, inner := m.Normals[j*nu:][:nu], j > 0 && j < g.nv-1
	below, above := g.data[0][max(j-1, 0)*nu:][:nu], g.data[0][min(j+1, g.nv-1)*nu:][:nu]
	for i := range normals {
		if inner && i > 0 && i < nu-1 {
			normals[i] = upward((row[i+1]-row[i-1])*0.5*perU, (above[i]-below[i])*0.5*perV)
		} else {
			normals[i] = g.graphNormal(i, j)
		}
	}
}

// storeGraphNode is store for one node of a plain graph.
func (g *grid) storeGraphNode(m *mesh.Mesh, k, i, j int) {
	m.Positions[k] = geom.V(g.us[i], g.vs[j], g.data[0][j*g.nu+i])
	if m.Normals != nil {
		m.Normals[k] = g.graphNormal(i, j)
	}
}

func (g *grid) graphNormal(i, j int) geom.Vector {
	perU, perV := float64(g.nu-1)/g.Domain[0].size(), float64(g.nv-1)/g.Domain[1].size()
	return upward(slope(g.data[0][j*g.nu:], i, 1, g.nu)*perU, slope(g.data[0][i:], j, g.nu, g.nv)*perV)
}

// upward returns the normal of a graph with the given slopes, or straight up if they are not numbers.
func upward(dx, dy float64) geom.Vector {
	if scale := 1 / math.Sqrt(dx*dx+dy*dy+1); scale > 0 {
		return geom.Vector{X: -dx * scale, Y: -dy * scale, Z: scale}
	}
	return geom.Vector{Z: 1}
}

// cutCells returns the triangles of the opened cells, and those cells. A cell of a fixed grid in which nothing was found is plain again.
func (m *mesher) cutCells() (triangles []mesh.Triangle, cells []int) {
	for k := 0; k < len(m.opened) && (k%64 != 0 || m.failure() == nil); k++ {
		cell, from, changed := m.opened[k], len(triangles), m.adaptive()
		for _, t := range m.grid.trianglesOf(cell) {
			var cut bool
			triangles, cut = m.emit(triangles, t)
			changed = changed || cut
		}
		if changed {
			cells = append(cells, cell)
		} else {
			triangles, m.cells[cell] = triangles[:from], plainCell
		}
	}
	return triangles, cells
}

// withPlainCells returns the triangles of the plain cells on which the function is defined, followed by others.
func (m *mesher) withPlainCells(others []mesh.Triangle) []mesh.Triangle {
	g := m.grid
	triangles := make([]mesh.Triangle, 0, 2*(g.nodes()-m.undefined)+len(others))
	for j := range g.nv - 1 {
		for cell := j * g.nu; cell < (j+1)*g.nu-1; cell++ {
			if m.cells[cell] == plainCell && (m.undefined == 0 || g.defined(cell) && g.defined(cell+1) && g.defined(cell+g.nu) && g.defined(cell+g.nu+1)) {
				triangles = gridmesh.Append(triangles, cell, g.nu)
			}
		}
	}
	return append(triangles, others...)
}

// walls returns the sides of the limits that some sample is beyond.
func (m *mesher) walls() []wall {
	if m.limits == unlimited() {
		return nil
	}
	bounds := m.grid.boxOf(m.grid.bounds)
	for _, p := range m.points {
		if p.defined() {
			bounds = bounds.Extend(p.at)
		}
	}
	var walls []wall
	for _, w := range wallsOf(m.limits) {
		if w.beyond(bounds.Min) > 0 || w.beyond(bounds.Max) > 0 {
			walls = append(walls, w)
		}
	}
	return walls
}

func (m *mesher) clip(triangles []mesh.Triangle, w wall) []mesh.Triangle {
	nodes, values := int32(m.grid.nodes()), m.grid.data[(w.axis+1)%3]
	outside := func(v int32) bool {
		if v < nodes {
			return (values[v]-w.at)*w.outward > 0
		}
		return w.beyond(m.points[v-nodes].at) > 0
	}
	return trim(triangles, outside, func(in, out int32) int32 {
		if w.beyond(m.vertex(in).at) == 0 {
			return in
		}
		return m.add(m.crossing(w, m.vertex(in), m.vertex(out)))
	})
}

// assemble returns the surface that the mesher has divided, given the triangles of its opened cells.
func (m *mesher) assemble(triangles []mesh.Triangle, cells []int) *Surface {
	m.finishWalls(triangles)
	walls := m.walls()
	if len(cells) == 0 && len(walls) == 0 && m.undefined == 0 {
		return m.wholeGrid()
	}
	divided := len(triangles)
	triangles = m.withPlainCells(triangles)
	for _, w := range walls {
		triangles = m.clip(triangles, w)
	}
	var normals *shader
	if m.grid.nodes() <= mostNormals {
		normals = m.shade(triangles, cells)
	}
	if m.continuous && m.undefined == 0 && len(walls)+len(m.fenced)+len(m.tangled) == 0 && m.grid.isPlainGraph() && normals != nil {
		return m.patchedGrid(triangles, divided, normals)
	}
	used := renumber(triangles, m.grid.nodes()+len(m.points))
	s := m.newSurface(len(used), triangles)
	bandsOf(len(used), 1).all(func(_, from, to int) {
		for k := from; k < to; k++ {
			if node := int(used[k]); m.grid.isPlainGraph() && node < m.grid.nodes() && (normals == nil || normals.slots[node] == 0) {
				m.grid.storeGraphNode(s.Mesh, k, node%m.grid.nu, node/m.grid.nu)
			} else {
				m.store(s, k, m.vertex(used[k]), func() geom.Vector { return normals.normal(used[k]) })
			}
		}
	})
	m.bounds = geom.EmptyBox()
	w := welder{m.field, map[geom.Vector]geom.Vector{}}
	for k := 0; k < len(used) && (m.placed || len(m.fenced) > 0); k++ {
		p := m.vertex(used[k])
		if m.bounds = m.bounds.Extend(p.at); m.placed {
			s.Mesh.Positions[k] = m.inData(w.weld(p))
		}
	}
	s.Bounds = s.Mesh.Bounds()
	return s
}
