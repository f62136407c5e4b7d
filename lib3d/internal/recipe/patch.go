package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

// A patch is a kind of surface with two parameters.
type patch struct {
	name       string
	uMax, vMax float64 // the default ranges start at 0
	place      sample.Placement
	shape      drawing.Shape
	inward     bool // the order of its parameters turns it inside out
}

// Parametric returns the surface whose point is a function of u and v.
func Parametric(fn Function) *Recipe {
	return patch{name: "surface ", uMax: 2 * math.Pi, vMax: 2 * math.Pi, place: cartesian, shape: drawing.Formed}.recipe(fn)
}

func cartesian(_, _ float64, p [3]float64) geom.Vector { return geom.V(p[0], p[1], p[2]) }

// Polar returns the graph of a function of r and theta.
func Polar(fn Function) *Recipe {
	return patch{name: "polar graph of ", uMax: 3, vMax: 2 * math.Pi, place: cylindrical}.recipe(fn)
}

func cylindrical(r, theta float64, z [3]float64) geom.Vector {
	sin, cos := math.Sincos(theta)
	return geom.V(r*cos, r*sin, z[0])
}

// Spherical returns the surface whose distance from the origin is a function of theta and phi.
func Spherical(fn Function) *Recipe {
	return patch{name: "spherical graph of ", uMax: 2 * math.Pi, vMax: math.Pi, place: spherical, shape: drawing.Formed, inward: true}.recipe(fn)
}

func spherical(theta, phi float64, rho [3]float64) geom.Vector {
	sinTheta, cosTheta := math.Sincos(theta)
	sinPhi, cosPhi := math.Sincos(phi)
	return geom.V(sinPhi*cosTheta, sinPhi*sinTheta, cosPhi).Scale(rho[0])
}

func (p patch) recipe(fn Function) *Recipe {
	return &Recipe{
		Name: p.name + fn.String(), Subject: OfPatch, Function: fn, Reads: ReadsU | ReadsV | readsLimits,
		Hints: drawing.Hints{Shape: p.shape}, where: fn.Variables, draw: p.draw,
	}
}

func (p patch) draw(j *job) (*drawing.Drawing, error) {
	o := j.options(rangeOf(j.U.Or(0, p.uMax)), rangeOf(j.V.Or(0, p.vMax)))
	s, err := sample.Parametric(j.ctx, j.function, p.place, o)
	if err != nil {
		return nil, err
	}
	if p.inward {
		s.Mesh = s.Mesh.Flip()
	}
	return j.drawSampled(s, drawing.LatticeUV), nil
}
