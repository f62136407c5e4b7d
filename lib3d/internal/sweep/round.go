package sweep

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// An Axis is a line of the xy plane: y = At, or if it is upright x = At.
// Beside it, a point's X is how far along it is, and its Y how far from it.
type Axis struct {
	Upright bool
	At      float64
}

// direction returns the vector that goes some way along the axis, and some way out from it at an angle.
func (a Axis) direction(p geom.Point, sin, cos float64) geom.Vector {
	if a.Upright {
		return geom.V(p.Y*cos, p.X, -p.Y*sin)
	}
	return geom.V(p.X, p.Y*cos, p.Y*sin)
}

// Place returns a point beside the axis, once it has turned out of the xy plane by an angle.
func (a Axis) Place(p geom.Point, sin, cos float64) geom.Vector {
	return a.direction(geom.P(p.X, 0), 0, 1).Add(a.direction(geom.P(0, a.At), 0, 1)).Add(a.direction(geom.P(0, p.Y), sin, cos))
}

// Round returns the face that a polyline sweeps round the axis, in so many segments. It faces the polyline's right.
// Size is that of the whole outline, and the face is nil if the polyline lies on the axis.
func (a Axis) Round(points []geom.Point, size geom.Point, segments int) *mesh.Mesh {
	m := new(mesh.Mesh)
	o := measure(points, size)
	for _, s := range stretchesOf(points, size) {
		kept := s.from
		for i := s.from; i <= s.to; i++ {
			if i > s.from && i < s.to && !o.needs(kept, i) {
				continue
			}
			a.addRing(m, points[i], s.normals[i-s.from], segments, o.along[i]/o.along[len(points)-1])
			if i > s.from {
				joinRings(m, segments, points[kept].Y > 0, points[i].Y > 0)
			}
			kept = i
		}
	}
	if len(m.Triangles) == 0 {
		return nil
	}
	return m.Compact()
}

// needs reports whether a point must be kept, since the next is too far or too much turned from the last that was.
// Points on the axis and beside it stay too, since they say where the face ends.
func (o outline) needs(kept, i int) bool {
	const longest, furthest = 0.02, 5e-5
	chord := o.points[i+1].Sub(o.points[kept])
	bow := math.Abs(chord.Cross(o.points[(kept+i+1)/2].Sub(o.points[kept])))
	turn := math.Abs(chord.Cross(o.points[i].Sub(o.points[kept])))
	onAxis := func(k int) bool { return o.points[k].Y == 0 }
	return chord.Length() > longest || max(bow, turn) > furthest*chord.Length() || onAxis(i-1) != onAxis(i) || onAxis(i) != onAxis(i+1)
}

func (a Axis) addRing(m *mesh.Mesh, p, normal geom.Point, segments int, along float64) {
	for k := range segments + 1 {
		sin, cos := geom.SinCos(360 * float64(k) / float64(segments))
		m.Positions = append(m.Positions, a.Place(p, sin, cos))
		m.Normals = append(m.Normals, unitOr(a.direction(normal, sin, cos)))
		m.UVs = append(m.UVs, mesh.UV{U: float32(k) / float32(segments), V: float32(along)})
	}
}

// joinRings joins the last two rings. One on the axis has no width.
func joinRings(m *mesh.Mesh, segments int, firstWide, secondWide bool) {
	ring := int32(segments + 1)
	for b := int32(len(m.Positions)) - ring; b < int32(len(m.Positions))-1; b++ {
		a := b - ring
		if firstWide {
			m.Triangles = append(m.Triangles, mesh.Triangle{a, b, a + 1})
		}
		if secondWide {
			m.Triangles = append(m.Triangles, mesh.Triangle{a + 1, b, b + 1})
		}
	}
}
