package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// slope returns the change for each step at sample i of a line of count samples, to second order.
func slope(line []float64, i, stride, count int) float64 {
	at := func(k int) float64 { return line[k*stride] }
	switch {
	case count == 2:
		return at(1) - at(0)
	case i == 0:
		return (4*(at(1)-at(0)) - (at(2) - at(0))) / 2
	case i == count-1:
		return (4*(at(i)-at(i-1)) - (at(i) - at(i-2))) / 2
	}
	return (at(i+1) - at(i-1)) / 2
}

// tangents returns the surface's change for each step in u and in v at a node, as it looks in the view.
func (v *survey) tangents(i, j int) (du, dv geom.Vector) {
	g := v.grid
	var along, across [3]float64
	for column, values := range g.data[:g.coordinates()] {
		along[column], across[column] = slope(values[j*g.nu:], i, 1, g.nu), slope(values[i:], j, g.nu, g.nv)
	}
	du = g.point(geom.P(g.Domain[0].size()/float64(g.nu-1), 0), along).at
	dv = g.point(geom.P(0, g.Domain[1].size()/float64(g.nv-1)), across).at
	return du.Mul(v.unit), dv.Mul(v.unit)
}

// nodeNormal returns the normal at a node as it looks in the view, from the grid alone.
// Where a line of the grid shrinks to a point, as at the pole of a sphere, the next line gives its direction.
func (v *survey) nodeNormal(i, j int) geom.Vector {
	du, dv := v.tangents(i, j)
	next := func(k, count int) int {
		if k == count-1 {
			return k - 1
		}
		return k + 1
	}
	if v.placed && du.Dot(du) < 1e-16*dv.Dot(dv) {
		du, _ = v.tangents(i, next(j, v.grid.nv))
	} else if v.placed && dv.Dot(dv) < 1e-16*du.Dot(du) {
		_, dv = v.tangents(next(i, v.grid.nu), j)
	}
	return du.Cross(dv).Normalize()
}

// normalInData turns a normal in the view into one in the user's units, at a position in those units.
func (v *survey) normalInData(normal, at geom.Vector) geom.Vector {
	normal = normal.Mul(v.unit)
	for axis, isLog := range v.Log {
		if isLog {
			normal = normal.WithComponent(axis, normal.Component(axis)/(at.Component(axis)*math.Ln10))
		}
	}
	if normal = normal.Normalize(); !normal.Finite() || normal == (geom.Vector{}) {
		return geom.V(0, 0, 1)
	}
	return normal
}

// A shader gives normals to the vertices that the grid cannot speak for, from the function itself.
// A vertex on a crease becomes one for each side.
type shader struct {
	*mesher
	slots   []int32 // for each vertex: 0 if the grid speaks for it, else 1 + its place in normals
	normals []vertexNormal
	// slopes give the columns' exact derivatives by u and by v, if there are any.
	slopes [2]*numeric.Evaluator
}

// manyVertices make it worth writing out derivatives. For fewer, differences over a tiny step are as good and cheaper.
const manyVertices = 2000

type vertexNormal struct {
	geom.Vector       // zero until known
	twin        int32 // another vertex at the same place, or 0
}

func (m *mesher) shade(triangles []mesh.Triangle, cells []int) *shader {
	s := &shader{mesher: m, slots: make([]int32, m.grid.nodes()+len(m.points))}
	s.normals = make([]vertexNormal, 0, len(m.points)+2*len(cells))
	for k := 0; k < 2 && m.scout != nil && m.scout.isShort() && len(m.points) > manyVertices; k++ {
		s.slopes[k] = m.shape.D(k).Evaluator()
	}
	for _, cell := range cells {
		for _, node := range [4]int{cell, cell + 1, cell + m.grid.nu, cell + m.grid.nu + 1} {
			if m.cells[cell] == roughCell && s.slots[node] == 0 {
				s.slots[node] = s.newSlot()
			}
		}
	}
	for v := m.grid.nodes(); v < len(s.slots); v++ {
		s.slots[v] = s.newSlot()
	}
	var touched []int
	for k, t := range triangles {
		if s.slots[t[0]]|s.slots[t[1]]|s.slots[t[2]] != 0 {
			touched = append(touched, k)
			for corner, v := range t {
				if n := s.slot(v); n != nil && n.Vector == (geom.Vector{}) {
					n.Vector = s.cornerNormal(t, corner, 0.02)
				}
			}
		}
	}
	for _, k := range touched {
		s.sharpen(&triangles[k])
	}
	return s
}

func (s *shader) newSlot() int32 {
	s.normals = append(s.normals, vertexNormal{})
	return int32(len(s.normals))
}

func (s *shader) slot(v int32) *vertexNormal {
	if s.slots[v] == 0 {
		return nil
	}
	return &s.normals[s.slots[v]-1]
}

func (s *shader) normal(v int32) geom.Vector {
	if n := s.slot(v); n != nil {
		return n.Vector
	}
	return s.nodeNormal(int(v)%s.grid.nu, int(v)/s.grid.nu)
}

func (s *shader) faceNormal(a, b, c geom.Vector) geom.Vector {
	return b.Sub(a).Mul(s.unit).Cross(c.Sub(a).Mul(s.unit)).Normalize()
}

// cornerNormal returns the function's normal just inside a corner of t, so on t's side of any crease or break.
// It is zero where t is too thin for that.
func (s *shader) cornerNormal(t mesh.Triangle, corner int, nudge float64) geom.Vector {
	a, b, c := s.placeOf(t[corner]), s.placeOf(t[(corner+1)%3]), s.placeOf(t[(corner+2)%3])
	p, q := s.offset(a, b), s.offset(a, c)
	step := nudge / 8 * p.Cross(q) / math.Sqrt(largest(p.Dot(p), q.Dot(q)))
	if !(step > 1e4*s.grain) || s.plain || s.spent() {
		return geom.Vector{}
	}
	if normal, ok := s.exactNormal(a.Add(b.Sub(a).Add(c.Sub(a)).Scale(nudge))); ok {
		return normal
	}
	base, _ := s.near(a, p.Add(q).Scale(nudge))
	east, _ := s.near(base.uv, geom.P(step, 0))
	north, _ := s.near(base.uv, geom.P(0, step))
	if normal := s.faceNormal(base.at, east.at, north.at); normal.Finite() {
		return normal
	}
	return geom.Vector{}
}

// exactNormal returns the normal, as it looks in the view, from the derivatives at a place.
func (s *shader) exactNormal(uv geom.Point) (geom.Vector, bool) {
	if s.slopes[0] == nil {
		return geom.Vector{}, false
	}
	du, dv := s.point(geom.P(1, 0), s.slopes[0].AllAt(uv.X, uv.Y, 0)), s.point(geom.P(0, 1), s.slopes[1].AllAt(uv.X, uv.Y, 0))
	normal := du.at.Mul(s.unit).Normalize().Cross(dv.at.Mul(s.unit).Normalize()).Normalize()
	return normal, normal.Finite() && normal != geom.Vector{}
}

// sharpen gives t vertices of its own where those that it has carry the normal of a crease's other side.
func (s *shader) sharpen(t *mesh.Triangle) {
	const suspect, distinct = 0.996, 0.99 // the cosines of 5° and 8°
	face := s.faceNormal(s.positionOf(t[0]), s.positionOf(t[1]), s.positionOf(t[2]))
	for _, v := range t {
		if n := s.slot(v); n != nil && n.Vector == (geom.Vector{}) && face.Finite() {
			n.Vector = face
		}
	}
	if s.cells[s.cellAt(s.placeOf(t[0]).Lerp(s.placeOf(t[1]), 0.5).Lerp(s.placeOf(t[2]), 0.3))] != roughCell {
		return
	}
	if face.Dot(s.normal(t[0]).Add(s.normal(t[1])).Add(s.normal(t[2]))) > 3*suspect {
		return
	}
	for corner, v := range t {
		if s.slot(v) == nil || s.samples > 2*refineBudget || s.normal(v).Dot(face) > suspect {
			continue
		}
		own := s.cornerNormal(*t, corner, 0.02)
		if own.Dot(face) < 0.8 { // the surface turns within the corner, as over a thin ridge, and the turn must not smear down the side
			own = s.cornerNormal(*t, corner, 0.25)
		}
		if own == (geom.Vector{}) {
			continue
		}
		for own.Dot(s.normal(v)) < distinct {
			if s.slot(v).twin == 0 {
				twin := s.add(s.vertex(v))
				s.slots = append(s.slots, s.newSlot())
				s.slot(twin).Vector, s.slot(v).twin = own, twin
			}
			v = s.slot(v).twin
		}
		t[corner] = v
	}
}
