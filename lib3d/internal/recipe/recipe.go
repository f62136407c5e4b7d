// Package recipe turns what a user gave, a function or data, into drawings. Each kind of plot is one file
// that returns a Recipe, and each thing that is drawn on a plot is a Part. A Layer holds a recipe with its
// settings and parts, and samples them once.
//
// A recipe makes geometry in data units, and leaves the rest to the stage: transforms, log scales,
// clipping to the axes, colours and styles. What it needs of those it says in a drawing's hints.
package recipe

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// A Recipe is one plot.
type Recipe struct {
	Name     string // for the figure's one-line description: "graph of x*y"
	Subject  Subject
	Function Function // what draw samples, if anything
	Reads    Inputs   // the settings that draw reads; changing any other keeps the drawing
	Count    int      // of its points, if it reads values
	Hints    drawing.Hints

	where      []string          // the variables of a Where condition, if not x and y; x, y and z always serve too
	notes      []string          // on the data that it was made from
	categories []string          // the names for which its x counts from 0, if any
	reach      func() scale.Span // the range of x in a flat plot of data
	corners    []geom.Vector     // the points that define a point or an arrow
	polar      bool              // its function is the height above r and theta
	// form, if set, says what the plot is where its subject does not.
	form  func(*job, *drawing.Drawing) form
	style drawing.Style // with which its plot starts
	draw  func(*job) (*drawing.Drawing, error)
}

// A Subject is the mathematical object that a recipe draws. It decides what can be drawn on it, and goes no further.
type Subject int

const (
	OfData    Subject = iota // geometry with no function behind it
	OfText                   // a label or a mark, and no plot
	OfCounts                 // bars that stand on the floor of their upright axis
	OfGraph                  // the function is the height z = f(x, y)
	OfPatch                  // the function places a surface by two parameters
	OfCurve                  // the function places a curve by one
	OfLevel                  // the function of x, y and z is zero on a surface
	OfComplex                // the function maps z = x + iy to a complex number
	OfField                  // the function is a vector field
	OfPoint                  // one point
	OfArrow                  // one vector

	OfRegion     // the function is a condition on x, y and z
	OfRevolution // the function gives one or two curves y = f(x), which turn about an axis

	OfFlatGraph  // the function is y = f(x)
	OfFlatPolar  // the function is r = f(theta)
	OfFlatCurve  // the function places a curve in the plane by one parameter
	OfFlatLevel  // the function of x and y is zero on a curve
	OfFlatRegion // the function is a condition on x and y
	OfFlatField  // the function is a vector field in the plane, or the slope of one
)

// Accompanies reports whether a plot of the subject is drawn beside what a figure is about, so that numbers and curves pass it by.
func (s Subject) Accompanies() bool {
	return slices.Contains([]Subject{OfText, OfPoint, OfArrow, OfField, OfFlatField}, s)
}

// IsPolar reports whether the plot is a graph over r and theta.
func (r *Recipe) IsPolar() bool { return r.polar }

// Inputs is a set of the settings that can change a layer's samples.
type Inputs uint

const (
	ReadsX Inputs = 1 << iota
	ReadsY
	ReadsZ
	ReadsU
	ReadsV
	ReadsT
	ReadsSamples
	ReadsWhere
	ReadsScales
	ReadsMaxEdge
	ReadsValues
	ReadsCategories
	ReadsBins
	ReadsFill
	ReadsAxis

	// readsLimits are the settings that any sampled function reads, besides its own ranges.
	readsLimits = ReadsX | ReadsY | ReadsZ | ReadsSamples | ReadsWhere | ReadsScales
)

// Dimensions returns the number of real variables of the recipe's function.
func (r *Recipe) Dimensions() int {
	if r.Subject == OfComplex {
		return 2
	}
	return len(r.Function.Variables)
}

// FewestSamples is 1 for a field, whose arrows need no neighbours.
func (r *Recipe) FewestSamples() int {
	if r.Subject == OfField || r.Subject == OfFlatField {
		return 1
	}
	return 2
}

// A Source is what a plot of data inherits from the table that it came from.
type Source struct {
	AxisNames  [3]string
	Scales     scale.Scales
	Categories []string
	Notes      []string
}

// From returns r with the names and notes of its source.
func (r Recipe) From(source Source) *Recipe {
	r.Hints = drawing.Hints{AxisNames: source.AxisNames, Scales: source.Scales}.Or(r.Hints)
	if source.Categories != nil {
		r.categories = source.Categories
	}
	r.notes = slices.Concat(source.Notes, r.notes)
	return &r
}

// ready returns the draw function of a recipe whose drawing needs no sampling.
func ready(d *drawing.Drawing) func(*job) (*drawing.Drawing, error) {
	return func(*job) (*drawing.Drawing, error) { return d, nil }
}
