// Package geom has the vectors, matrices, boxes and clipping that 3D drawing rests on.
// Axes are right-handed and angles are in degrees. All types are small values.
package geom

import "math"

// A Vector is a point or a direction in space.
type Vector struct{ X, Y, Z float64 }

// V returns the vector (x, y, z).
func V(x, y, z float64) Vector { return Vector{x, y, z} }

// Add returns a + b.
func (a Vector) Add(b Vector) Vector { return Vector{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vector) Sub(b Vector) Vector { return Vector{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a stretched by the factor s.
func (a Vector) Scale(s float64) Vector { return Vector{a.X * s, a.Y * s, a.Z * s} }

// Mul multiplies a by b, component by component.
func (a Vector) Mul(b Vector) Vector { return Vector{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Div divides a by b, component by component.
func (a Vector) Div(b Vector) Vector { return Vector{a.X / b.X, a.Y / b.Y, a.Z / b.Z} }

// A product that is added to is converted first, which rounds it. Some processors would fuse the two steps,
// and then a plot, which samples this arithmetic in batches, would differ from a call.

// Dot returns the scalar product of a and b.
func (a Vector) Dot(b Vector) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the vector product a × b.
func (a Vector) Cross(b Vector) Vector {
	return Vector{float64(a.Y*b.Z) - float64(a.Z*b.Y), float64(a.Z*b.X) - float64(a.X*b.Z), float64(a.X*b.Y) - float64(a.Y*b.X)}
}

// Length returns the length of a.
func (a Vector) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Distance returns the distance between the points a and b.
func (a Vector) Distance(b Vector) float64 { return a.Sub(b).Length() }

// Normalize returns the vector of length 1 along a. The zero vector stays zero.
func (a Vector) Normalize() Vector {
	length := a.Length()
	if length == 0 {
		return Vector{}
	}
	return a.Scale(1 / length)
}

// Lerp returns the point a fraction t of the way from a to b.
func (a Vector) Lerp(b Vector, t float64) Vector {
	return Vector{a.X + float64((b.X-a.X)*t), a.Y + float64((b.Y-a.Y)*t), a.Z + float64((b.Z-a.Z)*t)}
}

// Min returns the lesser of each pair of components.
func (a Vector) Min(b Vector) Vector { return Vector{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the greater of each pair of components.
func (a Vector) Max(b Vector) Vector { return Vector{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Finite reports whether no component is NaN or infinite.
func (a Vector) Finite() bool { return (a.X-a.X)+(a.Y-a.Y)+(a.Z-a.Z) == 0 }

// Component returns X, Y or Z for axis 0, 1 or 2.
func (a Vector) Component(axis int) float64 { return [3]float64{a.X, a.Y, a.Z}[axis] }

// WithComponent returns a with its component on axis 0, 1 or 2 set to value.
func (a Vector) WithComponent(axis int, value float64) Vector {
	c := [3]float64{a.X, a.Y, a.Z}
	c[axis] = value
	return Vector{c[0], c[1], c[2]}
}

// Perpendicular returns some vector of length 1 at right angles to a.
func (a Vector) Perpendicular() Vector {
	if math.Abs(a.Z) < math.Max(math.Abs(a.X), math.Abs(a.Y)) {
		return a.Cross(Vector{Z: 1}).Normalize()
	}
	return a.Cross(Vector{X: 1}).Normalize()
}

// Radians converts degrees to radians.
func Radians(degrees float64) float64 { return degrees * (math.Pi / 180) }

// Degrees converts radians to degrees.
func Degrees(radians float64) float64 { return radians * (180 / math.Pi) }

// SinCos returns the sine and cosine of an angle in degrees, exactly for whole right angles.
func SinCos(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(Radians(degrees))
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// Direction returns the unit vector at an azimuth, from +x towards +y, and an elevation towards +z.
func Direction(azimuth, elevation float64) Vector {
	sinA, cosA := SinCos(azimuth)
	sinE, cosE := SinCos(elevation)
	return Vector{cosA * cosE, sinA * cosE, sinE}
}
