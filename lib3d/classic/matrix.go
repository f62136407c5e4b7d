package classic

import (
	"cmp"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Matrix maps the plane:
//
//	x' = x·M11 + y·M21 + Dx
//	y' = x·M12 + y·M22 + Dy
//
// If M11 to M22 are all left zero they count as the identity, so Matrix{} changes nothing and
// Matrix{}.Scale(2, 1).Rotate(30) scales and then rotates.
type Matrix struct{ M11, M12, M21, M22, Dx, Dy float64 }

// Apply maps the point p.
func (m Matrix) Apply(p geom.Point) geom.Point {
	m = m.filled()
	return geom.P(p.X*m.M11+p.Y*m.M21+m.Dx, p.X*m.M12+p.Y*m.M22+m.Dy)
}

// Then returns the map that applies m first and next second.
func (m Matrix) Then(next Matrix) Matrix {
	m = m.filled()
	shift := next.Apply(geom.P(m.Dx, m.Dy))
	next.Dx, next.Dy = 0, 0
	x, y := next.Apply(geom.P(m.M11, m.M12)), next.Apply(geom.P(m.M21, m.M22))
	return linear(x.X, x.Y, y.X, y.Y).Shift(shift.X, shift.Y)
}

// Shift returns m followed by a move.
func (m Matrix) Shift(dx, dy float64) Matrix {
	m = m.filled()
	m.Dx, m.Dy = m.Dx+dx, m.Dy+dy
	return m
}

// Rotate returns m followed by a turn from +x towards +y, which is clockwise on a canvas.
// It keeps Dx and Dy, so a shape turns where it stands.
func (m Matrix) Rotate(degrees float64) Matrix {
	sin, cos := geom.SinCos(degrees)
	return m.inPlace(linear(cos, sin, -sin, cos))
}

// Scale returns m followed by a stretch along each axis. It keeps Dx and Dy.
func (m Matrix) Scale(x, y float64) Matrix { return m.inPlace(linear(x, 0, 0, y)) }

// Shear returns m followed by a slant, which adds xPerY·y to x and yPerX·x to y. It keeps Dx and Dy.
func (m Matrix) Shear(xPerY, yPerX float64) Matrix { return m.inPlace(linear(1, yPerX, xPerY, 1)) }

// Determinant returns the factor by which m changes areas. It is negative for a mirror.
func (m Matrix) Determinant() float64 {
	m = m.filled()
	return m.M11*m.M22 - m.M12*m.M21
}

// Inverse returns the map that undoes m, and false if m flattens the plane.
func (m Matrix) Inverse() (Matrix, bool) {
	m = m.filled()
	det := m.Determinant()
	if det == 0 {
		return Matrix{}, false
	}
	return Matrix{Dx: -m.Dx, Dy: -m.Dy}.Then(linear(m.M22/det, -m.M12/det, -m.M21/det, m.M11/det)), true
}

func (m Matrix) inPlace(next Matrix) Matrix {
	result := m.Then(next)
	result.Dx, result.Dy = m.Dx, m.Dy
	return result
}

func (m Matrix) applyAll(points []geom.Point) []geom.Point {
	mapped := make([]geom.Point, len(points))
	for i, p := range points {
		mapped[i] = m.Apply(p)
	}
	return mapped
}

// stretch is the mean factor by which m changes lengths.
func (m Matrix) stretch() float64 { return math.Sqrt(math.Abs(m.Determinant())) }

func (m Matrix) unset() bool { return m.M11 == 0 && m.M12 == 0 && m.M21 == 0 && m.M22 == 0 }

func (m Matrix) filled() Matrix {
	if m.unset() {
		m.M11, m.M22 = 1, 1
	}
	return m
}

func linear(m11, m12, m21, m22 float64) Matrix {
	m := Matrix{M11: m11, M12: m12, M21: m21, M22: m22}
	if m.unset() {
		// A scale by zero must not be taken for the identity.
		m.M11 = math.SmallestNonzeroFloat64
	}
	return m
}

func (m Matrix) check() error {
	return cmp.Or(
		checkPoints("the Matrix's M11, M21, Dx", geom.V(m.M11, m.M21, m.Dx)),
		checkPoints("the Matrix's M12, M22, Dy", geom.V(m.M12, m.M22, m.Dy)),
	)
}
