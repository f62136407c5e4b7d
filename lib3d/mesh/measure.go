package mesh

import "example.com/lib3d-kernel/lib3d/geom"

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

// Volume returns the volume inside a watertight mesh. It is negative if the triangles face inwards.
func (m *Mesh) Volume() float64 {
	// Measuring from the middle keeps the digits of a small mesh far from the origin.
	center := m.Bounds().Center()
	sum := 0.0
	for _, t := range m.Triangles {
		sum += m.Positions[t[0]].Sub(center).Dot(m.cross(t))
	}
	return sum / 6
}

// FaceNormal returns the unit normal of t, or zero if t has no area.
func (m *Mesh) FaceNormal(t Triangle) geom.Vector { return m.cross(t).Normalize() }

// cross returns the normal of t that is as long as twice its area.
func (m *Mesh) cross(t Triangle) geom.Vector {
	a, b, c := m.Corners(t)
	return b.Sub(a).Cross(c.Sub(a))
}
