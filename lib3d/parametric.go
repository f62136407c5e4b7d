package lib3d

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// readsLimits are the settings that any sampled function reads, besides its own ranges.
const readsLimits = readsX | readsY | readsZ | readsSamples | readsWhere | readsLogZ

// Parametric draws the surface whose coordinates are formulas in u and v. Both run from 0 to 2π unless U and V say otherwise.
func Parametric(x, y, z string) *Figure {
	return parametric(formulas(numeric.Value, []string{"u", "v"}, x, y, z))
}

// ParametricFunc is Parametric for a Go function, which returns the point at (u, v).
// U and V set their ranges, which are [0, 2π].
func ParametricFunc(f func(u, v float64) (x, y, z float64)) *Figure {
	return parametric(goFunction(f, "u", "v"))
}

func parametric(fn function) *Figure {
	return patch{name: "surface ", uMax: 2 * math.Pi, vMax: 2 * math.Pi, place: cartesian, equal: true}.figure(fn)
}

func cartesian(_, _ float64, p [3]float64) geom.Vector { return geom.V(p[0], p[1], p[2]) }

// Polar draws the graph of a formula in r and theta over a disc. U sets the range of r, which is [0, 3],
// and V that of theta, which is [0, 2π].
func Polar(formula string) *Figure {
	return polar(formulas(numeric.Value, []string{"r", "theta"}, formula))
}

// PolarFunc is Polar for a Go function, which returns the height at radius r and angle theta, in radians.
// U sets the range of r, which is [0, 3], and V that of theta.
func PolarFunc(f func(r, theta float64) float64) *Figure { return polar(goFunction(f, "r", "theta")) }

func polar(fn function) *Figure {
	return patch{name: "polar graph of ", uMax: 3, vMax: 2 * math.Pi, place: func(r, theta float64, z [3]float64) geom.Vector {
		sin, cos := math.Sincos(theta)
		return geom.V(r*cos, r*sin, z[0])
	}}.figure(fn)
}

// Spherical draws the surface whose distance from the origin is a formula in theta, the angle round the z axis
// from +x, and phi, the angle down from +z. U sets the range of theta, which is [0, 2π], and V that of phi, which is [0, π].
func Spherical(formula string) *Figure {
	return spherical(formulas(numeric.Value, []string{"theta", "phi"}, formula))
}

// SphericalFunc is Spherical for a Go function, which returns the distance from the origin at theta, round the z axis,
// and phi, down from +z, in radians. U and V set their ranges.
func SphericalFunc(f func(theta, phi float64) float64) *Figure {
	return spherical(goFunction(f, "theta", "phi"))
}

func spherical(fn function) *Figure {
	place := func(theta, phi float64, rho [3]float64) geom.Vector {
		sinTheta, cosTheta := math.Sincos(theta)
		sinPhi, cosPhi := math.Sincos(phi)
		return geom.V(sinPhi*cosTheta, sinPhi*sinTheta, cosPhi).Scale(rho[0])
	}
	return patch{name: "spherical graph of ", uMax: 2 * math.Pi, vMax: math.Pi, place: place, equal: true, inward: true}.figure(fn)
}

// A patch is a kind of surface with two parameters.
type patch struct {
	name       string
	uMax, vMax float64 // the default ranges start at 0
	place      sample.Placement
	equal      bool
	inward     bool // the order of its parameters turns it inside out
}

func (p patch) figure(fn function) *Figure {
	return newFigure(&recipe{
		name: p.name + fn.String(), function: fn, reads: readsU | readsV | readsLimits, where: fn.variables, equal: p.equal, draw: p.draw,
	})
}

func (p patch) draw(j *job) (*drawing, error) {
	s, err := sample.Parametric(j.ctx, j.function, p.place, j.options(rangeOf(j.u.or(0, p.uMax)), rangeOf(j.v.or(0, p.vMax))))
	if err != nil {
		return nil, err
	}
	if p.inward {
		s.Mesh = s.Mesh.Flip()
	}
	d := found(s.Findings)
	d.surfaces, d.tint = []surface{{mesh: s.Mesh, bounds: s.Bounds, lattice: latticeUV, faceted: true}}, tintHeight
	return d, nil
}

// Curve draws the curve whose coordinates are formulas in t, which runs from 0 to 2π unless T says otherwise.
func Curve(x, y, z string) *Figure {
	return spaceCurve(formulas(numeric.Value, []string{"t"}, x, y, z))
}

// CurveFunc is Curve for a Go function, which returns the point at t. T sets the range of t, which is [0, 2π].
func CurveFunc(f func(t float64) (x, y, z float64)) *Figure { return spaceCurve(goFunction(f, "t")) }

func spaceCurve(fn function) *Figure {
	return newFigure(&recipe{
		name: "curve " + fn.String(), function: fn, reads: readsT | readsLimits, where: []string{"t"}, equal: true, draw: drawCurve,
	})
}

func drawCurve(j *job) (*drawing, error) {
	c, err := sample.Curve(j.ctx, j.function, cartesian, j.options(rangeOf(j.t.or(0, 2*math.Pi))))
	if err != nil {
		return nil, err
	}
	d := found(c.Findings)
	d.curves = mappedSlice(c.Pieces, func(points []geom.Vector) curve { return curve{points: points} })
	return d, nil
}
