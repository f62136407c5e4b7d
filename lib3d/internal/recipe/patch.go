package recipe

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A patch is a kind of surface with two parameters.
type patch struct {
	name       string
	uMax, vMax float64  // the default ranges start at 0
	place      []string // x, y and z as formulas in the variables and the function f, unless those are its outputs
	facing     string   // a formula in the same, whose sign is that of the normal beside ∂u × ∂v, if the surface has a front of its own
	shape      drawing.Shape
	radial     bool // the function is a distance from the origin
	inward     bool // the order of its parameters turns it inside out
}

// Parametric returns the surface whose point is a function of u and v.
func Parametric(fn Function) *Recipe {
	return patch{name: "surface ", uMax: 2 * math.Pi, vMax: 2 * math.Pi, shape: drawing.Formed}.recipe(fn)
}

// Polar returns the graph of a function of r and theta.
func Polar(fn Function) *Recipe {
	r := patch{name: "polar graph of ", uMax: 3, vMax: 2 * math.Pi, place: cylindrical, facing: "r"}.recipe(fn)
	r.polar = true
	r.Reads, r.draw = r.Reads|ReadsFill, filling(r.draw)
	return r
}

var cylindrical = []string{"r cos(theta)", "r sin(theta)", "f"}

// Spherical returns the surface whose distance from the origin is a function of theta and phi.
func Spherical(fn Function) *Recipe {
	return patch{name: "spherical graph of ", uMax: 2 * math.Pi, vMax: math.Pi, place: spherical, facing: "-f sin(phi)", shape: drawing.Formed, inward: true, radial: true}.recipe(fn)
}

var spherical = []string{"f*(sin(phi)cos(theta))", "f*(sin(phi)sin(theta))", "f cos(phi)"}

func (p patch) recipe(fn Function) *Recipe {
	return &Recipe{
		Name: p.name + fn.String(), Subject: OfPatch, Function: fn, Reads: ReadsU | ReadsV | readsLimits,
		Hints: drawing.Hints{Shape: p.shape}, where: fn.Variables, form: p.form, draw: p.draw,
	}
}

// point returns the function of the two parameters whose outputs are x, y and z.
func (p patch) point(f *numeric.Func) *numeric.Func {
	if p.place == nil {
		return f
	}
	return numeric.Combine(append(f.Names(), "f"), []*numeric.Func{f}, p.place...)
}

func (p patch) ranges(j *job) []sample.Range {
	return []sample.Range{j.parameterRange(0, j.U, p.uMax), j.parameterRange(1, j.V, p.vMax)}
}

func (p patch) form(j *job, _ *drawing.Drawing) form {
	var facing *numeric.Func
	if p.facing != "" {
		facing = numeric.Combine(append(j.function.Names(), "f"), []*numeric.Func{j.function}, p.facing)
	}
	return form{dimension: 2, charts: []chart{j.chart(p.point(j.function), facing, p.ranges(j)...)}}
}

func (p patch) draw(j *job) (*drawing.Drawing, error) {
	o := j.options(p.ranges(j)...)
	s, err := sample.Parametric(j.ctx, p.point(j.function), o)
	if err != nil {
		return nil, err
	}
	if p.inward {
		s.Mesh = s.Mesh.Flip()
	}
	d := j.drawSampled(s, drawing.LatticeUV)
	if p.radial {
		return d, j.noteNegativeRadius(d, o)
	}
	return d, nil
}

// noteNegativeRadius says where a distance from the origin is below zero, since the picture does not show it.
func (j *job) noteNegativeRadius(d *drawing.Drawing, o sample.Options) error {
	share, err := sample.NegativeShare(j.ctx, j.function, o)
	if share > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("the radius is negative on about %.0f%% of the domain, which puts those points across the origin (abs of it would not)", max(100*share, 1)))
	}
	return err
}
