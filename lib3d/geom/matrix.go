package geom

// A Matrix is an affine map of space: three rows, whose last column is the translation.
// Start from Identity, not from the zero value, which maps everything to the origin.
type Matrix [3][4]float64

// Identity returns the map that changes nothing.
func Identity() Matrix { return Scale(Vector{1, 1, 1}) }

// Translate returns the map that moves everything by offset.
func Translate(offset Vector) Matrix {
	return Matrix{{1, 0, 0, offset.X}, {0, 1, 0, offset.Y}, {0, 0, 1, offset.Z}}
}

// Scale returns the map that stretches each axis by its factor.
func Scale(factors Vector) Matrix {
	return Matrix{{factors.X, 0, 0, 0}, {0, factors.Y, 0, 0}, {0, 0, factors.Z, 0}}
}

// Rotate returns the turn about an axis through the origin, anticlockwise as seen from the axis's tip.
func Rotate(axis Vector, degrees float64) Matrix {
	a := axis.Normalize()
	sin, cos := SinCos(degrees)
	turn := func(v Vector) Vector {
		return v.Scale(cos).Add(a.Cross(v).Scale(sin)).Add(a.Scale(a.Dot(v) * (1 - cos)))
	}
	return Frame(turn(Vector{X: 1}), turn(Vector{Y: 1}), turn(Vector{Z: 1}), Vector{})
}

// RotateX returns the turn about the x axis that takes +y towards +z.
func RotateX(degrees float64) Matrix { return Rotate(Vector{X: 1}, degrees) }

// RotateY returns the turn about the y axis that takes +z towards +x.
func RotateY(degrees float64) Matrix { return Rotate(Vector{Y: 1}, degrees) }

// RotateZ returns the turn about the z axis that takes +x towards +y.
func RotateZ(degrees float64) Matrix { return Rotate(Vector{Z: 1}, degrees) }

// Frame returns the map that takes the three unit axes to x, y and z, and the origin to origin.
func Frame(x, y, z, origin Vector) Matrix {
	return Matrix{{x.X, y.X, z.X, origin.X}, {x.Y, y.Y, z.Y, origin.Y}, {x.Z, y.Z, z.Z, origin.Z}}
}

// Mul returns the product m·n: the map that applies n first, then m.
func (m Matrix) Mul(n Matrix) Matrix {
	return Frame(m.Direction(n.column(0)), m.Direction(n.column(1)), m.Direction(n.column(2)), m.Apply(n.column(3)))
}

// Apply maps the point p.
func (m Matrix) Apply(p Vector) Vector { return m.Direction(p).Add(m.column(3)) }

// Direction maps the direction d, which translation leaves alone.
func (m Matrix) Direction(d Vector) Vector {
	return Vector{
		m[0][0]*d.X + m[0][1]*d.Y + m[0][2]*d.Z,
		m[1][0]*d.X + m[1][1]*d.Y + m[1][2]*d.Z,
		m[2][0]*d.X + m[2][1]*d.Y + m[2][2]*d.Z,
	}
}

// Normals returns the map for the normals of a surface that m maps. It does not keep their lengths,
// and they stay true to the winding of the triangles, even where m is a mirror or flattens space.
func (m Matrix) Normals() Matrix {
	x, y, z := m.column(0), m.column(1), m.column(2)
	return Frame(y.Cross(z), z.Cross(x), x.Cross(y), Vector{})
}

// Determinant returns the factor by which m changes volumes. It is negative for a mirror.
func (m Matrix) Determinant() float64 { return m.column(0).Dot(m.column(1).Cross(m.column(2))) }

// Inverse returns the map that undoes m, and false if m flattens space.
func (m Matrix) Inverse() (Matrix, bool) {
	det := m.Determinant()
	if det == 0 {
		return Matrix{}, false
	}
	cofactors := m.Normals()
	var inverse Matrix
	for i := range 3 {
		for j := range 3 {
			inverse[i][j] = cofactors[j][i] / det
		}
	}
	return inverse.Mul(Translate(m.column(3).Scale(-1))), true
}

func (m *Matrix) column(j int) Vector { return Vector{m[0][j], m[1][j], m[2][j]} }
