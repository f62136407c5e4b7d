package mesh

import (
	"math"
	"math/cmplx"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Bounds returns the least box that holds the finite vertices.
func (m *Mesh) Bounds() geom.Box { return geom.BoxOf(m.Positions...) }

// Area returns the total area of the triangles.
func (m *Mesh) Area() float64 {
	sum := 0.0
	for _, t := range m.Triangles {
		sum += m.cross(t).Length()
	}
	return sum / 2
}

// Volume returns the volume inside a closed mesh. It is negative if the triangles face inwards,
// and NaN if the mesh has a hole or a rim, or its triangles face both ways.
func (m *Mesh) Volume() float64 {
	if !m.encloses() {
		return math.NaN()
	}
	// Measuring from the middle keeps the digits of a small mesh far from the origin.
	center := m.Bounds().Center()
	sum := 0.0
	for _, t := range m.Triangles {
		sum += m.Positions[t[0]].Sub(center).Dot(m.cross(t))
	}
	return sum / 6
}

// encloses reports whether the rims of m cancel, as those of a closed surface do even if its faces share no vertices,
// or meet in the middles of each other's sides. Then the work of any field round them is zero; it tries two wavy ones.
func (m *Mesh) encloses() bool {
	box := m.Bounds()
	size := box.Size().Max(geom.V(1e-300, 1e-300, 1e-300))
	waves := [2][2]geom.Vector{
		{geom.V(3.1, 4.7, -2.3), geom.V(0.8, -0.3, 0.5)},
		{geom.V(-5.3, 1.9, 6.1), geom.V(0.2, 0.9, -0.4)},
	}
	var work [2]complex128
	for _, edge := range m.Boundary() {
		from, to := m.Positions[edge[0]].Sub(box.Min).Div(size), m.Positions[edge[1]].Sub(box.Min).Div(size)
		for k, wave := range waves {
			along, mean := to.Sub(from), 1.0
			if half := wave[0].Dot(along) / 2; half != 0 {
				mean = math.Sin(half) / half
			}
			work[k] += cmplx.Rect(mean*wave[1].Dot(along), wave[0].Dot(from.Add(to))/2)
		}
	}
	// This passes a hole a thousandth as wide as the mesh, and the cracks that rounding to float32 leaves.
	return cmplx.Abs(work[0])+cmplx.Abs(work[1]) < 1e-5
}

// FaceNormal returns the unit normal of t, or zero if t has no area.
func (m *Mesh) FaceNormal(t Triangle) geom.Vector { return m.cross(t).Normalize() }

// cross returns the normal of t that is as long as twice its area.
func (m *Mesh) cross(t Triangle) geom.Vector {
	a, b, c := m.Corners(t)
	return b.Sub(a).Cross(c.Sub(a))
}
