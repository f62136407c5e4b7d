package meshfile

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// STL has no indices. Other programs join facets by the bits of their corners, and work out
// each one's normal again in single precision, so both must come out of the numbers as they are written.

// flatSine is the sine of a triangle's widest angle below which single precision loses its normal.
const flatSine = 3e-4

// facets returns m's shape as an STL file will have it, without the triangles that have no area there.
func facets(m *mesh.Mesh, single bool) *mesh.Mesh {
	positions := list.Map(m.Positions, func(p geom.Vector) geom.Vector {
		if single {
			p = geom.V(float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z)))
		}
		return p.Add(geom.Vector{}) // −0 becomes 0
	})
	out := (&mesh.Mesh{Positions: positions, Triangles: m.Triangles}).Weld()
	const mostPasses = 50 // each takes one more triangle from a run of flat ones
	for range mostPasses {
		if !flipFlat(out) {
			break
		}
	}
	return out
}

// widestFirst returns t turned to start at its widest angle, and the sine of that angle.
func widestFirst(m *mesh.Mesh, t mesh.Triangle) (turned mesh.Triangle, sine float64) {
	a, b, c := m.Corners(t)
	sides := [3]geom.Vector{c.Sub(b), a.Sub(c), b.Sub(a)} // each opposite its corner
	k := 0
	for i, side := range sides {
		if side.Dot(side) > sides[k].Dot(sides[k]) {
			k = i
		}
	}
	return mesh.Triangle{t[k], t[(k+1)%3], t[(k+2)%3]}, sineBetween(sides[(k+1)%3], sides[(k+2)%3])
}

func sineBetween(u, v geom.Vector) float64 {
	cross := u.Cross(v)
	return math.Sqrt(cross.Dot(cross) / (u.Dot(u) * v.Dot(v)))
}

// flipFlat mends, in place, triangles whose corners lie on one line, and reports whether it mended any.
// Dropping one would open a slit, so its neighbour across its long side is split at its middle corner instead.
func flipFlat(m *mesh.Mesh) (mended bool) {
	var flat []int
	near := make([]bool, len(m.Positions))
	for i, t := range m.Triangles {
		if _, sine := widestFirst(m, t); sine < flatSine {
			flat = append(flat, i)
			near[t[0]], near[t[1]], near[t[2]] = true, true, true
		}
	}
	owners := map[[2]int32]int{} // of the edges round the flat triangles
	own := func(i int) {
		for k, v := range m.Triangles[i] {
			owners[[2]int32{v, m.Triangles[i][(k+1)%3]}] = i
		}
	}
	for i, t := range m.Triangles {
		if near[t[0]] || near[t[1]] || near[t[2]] {
			own(i)
		}
	}
	for _, i := range flat {
		t, sine := widestFirst(m, m.Triangles[i])
		middle, a, b := t[0], t[1], t[2]
		j, found := owners[[2]int32{b, a}]
		if !found || sine >= flatSine || !near[middle] {
			continue
		}
		neighbour := m.Triangles[j]
		far := neighbour[0] + neighbour[1] + neighbour[2] - a - b
		_, out := owners[[2]int32{middle, far}]
		_, in := owners[[2]int32{far, middle}]
		halves := [2]mesh.Triangle{{middle, a, far}, {middle, far, b}}
		better := func(half mesh.Triangle) bool {
			_, s := widestFirst(m, half)
			return s > sine && m.FaceNormal(half).Dot(m.FaceNormal(neighbour)) > 0
		}
		if out || in || !better(halves[0]) || !better(halves[1]) {
			continue
		}
		delete(owners, [2]int32{a, b})
		delete(owners, [2]int32{b, a})
		m.Triangles[i], m.Triangles[j] = halves[0], halves[1]
		own(i)
		own(j)
		mended = true
	}
	return mended
}
