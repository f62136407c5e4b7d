package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// An extractor makes the mesh of an implicit surface by marching tetrahedra. Until finish, its normals
// are those of the surface in a domain scaled to a cube.
type extractor struct {
	*carver
	mesh.Mesh
	uncut          bool
	crossings      map[[2]uint64]int32 // by edge, or by a corner twice; noVertex for a pole or a jump
	falseCrossings bool
}

func (e *extractor) extract() {
	for k := 0; k < len(e.cells) && (k%64 != 0 || e.failure() == nil); k++ {
		e.tetrahedra(e.cells[k], func(t *tetrahedron) {
			e.leaves(t, func(t *tetrahedron) bool { e.march(t); return false })
		})
	}
}

func (e *extractor) march(t *tetrahedron) {
	var order [4]int // the negative corners first
	negative, last := 0, 3
	for k, value := range t.values {
		if !finite(value) {
			return
		}
		if value < 0 {
			order[negative], negative = k, negative+1
		} else {
			order[last], last = k, last-1
		}
	}
	if negative%4 == 0 {
		return
	}
	a, b, c, d := order[0], order[1], order[2], order[3]
	flip := !t.rightHanded(a, b, c, d)
	switch negative {
	case 1:
		e.addTriangle(e.crossing(t, a, b), e.crossing(t, a, c), e.crossing(t, a, d), flip)
	case 3:
		e.addTriangle(e.crossing(t, a, d), e.crossing(t, b, d), e.crossing(t, c, d), flip)
	default:
		ac, bd := e.crossing(t, a, c), e.crossing(t, b, d)
		e.addTriangle(ac, e.crossing(t, a, d), bd, flip)
		e.addTriangle(ac, bd, e.crossing(t, b, c), flip)
	}
}

func (e *extractor) addTriangle(a, b, c int32, flip bool) {
	if flip {
		b, c = c, b
	}
	if min(a, b, c) != noVertex && a != b && b != c && c != a {
		e.Triangles = append(e.Triangles, mesh.Triangle{a, b, c})
	}
}

// crossing returns the vertex on the edge from a negative corner to one that is not.
func (e *extractor) crossing(t *tetrahedron, low, high int) int32 {
	key := [2]uint64{t.corners[low].key(), t.corners[high].key()}
	below, above := t.values[low], t.values[high]
	// A surface through a corner has one vertex there, and one that just misses it keeps its vertices apart in any file format.
	const apart = 1e-3
	if rounding := 1e-12 * e.typical; above <= rounding {
		key[0] = key[1]
	} else if -below <= rounding {
		key[1] = key[0]
	}
	v, ok := e.crossings[key]
	if ok {
		return v
	}
	from, to := e.place(t.corners[low]), e.place(t.corners[high])
	if key[0] == key[1] {
		if key[0] == t.corners[high].key() {
			from = to
		}
		v = e.addVertex(from)
	} else if along, real := e.zero(from, to, below, above); real || e.uncut {
		v = e.addVertex(from.Lerp(to, min(max(along, apart), 1-apart)))
	} else {
		v, e.falseCrossings = noVertex, true
	}
	e.crossings[key] = v
	return v
}

// zero returns how far along from a negative place to a positive one the function changes sign, and whether it is zero there.
func (e *extractor) zero(from, to geom.Vector, below, above float64) (along float64, real bool) {
	small, least := min(-below, above), math.Inf(1)
	scale := min(above-below, small+e.typical)
	along = root(0, 1, below/scale, above/scale, 1e-5, func(low, high, t float64) (float64, float64) {
		along := lerp(low, high, t)
		value := e.at(from.Lerp(to, along))
		least = -largest(-math.Abs(value), -least)
		return along, value / scale
	})
	return along, min(least, small) <= 1e-5*scale || least < 0.05*small
}

func (e *extractor) addVertex(p geom.Vector) int32 {
	e.Positions, e.Normals = append(e.Positions, p), append(e.Normals, e.gradient(p).Normalize())
	return int32(len(e.Positions) - 1)
}

// gradient returns the function's change for a whole side of the domain along each axis, or zero if that is not finite.
func (e *extractor) gradient(p geom.Vector) (gradient geom.Vector) {
	here := e.at(p)
	for axis, r := range e.domain {
		step := math.Copysign(1e-6, r.at(1, 2)-p.Component(axis))
		gradient = gradient.WithComponent(axis, (e.at(p.WithComponent(axis, p.Component(axis)+step*r.size()))-here)/step)
	}
	if !gradient.Finite() {
		return geom.Vector{}
	}
	return gradient
}

// keepWhere trims the mesh to a region.
func (e *extractor) keepWhere(region *numeric.Evaluator) error {
	holds := func(p geom.Vector) bool { return math.Abs(region.At(p.X, p.Y, p.Z)) > 0 }
	inside := make([]bool, len(e.Positions))
	for v, p := range e.Positions {
		inside[v] = holds(p)
	}
	e.Triangles = trim(e.Triangles, func(v int32) bool { return !inside[v] }, func(from, to int32) int32 {
		in, out := e.Positions[from], e.Positions[to]
		for range 20 {
			if p := in.Lerp(out, 0.5); holds(p) {
				in = p
			} else {
				out = p
			}
		}
		if in == e.Positions[from] {
			return from
		}
		return e.addVertex(in)
	})
	return region.Err()
}

// finish gives each corner at a crease or a singular point the normal of its own side, and returns the mesh.
func (e *extractor) finish() *mesh.Mesh {
	const apart = 0.9 // the cosine of 25°
	size := e.box().Size()
	for k, t := range e.Triangles {
		if n := e.Normals; n[t[0]].Dot(n[t[1]]) > apart && n[t[1]].Dot(n[t[2]]) > apart && n[t[2]].Dot(n[t[0]]) > apart {
			continue
		}
		a, b, c := e.Corners(t)
		centre := a.Lerp(b, 0.5).Lerp(c, 1.0/3)
		for corner, v := range t {
			own := e.gradient(e.Positions[v].Lerp(centre, 0.25)).Normalize()
			if own == (geom.Vector{}) {
				own = b.Sub(a).Div(size).Cross(c.Sub(a).Div(size)).Normalize()
			}
			if own.Dot(e.Normals[v]) < apart {
				e.Triangles[k][corner] = int32(len(e.Positions))
				e.Positions, e.Normals = append(e.Positions, e.Positions[v]), append(e.Normals, own)
			}
		}
	}
	m := e.Compact()
	for v, normal := range m.Normals {
		m.Normals[v] = normal.Div(size).Normalize()
	}
	return m
}
