package sample

import (
	"math"
	"slices"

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
	rims           map[spot]corner // where undefined corners have moved to
}

func (e *extractor) extract() {
	for k := 0; k < len(e.cells) && (k%64 != 0 || e.failure() == nil); k++ {
		before, onRim := len(e.Triangles), false
		e.tetrahedra(e.cells[k], func(t *tetrahedron) {
			onRim = onRim || !finite(t.values[0]+t.values[1]+t.values[2]+t.values[3])
			e.leaves(t, func(t *tetrahedron) bool { e.march(t); return false })
		})
		if onRim && len(e.Triangles) > before { // beside a rim the nodes may not show where the surface goes on
			e.openAround(e.cells[k])
		}
	}
	e.settleNormals()
}

// settleNormals makes normals of the gradients, and of the neighbours' where there is none and they agree.
func (e *extractor) settleNormals() {
	sums, counts := map[int32]geom.Vector{}, map[int32]float64{}
	for v, gradient := range e.Normals {
		e.Normals[v] = gradient.Normalize()
	}
	for _, t := range e.Triangles {
		for _, v := range t {
			for k := 0; k < 3 && e.Normals[v] == (geom.Vector{}); k++ {
				sums[v], counts[v] = sums[v].Add(e.Normals[t[k]]), counts[v]+e.Normals[t[k]].Length()
			}
		}
	}
	for v, sum := range sums {
		if sum.Length() > 0.9*counts[v] {
			e.Normals[v] = sum.Normalize()
		}
	}
}

func (e *extractor) openAround(cell int) {
	first := e.spotOf(cell)
	for k := range int32(27) {
		inside := spot{first[0] + (k%3-1)*cellSide + 1, first[1] + (k/3%3-1)*cellSide + 1, first[2] + (k/9-1)*cellSide + 1}
		if e.holds(inside) {
			e.open(e.cellOf(inside))
		}
	}
}

// A corner is a corner of a tetrahedron as marching sees it.
type corner struct {
	key   uint64
	at    geom.Vector
	value float64
	onRim bool
}

// corners returns those of t, and false if the function is defined at none. An undefined corner moves to the
// rim, to the same place for all that share it, so that the surface runs right up to there.
func (e *extractor) corners(t *tetrahedron) (corners [4]corner, ok bool) {
	defined := slices.IndexFunc(t.values[:], finite)
	if defined < 0 {
		return corners, false
	}
	var centre geom.Vector
	for k, s := range t.corners {
		corners[k] = corner{key: e.key(s), at: e.place(s), value: t.values[k]}
		centre = centre.Add(corners[k].at.Scale(0.25))
	}
	for k, s := range t.corners {
		c := &corners[k]
		if math.IsInf(c.value, 0) { // a pole, whose sign depends on the side
			c.value = e.at(c.at.Lerp(centre, 1e-6))
		}
		if !finite(c.value) {
			if _, ok := e.rims[s]; !ok {
				at := lastWhere(corners[defined].at, c.at, func(p geom.Vector) bool { return finite(e.at(p)) })
				e.rims[s] = corner{c.key, at, e.at(at), true}
			}
			*c = e.rims[s]
		}
	}
	return corners, true
}

// lastWhere returns the last point on the way from in to out at which a condition holds.
func lastWhere(in, out geom.Vector, holds func(geom.Vector) bool) geom.Vector {
	for range 24 {
		if p := in.Lerp(out, 0.5); holds(p) {
			in = p
		} else {
			out = p
		}
	}
	return in
}

func (e *extractor) march(t *tetrahedron) {
	if v := t.values; finite(v[0]+v[1]+v[2]+v[3]) && v[0] < 0 == (v[1] < 0) && v[0] < 0 == (v[2] < 0) && v[0] < 0 == (v[3] < 0) {
		return
	}
	corners, ok := e.corners(t)
	var order [4]int // the negative corners first
	negative, last := 0, 3
	for k, c := range corners {
		if c.value < 0 {
			order[negative], negative = k, negative+1
		} else {
			order[last], last = k, last-1
		}
	}
	if !ok || negative%4 == 0 {
		return
	}
	a, b, c, d := &corners[order[0]], &corners[order[1]], &corners[order[2]], &corners[order[3]]
	flip := !t.rightHanded(order[0], order[1], order[2], order[3])
	switch negative {
	case 1:
		e.addTriangle(e.crossing(a, b), e.crossing(a, c), e.crossing(a, d), flip)
	case 3:
		e.addTriangle(e.crossing(a, d), e.crossing(b, d), e.crossing(c, d), flip)
	default:
		ac, bd := e.crossing(a, c), e.crossing(b, d)
		e.addTriangle(ac, e.crossing(a, d), bd, flip)
		e.addTriangle(ac, bd, e.crossing(b, c), flip)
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
func (e *extractor) crossing(low, high *corner) int32 {
	// A surface through a corner has one vertex there, and one that just misses it keeps its vertices apart in any file format.
	const apart = 1e-3
	if rounding := 1e-14 * e.typical; high.value <= rounding {
		low = high
	} else if -low.value <= rounding {
		high = low
	}
	key := [2]uint64{low.key, high.key}
	v, ok := e.crossings[key]
	if ok {
		return v
	}
	if low == high {
		v = e.addVertex(low.at)
	} else if along, real := e.zero(low, high); real || e.uncut {
		v = e.addVertex(low.at.Lerp(high.at, min(max(along, apart), 1-apart)))
		if length := high.at.Sub(low.at).Div(e.box().Size()).Length(); e.Normals[v].Length()*length < 1e-3*(high.value-low.value) {
			e.Normals[v] = geom.Vector{} // the gradient vanishes here, as it does all over the zeros of a cube
		}
	} else {
		v, e.falseCrossings = noVertex, true
	}
	e.crossings[key] = v
	return v
}

// zero returns how far along from a negative corner to a positive one the function changes sign, and whether it is zero there.
func (e *extractor) zero(low, high *corner) (along float64, real bool) {
	below, above := low.value, high.value
	small, least := min(-below, above), math.Inf(1)
	if low.onRim && high.onRim { // the line between them is not on the rim, where the function may be very different
		return below / (below - above), above-below < 64*e.typical
	}
	const tolerance = 1e-9
	scale, undefined := min(above-below, small+e.typical), false
	measure := func(value float64) float64 { return min(max(value/scale, -4), 4) }
	along = root(0, 1, measure(below), measure(above), tolerance, func(from, to, t float64) (float64, float64) {
		along := lerp(from, to, t)
		value := e.at(low.at.Lerp(high.at, along))
		least, undefined = smallest(math.Abs(value), least), undefined || math.IsNaN(value)
		return along, measure(value)
	})
	real = min(least, small) <= 1e-6*scale || least < 0.05*small
	if !real && undefined && (low.onRim || high.onRim) { // the line leaves a rim that curves inwards
		return below / (below - above), above-below < 64*e.typical
	}
	return along, real
}

func (e *extractor) addVertex(p geom.Vector) int32 {
	e.Positions, e.Normals = append(e.Positions, p), append(e.Normals, e.gradient(p))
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
		in := lastWhere(e.Positions[from], e.Positions[to], holds)
		if in == e.Positions[from] {
			return from
		}
		v := e.addVertex(in)
		e.Normals[v] = e.Normals[v].Normalize()
		return v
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
		if m.Normals[v] = normal.Div(size).Normalize(); normal == (geom.Vector{}) { // of a triangle with no area
			m.Normals[v] = geom.V(0, 0, 1)
		}
	}
	return m
}
