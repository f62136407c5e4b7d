package scene

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Break separates the polylines of a Line.
var Break = geom.Vector{X: math.NaN()}

// nearFraction places a pinhole's near plane, as a share of the way from the eye to the target.
const nearFraction = 1e-3

// A Camera is a pinhole at Eye, or a parallel view along the line from Eye to Target.
type Camera struct {
	Eye, Target geom.Vector
	// Up is the direction that points up on the picture. Zero means +z, or +y when looking along z.
	Up geom.Vector
	// Parallel turns perspective off. Nothing is then too near to be seen, even behind the eye.
	Parallel bool
	// Center is the pixel on which Target lands.
	Center geom.Point
	// Scale is the number of pixels to a unit of length at Target. Every pixel is Center plus Scale times
	// an offset that depends on neither, so framing is: project with Scale 1, then solve for the two.
	Scale float64
}

// Axes returns the unit vectors that point right and up on the picture, and from the target to the eye.
func (c Camera) Axes() (right, up, back geom.Vector) {
	back = c.Eye.Sub(c.Target).Normalize()
	for _, hint := range [...]geom.Vector{c.Up, {Z: 1}, {Y: 1}} {
		if right = hint.Normalize().Cross(back); right.Length() > 1e-9 {
			break
		}
	}
	right = right.Normalize()
	return right, back.Cross(right), back
}

// Project returns the pixel of a point in the camera's world, and false if it is behind the near plane.
// For many points, use Projection.
func (c Camera) Project(p geom.Vector) (geom.Point, bool) {
	projection := c.Projection(geom.Matrix{})
	return projection.Project(p)
}

// A Projection is a camera made ready for the points of one model.
type Projection struct {
	// ToCamera maps the model to camera space: x right, y up and z towards the eye, from the target,
	// in units that are pixels at the target.
	ToCamera geom.Matrix
	// Convergence is 1 over the z of the eye in camera space, and 0 in a parallel view.
	Convergence float64
	Center      geom.Point
}

// Projection prepares to project points that model maps into the camera's world. A zero model is the identity.
func (c Camera) Projection(model geom.Matrix) Projection {
	if model == (geom.Matrix{}) {
		model = geom.Identity()
	}
	var view geom.Matrix
	right, up, back := c.Axes()
	for i, axis := range [...]geom.Vector{right, up, back} {
		axis = axis.Scale(c.Scale)
		view[i] = [4]float64{axis.X, axis.Y, axis.Z, -axis.Dot(c.Target)}
	}
	p := Projection{ToCamera: view.Mul(model), Center: c.Center}
	if !c.Parallel {
		p.Convergence = 1 / (c.Scale * c.Eye.Distance(c.Target))
	}
	return p
}

// Project returns the pixel of a point of the model, and false if it is behind the near plane.
func (p *Projection) Project(point geom.Vector) (geom.Point, bool) {
	v := p.ToCamera.Apply(point)
	s := p.Screen(v)
	return geom.Point{X: s.X, Y: s.Y}, p.Near().Distance(v) >= 0
}

// Screen maps a point in camera space to its pixel, in X and Y, and its nearness, in Z.
// Nearness grows towards the eye, is in pixels near the target, and varies linearly over the picture of a plane.
func (p *Projection) Screen(v geom.Vector) geom.Vector {
	k := 1 / (1 - v.Z*p.Convergence)
	return geom.Vector{X: p.Center.X + v.X*k, Y: p.Center.Y - v.Y*k, Z: v.Z * k}
}

// Near returns the plane in camera space whose inside is far enough from the eye to be drawn.
func (p *Projection) Near() geom.Plane {
	return geom.Plane{Normal: geom.Vector{Z: -p.Convergence}, Offset: nearFraction - 1}
}
