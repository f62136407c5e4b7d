package mesh

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// DefaultCrease is an angle for Smooth that rounds off scans and keeps the edges of machined parts.
const DefaultCrease = 40

// Smooth returns m with normals that blend the triangles round each vertex, except across creases:
// where triangles differ in direction by more than crease degrees, each side gets its own copy of the vertex.
// The copies come after m's vertices, which keep their numbers. A crease of 180 copies none.
func (m *Mesh) Smooth(crease float64) *Mesh {
	_, cos := geom.SinCos(max(crease, 1))
	if crease >= 180 {
		cos = math.Inf(-1)
	}
	s := smoother{mesh: m, cosCrease: cos, faces: mapped(m.Triangles, m.cross)}
	normals := make([]geom.Vector, len(m.Positions))
	sources := make([]int32, len(m.Positions))
	triangles := slices.Clone(m.Triangles)
	fans := m.fans()
	for v := range int32(len(m.Positions)) {
		sources[v] = v
		fan := fans.at(v)
		s.group(fan)
		normals[v] = s.sides[0].sum.Normalize()
		for i, side := range s.sideOf {
			if side > 0 {
				triangles[fan[i]/3][fan[i]%3] = int32(len(sources) + side - 1)
			}
		}
		for _, side := range s.sides[1:] {
			sources, normals = append(sources, v), append(normals, side.sum.Normalize())
		}
	}
	out := *m
	if len(sources) > len(m.Positions) {
		out = *m.gather(sources, triangles)
	}
	out.Normals = normals
	return &out
}

// A side is the triangles round a vertex that no crease parts from the first of them.
type side struct{ first, sum geom.Vector }

type smoother struct {
	mesh      *Mesh
	cosCrease float64
	faces     []geom.Vector // each triangle's cross product
	sides     []side        // of the vertex in hand; never empty
	sideOf    []int         // for each corner of its fan
}

// group sorts the corners round one vertex into sides.
func (s *smoother) group(fan []corner) {
	s.sides, s.sideOf = s.sides[:0], s.sideOf[:0]
	for _, c := range fan {
		face := s.faces[c/3]
		length := face.Length()
		if !(length > 0) || math.IsInf(length, 0) {
			s.sideOf = append(s.sideOf, 0)
			continue
		}
		i := slices.IndexFunc(s.sides, func(side side) bool { return side.first.Dot(face) >= s.cosCrease*length })
		if i < 0 {
			i, s.sides = len(s.sides), append(s.sides, side{first: face.Scale(1 / length)})
		}
		// Weighting by angle makes the normal independent of how a flat face was cut into triangles.
		s.sides[i].sum = s.sides[i].sum.Add(face.Scale(s.angle(c, length) / length))
		s.sideOf = append(s.sideOf, i)
	}
	if len(s.sides) == 0 {
		s.sides = append(s.sides, side{sum: geom.Vector{Z: 1}})
	}
}

// angle returns the angle at c, given the length of its triangle's cross product.
func (s *smoother) angle(c corner, cross float64) float64 {
	m := s.mesh
	at := m.Positions[m.vertex(c)]
	a, b := m.Positions[m.vertex(c.next())].Sub(at), m.Positions[m.vertex(c.previous())].Sub(at)
	return math.Atan2(cross, a.Dot(b))
}
