package lib3d

import (
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var spaceVariables = []string{"x", "y", "z"}

// Implicit draws the surface on which an equation in x, y and z holds, such as "x^2 + y^2 - z^2 = 1".
// It looks in [-3, 3]³ unless X, Y and Z say otherwise. A closed surface is watertight, and is saved facing out.
func Implicit(equation string) *Figure {
	return implicit(formulas(numeric.Equation, spaceVariables, equation))
}

// ImplicitFunc is Implicit for the surface f(x, y, z) = 0. It looks in [-3, 3]³ unless X, Y and Z say otherwise.
func ImplicitFunc(f func(x, y, z float64) float64) *Figure {
	return implicit(goFunction(f, spaceVariables...))
}

func implicit(fn function) *Figure {
	return newFigure(&recipe{
		name: "surface " + fn.String(), function: fn, reads: readsLimits &^ readsLogZ, where: spaceVariables, equal: true, draw: drawImplicit,
	})
}

func drawImplicit(j *job) (*drawing, error) {
	s, err := sample.Implicit(j.ctx, j.function, j.spaceOptions())
	if err != nil {
		return nil, err
	}
	d := found(s.Findings)
	if len(s.Mesh.Triangles) == 0 {
		d.extent = j.spaceExtent()
	}
	d.surfaces, d.tint = []surface{{mesh: s.Mesh, bounds: s.Bounds, lattice: latticeXYZ}}, tintHeight
	return d, nil
}

// spaceOptions returns the job's settings for sampling a function of x, y and z.
func (j *job) spaceOptions() sample.Options {
	return j.options(rangeOf(j.x.domain()), rangeOf(j.y.domain()), rangeOf(j.z.domain()))
}

// spaceExtent returns the whole domain of a function of x, y and z.
func (j *job) spaceExtent() [3]span {
	domain := j.spaceOptions().Domain
	return [3]span{spanOf(domain[0]), spanOf(domain[1]), spanOf(domain[2])}
}
