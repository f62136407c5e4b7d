// Package sample turns functions into meshes and curves, and finds where they are undefined, jump, crease or have poles.
//
// A survey samples a grid and fixes the view. A mesher, or a tracer for a curve, then divides it and searches its edges, by values.
// If the function has bounds, a scout tells them where nothing can hide, and hunts down what the samples give no sign of.
// If it has none, differences and spot checks guess in their place. docs/sampling.md gives the method.
package sample

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Range is the numbers from Min to Max. The zero Range is unset.
type Range struct{ Min, Max float64 }

// Set reports whether r holds more than one number.
func (r Range) Set() bool { return r.Min < r.Max }

func (r Range) size() float64 { return r.Max - r.Min }

// share returns how far along r a number is.
func (r Range) share(x float64) float64 { return (x - r.Min) / r.size() }

// at returns the end of step i of n. It is exact at both ends, and at whole numbers between whole ends.
func (r Range) at(i, n int) float64 {
	switch i {
	case 0:
		return r.Min
	case n:
		return r.Max
	}
	return (r.Min*float64(n-i) + r.Max*float64(i)) / float64(n)
}

// steps returns count evenly spaced numbers from Min to Max.
func (r Range) steps(count int) []float64 {
	steps := make([]float64, count)
	for i := range steps {
		steps[i] = r.at(i, count-1)
	}
	return steps
}

// Options say where and how to sample a function.
type Options struct {
	// Domain has the range of each of the function's variables.
	Domain [3]Range
	// Samples fixes the number of grid lines along each variable, at two or more. If it is zero, sampling adapts.
	Samples [3]int
	// Limits has the ranges of x, y and z to which the result is clipped, where they are set.
	Limits [3]Range
	// Log says which of x, y and z are on a logarithmic axis. Shape is judged there, and what is not above zero is left out.
	// Ranges and results are still in data units.
	Log [3]bool
	// Where, if not nil, is nonzero at the places to keep. With three inputs it is given the point in space;
	// with fewer, the function's variables, and the function is then not called where it is zero.
	Where *numeric.Func
	// Uncut joins the samples across jumps and poles, and lets poles set the range.
	Uncut bool
}

// checkSamples refuses a surface's grid if its sites could not be numbered.
func (o Options) checkSamples() error {
	if most := slices.Max(o.Samples[:]); most > 100_000 {
		return fmt.Errorf("%d samples along one variable are past a surface's limit of 100,000", most)
	}
	return nil
}

// Findings are what sampling learnt about a function.
type Findings struct {
	// Extent has the range that each axis should span, where it differs from the geometry's own bounds:
	// a limit that was given, or the range at which poles were cut.
	Extent [3]Range
	// Notes say what was cut or capped, a clause each.
	Notes []string
}

// A Surface is a sampled function of two variables. A very fine mesh has no normals, and needs none.
type Surface struct {
	Mesh *mesh.Mesh
	// Bounds is the least box round the mesh.
	Bounds geom.Box
	// Phases has the argument of a complex function at each vertex, in radians.
	Phases []float64
	// Needles are lines up the peaks that are thinner than a pixel, whose triangles hardly show.
	Needles [][]geom.Vector
	// Contourer is nil if the mesh's level curves are all that can be had.
	Contourer *Contourer
	Findings
}

// Curves are the unbroken pieces of a sampled function of one variable.
type Curves struct {
	Pieces [][]geom.Vector
	// Parameters has the function's variable at each point of each piece, for a curve that has one.
	Parameters [][]float64
	// Dots are the lone points of an equation's solutions.
	Dots []geom.Vector
	Findings
}
